"""The board as a list of shapes, which the SVG and the pixels both draw."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from primeclimb._core import GOAL, RED, State, colors, factors
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.show._cards import card_title
from primeclimb.show._palette import HEX, SEAT_HEX

_CELL = 46
_RING = 17
_PAWN = 10
_TOP = 40
_LINE = 22
_BOTTOM = _TOP + 10 * _CELL
_INK = "#1c2128"
_AROUND = ((17, -17), (-17, -17), (17, 17), (-17, 17), (0, -24), (0, 24), (24, 0), (-24, 0))
"""Where the pawns on one space stand. Without bumps, all eight can."""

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
    """Enough for every position of this game: all the keepers together fill three more lines at most."""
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
