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
