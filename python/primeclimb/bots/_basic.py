"""Five short bots, on the public interface alone.

Tim Cao's game publishes just a line about each of its five bots; these are reconstructions from those lines.
"""

from functools import cache, lru_cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from primeclimb._checks import checked_state
from primeclimb._core import GOAL, Move, Options, State, factors
from primeclimb.bots._needs import Need, needs
from primeclimb.bots._scorer import Scores, scorer
from primeclimb.tables import value_table

_WIN = 1e6
"""What two finished pawns are worth: more than any bump."""

_MOST_MOVES = 50_000
"""With a very big hand, these bots pass over the moves that spend most keepers, but never over a win."""

_MOST_RANDOM_MOVES = 1_000_000
"""Only a hand far bigger than `random` collects can reach this."""


def random(state: State, rng: Random) -> Move:
    """Play any legal move, each as likely as the next."""
    moves = checked_state(state).moves(_MOST_RANDOM_MOVES)
    # Python keeps `random()` the same in every release, and promises nothing for `choice()`.
    return moves[int(rng.random() * len(moves))]


@scorer(limit=_MOST_MOVES)
def greedy(options: Options) -> Scores:
    """End the turn closest to 101, whatever comes next."""
    spaces = options.pawns.T.reshape(-1, len(options))
    return _greedy_weights(options.players).dot(spaces), *_card_sense(options)


@scorer(limit=_MOST_MOVES)
def positional(options: Options) -> Scores:
    """Weigh closeness to 101, useful factors and bumps, by rule of thumb."""
    return _lead(options, _rule_of_thumb(), spite=1), *_card_sense(options)


@needs(Need.VALUE_TABLE)
@scorer(limit=_MOST_MOVES)
def vtable(options: Options) -> Scores:
    """Lead by the most expected turns, going by the value table."""
    return _lead(options, _fewer_turns(options.rules), spite=1), *_card_sense(options)


@needs(Need.VALUE_TABLE)
@scorer(limit=_MOST_MOVES)
def aggressive(options: Options) -> Scores:
    """Plan by the value table, but go far out of the way to bump a rival."""
    return _lead(options, _fewer_turns(options.rules), spite=4), *_card_sense(options)


@cache
def _greedy_weights(players: int) -> NDArray[np.float32]:
    """What a space is worth for each seat's low pawn, and then for each seat's high pawn.

    The mover's total comes first. Ties go to the leading pawn, and then to setting rivals back. Every sum is
    a whole number below 2**24, which a `float32` holds exactly, and numpy multiplies floats much faster.
    """
    leading = 6 * GOAL + 1
    total, rivals = (GOAL + 1) * leading, [-1] * (players - 1)
    return np.array([total, *rivals, total + leading, *rivals], np.float32)


@cache
def _rule_of_thumb() -> NDArray[np.float64]:
    """What each pair of spaces is worth: distance covered, factors to divide by, and being home."""
    space = np.array([n + len(factors(n)) / 2 for n in range(101)] + [150.0])
    worth: NDArray[np.float64] = np.add.outer(space, space)
    worth[101, 101] = _WIN
    return worth


@lru_cache(maxsize=64)
def _fewer_turns(rules: str) -> NDArray[np.float64]:
    """What each pair of spaces is worth: the fewer turns it is from finishing, the more."""
    worth: NDArray[np.float64] = -value_table(rules).array
    worth[101, 101] = _WIN
    return worth


def _lead(options: Options, worth: NDArray[np.float64], spite: float) -> NDArray[np.float64]:
    """The worth of the mover's pawns, less `spite` times the average rival's."""
    pawns, rivals = options.pawns.T, options.players - 1
    each = worth.take(pawns[0] * len(worth) + pawns[1])  # worth[low, high] by seat, in a third of the time
    theirs = each[rivals]
    for seat in range(rivals - 1, 0, -1):  # another order would round differently, and change seeded games
        theirs = theirs + each[seat]
    lead: NDArray[np.float64] = each[0] - spite / rivals * theirs
    return lead


def _card_sense(options: Options) -> tuple[NDArray[Any], ...]:
    """For ties: earn a draw; restrict whoever is furthest on; spend no keeper for nothing."""
    if options.rules.red != "card":
        return ()
    held_back = (options.pawns * options.restricted[..., np.newaxis]).sum(axis=(1, 2), dtype=np.int16)
    return options.draws, held_back, options.hands[:, 0].sum(axis=1, dtype=np.int8)
