"""Evaluations, searches and rollouts, on the decisions of `expert`'s own games."""

import pytest

import primeclimb as pc


def decisions(players, games):
    played = (pc.play(["expert"] * players, rules="classic", seed=seed) for seed in range(games))
    return [state for game in played for state, _ in game.decisions]


@pytest.mark.benchmark(group="evaluate(state.moves()) for the decisions of 20 games")
@pytest.mark.parametrize("players", [2, 4])
def test_evaluating_moves(benchmark, players):
    states = decisions(players, 20)
    count = benchmark(lambda: sum(len(pc.evaluate(state.moves())) for state in states))
    assert count == sum(len(state.moves()) for state in states)
    benchmark.extra_info["moves"] = count


@pytest.mark.benchmark(group="hints for the first 10 decisions of a game")
@pytest.mark.parametrize("depth", [None, 0, 1, 2])
def test_hints(benchmark, depth):
    states = decisions(2, 1)[:10]
    hints = benchmark.pedantic(lambda: [pc.hint(state, depth=depth) for state in states])
    assert [len(each) for each in hints] == [len(state.moves()) for state in states]


@pytest.mark.benchmark(group="a rollout from the start, to half a point")
@pytest.mark.parametrize("threads", [1, 2])
def test_a_rollout(benchmark, threads):
    result = benchmark.pedantic(pc.rollout, [pc.State(rules="classic")], {"seed": 1, "threads": threads})
    assert 0.5 < result.win_probability[0] < 0.56
    benchmark.extra_info["games"] = result.games
