import json

import pytest

import primeclimb as pc
from primeclimb import tables
from tests.cli.running import Terminal, run


def test_verify_prints_the_largest_difference(table):
    result = run(
        "solve",
        "--rules",
        table.rules,
        "--cached",
        "--verify",
        "--samples",
        "20",
        "--seed",
        "1",
        "--games",
        "10",
    )
    assert result.status == 0
    assert all(words in result.out for words in (table.rules, "wins 52.", "largest difference", "Passed"))


def test_a_wrong_table_fails_verification(duel, monkeypatch):
    monkeypatch.setattr(tables, "ready_win_table", lambda rules: pc.WinTable(rules, duel.array, 0.0))
    result = run(
        "solve",
        "--rules",
        "classic-nocards",
        "--cached",
        "--verify",
        "--samples",
        "5",
        "--seed",
        "1",
        "--games",
        "0",
    )
    assert result.status == 1 and "FAILED" in result.out


def test_a_solve_is_saved_for_next_time(duel, folder, monkeypatch):
    monkeypatch.setattr(tables, "solve", lambda *_, **__: duel)
    report = json.loads(run("solve", "--json", "--games", "0").out)
    assert report["saved"] == str(folder / "duel-v1.table")
    assert report["first_player_wins"] == tables.ready_win_table("duel").array[0, 0]


def test_a_rough_solve_draws_a_bar_and_is_not_saved(folder):
    with Terminal("solve", "--tolerance", "0.5", "--threads", "2", "--games", "0") as terminal:
        assert terminal.status() == 0
    assert b"Solving duel" in terminal.raw and "Two-player duel, solved in" in terminal.text
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--rules classic", "expert"),
        ("--threads 0", "threads"),
        ("--tolerance 0", "tolerance"),
        ("--tolerance 0.1 --cached", "tolerance"),
    ],
)
def test_a_mistake_exits_with_status_2(args, cause):
    result = run("solve", *args.split())
    assert (result.status, result.out) == (2, "") and cause in result.err


def test_a_solve_says_what_the_rules_do(folder):
    rules = "junior:pawns=1"
    report = json.loads(
        run("solve", "--rules", rules, "--games", "200", "--verify", "--samples", "50", "--json").out
    )
    assert (report["saved"], report["verify"]["passed"], list(folder.iterdir())) == (None, True, [])
    assert report["first_player_wins"] == pytest.approx(0.56176, abs=1e-5)
    played = report["games"]
    assert (
        played["perfect_beats_greedy"]
        == pc.match("perfect", "greedy", rules=rules, games=200, seed=1).win_rate
    )
    alone = pc.value_table(rules).expected_turns(0, 101)
    assert alone < played["mean_turns"] < 2 * alone and played["unfinished"] == 0
    out = run("solve", "--rules", rules, "--games", "200").out
    assert f"lasted {played['mean_turns']:.1f} turns" in out and "against greedy" in out
