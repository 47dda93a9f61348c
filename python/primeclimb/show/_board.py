"""A picture of the board: a list of shapes, drawn here as SVG and in `pixels` as an image."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import NamedTuple, TypeAlias

from primeclimb._core import GOAL, RED, State, colors, factors
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.show._cards import card_title

HEX = {
    "orange": "#f59a23",
    "green": "#4cb050",
    "blue": "#3fa7e0",
    "purple": "#9163cb",
    "red": "#e0393e",
    "grey": "#9aa0a6",
}
"""The colours of the prime factors, by the names that `colors` gives."""

SEAT_HEX = ("#ffd83d", "#2ee6d6", "#ff8ad8", "#e8e8e8")
"""The colours of the seats. They are light, for black lettering, and unlike any factor's colour."""

_CELL = 46
_RING = 17
_PAWN = 10
_TOP = 40
_LINE = 22
_BOTTOM = _TOP + 10 * _CELL
_INK = "#1c2128"
_AROUND = ((17, -17), (-17, -17), (17, 17), (-17, 17), (0, -24), (0, 24), (24, 0), (-24, 0))
"""The offsets of the pawns that share a space. In a game without bumps, all eight may share one."""

WIDTH = 12 * _CELL + 20
PAPER = "#f7f5f0"


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str


class Arc(NamedTuple):
    """A stretch of a circle, in degrees clockwise from three o'clock. Half its width lies on either side."""

    x: float
    y: float
    radius: float
    color: str
    width: float
    start: float = 0
    sweep: float = 360


class Label(NamedTuple):
    """Words centred on a point, or beginning there."""

    x: float
    y: float
    words: str
    size: int
    color: str = _INK
    bold: bool = False
    centred: bool = True


Shape: TypeAlias = Disc | Arc | Label


@cache
def spaces() -> tuple[Shape, ...]:
    """The empty board."""
    return tuple(shape for space in range(GOAL + 1) for shape in _space(space))


def position(state: State) -> list[Shape]:
    """The pawns, under a line that says whose turn it is and over each seat's cards."""
    return [Label(WIDTH / 2, 22, _heading(state), 15), *_pawns(state), *_legend(state)]


def height(state: State) -> int:
    return _BOTTOM + _LINE + (_LINE + 2) * sum(map(len, _seat_lines(state)))


def greatest_height(state: State) -> int:
    """A height that suits every position of this game. The keepers add three lines at most."""
    return _BOTTOM + _LINE + (_LINE + 2) * (state.players + 3 * bool(state.rules.cards))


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
    rules = f"{state.rules.preset}{' with house rules' * bool(state.rules.changes)}"
    return f"{rules}: {seat_letter(state.player)} {doing}"


def _centre(space: int) -> tuple[float, float]:
    """Rows of ten climb the picture, with Start and 101 out to the sides."""
    row = min(max(space - 1, 0) // 10, 9)
    return 10 + (space - 10 * row + 0.5) * _CELL, _BOTTOM - (row + 0.5) * _CELL


def _space(space: int) -> Iterator[Shape]:
    x, y = _centre(space)
    if space in RED:
        yield Disc(x, y, _RING + 3, HEX["red"])
        yield Label(x, y, str(space), 15, "#fff", bold=True)
        return
    names = colors(space)
    share, gap = 360 / len(names), 7 * (len(names) > 1)
    yield Disc(x, y, _RING, "#fff")
    for nth, name in enumerate(names):
        yield Arc(x, y, _RING, HEX[name], 6, nth * share - 87, share - gap)
    if len(names) > 1 and names[-1] == "red":
        yield Label(x, y - 3, str(space), 13)
        yield Label(x, y + 8, str(factors(space)[-1]), 8, HEX["red"], bold=True)
    else:
        yield Label(x, y, str(space), 13) if space else Label(x, y, "Start", 11)


def _pawns(state: State) -> Iterator[Shape]:
    placed: Counter[int] = Counter()
    for seat, pair in enumerate(state.pawns):
        for space in pair[: state.rules.pawns]:
            x, y = _centre(space)
            nth = placed[space]
            placed[space] += 1
            if space in (0, GOAL):
                # Any number of pawns wait here, so they queue in the empty column.
                y += (34 + nth * _LINE) * (1 if space else -1)
            else:
                if nth == 0:
                    yield Arc(x, y, _RING + 4.5, _INK, 3)
                across, down = _AROUND[nth]
                x, y = x + across, y + down
            yield from _pawn(x, y, seat)


def _pawn(x: float, y: float, seat: int) -> Iterator[Shape]:
    yield Disc(x, y, _PAWN, SEAT_HEX[seat])
    yield Arc(x, y, _PAWN, _INK, 2)
    yield Label(x, y, seat_letter(seat), 12, bold=True)


def _seat_lines(state: State) -> Iterator[list[str]]:
    for seat, (pair, hand) in enumerate(zip(state.pawns, state.hands, strict=True)):
        words = f"on {listed(pair[: state.rules.pawns])}"
        if seat in state.restricted:
            words += "; restricted"
        if hand:
            words += f"; holds {', '.join(map(card_title, hand))}"
        yield textwrap.wrap(words, 80, break_on_hyphens=False)


def _legend(state: State) -> Iterator[Shape]:
    y = _BOTTOM + _LINE
    for seat, lines in enumerate(_seat_lines(state)):
        yield from _pawn(10 + _CELL / 2, y, seat)
        for line in lines:
            yield Label(10 + _CELL, y, line, 13, centred=False)
            y += _LINE + 2


def board_svg(state: State) -> str:
    """The board with its pawns, whose turn it is, and each seat's cards.

    It uses no ids, classes or style sheets, since many boards share a notebook's page, and it paints
    its own background, since that page may be dark.
    """
    size = f'width="{WIDTH}" height="{height(state)}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {height(state)}" '
        'style="max-width:100%;height:auto" role="img" '
        'font-family="Helvetica,Arial,sans-serif" text-anchor="middle">'
        f'<title>{escape(str(state))}</title><rect {size} rx="10" fill="{PAPER}"/>'
        f"{_empty_board()}{''.join(map(_element, position(state)))}</svg>"
    )


@cache
def _empty_board() -> str:
    return "".join(map(_element, spaces()))


def _element(shape: Shape) -> str:
    x, y = f"{shape.x:g}", f"{shape.y:g}"
    if isinstance(shape, Disc):
        return f'<circle cx="{x}" cy="{y}" r="{shape.radius:g}" fill="{shape.fill}"/>'
    if isinstance(shape, Arc):
        dash = math.radians(shape.sweep) * shape.radius
        part = f' stroke-dasharray="{dash:.1f} 200" transform="rotate({shape.start:.0f} {x} {y})"'
        return (
            f'<circle cx="{x}" cy="{y}" r="{shape.radius:g}" fill="none" stroke="{shape.color}" '
            f'stroke-width="{shape.width:g}"{part * (shape.sweep < 360)}/>'
        )
    style = ' font-weight="bold"' * shape.bold + ' text-anchor="start"' * (not shape.centred)
    return (
        f'<text x="{x}" y="{shape.y + 0.35 * shape.size:.1f}" font-size="{shape.size}" '
        f'fill="{shape.color}"{style}>{escape(shape.words)}</text>'
    )
