"""A state as an SVG picture, for notebooks.

It uses no ids, classes or style sheets, since many boards share one page, and it paints its own
background, since that page may be dark.
"""

import math
import textwrap
from collections import Counter
from functools import cache
from html import escape

from primeclimb._core import RED, State, colors, factors
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.show._cards import card_title
from primeclimb.show._narrate import FINISH
from primeclimb.show._palette import HEX, SEAT_HEX

_CELL = 46
_RING = 17
_PAWN = 10
_TOP = 40
_LINE = 22
_WIDTH = 12 * _CELL + 20
_BOTTOM = _TOP + 10 * _CELL
_INK = "#1c2128"
_AROUND = ((17, -17), (-17, -17), (17, 17), (-17, 17), (0, -24), (0, 24), (24, 0), (-24, 0))
"""Where the pawns on one space stand. Without bumps, all eight can."""


def board_svg(state: State) -> str:
    """The board with its pawns, under a line that says whose turn it is and over each seat's cards."""
    heading = _heading(state)
    legend, height = _legend(state)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
        f'viewBox="0 0 {_WIDTH} {height}" style="max-width:100%;height:auto" role="img" '
        f'font-family="Helvetica,Arial,sans-serif" text-anchor="middle" fill="{_INK}">'
        f"<title>{escape(str(state))}</title>"
        f'<rect width="{_WIDTH}" height="{height}" rx="10" fill="#f7f5f0"/>'
        f"{_text(_WIDTH / 2, 22, heading, 15)}{_spaces()}{_pawns(state)}{legend}</svg>"
    )


def _heading(state: State) -> str:
    if state.phase == "over":
        doing = "has won"
    elif state.phase != "move":
        doing = f"to {state.phase}"
    elif state.card:
        doing = f"to choose for {card_title(state.card)}"
    elif state.magic:
        doing = "to make a magic move"
    else:
        doing = f"to move with {', '.join(map(str, state.dice))}" if state.dice else "to finish the move"
    return (
        f"{state.rules.preset}{' with house rules' * bool(state.rules.changes)}: "
        f"{seat_letter(state.player)} {doing}"
    )


def _centre(space: int) -> tuple[float, float]:
    """Rows of ten climb the picture, with Start and 101 out to the sides."""
    row = min(max(space - 1, 0) // 10, 9)
    return 10 + (space - 10 * row + 0.5) * _CELL, _BOTTOM - (row + 0.5) * _CELL


@cache
def _spaces() -> str:
    return "".join(map(_space, range(FINISH + 1)))


def _space(space: int) -> str:
    x, y = _centre(space)
    if space in RED:
        disc = f'<circle cx="{x:g}" cy="{y:g}" r="{_RING + 3}" fill="{HEX["red"]}"/>'
        return disc + _text(x, y, str(space), 15, ' fill="#fff" font-weight="bold"')
    names = colors(space)
    share = 2 * math.pi * _RING / len(names)
    gap = 2 if len(names) > 1 else 0
    parts = [f'<circle cx="{x:g}" cy="{y:g}" r="{_RING}" fill="#fff"/>']
    parts += [
        f'<circle cx="{x:g}" cy="{y:g}" r="{_RING}" fill="none" stroke="{HEX[name]}" stroke-width="6" '
        f'stroke-dasharray="{share - gap:.1f} 200" '
        f'transform="rotate({360 * i / len(names) - 87:.0f} {x:g} {y:g})"/>'
        for i, name in enumerate(names)
    ]
    if len(names) > 1 and names[-1] == "red":
        parts.append(_text(x, y - 3, str(space), 13))
        parts.append(_text(x, y + 8, str(factors(space)[-1]), 8, f' fill="{HEX["red"]}" font-weight="bold"'))
    else:
        parts.append(_text(x, y, str(space), 13) if space else _text(x, y, "Start", 11))
    return "".join(parts)


def _pawns(state: State) -> str:
    parts = []
    placed: Counter[int] = Counter()
    for seat, pair in enumerate(state.pawns):
        for space in pair[: state.rules.pawns]:
            x, y = _centre(space)
            nth = placed[space]
            placed[space] += 1
            if space in (0, FINISH):
                # Any number of pawns wait here, so they queue in the empty column.
                y += (34 + nth * _LINE) * (1 if space else -1)
            else:
                if nth == 0:
                    parts.append(
                        f'<circle cx="{x:g}" cy="{y:g}" r="{_RING + 4.5}" fill="none" '
                        f'stroke="{_INK}" stroke-width="3"/>'
                    )
                across, down = _AROUND[nth]
                x, y = x + across, y + down
            parts.append(_pawn(x, y, seat))
    return "".join(parts)


def _pawn(x: float, y: float, seat: int) -> str:
    disc = (
        f'<circle cx="{x:g}" cy="{y:g}" r="{_PAWN}" fill="{SEAT_HEX[seat]}" '
        f'stroke="{_INK}" stroke-width="2"/>'
    )
    return disc + _text(x, y, seat_letter(seat), 12, ' font-weight="bold"')


def _legend(state: State) -> tuple[str, int]:
    """The lines under the board, and the picture's height with them."""
    parts = []
    y = _BOTTOM + _LINE
    for seat, (pair, hand) in enumerate(zip(state.pawns, state.hands, strict=True)):
        words = f"on {listed(pair[: state.rules.pawns])}"
        if seat in state.restricted:
            words += "; restricted"
        if hand:
            words += f"; holds {', '.join(map(card_title, hand))}"
        parts.append(_pawn(10 + _CELL / 2, y, seat))
        for line in textwrap.wrap(words, 80, break_on_hyphens=False):
            parts.append(_text(10 + _CELL, y, line, 13, ' text-anchor="start"'))
            y += _LINE + 2
    return "".join(parts), y


def _text(x: float, y: float, words: str, size: int, extra: str = "") -> str:
    return f'<text x="{x:g}" y="{y + 0.35 * size:.1f}" font-size="{size}"{extra}>{escape(words)}</text>'
