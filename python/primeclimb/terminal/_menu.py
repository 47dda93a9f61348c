"""Lists to pick from, a page at a time."""

from collections.abc import Callable, Sequence
from itertools import product
from string import ascii_lowercase
from typing import Generic, TypeVar

from rich.text import Text

from primeclimb._text import printable
from primeclimb.errors import InvalidArgument
from primeclimb.show import columns
from primeclimb.terminal._screen import Screen

T = TypeVar("T", covariant=True)

PAGE_LINES = 8
_MOST_COLUMNS = 5
_GAP = 4
_ALPHABET = ascii_lowercase.replace("q", "")  # which quits
_LETTERS = [*_ALPHABET, *map("".join, product(_ALPHABET, repeat=2))]


class Menu(Generic[T]):
    """Labels are made only for the items that are shown, since there can be 50,000.

    A list of sums is `lettered`, so that no key can be taken for a die.
    """

    def __init__(
        self,
        items: Sequence[T],
        label: Callable[[int], str],
        *,
        across: int = _MOST_COLUMNS,
        lettered: bool = False,
    ) -> None:
        self._items, self._label, self._across = items, label, across
        self.lettered = lettered and len(items) <= len(_LETTERS)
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

    def pick_letter(self, line: str) -> T | None:
        letter = line.lower().removesuffix(")")
        keys = _LETTERS[: len(self._items)] if self.lettered else []
        return self._items[keys.index(letter)] if letter in keys else None

    def show_page(self, screen: Screen, lines: int = PAGE_LINES) -> None:
        """Show the next items, in as many columns as fit."""
        indices = range(len(self._items))[self._shown : self._shown + lines * self._across]
        labels = {index: printable(self._label(index)) for index in indices}
        for across in range(self._across, 0, -1):
            page = indices[: lines * across]
            width = len(self._key(page[-1]))
            cells = [Text.assemble((f"{self._key(i):>{width}})", "bold"), f" {labels[i]}") for i in page]
            height = -(-len(cells) // across)
            rows = columns([cells[row::height] for row in range(height)], gap=_GAP)
            if rows[0].cell_len < screen.width:
                break
        for row in rows:
            row.rstrip()
            screen.say(row)
        self._shown += len(page)
        if self.unseen:
            screen.say(f"Type more for the other {self.unseen:,}.", "dim")

    def _key(self, index: int) -> str:
        return _LETTERS[index] if self.lettered else str(index + 1)
