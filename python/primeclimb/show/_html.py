"""Pieces of HTML for notebooks. Whatever they are given stays text."""

from collections.abc import Iterable
from html import escape

from primeclimb._text import printable


def paragraph(text: str) -> str:
    return f'<p style="white-space:pre-wrap">{_text(text)}</p>'


def folded(summary: str, html: str) -> str:
    return f"<details><summary>{_text(summary)}</summary>{html}</details>"


def html_table(align: str, rows: Iterable[Iterable[object]]) -> str:
    """The first row is the header; `align` has `<` or `>` for each column."""

    def row(tag: str, cells: Iterable[object]) -> str:
        sides = ("left" if side == "<" else "right" for side in align)
        each = (
            f'<{tag} style="text-align:{side}">{_text(cell)}</{tag}>'
            for cell, side in zip(cells, sides, strict=False)
        )
        return f"<tr>{''.join(each)}</tr>"

    header, *body = rows
    lines = "".join(row("td", cells) for cells in body)
    return f"<table><thead>{row('th', header)}</thead><tbody>{lines}</tbody></table>"


def _text(value: object) -> str:
    text = escape(printable(str(value)))
    # Jupyter typesets what stands between two `$`, or in `\(`, unless an element comes between.
    return text.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
