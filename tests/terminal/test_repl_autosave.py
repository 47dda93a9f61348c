"""No way of ending loses a game, and the unfinished ones are offered on starting."""

import re
import signal

import pytest

import primeclimb as pc
from primeclimb.games import AutosaveStore
from tests.cli.running import Terminal, play_from, run
from tests.conftest import STATE_VARIABLE

DUEL = "duel 14,30/3,50 phase=move dice=3,9"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Variables that give another process the same saved games as this one."""
    folder = tmp_path / "state" / "primeclimb"
    monkeypatch.setattr("primeclimb.games._autosave.user_state_path", lambda *_, **__: folder)
    return {STATE_VARIABLE: str(folder.parent)}


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_loses_nothing(name, home, tmp_path):
    with Terminal("play", "greedy", "--start", DUEL, "--seed", "1", "--save", "game.txt", **home) as terminal:
        terminal.wait_for("dice 3 9>")
        terminal.child.send("14-3 11*9\r")
        terminal.wait_for(">", "You roll")
        terminal.child.kill(signal.Signals[name])
        status = terminal.status()
    (kept,) = AutosaveStore().recent()
    assert kept.game.dumps() == pc.Game.load("game.txt").dumps()
    assert "14-3 11*9" in kept.game.dumps()
    assert kept.game.turns == 3
    assert not list(tmp_path.rglob("*.partial"))
    if name != "SIGKILL":
        assert status == 128 + signal.Signals[name]
        assert "--resume game.txt" in terminal.text


def test_recent_games_with_a_person_in_them_are_offered(home):
    play_from(DUEL, "14-3", players="human:Ann easy")
    run("play", "random", "random", "--max-turns", "2")
    pc.play(["greedy", "greedy"], seed=1, max_turns=1).save(old := AutosaveStore().folder / "last-game.txt")
    old.write_text(old.read_text().replace("greedy#2", "Gran"))
    with Terminal(**home) as terminal:
        terminal.wait_for("new game>")
        assert "greedy and Gran" in terminal.text and "random" not in terminal.text
        terminal.child.send("9\r")
        terminal.wait_for("new game>", "no number 9")
        terminal.child.send("2\r")
        terminal.wait_for("A: Ann | die 9>", "Otter")


def test_the_offer_never_reads_piped_input():
    play_from(DUEL, "14-3")
    out = run("play", typed="state\n").out
    assert "Unfinished" not in out
    assert "> state\nduel 0,0/" in out


def test_each_game_has_a_file_of_its_own_and_resuming_goes_on_in_it():
    play_from(DUEL, "14-3")
    play_from(DUEL, "14+3")
    latest, earlier = AutosaveStore().recent()
    run("play", "--resume", str(earlier.path), typed="11*9\n")
    assert {kept.path: kept.game.turns for kept in AutosaveStore().recent()} == {
        latest.path: 1,
        earlier.path: 3,
    }


def test_save_keeps_a_copy_of_another_game_but_not_of_its_own(tmp_path):
    play_from(DUEL, "14-3 11*9", options="--save game.txt")
    run("play", "--resume", "game.txt", "--save", "game.txt", typed="moves\n1\nundo\n")
    first = (tmp_path / "game.txt").read_text()
    assert "kept as game.1.txt" in play_from(DUEL, "14+3 17+9", options="--save game.txt")
    assert (tmp_path / "game.1.txt").read_text() == first
    assert len(list(tmp_path.glob("*.txt"))) == 2


def test_resuming_keeps_comments_and_the_seats_that_were_chosen(tmp_path):
    play_from(DUEL, "seat B hard", "14-3 11*9", "save game.txt", players="human:expert greedy")
    file = tmp_path / "game.txt"
    file.write_text(file.read_text().replace("11*9", "11*9 # her own idea"))
    out = run("play", "--resume", "game.txt", typed="moves\n1\nsave\n").out
    assert "expert (human) plays" in out and "Owl plays" in out
    assert re.search(r"11\*9 +# her own idea", file.read_text())
    assert pc.Game.load(file).turns == 5


def test_games_among_bots_never_crowd_out_a_familys(monkeypatch):
    monkeypatch.setattr("primeclimb.games._autosave._BOT_GAMES_KEPT", 2)
    play_from(DUEL, "14-3")
    for _ in range(4):
        run("play", "greedy", "greedy", "--max-turns", "2")
    store = AutosaveStore()
    assert [saved.game.names for saved in store.recent()] == [("human", "greedy")]
    assert len(list(store.folder.rglob("*.txt"))) == 3


def test_only_a_txt_file_is_ever_saved_to(tmp_path):
    (tmp_path / "bot.py").write_text("mine")
    status, out, err = run("play", "--save", "bot.py")
    assert (status, out) == (2, "") and "must end in .txt" in err
    assert "must end in .txt" in play_from(DUEL, "save bot.py", "save sunday")
    assert (tmp_path / "bot.py").read_text() == "mine"
    assert pc.Game.load("sunday.txt").final == pc.State.parse(DUEL)


@pytest.mark.parametrize("command", [["analyze"], ["play", "--resume"]])
def test_a_typed_record_that_names_no_game_needs_the_rules_option(tmp_path, command):
    (tmp_path / "typed.txt").write_text("A rolls 3 4: 0+3 3+4\nB rolls 2 6: 0+2 2+6\n")
    status, _, err = run(*command, "typed.txt")
    assert status == 2 and "--rules" in err
    status, out, _ = run(*command, "typed.txt", "--rules", "classic")
    assert status == 0 and "classic rules" in out
