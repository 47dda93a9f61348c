"""Text in columns. rich lays it out, and is imported only then."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.text import Text

_UNLIMITED = 10**6


def columns(
    rows: "Sequence[Sequence[str | Text]]", align: str = "", gap: int = 0, narrowest: int = 0
) -> "list[Text]":
    """A line for each row, never wrapped or cut. `align` has `<` or `>` for each column; left is usual."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, gap, 0, 0))
    for side in align.ljust(len(rows[0]))[: len(rows[0])]:
        grid.add_column(justify="right" if side == ">" else "left", min_width=narrowest, no_wrap=True)
    for row in rows:
        grid.add_row(*row)
    console = Console(width=_UNLIMITED, markup=False, emoji=False, highlight=False)
    lines = console.render_lines(grid, pad=False)
    return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]
