"""Rollouts are unbiased, their intervals cover, and a seed replays on any number of threads."""

import pickle
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb._core import Engine

LATE = pc.State([(90, 101), (85, 101)], rules="classic", hands=[["shift-2"], ["restrict"]])


def counted(state, games):
    """The first seat's share of the wins, with the same moves and no luck removed."""
    engine, rng, wins = Engine(state.rules, state.players), Random(1), 0
    for _ in range(games):
        now = state
        while now.winner is None:
            now = engine.best(now, 0).after if now.phase == "move" else now.sample(rng)
        wins += now.winner == 0
    return wins / games


def test_a_seed_replays_on_any_number_of_threads():
    one, three = (pc.rollout(LATE, margin=0.02, seed=7, threads=threads) for threads in (1, 3))
    assert one == three == pickle.loads(pickle.dumps(one))
    assert one != pc.rollout(LATE, margin=0.02, seed=8)
    fresh = pc.rollout(LATE, games=3)
    assert fresh == pc.rollout(LATE, games=3, seed=fresh.seed)


def test_it_stops_after_the_games_or_within_the_margin():
    calls = []
    result = pc.rollout(LATE, margin=0.01, seed=1, progress=lambda *call: calls.append(call))
    assert calls[-1] == (result.games, result.games)
    assert sum(result.win_probability) == pytest.approx(1)
    for chance, (low, high) in zip(result.win_probability, result.intervals, strict=True):
        assert chance - 0.01 <= low < chance < high <= chance + 0.01
    assert result.to_dict()["games"] == result.games
    assert pc.rollout(LATE, games=137, margin=0.5, seed=1).games == 137
    assert pc.rollout(LATE, games=1, seed=1).intervals == ((0, 1), (0, 1))
    assert f"{result.games} games with seed 1" in str(result).replace(",", "")


def test_in_a_solved_game_no_luck_is_left():
    state = pc.State([(14, 30), (3, 50)]).roll(3, 9)
    assert pc.rollout(state, games=20, seed=1).win_probability == pytest.approx(pc.evaluate(state), abs=1e-4)


def test_a_finished_game_is_certain():
    won = pc.State([(100, 101), (0, 0), (0, 0)], rules="classic").roll(1, 5).play("100+1")
    assert pc.rollout(won).intervals == ((1, 1), (0, 0), (0, 0))


def test_a_game_that_cannot_end_soon_is_cut_short():
    boxed = [card.name for card in pc.Rules.CLASSIC.cards]
    rules = pc.RuleSet("classic", die=4, multiply=False, without=boxed, blanks=["goto-0"])
    assert pc.rollout(pc.State(rules=rules, players=4), games=2, seed=1).games == 2


def test_removing_luck_agrees_with_counting():
    result = pc.rollout(LATE, games=400, seed=1)
    assert result.win_probability[0] == pytest.approx(counted(LATE, 2500), abs=0.03)


@pytest.mark.parametrize(
    "wrong",
    [{"games": 0}, {"threads": 0}, *({"margin": margin} for margin in (0, float("nan"), 5, 10**400))],
    ids=lambda wrong: str(wrong)[:20],
)
def test_a_value_out_of_range_is_refused(wrong):
    with pytest.raises(pc.InvalidArgument, match=next(iter(wrong))):
        pc.rollout(LATE, **wrong)


@pytest.mark.parametrize(
    "wrong", [{"games": 1.5}, {"margin": "1"}, {"seed": "a"}, {"progress": True}], ids=str
)
def test_a_value_of_the_wrong_type_is_refused(wrong):
    with pytest.raises(TypeError, match=next(iter(wrong))):
        pc.rollout(LATE, **wrong)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "classic 90,101/85,101 hands=shift-2/restrict",
        "classic 99,101/40,101/7,101 hands=shift-1/-/sweep,restrict",
    ],
)
def test_rollouts_are_unbiased_and_their_intervals_cover(text):
    state, games = pc.State.parse(text), 60_000
    results = [pc.rollout(state, margin=0.015, seed=seed) for seed in range(300)]
    chances = np.array([result.win_probability[0] for result in results])
    truth = counted(state, games)
    error = (truth * (1 - truth) / games + chances.var() / len(chances)) ** 0.5
    covered = np.mean(
        [low <= chances.mean() <= high for low, high in (each.intervals[0] for each in results)]
    )
    print(f"\n{text}: {chances.mean():.2%}, counted {truth:.2%} ± {1.96 * error:.2%}; {covered:.1%} cover")
    assert abs(chances.mean() - truth) < 3 * error
    assert covered > 0.92
