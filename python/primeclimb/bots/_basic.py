"""Five short bots, on the public interface alone.

Tim Cao's game publishes just a line about each of its five bots; these are reconstructions from those lines.
Each scores `moves.pawns` in numpy, so a hand with 50,000 moves costs them milliseconds.
"""

from functools import cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import Move, Moves, State, factors
from primeclimb.bots._needs import Need, needs
from primeclimb.tables import value_table

_WIN = 1e6
"""What two finished pawns are worth: more than any bump."""


def random(state: State, rng: Random) -> Move:
    """Play any legal move, each as likely as the next."""
    moves = state.moves()
    # Python keeps `random()` the same in every release, and promises nothing for `choice()`.
    return moves[int(rng.random() * len(moves))]


def greedy(state: State, rng: Random) -> Move:
    """End the turn closest to 101, whatever comes next."""
    moves = state.moves()
    low, high = moves.pawns[:, state.player].T
    everyone = moves.pawns.sum(axis=(1, 2))
    # Ties go to the move with the leading pawn furthest on, and then to the one that sets rivals back most.
    return _best(state, moves, low + high, high, -everyone)


def positional(state: State, rng: Random) -> Move:
    """Weigh closeness to 101, useful factors and bumps, by rule of thumb."""
    return _widest_lead(state, _rule_of_thumb(), spite=1)


@needs(Need.VALUE_TABLE)
def vtable(state: State, rng: Random) -> Move:
    """Lead by the most expected turns, going by the value table."""
    return _widest_lead(state, _fewer_turns(state.rules), spite=1)


@needs(Need.VALUE_TABLE)
def aggressive(state: State, rng: Random) -> Move:
    """Play like vtable, but go far out of the way to bump a rival."""
    return _widest_lead(state, _fewer_turns(state.rules), spite=4)


@cache
def _rule_of_thumb() -> NDArray[np.float64]:
    """What each pair of spaces is worth: distance covered, factors to divide by, and being home."""
    space = np.array([n + len(factors(n)) / 2 for n in range(101)] + [150.0])
    worth: NDArray[np.float64] = np.add.outer(space, space)
    worth[101, 101] = _WIN
    return worth


@cache
def _fewer_turns(rules: str) -> NDArray[np.float64]:
    """What each pair of spaces is worth: the fewer turns it is from finishing, the more."""
    worth: NDArray[np.float64] = -value_table(rules).array
    worth[101, 101] = _WIN
    return worth


def _widest_lead(state: State, worth: NDArray[np.float64], spite: float) -> Move:
    """The move with the most worth for the mover's pawns, less `spite` times the average rival's."""
    moves, me, players = state.moves(), state.player, state.players
    pawns = moves.pawns
    by_seat = worth[pawns[:, :, 0], pawns[:, :, 1]]
    rivals = by_seat[:, me - 1]
    for back in range(2, players):
        rivals = rivals + by_seat[:, me - back]
    return _best(state, moves, by_seat[:, me] - spite / (players - 1) * rivals)


def _best(state: State, moves: Moves, scores: NDArray[Any], *tie_breaks: NDArray[Any]) -> Move:
    """The move with the highest score. Ties go by each tie-break in turn, and then by the cards."""
    tied: list[int] = (scores == scores[scores.argmax()]).nonzero()[0].tolist()
    if len(tied) == 1:
        return moves[tied[0]]
    for tie_break in tie_breaks:
        ranks = tie_break[tied].tolist()
        top = max(ranks)
        tied = [index for index, rank in zip(tied, ranks, strict=True) if rank == top]
    return max((moves[index] for index in tied), key=_card_sense) if state.rules.cards else moves[tied[0]]


def _card_sense(move: Move) -> tuple[bool, int, int]:
    """Earn a draw; restrict whoever is furthest on; spend no keeper for nothing."""
    after = move.after
    held_back = sum(sum(after.pawns[seat]) for seat in after.restricted)
    return after.phase == "draw", held_back, len(after.hands[move.player])
