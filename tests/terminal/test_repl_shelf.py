"""No way of ending loses a game, and the unfinished ones are offered on starting."""

import re
import signal

import pytest

import primeclimb as pc
from primeclimb.games import Shelf
from tests.cli.running import Terminal, play_from, run
from tests.conftest import STATE_VARIABLE

DUEL = "duel 14,30/3,50 phase=move dice=3,9"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Variables that give another process the same shelf as this one."""
    folder = tmp_path / "state" / "primeclimb"
    monkeypatch.setattr("primeclimb.games._shelf.user_state_path", lambda *_, **__: folder)
    return {STATE_VARIABLE: str(folder.parent)}


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_loses_nothing(name, home, tmp_path):
    with Terminal("play", "greedy", "--start", DUEL, "--seed", "1", "--save", "game.txt", **home) as terminal:
        terminal.wait_for("dice 3 9>")
        terminal.child.send("14-3 11*9\r")
        terminal.wait_for(">", "You roll")
        terminal.child.kill(signal.Signals[name])
        status = terminal.status()
    (kept,) = Shelf().recent()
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
    pc.play(["greedy", "greedy"], seed=1, max_turns=1).save(old := Shelf().folder / "last-game.txt")
    old.write_text(old.read_text().replace("greedy#2", "Gran"))
    with Terminal(**home) as terminal:
        terminal.wait_for("new game>")
        assert "greedy and Gran" in terminal.text and "random" not in terminal.text
        terminal.child.send("9\r")
        terminal.wait_for("new game>", "no number 9")
        terminal.child.send("2\r")
        terminal.wait_for("A: Ann | die 9>", "easy")


def test_the_offer_never_reads_piped_input():
    play_from(DUEL, "14-3")
    out = run("play", typed="state\n").out
    assert "Unfinished" not in out
    assert "> state\nduel 0,0/" in out


def test_each_game_has_a_file_of_its_own_and_resuming_goes_on_in_it():
    play_from(DUEL, "14-3")
    play_from(DUEL, "14+3")
    latest, earlier = Shelf().recent()
    run("play", "--resume", str(earlier.path), typed="11*9\n")
    assert {kept.path: kept.game.turns for kept in Shelf().recent()} == {latest.path: 1, earlier.path: 3}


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
    assert "expert (human) plays" in out and "hard plays" in out
    assert re.search(r"11\*9 +# her own idea", file.read_text())
    assert pc.Game.load(file).turns == 5
