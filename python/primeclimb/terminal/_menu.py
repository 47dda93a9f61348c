"""Numbered lists, a page at a time, and how a move looks in one."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.text import Text

from primeclimb._text import printable
from primeclimb.errors import InvalidArgument
from primeclimb.terminal._colors import grid
from primeclimb.terminal._screen import Screen

T = TypeVar("T", covariant=True)

PAGE_LINES = 8
_MOST_COLUMNS = 5
_GAP = "    "


class Menu(Generic[T]):
    """Labels are made only for the items that are shown, since there can be 50,000."""

    def __init__(
        self, items: Sequence[T], label: Callable[[int], str], *, columns: int = _MOST_COLUMNS
    ) -> None:
        self._items, self._label, self._columns = items, label, columns
        self._shown = 0

    @property
    def unseen(self) -> int:
        return len(self._items) - self._shown

    def pick(self, number: int) -> T:
        if not 1 <= number <= len(self._items):
            raise InvalidArgument(
                f"There is no number {number} in the list, which ends at {len(self._items)}."
            )
        return self._items[number - 1]

    def show_page(self, screen: Screen, lines: int = PAGE_LINES) -> None:
        """Show the next items, in as many columns as fit."""
        indices = range(len(self._items))[self._shown : self._shown + lines * self._columns]
        labels = {index: printable(self._label(index)) for index in indices}
        for columns in range(self._columns, 0, -1):
            page = indices[: lines * columns]
            digits = len(str(page[-1] + 1))
            cells = [Text.assemble((f"{i + 1:>{digits}})", "bold"), f" {labels[i]}{_GAP}") for i in page]
            height = -(-len(cells) // columns)
            cells += [Text()] * (height * columns - len(cells))
            rows = grid([cells[row::height] for row in range(height)])
            if len(rows[0]) - len(_GAP) < screen.width:
                break
        for row in rows:
            row.rstrip()
            screen.say(row)
        self._shown += len(page)
        if self.unseen:
            screen.say(f"Type more for the other {self.unseen:,}.", "dim")
