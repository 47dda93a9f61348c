"""Saving, resuming, surviving a bot, and advice."""

import os
import re
import shlex

import pytest

import primeclimb as pc
from primeclimb.games import AutosaveStore
from tests.cli.running import Terminal, play_from, run

DUEL = "duel 14,30/3,50 phase=move dice=3,9"
FLAKY = """
calls = []
def bot(state, rng):
    calls.append(state)
    if len(calls) == 1:
        raise RuntimeError("oops")
    return state.moves()[0]
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flaky.py").write_text(FLAKY)


def resume(out: str, typed: str = "") -> str:
    """Run the command that the game printed on saving."""
    command = re.findall(r"  primeclimb (.*)", out)[-1]
    result = run(*shlex.split(command.replace(os.sep, "/")), typed=typed)
    assert result.status == 0, result.err
    return result.out


def test_a_game_resumes_in_the_middle_of_a_move_with_the_same_dice():
    resumed = resume(play_from(DUEL, "14-3", "save my game.txt"), "11*9\n")
    unbroken = play_from(DUEL, "14-3", "11*9")
    assert "101 Finish" in resumed.split("die 9> ")[0]
    assert resumed.split("die 9> ")[1].split("Saved")[0] == unbroken.split("die 9> ")[1].split("Saved")[0]


def test_leaving_keeps_an_unfinished_game_with_its_players_and_dice():
    out = play_from(DUEL, "14-3 11*9", "quit", players="human:Parent flaky.py", options="--dice manual")
    assert "duel | B: flaky | type the roll> " in resume(out)
    assert "a bot" in resume(out)


def test_a_game_with_real_dice_resumes_with_them_unless_told_otherwise():
    play_from(DUEL, "14-3 11*9", "save game.txt", options="--dice manual")
    assert pc.Game.load("game.txt").seed is None
    assert "type the roll> " in run("play", "--resume", "game.txt").out
    assert "greedy rolls" in run("play", "--resume", "game.txt", "--dice", "auto", "--save", "auto.txt").out
    assert pc.Game.load("auto.txt").seed is not None


def test_opening_a_game_and_leaving_spares_the_kept_one():
    kept = play_from(DUEL, "14-3", "quit")
    opened = run("play", "--first", "B", "--seed", "1", typed="quit\n").out
    assert "planner rolls" in opened
    assert "Saved" not in opened
    assert "die 9> " in resume(kept)


@pytest.mark.parametrize("namesake", ["human:greedy", "greedy.py"])
def test_a_built_in_bot_does_not_take_its_namesakes_seat(tmp_path, namesake):
    (tmp_path / "greedy.py").write_text(FLAKY)
    play_from(DUEL, "save game.txt", players=f"human {namesake}")
    assert "a bot" not in run("play", "--resume", "game.txt").out


def test_numbered_namesakes_resume_as_bots():
    bots = dict.fromkeys(["greedy", "greedy#2", "greedy 3"], "greedy")
    pc.play(bots, rules="junior", seed=1, max_turns=3).save("game.txt")
    assert run("play", "--resume", "game.txt").out.count("a bot") == 3


def test_a_record_loads_no_code():
    play_from(DUEL, "save game.txt", players="human flaky.py")
    assert "a bot" not in run("play", "--resume", "game.txt").out


def test_saving_asks_before_it_replaces_another_file(tmp_path):
    precious = tmp_path / "notes.txt"
    precious.write_text("mine")
    assert "Not saved" in play_from(DUEL, "save notes.txt", "n")
    assert precious.read_text() == "mine"
    play_from(DUEL, "save notes.txt", "y")
    assert pc.Game.load(precious).final == pc.State.parse(DUEL)


@pytest.mark.parametrize("name", ["no/such/folder/game.txt", ".", "~nobody-at-all/game", "x" * 300])
def test_a_failed_save_costs_nothing(name):
    out = play_from(DUEL, f"save {name}", "14-3")
    assert "Could not save" in out
    assert "You play 14 − 3" in out


def test_with_nowhere_to_save_the_record_is_printed(tmp_path):
    (tmp_path / "state").write_text("a file, where the folder should be")
    record = play_from(DUEL, "14-3").partition("record instead:\n")[2]
    (tmp_path / "copied.txt").write_text(record)
    assert "die 9> " in run("play", "--resume", "copied.txt").out


def test_a_game_among_bots_is_saved_on_request():
    run("play", "greedy", "vtable", "--seed", "4", "--first", "A", "--save", "game.txt")
    assert pc.Game.load("game.txt").final == pc.play(["greedy", "vtable"], seed=4).final


@pytest.mark.parametrize(
    ("lines", "player"), [(["retry"], "flaky"), (["seat b greedy"], "greedy"), (["moves", "1"], "flaky")]
)
def test_a_crashing_bot_does_not_lose_the_game(lines, player):
    before, _, after = play_from(DUEL, "14-3 11*9", *lines, players="human flaky.py").partition(
        "The game is safe"
    )
    assert "RuntimeError: oops" in before
    assert "type seat B flaky.py" in after
    assert f"{player} plays" in after
    assert "duel | A: You | dice" in after


def test_an_error_gives_a_bot_its_own_name():
    out = play_from("duel 14,30/3,50/0,0 dice=3,9", "14-3 11*9", players="human flaky.py vtable")
    assert "[C] planner" in out and "in the game human vs flaky vs vtable" in out


def test_a_crash_with_nobody_there_is_an_error():
    status, _, err = run("play", "greedy", "flaky.py", "--seed", "1")
    assert status == 2
    assert "oops" in err


def test_hints_and_odds_are_exact_with_the_table():
    table, state = pc.win_table("duel"), pc.State.parse(DUEL)
    chance, best = table.rank(state)[0]
    out = play_from(DUEL, "odds", "hint", "1")
    assert f"{table.win_probability(state, 1):.1%} to win (exact)" in out
    assert f"{chance:.2%}  {best}" in out
    assert "[A] You play" in out
    assert out.count("to win") == 4


def test_a_hint_does_not_wait_for_the_solve(tmp_path):
    with Terminal("play", "--start", DUEL, PRIMECLIMB_CACHE=str(tmp_path / "empty")) as terminal:
        terminal.wait_for("dice 3 9>")
        terminal.child.send("hint\r")
        terminal.wait_for("dice 3 9>", "estimates, until the solve ends")
        terminal.child.sendeof()
        assert terminal.status() == 0


def test_a_stand_in_plays_until_the_solve_ends_and_says_so(monkeypatch):
    progress = iter([0.25, 0.5, None])
    monkeypatch.setattr("primeclimb.games._solving.solve_meanwhile", lambda state: next(progress, None))
    monkeypatch.setattr("primeclimb.games._solving.background_progress", lambda rules: 0.25)
    monkeypatch.setattr("primeclimb.games._solving.background_seconds_left", lambda rules: 21)
    out = play_from(DUEL, *["moves", "1"] * 3, players="human perfect")
    said = re.findall(r"A stand-in plays for perfect|perfect takes over|perfect rolls", out)
    assert [words.split()[1] for words in said] == ["stand-in", "rolls", "rolls", "takes", "rolls"]
    assert out.count("is solved: 25% done, about 20 seconds left.") == 2


def test_unsolved_rules_give_estimates():
    out = play_from("junior 14,30/3,50/0,0 phase=move dice=3,9", "hint", players="human", options="--odds")
    assert "to win (estimate)" in out
    assert "estimates: junior for 3 players is not solved" in out


def test_the_end_offers_an_analysis_that_finds_the_blunder():
    pc.win_table("duel")
    lines = ["100-1 99-5", "1 5", "analyze", "analyze all", "14+3"]
    out = play_from("duel 100,101/96,101 phase=move dice=1,5", *lines, options="--dice manual")
    assert "Type analyze" in out
    assert re.search(r"100-1 99-5 cost \d+\.\d points; the best was 100\+1", out)
    assert "Turn 1, on 100, rolling 1 and 5: " in out and "phase=" not in out
    assert "The game is over" in out


def test_a_review_gives_reasons_and_tells_luck_from_skill():
    start = "duel:pawns=1 100,101/96,101 dice=1,5"
    out = play_from(start, "100-1 99-5", "1 5", "analyze", options="--dice manual", players="human greedy")
    luck = 100 * pc.analyze(AutosaveStore().recent(finished=True)[0].game).accounts[1].luck
    assert luck > 10
    assert f"greedy: luck +{luck:.1f}; skill: 0.0 given away in 1 move." in out
    assert "The better move wins the game." in out


def test_a_hint_names_bumps_and_gives_the_reason():
    start = "duel:pawns=1 12,101/96,101 dice=8,1"
    out = play_from(start, "hint")
    assert "-> 97; bumps B on 96" in out
    assert f"Why the first? {pc.hint(pc.State.parse(start)).why(names=['You', 'greedy'])}" in out
