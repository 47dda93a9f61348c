"""An interval for a win rate that may be looked at after every game, and stopped on.

Each rate is put to a panel of gamblers, who bet a fixed share of their wealth that the next score will be
above it. If it is the true rate, that is a fair game, and the chance that their mean wealth *ever* grows
forty-fold is at most 1 in 40 (Ville's inequality). A second panel bets on below. The interval is the rates
that neither has beaten. A bet allows for the worst score, seen or not, so rare differences do not fool it.
"""

from math import floor

import numpy as np
from numpy.typing import NDArray

_WEALTH_TO_WIN = 40.0  # 2.5% on either side
# The best stake is about a difference over its variance. The large ones settle what can be settled soon.
_STAKES = np.array([0.95, 0.65, 0.4, 0.25, 0.15, 0.08, 0.04, 0.02, 0.008])
_SHARES = np.array([0.22, 0.14, 0.16, 0.18, 0.14, 0.07, 0.04, 0.03, 0.02])
_STEPS = 256  # to a whole win
_PRECISION = 1e-6


class Scores:
    """A stream of scores, in flat memory. They are from 0 to 1, or seldom beyond."""

    def __init__(self) -> None:
        self.count = 0
        self._total = 0.0
        self._weights: dict[int, float] = {}

    def add(self, score: float) -> None:
        # Shared between its two neighbours on a grid, a score keeps its mean and can only pay less.
        step = floor(score * _STEPS)
        above = score * _STEPS - step
        self._weights[step] = self._weights.get(step, 0.0) + 1 - above
        if above:
            self._weights[step + 1] = self._weights.get(step + 1, 0.0) + above
        self._total += score
        self.count += 1

    @property
    def mean(self) -> float:
        return min(max(self._total / self.count, 0.0), 1.0) if self.count else 0.5

    def interval(self) -> tuple[float, float]:
        scores, weights = self._grid()
        return _lowest(scores, weights, self.mean), 1 - _lowest(1 - scores, weights, 1 - self.mean)

    def excludes(self, rate: float) -> bool:
        """Whether the rate is outside the interval, at a fortieth of the cost of finding that."""
        scores, weights = self._grid()
        return (
            _ruled_out(scores, weights, rate)
            if rate < self.mean
            else _ruled_out(1 - scores, weights, 1 - rate)
        )

    def _grid(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return np.fromiter(self._weights, np.float64) / _STEPS, np.fromiter(
            self._weights.values(), np.float64
        )


def _lowest(scores: NDArray[np.float64], weights: NDArray[np.float64], mean: float) -> float:
    """The least rate that betting on "above" has not ruled out."""
    low, high = 0.0, mean
    while high - low > _PRECISION:
        middle = (low + high) / 2
        low, high = (middle, high) if _ruled_out(scores, weights, middle) else (low, middle)
    return low


def _ruled_out(scores: NDArray[np.float64], weights: NDArray[np.float64], rate: float) -> bool:
    # A stake of 1 would lose all on a score of 0. A gambler whom a score below that ruins stays ruined.
    returns = 1 + np.outer(_STAKES / max(rate, 0.5), scores - rate)
    growth = np.log(np.maximum(returns, 1e-300)) @ weights
    growth[(returns <= 0).any(axis=1)] = -np.inf
    return bool(_SHARES @ np.exp(np.minimum(growth, 100)) >= _WEALTH_TO_WIN)
