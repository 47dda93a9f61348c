"""95% intervals for win rates and means, Elo ratings, and an interval that a run may stop on."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import floor, inf, log, log10, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import t_quantile

Interval: TypeAlias = tuple[float, float]
Rating: TypeAlias = tuple[float, Interval]
_Floats: TypeAlias = NDArray[np.float64]

_Z = 1.959963984540054


def rate_interval(score: float, games: int) -> Interval:
    """Return Wilson's interval, with the continuity correction. Without that it covers only 84% near 0."""
    if not games:
        return 0.0, 1.0
    return _lowest_rate(score, games), 1 - _lowest_rate(games - score, games)


def _lowest_rate(score: float, games: int) -> float:
    score -= 0.5
    if score <= 0:
        return 0.0
    return (score + _Z**2 / 2 - _Z * sqrt(score * (1 - score / games) + _Z**2 / 4)) / (games + _Z**2)


def mean_interval(total: float, squares: float, count: int) -> Interval:
    """Return Student's interval for the mean of some values, from their sum and the sum of their squares."""
    if count < 2:
        return -inf, inf
    mean = total / count
    margin = t_quantile(0.975, count - 1) * sqrt(max(0.0, squares - total * mean) / (count - 1) / count)
    return mean - margin, mean + margin


# Elo ratings. A bot's chance in a game is its share of 10 ** (rating / 400).

_ELO = 400 / log(10)
_PRIOR = (_ELO / 1000) ** 2  # ratings are assumed to be within about 1,000 of 0, which keeps them finite


def elo_lead(score: float, games: int, players: int) -> Rating:
    """Convert one bot's score against `players - 1` copies of another, and its interval, to Elo.

    A rate of 0 or 1 is an infinite lead. So the estimate takes a quarter of a game off a clean sweep.
    """

    def lead(rate: float) -> float:
        if rate in (0, 1):
            return inf if rate else -inf
        return round(400 * log10(rate * (players - 1) / (1 - rate)), 1) + 0.0

    low, high = rate_interval(score, games)
    return lead(min(max(score, 0.25), games - 0.25) / games), (lead(low), lead(high))


class GameGroup(NamedTuple):
    """A `number` of games that went the same way. `shares` is each bot's part of the win."""

    seats: tuple[int, ...]
    shares: Mapping[int, float]
    number: int


def ratings(
    bots: int, played: Sequence[GameGroup], forfeited: Mapping[int, Sequence[GameGroup]]
) -> list[Rating | None]:
    """Return the ratings under which the `played` games are most likely, or `None` for a bot with no games.

    The games that a bot `forfeited` then lower its own rating, and change no other. Zero is the mean of
    the field, weighted by how well each rating is known. With equal weights, a bot that never wins, and so
    may be any distance behind, would blur every other rating.
    """
    found: list[Rating | None] = [None] * bots
    strengths, zero = np.zeros(bots), 0.0
    if played:
        likelihood = _Likelihood(bots, played)
        rated = np.unique(likelihood.seats)
        strengths, curvature = likelihood.maximize(strengths, rated)
        weights = np.zeros(bots)
        weights[rated] = curvature.diagonal()[rated] / curvature.diagonal()[rated].sum()
        covariance, zero = np.linalg.inv(curvature), float(weights @ strengths)
        for bot in set(rated.tolist()) - forfeited.keys():
            # The cheapest way to move this bot one unit from the mean is to move the others like this.
            from_mean = (np.arange(bots) == bot) - weights
            direction = covariance @ from_mean / (from_mean @ covariance @ from_mean)
            found[bot] = _rating(
                strengths[bot] - zero, likelihood.reach(bot, strengths, direction, curvature)
            )
    for bot, losses in forfeited.items():
        likelihood = _Likelihood(bots, [*(games for games in played if bot in games.seats), *losses])
        own, curvature = likelihood.maximize(strengths, np.array([bot]))
        direction = (np.arange(bots) == bot).astype(np.float64)
        found[bot] = _rating(own[bot] - zero, likelihood.reach(bot, own, direction, curvature))
    return found


def _rating(strength: float, reach: Interval) -> Rating:
    low, middle, high = (round(float(strength + gap) * _ELO, 1) + 0.0 for gap in (reach[0], 0, reach[1]))
    return middle, (low, high)


class _Likelihood:
    """How likely some results are, given each bot's strength: its rating in natural units."""

    def __init__(self, bots: int, results: Iterable[GameGroup]) -> None:
        scores = [0.0] * bots
        counts: Counter[tuple[int, ...]] = Counter()
        for seats, shares, number in results:
            counts[tuple(sorted(seats))] += number
            for bot, share in shares.items():
                scores[bot] += share * number
        self.seats, self._counts, self._scores = (
            np.array([*counts]),
            np.array([*counts.values()]),
            np.array(scores),
        )

    def maximize(self, strengths: _Floats, free: NDArray[np.int64]) -> tuple[_Floats, _Floats]:
        """Fit the `free` bots by Newton's method. Return all the strengths, and the curvature there."""
        strengths = strengths.copy()
        for _ in range(200):
            _, slope, chances = self._at(strengths)
            wins = chances * self._counts[:, None]
            expected = np.bincount(self.seats.ravel(), wins.ravel(), len(strengths)).astype(np.float64)
            curvature = np.diag(expected + _PRIOR)
            pairs = self.seats[:, :, None], self.seats[:, None, :]
            np.subtract.at(curvature, pairs, wins[:, :, None] * chances[:, None, :])
            step = np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
            strengths[free] += step / max(1.0, np.abs(step).max())
            if np.abs(step).max() < 1e-7:
                break
        return strengths, curvature

    def reach(self, bot: int, best: _Floats, direction: _Floats, curvature: _Floats) -> Interval:
        """Return how far the strengths can move each way before a likelihood-ratio test rejects them.

        The curvature alone would give a symmetric interval, which after a clean sweep includes "weaker".
        Student's quantile stands in for the normal one, since the test is too bold on a handful of games.
        """
        quantile = t_quantile(0.975, max(3, int((self._counts @ (self.seats == bot)).sum())))
        least = self._at(best)[0] - quantile**2 / 2

        def solve(distance: float) -> float:
            for _ in range(50):
                value, slope, _ = self._at(best + distance * direction)
                step = (least - value) / float(slope @ direction)
                distance += step
                if abs(step) < 1e-3:
                    break
            return distance

        guess = quantile / sqrt(direction @ curvature @ direction)
        return solve(-guess), solve(guess)

    def _at(self, strengths: _Floats) -> tuple[float, _Floats, _Floats]:
        """Return the log likelihood, its slope for each bot, and each seat's chance in each seating."""
        odds = np.exp(strengths)[self.seats]
        totals = odds @ np.ones(odds.shape[1])
        chances = odds / totals[:, None]
        wins = np.bincount(self.seats.ravel(), (chances * self._counts[:, None]).ravel(), len(strengths))
        value = (
            self._scores @ strengths - self._counts @ np.log(totals) - _PRIOR * (strengths @ strengths) / 2
        )
        return float(value), self._scores - wins - _PRIOR * strengths, chances


_WEALTH_TO_WIN = 40.0  # 2.5% on either side
# The best stake is about the lead over its variance. The large stakes settle a clear case quickly.
_STAKES = np.array([0.95, 0.65, 0.4, 0.25, 0.15, 0.08, 0.04, 0.02, 0.008])
_SHARES = np.array([0.22, 0.14, 0.16, 0.18, 0.14, 0.07, 0.04, 0.03, 0.02])
_GRID = 256  # steps to a whole win
_PRECISION = 1e-6


class ConfidenceSequence:
    """An interval for the mean of a stream of scores, which stays valid however often it is looked at.

    To test a rate, some gamblers each bet a fixed share of their wealth that the next score will be above it.
    If it is the true rate the bets are fair, and the chance that their mean wealth ever grows forty-fold is
    at most 1 in 40 (Ville's inequality). Other gamblers bet on below. The interval is the rates that neither
    group has beaten. A bet allows for the worst score, seen or not, so rare differences do not fool it.

    Scores should be from 0 to 1, or seldom beyond. Memory stays flat.
    """

    def __init__(self) -> None:
        self.count = 0
        self._total = 0.0
        self._weights: dict[int, float] = {}

    def add(self, score: float) -> None:
        # A score is split between the two nearest steps of a grid. That keeps the mean, and errs on the
        # safe side: it can only widen the interval.
        step = floor(score * _GRID)
        above = score * _GRID - step
        self._weights[step] = self._weights.get(step, 0.0) + 1 - above
        if above:
            self._weights[step + 1] = self._weights.get(step + 1, 0.0) + above
        self._total += score
        self.count += 1

    @property
    def mean(self) -> float:
        return min(max(self._total / max(self.count, 1), 0.0), 1.0)

    def interval(self) -> Interval:
        scores, weights = self._grid()
        return _lowest(scores, weights, self.mean), 1 - _lowest(1 - scores, weights, 1 - self.mean)

    def excludes(self, rate: float) -> bool:
        """Return whether a rate is outside the interval. This costs a fortieth of finding the interval."""
        scores, weights = self._grid()
        if rate < self.mean:
            return _is_beaten(scores, weights, rate)
        return _is_beaten(1 - scores, weights, 1 - rate)

    def _grid(self) -> tuple[_Floats, _Floats]:
        steps, weights = self._weights.keys(), self._weights.values()
        return np.fromiter(steps, np.float64) / _GRID, np.fromiter(weights, np.float64)


def _lowest(scores: _Floats, weights: _Floats, mean: float) -> float:
    """Return the lowest rate that betting on "above" has not beaten."""
    low, high = 0.0, mean
    while high - low > _PRECISION:
        middle = (low + high) / 2
        low, high = (middle, high) if _is_beaten(scores, weights, middle) else (low, middle)
    return low


def _is_beaten(scores: _Floats, weights: _Floats, rate: float) -> bool:
    # A stake of 1 would lose everything on a score of 0. A gambler who is ruined by a lower one stays ruined.
    returns = 1 + np.outer(_STAKES / max(rate, 0.5), scores - rate)
    growth = np.log(np.maximum(returns, 1e-300)) @ weights
    growth[(returns <= 0).any(axis=1)] = -np.inf
    return bool(_SHARES @ np.exp(np.minimum(growth, 100)) >= _WEALTH_TO_WIN)
