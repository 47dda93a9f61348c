"""Estimated win probabilities: the network at a glance, and one roll deeper where that is cheap."""

import numpy as np
from numpy.typing import NDArray

from primeclimb import batch
from primeclimb._core import State
from primeclimb.judge import _seats
from primeclimb.judge._features import Features, Floats
from primeclimb.judge._network import Network
from primeclimb.judge._seats import Positions

ROLLS = np.array([roll for _, roll, _ in State().chances()])
ODDS = np.array([probability for probability, _, _ in State().chances()])

_CHUNK = 512
"""Positions judged at once: few enough to stay in the processor's cache."""
_CONTENDERS = 4
_CLOSE = 0.02
"""A move whose win probability is this near the best one's, at a glance, gets a deeper look."""
_PLAUSIBLE = 0.6
"""A reply that is more turns than this behind the most promising one is not judged."""


class Estimator:
    """Chances are every seat's win probability, as `(players, n)` in rolling order."""

    def __init__(self, rules: str, features: Features, network: Network) -> None:
        self.rules = rules
        self.features = features
        self.network = network
        # With cards, the replies to 55 rolls are too many to list in the time.
        self.looks_ahead = rules != "classic"

    def shortlist(self, positions: Positions, size: int) -> NDArray[np.intp]:
        """The indices of the `size` most promising moves, and of any that tie with them."""
        if positions.shape[2] <= size:
            return np.arange(positions.shape[2])
        promise = self.features.promise(positions)
        return np.flatnonzero(promise >= np.partition(promise, -size)[-size])

    def compare(self, positions: Positions) -> Floats:
        """A glance at the moves of one decision, and a deeper look where the best are close."""
        chances = self.glance(positions)
        mine = chances[-1]
        if self.looks_ahead and (top := mine.max()) < 1:
            contenders = np.argsort(-mine, kind="stable")[:_CONTENDERS]
            contenders = contenders[mine[contenders] > top - _CLOSE]
            if len(contenders) > 1:
                chances[:, contenders] = self.look_ahead(positions[:, :, contenders])
        return chances

    def glance(self, positions: Positions) -> Floats:
        chunks = (positions[:, :, start : start + _CHUNK] for start in range(0, positions.shape[2], _CHUNK))
        return np.hstack([self.network.chances(chunk, self.features(chunk)) for chunk in chunks])

    def look_ahead(self, positions: Positions) -> Floats:
        """The average over the next roll of a glance at its best move. For positions without cards."""
        _, players, count = positions.shape
        pawns = positions[: _seats.HIGH + 1].T.repeat(len(ROLLS), axis=0)
        after, offsets = batch.successors(pawns, np.tile(ROLLS, (count, 1)), rules=self.rules)
        replies = np.zeros((_seats.COLUMNS, players, len(after)), np.int16)
        replies[: _seats.HIGH + 1] = np.roll(after.T, -1, axis=1)
        promise = self.features.promise(replies)
        plausible = np.flatnonzero(promise > _top_of_each(promise, offsets[:-1]) - _PLAUSIBLE)
        chances = self.glance(replies[:, :, plausible])
        best = best_of_each(chances[-1], np.searchsorted(plausible, offsets[:-1]))
        average: Floats = (chances[:, best].reshape(players, count, len(ROLLS)) * ODDS).sum(axis=2)
        return np.roll(average, 1, axis=0)


def best_of_each(scores: Floats, starts: NDArray[np.intp]) -> NDArray[np.intp]:
    """The index of the highest score in each of the runs that begin at `starts`."""
    tops = np.flatnonzero(scores == _top_of_each(scores, starts))
    return tops[np.searchsorted(tops, starts)]


def _top_of_each(scores: Floats, starts: NDArray[np.intp]) -> Floats:
    return np.maximum.reduceat(scores, starts).repeat(np.diff(starts, append=len(scores)))
