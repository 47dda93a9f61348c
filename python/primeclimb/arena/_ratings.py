"""Elo ratings: those under which the results are most likely.

A bot's chance at a table is its share of 10 ** (rating / 400), which for two seats is Elo's own curve.
"""

from collections.abc import Mapping
from math import log

import numpy as np
from numpy.typing import NDArray

from primeclimb.arena._stats import Z
from primeclimb.arena._tally import Scoreline

_ELO = 400 / log(10)
_PRIOR = (_ELO / 1000) ** 2  # ratings are taken to be within about 1,000 of 0, which keeps a sweep finite
_LONGEST_STEP = 1.0


def ratings(bots: int, scorelines: Mapping[Scoreline, int]) -> list[tuple[float, tuple[float, float]]]:
    """Each bot's rating and its 95% interval.

    0 is the field's mean, weighted by how well each rating is known. With equal weights, a bot that never
    wins, and so may be any distance behind, would blur every other rating.
    """
    scores = np.zeros(bots)
    tables: dict[tuple[int, ...], int] = {}
    for scoreline, count in scorelines.items():
        if shares := scoreline.shares:
            table = tuple(sorted(scoreline.seats))
            tables[table] = tables.get(table, 0) + count
            for bot, share in shares.items():
                scores[bot] += share * count
    seats = np.array(list(tables) or [(0, 1)])
    games = np.array(list(tables.values()) or [0])
    strengths = np.zeros(bots)
    for _ in range(200):
        expected, information = _expectations(strengths, seats, games)
        step = np.linalg.solve(information, scores - expected - _PRIOR * strengths)
        strengths += step / max(1.0, np.abs(step).max() / _LONGEST_STEP)
        if np.abs(step).max() < 1e-7:
            break
    from_mean = np.eye(bots) - information.diagonal() / information.trace()
    errors = np.sqrt((from_mean @ np.linalg.inv(information) * from_mean).sum(axis=1))
    return [
        (_points(middle), (_points(middle - Z * error), _points(middle + Z * error)))
        for middle, error in zip((from_mean @ strengths).tolist(), errors.tolist(), strict=True)
    ]


def _expectations(
    strengths: NDArray[np.float64], seats: NDArray[np.int64], games: NDArray[np.int64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each bot's expected score, and the curvature of the likelihood."""
    chances = np.exp(strengths[seats])
    chances /= chances.sum(axis=1, keepdims=True)
    wins = chances * games[:, None]
    expected = np.bincount(seats.ravel(), wins.ravel(), len(strengths)).astype(np.float64)
    information = np.diag(expected + _PRIOR)
    np.subtract.at(
        information, (seats[:, :, None], seats[:, None, :]), wins[:, :, None] * chances[:, None, :]
    )
    return expected, information


def _points(strength: float) -> float:
    return round(strength * _ELO, 1) + 0.0  # never -0.0
