"""Three opponents for learners. Each plays the best move that it notices, and fails to notice as people do.

They use only the rules, the value table and `rng.random()`, and they score in whole numbers, so that a seed
gives the same game on every machine.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from primeclimb._checks import checked_state
from primeclimb._core import GOAL, Move, Moves, State, Step
from primeclimb.bots._needs import Need, needs
from primeclimb.tables import value_table

_BIG_PRODUCT = 30
_MOST_MOVES = 2_000
"""With a big hand, a learner does not think of the moves that spend most keepers, unless one wins."""


class _Oversights(NamedTuple):
    """How often each thing is overlooked, for a whole decision."""

    division: float
    big_product: float
    card: float
    """The sum that would have earned one."""
    magic: float
    back_pawn: float
    bump: float


_EASY = _Oversights(division=0.8, big_product=0.65, card=0.9, magic=0.65, back_pawn=0.15, bump=0.7)
_MEDIUM = _Oversights(division=0.6, big_product=0.6, card=0.55, magic=0.55, back_pawn=0.15, bump=0.6)
_HARD = _Oversights(division=0.25, big_product=0.2, card=0.15, magic=0.15, back_pawn=0.1, bump=0.25)


def easy(state: State, rng: Random) -> Move:
    """Head for 101, and overlook most big products, divisions and bumps."""
    return _best_noticed(checked_state(state), rng, _distance(), _EASY)


@needs(Need.VALUE_TABLE)
def medium(state: State, rng: Random) -> Move:
    """Know which spaces are good, and overlook about half the big products, divisions and bumps."""
    return _best_noticed(state, rng, _turns_saved(checked_state(state).rules), _MEDIUM)


@needs(Need.VALUE_TABLE)
def hard(state: State, rng: Random) -> Move:
    """Know which spaces are good, and now and then overlook a big product, a division or a bump."""
    return _best_noticed(state, rng, _turns_saved(checked_state(state).rules), _HARD)


@cache
def _distance() -> NDArray[np.int64]:
    """What each pair of spaces is worth to someone who knows only that further is better, and home best."""
    space = np.array([*range(GOAL), GOAL + 20])
    worth: NDArray[np.int64] = np.add.outer(space, space)
    return worth


@lru_cache(maxsize=64)
def _turns_saved(rules: str) -> NDArray[np.int64]:
    """What each pair of spaces is worth, in hundredths of a turn."""
    return np.rint(-100 * value_table(rules).array).astype(np.int64)


def _best_noticed(state: State, rng: Random, worth: NDArray[np.int64], oversights: _Oversights) -> Move:
    moves, me = state.moves(_MOST_MOVES), state.player
    mine = moves.pawns[:, me]
    if (wins := mine[:, 0] == GOAL).any():
        return moves[int(wins.argmax())]
    division, big_product, card, magic, back_pawn, bump = (rng.random() < chance for chance in oversights)
    low, high = state.pawns[me]

    def overlooked(step: Step) -> bool:
        return (
            (division and step.op == "/")
            or (big_product and step.op == "*" and (step.target or 0) > _BIG_PRODUCT)
            or (card and step.after.phase == "draw")
            or (magic and step.kind == "magic")
            or (back_pawn and step.kind == "die" and step.source == low < high < GOAL)
        )

    ranked = np.argsort(-_scores(moves, state, worth, sees_rivals=not bump), kind="stable")
    # Whoever has seen only moves that lose ground looks again, so an oversight never makes a pawn wander.
    forward = (worth[mine[:, 0], mine[:, 1]] >= worth[low, high]) & (mine.sum(axis=1) >= low + high)
    return _first_noticed(moves, ranked[forward[ranked] | (ranked == ranked[0])], overlooked)


def _first_noticed(moves: Moves, order: NDArray[np.intp], overlooked: Callable[[Step], bool]) -> Move:
    in_order = (moves[int(index)] for index in order)
    return next((move for move in in_order if not any(map(overlooked, move.steps))), moves[int(order[0])])


def _scores(moves: Moves, state: State, worth: NDArray[np.int64], *, sees_rivals: bool) -> NDArray[np.int64]:
    """The lead over the average rival. Between equals: earn a card, restrict someone, keep the keepers."""
    by_seat = worth[moves.pawns[..., 0], moves.pawns[..., 1]]
    mine = by_seat[:, state.player]
    scores: NDArray[np.int64] = mine * (state.players - 1) - sees_rivals * (by_seat.sum(axis=1) - mine)
    if state.rules.cards:
        kept = moves.hands[:, state.player].sum(axis=1)
        scores = 100 * scores + 50 * moves.draws + 2 * moves.restricted.sum(axis=1) + kept
    return scores
