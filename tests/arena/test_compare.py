"""`compare` stops by itself, soon, and is seldom wrong."""

import pickle

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.arena._sequential import Scores
from tests.arena.simulating import simulate


def test_each_seed_is_played_from_both_seats_until_there_is_a_verdict():
    looks = []
    result = pc.compare("greedy", "vtable", seed=1, watch=lambda *look: looks.append(look))
    assert (result.verdict, looks[-1]) == ("b", (result.games, result.interval))
    assert result.interval[0] < result.win_rate < result.interval[1] < 0.5 < looks[-2][1][1]
    assert sum(result.wins) == sum(result.by_seat) == result.games < 100
    first, second, third = map(result.game, range(3))
    assert (first.names, first.seed) == (second.names[::-1], second.seed) != (third.names, third.seed)
    assert "vtable is stronger" in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_verdict_is_the_same_wherever_the_games_are_played():
    options = {"seed": 1, "rules": "classic:pawns=1,without=sweep", "names": ["new", "old"]}
    result = pc.compare("vtable", "random", **options)
    assert (result.verdict, result.names) == ("a", ("new", "old"))
    assert pc.compare("vtable", "random", workers=2, **options) == result


def test_a_bot_is_even_with_itself_and_too_few_games_say_nothing():
    even = pc.compare("greedy", "greedy", margin=0.05, seed=1)
    assert (even.verdict, even.win_rate) == ("even", pytest.approx(0.5))
    assert 0.45 < even.interval[0] < even.interval[1] < 0.55
    short = pc.compare("greedy", "greedy", max_games=21, seed=1)
    assert (short.verdict, short.games) == ("unknown", 20)
    assert pc.compare("greedy", "random", max_games=2, max_turns=0).win_rate == 0.5


def test_an_interruption_in_the_middle_of_a_pair_still_has_an_interval():
    def progress(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(pc.arena.Interrupted) as caught:
        pc.compare("greedy", "vtable", progress=progress)
    result = caught.value.result
    assert (result.games, result.verdict, result.interval) == (1, "unknown", (0, 1))


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"margin": -0.1}, pc.InvalidArgument),
        ({"margin": 0.5}, pc.InvalidArgument),
        ({"margin": float("nan")}, pc.InvalidArgument),
        ({"margin": "1%"}, TypeError),
        ({"watch": 3}, TypeError),
        ({"progress": True}, TypeError),
        ({"max_games": 1}, pc.InvalidArgument),
    ],
)
def test_bad_arguments_are_refused(options, error):
    with pytest.raises(error, match=next(iter(options))):
        pc.compare("greedy", "greedy", **options)


def test_no_difference_so_far_is_not_taken_for_none():
    """A bot that throws one pair in 100 away, and wins 49.5%, shows nothing in 200 pairs 13% of the time."""
    scores = Scores()
    for _ in range(200):
        scores.add(0.5)
    assert scores.interval()[0] < 0.495


# Pairs' scores, given a generator, how many, and their true mean.
def counted(rng, count, mean):
    return rng.binomial(2, mean, count) / 2


def rarely_different(rng, count, mean):
    return 0.5 + rng.choice([0, 0.5, -0.5], count, p=[0.98, 0.01 + mean - 0.5, 0.01 - mean + 0.5])


def better_but_for_a_rare_blunder(rng, count, mean):
    return mean + 0.002 - 0.5 * (rng.random(count) < 0.004)


def heavy_tailed(rng, count, mean):
    return mean + 0.06 * rng.standard_t(3, count)


def test_a_small_lead_is_found_in_few_games_when_little_luck_is_left():
    outcomes = list(simulate(lambda rng, count, mean: rng.normal(mean, 0.03, count), 0.51, 5, 0.005, 1000))
    assert {verdict for verdict, _, _ in outcomes} == {"a"}
    assert np.median([games for _, _, games in outcomes]) < 1000


@pytest.mark.slow
@pytest.mark.parametrize("mean", [0.5, 0.4949])
@pytest.mark.parametrize("draw", [counted, rarely_different, better_but_for_a_rare_blunder, heavy_tailed])
def test_a_verdict_is_wrong_at_most_one_time_in_twenty(draw, mean):
    outcomes = list(simulate(draw, mean, 400, 0.005, 10_000))
    wrong = np.mean([verdict in (("a", "b") if mean == 0.5 else ("a", "even")) for verdict, _, _ in outcomes])
    missed = np.mean([not low <= mean <= high for _, (low, high), _ in outcomes])
    print(f"{draw.__name__} at {mean}: {wrong:.1%} wrong, {missed:.1%} of the intervals missed")
    assert wrong <= missed <= 0.05
