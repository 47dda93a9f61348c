"""What can happen on the next roll, counted roll by roll with the engine."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import GOAL, State
from primeclimb.tables import value_table

_MOST_MOVES = 2_000
"""A hand with more moves than this is not counted: a count that left some out would be no fact."""


class Finishing(NamedTuple):
    """The rolls, out of every ordered pair of faces, on which a seat can do each."""

    win: int
    bring_one_home: int


class Danger(NamedTuple):
    """The rolls on which one rival can bump a seat's pawns."""

    any_pawn: int
    leading_pawn: int
    turns: float
    """What the worst bump of each roll would cost, on average."""


def turns_left(state: State, seat: int) -> float:
    return value_table(state.rules).expected_turns(*state.pawns[seat])


def finishing(state: State, seat: int) -> Finishing | None:
    """If this seat were to roll now."""
    if (rolls := _rolls(state, seat)) is None:
        return None
    home = state.pawns[seat].count(GOAL)
    most_home = [(ways, int((pawns[:, seat] == GOAL).sum(axis=1).max())) for ways, pawns in rolls]
    return Finishing(
        sum(ways for ways, most in most_home if most == 2),
        sum(ways for ways, most in most_home if most > home),
    )


def danger(state: State, seat: int, rival: int) -> Danger | None:
    """If that rival were to roll now."""
    if (rolls := _rolls(state, rival)) is None:
        return None
    turns, pair = value_table(state.rules).array, state.pawns[seat]
    leader = max(space for space in pair if space != GOAL)
    any_pawn = leading_pawn = 0
    cost = 0.0
    for ways, pawns in rolls:
        left = pawns[:, seat]
        any_pawn += ways * bool((left != pair).any())
        leading_pawn += ways * bool(((left == leader).sum(axis=1) < pair.count(leader)).any())
        cost += ways * max(0.0, float(turns[left[:, 0], left[:, 1]].max() - turns[pair]))
    return Danger(any_pawn, leading_pawn, cost / state.rules.die**2)


# One best move is compared with each of the others.
@lru_cache(maxsize=16)
def _rolls(state: State, seat: int) -> list[tuple[int, NDArray[np.int16]]] | None:
    """For each roll, the ways to throw it and where its moves leave every pawn."""
    waiting = State(
        state.pawns, rules=state.rules, player=seat, hands=state.hands, restricted=state.restricted
    )
    rolls = []
    for ways, rolled in _throws(waiting):
        moves = rolled.moves(_MOST_MOVES)
        if not moves.complete:
            return None
        rolls.append((ways, moves.pawns))
    return rolls


def _throws(state: State) -> Iterator[tuple[int, State]]:
    return ((round(chance * state.rules.die**2), rolled) for chance, _, rolled in state.chances())
