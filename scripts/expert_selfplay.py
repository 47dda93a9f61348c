"""Many self-play games side by side, so that one call of the network judges a move in each."""

from typing import NamedTuple

import numpy as np

import primeclimb as pc
from primeclimb.judge import _seats
from primeclimb.judge._estimate import best_of_each

EXPLORE = 0.06
"""How often a random move is played, so that the network learns what bad moves are worth too."""
SCATTERED = 0.2
"""The share of games that start from a random position."""
SHORTLIST = 32
MAX_DECISIONS = 400


class Games(NamedTuple):
    """The position after each decision of some games."""

    positions: np.ndarray
    first: np.ndarray
    """The seat that comes first in each position."""
    following: np.ndarray
    """The index of the same game's next position; a game's last position has its own."""
    correction: np.ndarray
    """`(players, n)`: the chances to be expected of a decision, less those after the move that was played.

    Adding it takes exploration out of the returns, and without cards the luck of the dice as well.
    """


def self_play(estimator, players, count, rng):
    states = [opening(estimator.rules, players, rng) for _ in range(count)]
    latest = [None] * count
    positions, correction, first, following = [], [], [], []
    while states and len(positions) < MAX_DECISIONS:
        states = [to_decision(state, rng) for state in states]
        lists = [state.moves(limit=4000) for state in states]
        options = [candidates(estimator, *decision, rng) for decision in zip(states, lists, strict=True)]
        pool = np.concatenate([rows for _, rows in options], axis=2)
        sizes = np.array([len(indices) for indices, _ in options])
        starts = sizes.cumsum() - sizes
        chances = estimator.glance(pool)
        bests = best_of_each(chances[-1], starts)
        picks = [
            start + rng.randrange(size) if rng.random() < EXPLORE else best
            for start, size, best in zip(starts, sizes, bests, strict=True)
        ]
        expected = chances[:, bests]
        if estimator.looks_ahead:
            before_roll = np.roll(_seats.of_states(states), 1, axis=1)
            expected = np.roll(estimator.look_ahead(before_roll), -1, axis=0)
        positions.append(pool[:, :, picks])
        correction.append(expected - chances[:, picks])
        first += [state.player + 1 for state in states]

        earlier, states, latest = latest, [], []
        for moves, (indices, _), pick, before in zip(lists, options, picks - starts, earlier, strict=True):
            index = len(following)
            following.append(index)
            if before is not None:
                following[before] = index
            if (after := moves[indices[pick]].after).winner is None:
                states.append(after)
                latest.append(index)
    return Games(np.concatenate(positions, 2), np.array(first), np.array(following), np.hstack(correction))


def opening(rules, players, rng):
    if rng.random() >= SCATTERED:
        return pc.State(rules=rules, players=players)
    spaces = iter(rng.sample(range(101), 2 * players))
    return pc.State([(next(spaces), rng.choice([0, 101, next(spaces)])) for _ in range(players)], rules=rules)


def to_decision(state, rng):
    while state.phase != "move":
        state = state.sample(rng)
    return state


def candidates(estimator, state, moves, rng):
    """The indices and positions of the moves worth judging: the likeliest, and a few others to explore."""
    positions = _seats.of_moves(state, moves)
    if len(moves) <= SHORTLIST:
        return range(len(moves)), positions
    indices = estimator.shortlist(positions, SHORTLIST)
    indices = np.append(indices, rng.choices(range(len(moves)), k=SHORTLIST // 4))
    return indices, positions[:, :, indices]
