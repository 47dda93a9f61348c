"""Positions as integer arrays, for judging many at once.

An array of positions has shape `(COLUMNS, players, n)`. Its seats are in the order in which they will roll,
so whoever has just moved comes last.
"""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import Moves, State

Positions: TypeAlias = NDArray[np.int16]

COLUMNS = 7
LOW, HIGH, SHIFTS, SWEEPS, RESTRICTS, RESTRICTED, LANDED = range(COLUMNS)
SHIFT_CARDS = tuple(f"shift-{number}" for number in range(1, 10))
"""Bit `i` of the `SHIFTS` column stands for card `i` of these."""

_BITS = 1 << np.arange(len(SHIFT_CARDS), dtype=np.int16)


def rolling_order(state: State) -> list[int]:
    """The seats, starting with the next to roll."""
    first = state.player + (state.phase != "roll")
    return [(first + wait) % state.players for wait in range(state.players)]


def of_states(states: list[State]) -> Positions:
    return np.array([_rows(state) for state in states], np.int16).T


def of_moves(state: State, moves: Moves) -> Positions:
    """`of_states` of every `move.after`, without making the moves."""
    if state.card is not None:
        # A card's choice can change a rival's hand, which the arrays below do not show.
        return of_states([move.after for move in moves])
    order = rolling_order(state)
    positions = np.empty((COLUMNS, len(order), len(moves)), np.int16)
    positions[LOW : HIGH + 1] = moves.pawns.T[:, order]
    if state.rules != "classic":
        positions[SHIFTS:] = 0
        return positions
    positions[SHIFTS:] = of_states([state])[SHIFTS:]
    extras = moves._features.T
    positions[LANDED, -1] = extras[0]
    positions[SHIFTS, -1] = _BITS @ extras[1:10]
    positions[SWEEPS : RESTRICTS + 1, -1] = extras[10:12]
    positions[RESTRICTED] = extras[12:][order]
    return positions


def _rows(state: State) -> list[tuple[int, ...]]:
    pawns, hands, restricted = state.pawns, state.hands, state.restricted
    landed = len(state.landed)
    return [
        (*pawns[seat], *_hand(hands[seat]), seat in restricted, landed if seat == state.player else 0)
        for seat in rolling_order(state)
    ]


@cache
def _hand(cards: tuple[str, ...]) -> tuple[int, int, int]:
    shifts = sum(1 << bit for bit, card in enumerate(SHIFT_CARDS) if card in cards)
    return shifts, cards.count("sweep"), cards.count("restrict")
