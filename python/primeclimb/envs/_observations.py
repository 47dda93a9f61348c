"""A state as a vector of numbers from 0 to 1, seen from one seat."""

import math
import operator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import RED, State
from primeclimb._rules import Rules
from primeclimb.envs._actions import ACTION_CARDS, KEEPERS
from primeclimb.errors import InvalidArgument

CARDS = KEEPERS + ACTION_CARDS
_COPIES = {card.name: card.copies for card in Rules.CLASSIC.cards}
_RED = sorted(RED)
_PHASES = ("roll", "move", "draw", "over")


@cache
def _layout(players: int) -> dict[str, tuple[int, ...]]:
    # Trained policies depend on this order and these shapes.
    return {
        "pawns": (players, 2, 102),
        "player": (players,),
        "phase": (len(_PHASES),),
        "dice": (10,),
        "began": (2, len(_RED)),
        "landed": (2,),
        "magic": (2,),
        "restricted": (players,),
        "hands": (players, len(KEEPERS)),
        "discard": (len(CARDS),),
        "card": (len(ACTION_CARDS),),
    }


class Observer:
    """A flat `tensor`, and in `dict` a named view of each of its parts."""

    def __init__(self, players: int) -> None:
        layout = _layout(players)
        self.tensor = np.zeros(sum(map(math.prod, layout.values())), np.float32)
        self.dict: dict[str, NDArray[np.float32]] = {}
        start = 0
        for name, shape in layout.items():
            end = start + math.prod(shape)
            self.dict[name] = self.tensor[start:end].reshape(shape)
            start = end

    def fill(self, state: State, seat: int) -> None:
        self.tensor.fill(0)
        self._fill_seats(state, seat)
        parts = self.dict
        parts["phase"][_PHASES.index(state.phase)] = 1
        for die in state.dice:
            parts["dice"][die - 1] += 1 / 4
        pawns = state.pawns[state.player]
        for name, spaces in (("landed", state.landed), ("magic", state.magic)):
            parts[name][:] = [pawn in spaces for pawn in pawns]
        for pawn, space in enumerate(state.began):
            if space is not None:
                parts["began"][pawn, _RED.index(space)] = 1
        for card in state.discard:
            parts["discard"][CARDS.index(card)] += 1 / _COPIES[card]
        if state.card is not None:
            parts["card"][ACTION_CARDS.index(state.card)] = 1

    def _fill_seats(self, state: State, seat: int) -> None:
        parts = self.dict
        for other, ((low, high), hand) in enumerate(zip(state.pawns, state.hands, strict=True)):
            place = (other - seat) % state.players
            parts["pawns"][place, 0, low] = parts["pawns"][place, 1, high] = 1
            parts["player"][place] = other == state.player
            parts["restricted"][place] = other in state.restricted
            for card in hand:
                parts["hands"][place, KEEPERS.index(card)] += 1 / _COPIES[card]


def observation(state: State, seat: int | None = None) -> NDArray[np.float32]:
    """The whole state as a new vector, with this seat (by default the one to act) first."""
    if not isinstance(state, State):
        raise TypeError(f"state must be a State, not {type(state).__name__}")
    seat = state.player if seat is None else checked_seat(seat, state.players)
    observer = Observer(state.players)
    observer.fill(state, seat)
    return observer.tensor


def checked_seat(seat: int, players: int) -> int:
    if not 0 <= operator.index(seat) < players:
        raise InvalidArgument(f"there is no seat {seat}: {players} players sit at 0 to {players - 1}")
    return int(seat)
