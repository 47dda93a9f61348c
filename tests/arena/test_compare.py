"""`compare` stops by itself, soon, and is seldom wrong."""

import pickle
from functools import cache, partial
from itertools import product

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.arena._compare import luck_free_score
from primeclimb.arena._stats import ConfidenceSequence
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
        ({"margin": 0.3, "players": 4}, pc.InvalidArgument),
        ({"max_games": 1}, pc.InvalidArgument),
    ],
)
def test_bad_arguments_are_refused(options, error):
    with pytest.raises(error, match=next(iter(options))):
        pc.compare("greedy", "greedy", **options)


def test_no_difference_so_far_is_not_taken_for_none():
    """A bot that throws one pair in 100 away, and wins 49.5%, shows nothing in 200 pairs 13% of the time."""
    scores = ConfidenceSequence()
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


@pytest.mark.parametrize("players", [3, 4])
def test_with_more_seats_each_seed_is_played_from_every_seat(players):
    run = partial(pc.compare, players=players, seed=1, rules="duel:pawns=1")
    result = run("vtable", "random", names=["new", "old"])
    assert (result.verdict, result.names, result.games % players) == ("a", ("new", "old"), 0)
    games = [result.game(index) for index in range(players + 1)]
    assert [game.names.index("new") for game in games] == [*range(players), 0]
    assert len({game.seed for game in games[:-1]}) == 1 != len({game.seed for game in games})
    even = run("greedy", "greedy", margin=0.1)
    assert (even.verdict, even.win_rate) == ("even", pytest.approx(1 / players, abs=1e-4))
    assert f"{1 / players:.1%}" in str(even)


@cache
def real_scores(players):
    """Each seed's mean luck-free score, for two bots of about one strength."""
    scores = []
    for seed, seat in product(range(400), range(players)):
        seats = tuple(int(other != seat) for other in range(players))
        game = pc.play([("vtable", "aggressive")[bot] for bot in seats], rules="classic", seed=seed)
        scores.append(luck_free_score(game, seats))
    return np.reshape(scores, (-1, players)).mean(axis=1)


@pytest.mark.slow
@pytest.mark.parametrize("gap", [0, -0.0051])
@pytest.mark.parametrize("scores", ["counted", "real"])
@pytest.mark.parametrize("players", [3, 4])
def test_with_more_seats_a_verdict_is_as_seldom_wrong(players, scores, gap):
    def draw(rng, count, mean):
        if scores == "counted":
            return rng.binomial(players, mean, count) / players
        return rng.choice(real_scores(players) - real_scores(players).mean() + mean, count)

    right = {"unknown", "b" if gap else "even"}
    outcomes = list(simulate(draw, 1 / players + gap, 400, 0.005, 5000, players))
    wrong = np.mean([verdict not in right for verdict, _, _ in outcomes])
    missed = np.mean([not low <= 1 / players + gap <= high for _, (low, high), _ in outcomes])
    print(f"{players} seats, {scores}, {gap:+}: {wrong:.1%} wrong, {missed:.1%} of the intervals missed")
    assert wrong <= missed <= 0.05
