"""Moves, hints and games as HTML, for notebooks."""

from collections.abc import Iterable, Sequence

from primeclimb._core import Move, Moves
from primeclimb._rules import seat_letter
from primeclimb._text import counted
from primeclimb.show._html import folded, html_table, paragraph
from primeclimb.show._moves import effects, reading_order
from primeclimb.show._svg import board_svg

_MOST_ROWS = 60
_MOST_GAME_ROWS = 500


def move_html(move: Move) -> str:
    """The move, what it does, and the board after it."""
    return paragraph(f"{seat_letter(move.player)} plays {move}: {effects(move)}") + board_svg(move.after)


def moves_html(moves: Moves) -> str:
    """The furthest moves first, each with its index in the list."""
    before = moves[0].before
    order = reading_order(moves, before.player)[:_MOST_ROWS]
    rows = [(index, moves[index], effects(moves[index])) for index in order]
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
    return folded(counted(len(moves), "move"), listing)


def _listing(align: str, header: Sequence[str], rows: Sequence[Iterable[object]], total: int) -> str:
    more = paragraph(f"and {total - len(rows):,} more") if total > len(rows) else ""
    return html_table(align, [header, *rows]) + more
