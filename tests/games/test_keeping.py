"""Nothing is lost: the shelf of kept games, and the file that a user names."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import primeclimb as pc
from primeclimb.games import SaveFile, Session, Shelf, offered, person, seats_in_record

FIRST_RELEASES = Path(__file__).parents[1] / "samples/release-v1/record-mid-move.txt"


def game(seed, turns=3):
    return pc.play(["greedy", "greedy"], seed=seed, max_turns=turns)


def held(folder):
    return {path.name: pc.Game.load(path) for path in folder.iterdir()}


def full(*_, **__):
    raise OSError(28, "No space left on device")


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "state")


def test_a_game_is_one_record_that_follows_every_turn(shelf):
    ticket = None
    for turns in (1, 2, 3, 2):
        ticket = shelf.keep(game(1, turns), ticket)
        ((name, kept),) = held(shelf.folder).items()
        assert name.endswith(".txt") and kept == game(1, turns) == shelf.open(ticket).game


def test_tables_that_play_at_once_each_keep_their_own(shelf):
    def table(seed):
        own, ticket = Shelf(shelf.folder), None
        for turns in range(1, 5):
            ticket = own.keep(game(seed, turns), ticket)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(table, range(8)))
    assert sorted((kept.seed, kept.turns) for kept in held(shelf.folder).values()) == [
        (n, 4) for n in range(8)
    ]


def test_a_game_resumed_at_two_tables_becomes_two(shelf):
    ticket = shelf.keep(game(1, 2))
    shelf.keep(game(1, 5), ticket)
    second = shelf.keep(game(1, 3), ticket)
    shelf.keep(game(1, 4), second)
    assert sorted(kept.turns for kept in held(shelf.folder).values()) == [4, 5]


def test_a_game_whose_file_is_gone_is_kept_anew(shelf):
    ticket = shelf.keep(game(1))
    shutil.rmtree(shelf.folder)
    with pytest.raises(pc.InvalidArgument, match="no longer kept"):
        shelf.open(ticket)
    assert shelf.open(shelf.keep(game(1, 4), ticket)).game == game(1, 4)


def test_pruning_keeps_the_latest_of_each_kind_and_all_that_is_not_the_shelfs(tmp_path):
    shelf = Shelf(tmp_path, kept=2)
    for name in ("last-game.txt", "mine.txt"):
        game(99).save(tmp_path / name)
        os.utime(tmp_path / name, (0, 0))
    for seed in range(8):
        ticket = shelf.keep(game(seed, 3 if seed < 4 else 1000))
        os.utime(shelf.path(ticket), (seed + 1, seed + 1))
    assert [kept.game.seed for kept in shelf.recent(finished=False)] == [3, 2, 99]
    assert [kept.game.seed for kept in shelf.recent(finished=True)] == [7, 6]
    assert len(shelf.recent(4, finished=None)) == 4 and (tmp_path / "mine.txt").exists()


def test_the_first_releases_last_game_is_offered_and_goes_on(tmp_path):
    shutil.copy(FIRST_RELEASES, tmp_path / "last-game.txt")
    (kept,) = Shelf(tmp_path).recent()
    assert kept.game == pc.Game.load(FIRST_RELEASES)
    session = Session.resume(kept.game)
    session.ask(pc.bots.greedy)
    Shelf(tmp_path).keep(session.game(), kept.ticket)
    assert list(held(tmp_path).values()) == [session.game()]


def test_a_damaged_file_hides_no_other_and_is_not_written_over(shelf):
    ticket = shelf.keep(game(1))
    shelf.keep(game(2))
    shelf.path(ticket).write_text("primeclimb rec")
    assert [kept.game.seed for kept in shelf.recent()] == [2]
    shelf.keep(game(1, 4), ticket)
    assert shelf.path(ticket).read_text() == "primeclimb rec" and len(shelf.recent()) == 2


@pytest.mark.parametrize("ticket", ["../outside.txt", "mine.txt", "", ":"])
def test_a_ticket_names_only_the_shelfs_own_files(shelf, ticket):
    assert shelf.path(ticket) is None
    assert shelf.path(shelf.keep(game(1), ticket)).parent == shelf.folder


def test_a_full_disk_costs_only_that_turn(shelf, monkeypatch):
    ticket = shelf.keep(game(1, 2))
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            shelf.keep(game(1, 3), ticket)
    assert list(held(shelf.folder).values()) == [game(1, 2)]
    shelf.keep(game(1, 4), ticket)
    assert list(held(shelf.folder).values()) == [game(1, 4)]


def test_a_folder_that_cannot_be_made_offers_nothing_and_says_so_on_keeping(tmp_path):
    (tmp_path / "file").touch()
    shelf = Shelf(tmp_path / "file" / "state")
    assert shelf.recent() == []
    with pytest.raises(OSError):
        shelf.keep(game(1))


def test_a_read_only_folder_still_offers_its_games(shelf, monkeypatch):
    def read_only(path, mode):  # a folder's permissions would not stop root
        if mode != "rb":
            raise PermissionError(13, "Permission denied")
        return really_open(path, mode)

    ticket, really_open = shelf.keep(game(1)), Path.open
    monkeypatch.setattr(Path, "open", read_only)
    with pytest.raises(PermissionError):
        shelf.keep(game(1, 4), ticket)
    assert [kept.game for kept in shelf.recent()] == [game(1)]


def test_what_a_killed_writer_leaves_is_cleared_and_a_live_writers_is_not(shelf):
    path = shelf.path(shelf.keep(game(1)))
    dying = (
        "import os, sys, primeclimb as pc; os.fsync = os._exit; pc.Game.load(sys.argv[1]).save(sys.argv[1])"
    )
    subprocess.run([sys.executable, "-c", dying, path], check=False)
    (dead,) = shelf.folder.glob("*.partial")
    live = path.with_name(f"{path.name}.{os.getpid():08x}00000000.partial")
    live.touch()
    assert [kept.game for kept in shelf.recent()] == [game(1)]
    assert list(shelf.folder.glob("*.partial")) == [live]
    dead.touch()
    SaveFile(path).save(game(1))
    assert not dead.exists()


def test_comments_and_seats_survive_resuming(shelf):
    session = Session.loads("# at the lake\nseed: 1\nA rolls 1 2: 0 to 3 (brave)\nThen it rained")
    session.seat([person("expert"), offered("greedy")])
    resumed = Session.resume(shelf.open(shelf.keep(session.game())).game)
    seats = seats_in_record(resumed.names, resumed.start)
    assert [seat.bot for seat in seats] == [None, pc.bots.greedy]
    resumed.chance()
    resumed.ask(pc.bots.greedy)
    assert [each.text for each in pc.Game.loads(resumed.dumps()).comments] == [
        "at the lake",
        "brave",
        "Then it rained",
    ]
    assert resumed.undo([0]) and "# brave" in resumed.dumps()


def test_saving_one_game_again_makes_no_copy(tmp_path):
    game(1, 2).save(tmp_path / "game.txt")
    file = SaveFile(tmp_path / "game.txt")
    assert [file.save(game(1, turns)) for turns in (2, 4, 3)] == [None] * 3
    assert held(tmp_path) == {"game.txt": game(1, 3)}


@pytest.mark.parametrize(
    "other",
    [game(2).dumps(), game(1, 9).dumps(), f"# a note\n{game(1).dumps()}", "Shopping list", "\0\1"],
    ids=["another game", "more of this one", "a comment", "other text", "no text"],
)
def test_saving_over_anything_else_keeps_a_copy(tmp_path, other):
    path = tmp_path / "game.txt"
    path.write_text(other)
    (tmp_path / "game.1.txt").write_text("taken")
    copy = SaveFile(path).save(game(1))
    assert (copy.name, copy.read_text(), pc.Game.load(path)) == ("game.2.txt", other, game(1))
    assert (tmp_path / "game.1.txt").read_text() == "taken"


def test_two_tables_that_name_one_file_lose_nothing_and_leave_a_copy_each(tmp_path):
    files = [SaveFile(tmp_path / "game.txt") for _ in range(2)]
    for turns in range(1, 6):
        for seed, file in enumerate(files):
            file.save(game(seed, turns))
    assert sorted((kept.seed, kept.turns) for kept in held(tmp_path).values()) == [(0, 5), (1, 4), (1, 5)]


def test_a_file_that_cannot_be_copied_is_not_replaced(tmp_path, monkeypatch):
    game(2).save(tmp_path / "game.txt")
    monkeypatch.setattr(shutil, "copystat", full)
    with pytest.raises(OSError, match="No space"):
        SaveFile(tmp_path / "game.txt").save(game(1))
    assert held(tmp_path) == {"game.txt": game(2)}
