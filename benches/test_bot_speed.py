"""How long a decision takes. `expert` has 1.5 ms on average, and no bot may stall on a big hand."""

from itertools import cycle
from random import Random

import pytest

import primeclimb as pc
from primeclimb.bots import BUILT_IN
from tests.bots.positions import GAMES, big_hand


def time_decisions(benchmark, name, rules, players):
    """One round for each decision of the bot's own games, so that the mean is the time of a decision."""
    games = (pc.play([name] * players, rules=rules, seed=seed, max_turns=100) for seed in range(10))
    states = [state for game in games for state, _ in game.decisions]
    upcoming, rng = cycle(states), Random(0)
    move = benchmark.pedantic(BUILT_IN[name], setup=lambda: ((next(upcoming), rng), {}), rounds=len(states))
    assert move in move.before.moves()


@pytest.mark.benchmark(group="a decision in duel")
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_decision_in_duel(benchmark, name):
    time_decisions(benchmark, name, "duel", 2)


@pytest.mark.benchmark(group="a decision of expert")
@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_a_decision_of_expert(benchmark, rules, players):
    time_decisions(benchmark, "expert", rules, players)


@pytest.mark.benchmark(group="a decision with all 13 keepers")
@pytest.mark.parametrize("name", [name for name in BUILT_IN if name != "perfect"])
def test_a_decision_with_a_big_hand(benchmark, name):
    state = big_hand()
    move = benchmark.pedantic(BUILT_IN[name], (state, Random(0)), rounds=3, warmup_rounds=1)
    assert state.play(str(move)) == move.after
