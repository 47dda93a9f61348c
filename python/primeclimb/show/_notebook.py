"""Moves, hints and games as HTML, for notebooks. Whatever a user supplied stays text."""

from collections.abc import Iterable, Sequence
from html import escape

from primeclimb._core import Move, Moves
from primeclimb._rules import seat_letter
from primeclimb._text import counted, printable
from primeclimb.show._board import board_svg
from primeclimb.show._narration import MOST_LISTED, effects, reading_order

_MOST_ROWS = 60
_MOST_GAME_ROWS = 500


def move_html(move: Move) -> str:
    """The move, what it does, and the board after it."""
    return paragraph(f"{seat_letter(move.player)} plays {move}: {effects(move)}") + board_svg(move.after)


def moves_html(moves: Moves) -> str:
    """The first moves, each with its index. They are sorted for reading, unless there are too many."""
    before = moves[0].before
    order = reading_order(moves, before.player) if len(moves) <= MOST_LISTED else range(len(moves))
    rows = [(index, moves[index], effects(moves[index])) for index in order[:_MOST_ROWS]]
    title = f"{counted(len(moves), 'move')}{'' if moves.complete else ' (not all)'} in {before}"
    return paragraph(title) + _listing("><<", ("index", "move", "result"), rows, len(moves))


def hints_html(ranked: Sequence[tuple[float, Move]], exact: bool) -> str:
    rows = [
        (f"{chance:.1%}", f"{100 * (chance - ranked[0][0]):+.1f}" if nth else "", move, effects(move))
        for nth, (chance, move) in enumerate(ranked[:_MOST_ROWS])
    ]
    title = f"{counted(len(ranked), 'move')}, with {'exact' if exact else 'estimated'} chances of winning"
    return paragraph(title) + _listing(">><<", ("wins", "points", "move", "result"), rows, len(ranked))


def decisions_html(moves: Sequence[Move], names: Sequence[str]) -> str:
    """A game's moves, folded away."""
    rows = [
        (
            f"{names[move.player]} ({seat_letter(move.player)})",
            move.before.card or ", ".join(map(str, move.before.dice)),
            move,
            effects(move),
        )
        for move in moves[:_MOST_GAME_ROWS]
    ]
    listing = _listing("<<<<", ("player", "dice or card", "move", "result"), rows, len(moves))
    return f"<details><summary>{counted(len(moves), 'move')}</summary>{listing}</details>"


def _listing(align: str, header: Sequence[str], rows: Sequence[Iterable[object]], total: int) -> str:
    more = paragraph(f"and {total - len(rows):,} more") if total > len(rows) else ""
    return html_table(align, [header, *rows]) + more


def paragraph(text: str) -> str:
    return f'<p style="white-space:pre-wrap">{_text(text)}</p>'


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
