import runpy
from pathlib import Path

import pytest

import primeclimb as pc

EXAMPLES = Path(__file__).parents[2] / "examples"
BOTS = ["expectimax.py", "numpy_bot.py"]


@pytest.mark.parametrize("name", BOTS)
def test_an_example_bot_beats_greedy(name):
    assert pc.match(str(EXAMPLES / name), "greedy", games=20, seed=1).interval[0] > 0.5


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize("rules", ["classic", "junior-instant"])
def test_an_example_bot_plays_other_rules_and_more_rivals(name, rules):
    assert pc.play(["random", str(EXAMPLES / name), "random"], rules=rules, seed=1).winner == 1


@pytest.mark.parametrize("seed", [1 << 32, pytest.param(1, marks=pytest.mark.slow)])
def test_self_play_goes_from_losing_to_beating_greedy(seed):
    example = runpy.run_path(str(EXAMPLES / "self_play.py"))
    learner = example["Learner"]()
    bot = pc.scorer(learner.scores)
    assert pc.match(bot, "greedy", rules="classic", games=100, seed=1).win_rate < 0.2
    learner.practise(2000, seed=seed)
    assert pc.match(bot, "greedy", rules="classic", games=200, seed=1).win_rate > 0.65


@pytest.mark.slow
def test_self_play_ends_up_beating_vtable_in_classic():
    assert runpy.run_path(str(EXAMPLES / "self_play.py"))["main"](stages=1).interval[0] > 0.55


def test_a_short_tuning_beats_vtable():
    example = runpy.run_path(str(EXAMPLES / "tune.py"))
    bot = example["bot_with"](example["tune"](decisions=200, trials=100))
    assert pc.match(bot, "vtable", rules="classic", games=200, seed=2).win_rate > 0.65


@pytest.mark.slow
def test_the_tuned_heuristic_reaches_its_floors():
    example = runpy.run_path(str(EXAMPLES / "tune.py"))
    bot = example["bot_with"](example["tune"]())
    against_vtable = pc.match(bot, "vtable", rules="classic", games=4000, seed=2)
    against_expert = pc.grade(bot, rules="classic", games=1000, seed=2)
    print(against_vtable, against_expert, sep="\n")
    assert against_vtable.interval[0] > 0.75
    assert against_expert.interval[0] > 0.34


def test_a_briefly_trained_network_beats_greedy():
    bot = runpy.run_path(str(EXAMPLES / "distill.py"))["train"](lessons=25, at_once=200)
    assert pc.match(bot, "greedy", rules="classic", games=100, seed=2).win_rate > 0.7


@pytest.mark.slow
def test_the_trained_network_reaches_its_floor():
    result = pc.grade(
        runpy.run_path(str(EXAMPLES / "distill.py"))["train"](), rules="classic", games=1000, seed=2
    )
    print(result)
    assert result.interval[0] > 0.35
