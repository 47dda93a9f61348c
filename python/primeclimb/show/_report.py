"""How results become plain-text tables, JSON-ready data and pickles."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from itertools import groupby
from math import isfinite
from typing import TYPE_CHECKING, Any

from primeclimb._core import Move, State
from primeclimb._text import printable
from primeclimb.errors import ParseError
from primeclimb.show._notebook import html_table, paragraph

if TYPE_CHECKING:
    from rich.text import Text

_PICKLE_VERSION = 1
_WIDEST_NAME = 32
_UNLIMITED_WIDTH = 10**6


class Data:
    """A dataclass that converts to JSON's types, and pickles as a version and its fields by name."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain JSON values. States and moves become text, and infinity `None`."""
        return {name: _plain(value) for name, value in self._fields().items()}

    def _fields(self) -> dict[str, object]:
        public = (field.name for field in fields(self) if not field.name.startswith("_"))  # type: ignore[arg-type]
        return {name: getattr(self, name) for name in public}

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return _PICKLE_VERSION, {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, values = state
        if version != _PICKLE_VERSION:
            raise ParseError(f"this pickle is version {version}, and this release reads {_PICKLE_VERSION}")
        vars(self).update(values)  # a field that an older pickle lacks keeps its default, from the class


class Report(Data):
    """A result, which prints the same at a prompt and through `print`, and as HTML in a notebook."""

    def _lines(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(map(printable, self._lines()))

    def _repr_html_(self) -> str:
        pieces: list[str] = []
        for source, lines in groupby(self._lines(), lambda line: getattr(line, "source", None)):
            pieces += [html_table(*source)] if source else map(paragraph, filter(None, lines))
        return "".join(pieces)


class _TableLine(str):
    """A line of text that knows its table, so that a notebook can show that as a table."""

    source: tuple[str, list[list[str]]]


def _plain(value: object) -> object:
    if isinstance(value, Data):
        return value.to_dict()
    if isinstance(value, State | Move | str):
        return str(value)
    if isinstance(value, float) and not isfinite(value):
        return None
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def table(align: str, rows: Iterable[Sequence[object]]) -> list[str]:
    """Lay rows out as lines of a `Report`. `align` has `<` or `>` for each column."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    lines = [_TableLine(line.plain.rstrip()) for line in columns(cells, align, gap=2)]
    for line in lines:
        line.source = align, cells
    return list(lines)


def columns(
    rows: "Sequence[Sequence[str | Text]]", align: str = "", gap: int = 0, narrowest: int = 0
) -> "list[Text]":
    """Lay rows out in columns, never wrapped or cut. `align` has `<` or `>` for each; the default is left."""
    from rich.console import Console  # rich is slow to import
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, gap, 0, 0))
    for side in align.ljust(len(rows[0]))[: len(rows[0])]:
        grid.add_column(justify="right" if side == ">" else "left", min_width=narrowest, no_wrap=True)
    for row in rows:
        grid.add_row(*row)
    console = Console(width=_UNLIMITED_WIDTH, markup=False, emoji=False, highlight=False)
    lines = console.render_lines(grid, pad=False)
    return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]


def short(name: str) -> str:
    """Shorten a name to fit a column. Keep its end, where similar names usually differ."""
    return name if len(name) <= _WIDEST_NAME else f"{name[: _WIDEST_NAME - 11]}...{name[-8:]}"


def span(interval: tuple[float, float], digits: int = 1) -> str:
    return f"{interval[0]:.{digits}%} to {interval[1]:.{digits}%}"
