"""Games played side by side end as they do one by one, faults included."""

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.games import DecisionFailed, play_out, play_side_by_side, repeating
from tests.envs.seatings import SEATINGS

BOTS = [pc.bots.vtable, pc.bots.greedy, pc.bots.random, pc.bots.positional, pc.bots.aggressive]


def summary(result):
    if isinstance(result, DecisionFailed):
        return result.state, result.cause.kind, result.cause.message, type(result.__cause__)
    return result


def both_ways(start, bots, games=20, max_turns=1000):
    seats = [[(game + seat) % len(bots) for seat in range(start.players)] for game in range(games)]
    alone = []
    for seed, numbers in enumerate(seats):
        try:
            alone.append(play_out(start, [bots[number] for number in numbers], seed, max_turns, trace=True))
        except DecisionFailed as failed:
            alone.append(failed)
    together = play_side_by_side(start, bots, seats, range(games), max_turns, trace=True)
    assert list(map(summary, together)) == list(map(summary, alone))
    return together


@pytest.mark.parametrize(("rules", "players"), SEATINGS)
def test_every_rule_set_ends_alike(rules, players):
    assert any(
        each.final.winner is not None for each in both_ways(pc.State(rules=rules, players=players), BOTS)
    )


@pytest.mark.parametrize("max_turns", [0, 1, 5])
@pytest.mark.parametrize(
    "start", ["classic 0,0/0,0", "classic 4,9/0,0 dice=3,4", "classic 13,20/0,5 landed=13"]
)
def test_any_start_and_cap_end_alike(start, max_turns):
    assert {each.final.phase for each in both_ways(pc.State.parse(start), BOTS, 5, max_turns)} == {"roll"}


@pytest.mark.parametrize("fault", ["raise", "exit", "nan", "shape"])
def test_a_fault_spoils_only_the_games_in_which_it_would_alone(fault):
    @pc.scorer
    def flawed(options):
        mine = options.pawns[:, 0]
        unlucky = (mine == (13, 50)).all(axis=1) | (mine == (7, 70)).all(axis=1) | (mine[:, 0] == 77)
        if unlucky.any() and fault in ("raise", "exit"):
            raise {"raise": ValueError, "exit": SystemExit}[fault]("unlucky")
        scores = np.where(unlucky, np.nan, mine.sum(axis=1))
        return scores[~unlucky] if fault == "shape" else scores

    spoilt = [
        isinstance(each, DecisionFailed) for each in both_ways(pc.State(), [flawed, pc.bots.greedy], 40)
    ]
    assert 0 < sum(spoilt) < 40


def test_a_scorer_that_fails_only_on_a_batch_has_still_failed():
    @pc.scorer
    def cramped(options):
        return np.zeros(min(len(options), 100))

    first, *_ = play_side_by_side(pc.State(), [cramped], [(0, 0)] * 200, range(200), 1)
    assert "200 games at once" in first.cause.message
    assert first.state == pc.play(["greedy"] * 2, seed=0).decisions[0][0]


def test_a_scorers_limit_holds_in_a_batch_and_its_choices_repeat_its_games():
    @pc.scorer(limit=50)
    def last(options):
        return np.arange(len(options))

    start = pc.State([(95, 99), (9, 30)], rules="classic", hands=[["shift-1", "shift-3"], ["shift-2"]])
    endings, choices = both_ways(start, [last], max_turns=4), [[] for _ in range(20)]
    play_side_by_side(start, [last], [(0, 0)] * 20, range(20), 4, choices)
    for seed, ending in enumerate(endings):
        assert play_out(start, [repeating(choices[seed])] * 2, seed, 4, trace=True) == ending


def test_ctrl_c_is_no_fault():
    @pc.scorer
    def interrupted(options):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_side_by_side(pc.State(), [interrupted], [(0, 0)], [1], 10)
