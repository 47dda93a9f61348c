"""House rules work wherever a preset does."""

import pickle
from random import Random

import pytest

import primeclimb as pc
from primeclimb.bots import BUILT_IN, Need, needs_of
from tests.cli.running import run
from tests.engine.positions import house

SHORT = pc.RuleSet("classic", pawns=1, without=["sweep"], blanks=["forward-20"])


@pytest.mark.parametrize("seed", range(6))
def test_bots_hints_records_and_narration_take_any_rule_set(seed, tmp_path):
    rng = Random(seed)
    rules = pc.RuleSet(str(house(rng)))
    bots = rng.sample([name for name, bot in BUILT_IN.items() if Need.SOLVED_GAME not in needs_of(bot)], 3)
    game = pc.play(bots, rules=rules, seed=seed, max_turns=20)
    assert game.rules == rules
    assert pc.Game.loads(game.dumps()) == pickle.loads(pickle.dumps(game)) == game
    state, played = game.decisions[-1]
    assert played in [move for _, move in pc.hint(state)]
    path = str(tmp_path / "game.txt")
    told = run(
        "play",
        *bots,
        "--rules",
        rules,
        "--seed",
        str(seed),
        "--first",
        "A",
        "--max-turns",
        "20",
        "--save",
        path,
    )
    assert (told.status, told.out.count("None")) == (0, 0)
    assert pc.Game.load(path) == game


def test_a_match_keeps_its_house_rules():
    result = pc.match("vtable", "greedy", rules=SHORT, games=2, seed=1)
    assert result.to_dict()["rules"] == SHORT == result.game(0).rules


def test_the_value_table_leaves_out_only_the_cards():
    assert pc.value_table(SHORT) is pc.value_table("classic-nocards:pawns=1")
    assert pc.value_table("junior:die=4").expected_turns(0, 0) > pc.value_table("junior").expected_turns(0, 0)


@pytest.mark.parametrize(
    "command",
    ["match greedy vtable --games 2", "tournament --games 1 --timeout 0", "moves --roll 3,4 --best", "rules"],
)
def test_a_command_takes_house_rules_and_names_a_misspelt_setting(command):
    status, out, _ = run(*command.split(), "--rules", SHORT.upper())
    assert (status, SHORT in out) == (0, True)
    status, _, err = run(*command.split(), "--rules", "classic:pwans=1")
    assert (status, "pawns" in err) == (2, True)
