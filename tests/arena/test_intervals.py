"""The 95% intervals hold the truth 95% of the time."""

from math import comb

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.arena._stats import mean_interval, rate_interval


@pytest.mark.parametrize("games", [1, 5, 20, 100, 1000])
def test_a_win_rate_is_covered_whatever_it_is(games):
    rates = np.linspace(0.0005, 0.9995, 1000)
    covered = np.zeros_like(rates)
    for wins in range(games + 1):
        low, high = rate_interval(wins, games)
        chance = float(comb(games, wins)) * rates**wins * (1 - rates) ** (games - wins)
        covered += chance * ((low <= rates) & (rates <= high))
    assert covered.min() >= (0.945 if games < 20 else 0.95)


def test_a_clean_sweep_leaves_doubt_and_an_even_match_no_more_than_it_must():
    assert rate_interval(100, 100) == pytest.approx((0.9539, 1), abs=1e-4)
    assert rate_interval(0, 100) == pytest.approx((0, 0.0461), abs=1e-4)
    assert rate_interval(5000, 10_000) == pytest.approx((0.4902, 0.5098), abs=1e-4)


def test_simulated_matches_between_equals_cover_a_half():
    intervals = [pc.match("greedy", "greedy", games=10, seed=seed).interval for seed in range(200)]
    assert sum(low <= 0.5 <= high for low, high in intervals) >= 190


@pytest.mark.parametrize(
    ("count", "student"), [(2, 12.706), (3, 4.303), (4, 3.182), (5, 2.776), (11, 2.228), (1001, 1.962)]
)
def test_a_mean_gets_students_interval(count, student):
    values = np.random.default_rng(1).normal(size=count)
    low, high = mean_interval(values.sum(), (values**2).sum(), count)
    assert (high - low) / 2 == pytest.approx(student * values.std(ddof=1) / count**0.5, rel=0.0003)


@pytest.mark.slow
def test_simulated_matches_and_grades_cover_the_true_rate():
    truth = pc.grade("vtable", games=30_000, seed=0).win_rate
    grades = [pc.grade("vtable", games=100, seed=seed) for seed in range(1, 501)]
    adjusted = np.mean([grade.interval[0] <= truth <= grade.interval[1] for grade in grades])
    counted = np.mean([grade.counted_interval[0] <= truth <= grade.counted_interval[1] for grade in grades])
    print(f"coverage: luck-adjusted {adjusted:.1%}, counted {counted:.1%}")
    assert adjusted > 0.925
    assert counted > 0.94
