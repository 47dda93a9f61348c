"""Nothing is lost: the autosave store, and the file that a user names."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import primeclimb as pc
from primeclimb.games import AutosaveStore, SaveFile, Session, StoreFull, offered, person, seats_in_record
from primeclimb.records import Comment

FIRST_RELEASES = Path(__file__).parents[1] / "samples/release-v1/record-mid-move.txt"


def game(seed, turns=3):
    return pc.play(["greedy", "greedy"], seed=seed, max_turns=turns)


def held(folder):
    return {path.name: pc.Game.load(path) for path in folder.iterdir()}


def full(*_, **__):
    raise OSError(28, "No space left on device")


@pytest.fixture
def store(tmp_path):
    return AutosaveStore(tmp_path / "state")


def test_a_game_is_one_record_that_follows_every_turn(store):
    ticket = None
    for turns in (1, 2, 3, 2):
        ticket = store.save(game(1, turns), ticket)
        ((name, kept),) = held(store.folder).items()
        assert name.endswith(".txt") and kept == game(1, turns) == store.open(ticket).game


def test_tables_that_play_at_once_each_keep_their_own(store):
    def table(seed):
        own, ticket = AutosaveStore(store.folder), None
        for turns in range(1, 5):
            ticket = own.save(game(seed, turns), ticket)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(table, range(8)))
    assert sorted((kept.seed, kept.turns) for kept in held(store.folder).values()) == [
        (n, 4) for n in range(8)
    ]


def test_a_game_resumed_at_two_tables_becomes_two(store):
    ticket = store.save(game(1, 2))
    store.save(game(1, 5), ticket)
    second = store.save(game(1, 3), ticket)
    store.save(game(1, 4), second)
    assert sorted(kept.turns for kept in held(store.folder).values()) == [4, 5]


def test_a_game_whose_file_is_gone_is_kept_anew(store):
    ticket = store.save(game(1))
    shutil.rmtree(store.folder)
    with pytest.raises(pc.InvalidArgument, match="no longer kept"):
        store.open(ticket)
    assert store.open(store.save(game(1, 4), ticket)).game == game(1, 4)


def fill(folder, count, text, age=0):
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        path = folder / f"game-20250101-{age:06}-{number:08x}.txt"
        path.write_text(text)
        os.utime(path, (10**6 - age, 10**6 - age))


def test_only_games_among_bots_are_ever_deleted(store):
    fill(store.folder, 150, game(1).dumps())
    fill(store.folder / "bots", 150, game(2).dumps())
    store.save(game(3))
    latest = store.save(game(4), bots_only=True)
    assert len(store.paths()) == 151
    assert len(list((store.folder / "bots").iterdir())) == 100
    assert store.open(latest).game == game(4)
    assert store.recent(1)[0].game == game(3)


def test_a_game_in_which_a_person_ever_sat_is_out_of_reach_of_pruning(store):
    ticket = store.save(game(1, 2), bots_only=True)
    assert store.ticket_for(store.path(ticket)) == ticket and store.paths() == []
    ticket = store.save(game(1, 3), ticket)
    ticket = store.save(game(1, 4), ticket, bots_only=True)
    assert [pc.Game.load(path) for path in store.paths()] == [game(1, 4)]


def test_only_the_games_that_are_offered_are_replayed(store, monkeypatch):
    fill(store.folder, 300, game(1, 1000).dumps(), age=1)
    fill(store.folder, 300, game(2).dumps(), age=2)
    replayed, loads = [], pc.Game.loads
    monkeypatch.setattr(pc.Game, "loads", lambda text: replayed.append(text) or loads(text))
    assert [saved.game.seed for saved in store.recent(5)] == [2] * 5
    assert len(replayed) == 5
    assert [store.recent(1, finished=finished)[0].game.seed for finished in (True, None)] == [1, 1]


@pytest.mark.parametrize("filler", ["ann", "ben"], ids=["one guest", "all guests"])
def test_a_guest_with_no_room_is_refused_a_new_game_and_finishes_the_old(store, filler):
    ann = store.guest("ann")
    ticket = ann.save(game(1))
    ballast = store.guest(filler).folder / "ballast"
    ballast.parent.mkdir(exist_ok=True)
    ballast.touch()
    room = (5 if filler == "ann" else 100) * 2**20
    os.truncate(ballast, room)
    with pytest.raises(StoreFull, match="no more room"):
        ann.save(game(2))
    longer = replace(game(1, 4), comments=(Comment("x" * 1000, "end"),) * 5)
    ticket = ann.save(longer, ticket)
    os.truncate(ballast, 2 * room)
    with pytest.raises(StoreFull):
        ann.save(replace(longer, comments=longer.comments * 2), ticket)
    assert [saved.game for saved in ann.recent()] == [game(1, 4)]
    assert store.open(store.save(game(3))).game == game(3)


def test_a_guests_games_move_to_another_guest_and_their_tickets_still_work(store):
    old, new = store.guest("192.168.1.7"), store.guest("f00d")
    ticket = old.save(game(1))
    new.save(game(2))
    assert old.move_games_to(new) == 1
    assert store.guests() == ["f00d"]
    new.save(game(1, 4), ticket)
    assert sorted((saved.game.seed, saved.game.turns) for saved in new.recent()) == [(1, 4), (2, 3)]
    new.delete_games()
    assert store.guests() == []


@pytest.mark.parametrize("name", ["", "..", "a/b", "../x"])
def test_a_guests_name_is_one_folder(store, name):
    with pytest.raises(pc.InvalidArgument):
        store.guest(name)


def test_the_first_releases_last_game_is_offered_and_goes_on(tmp_path):
    shutil.copy(FIRST_RELEASES, tmp_path / "last-game.txt")
    (kept,) = AutosaveStore(tmp_path).recent()
    assert kept.game == pc.Game.load(FIRST_RELEASES)
    session = Session.resume(kept.game)
    session.ask(pc.bots.greedy)
    AutosaveStore(tmp_path).save(session.game(), kept.ticket)
    assert list(held(tmp_path).values()) == [session.game()]


def test_a_damaged_file_hides_no_other_and_is_not_written_over(store):
    ticket = store.save(game(1))
    store.save(game(2))
    store.path(ticket).write_text("primeclimb rec")
    assert [kept.game.seed for kept in store.recent()] == [2]
    store.save(game(1, 4), ticket)
    assert store.path(ticket).read_text() == "primeclimb rec" and len(store.recent()) == 2


@pytest.mark.parametrize("ticket", ["../outside.txt", "mine.txt", "", ":"])
def test_a_ticket_names_only_the_stores_own_files(store, ticket):
    assert store.path(ticket) is None
    assert store.path(store.save(game(1), ticket)).parent == store.folder


def test_a_full_disk_costs_only_that_turn(store, monkeypatch):
    ticket = store.save(game(1, 2))
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            store.save(game(1, 3), ticket)
    assert list(held(store.folder).values()) == [game(1, 2)]
    store.save(game(1, 4), ticket)
    assert list(held(store.folder).values()) == [game(1, 4)]


def test_a_folder_that_cannot_be_made_offers_nothing_and_says_so_on_keeping(tmp_path):
    (tmp_path / "file").touch()
    store = AutosaveStore(tmp_path / "file" / "state")
    assert store.recent() == []
    with pytest.raises(OSError):
        store.save(game(1))


def test_a_read_only_folder_still_offers_its_games(store, monkeypatch):
    def read_only(path, mode):  # a folder's permissions would not stop root
        if mode != "rb":
            raise PermissionError(13, "Permission denied")
        return really_open(path, mode)

    ticket, really_open = store.save(game(1)), Path.open
    monkeypatch.setattr(Path, "open", read_only)
    with pytest.raises(PermissionError):
        store.save(game(1, 4), ticket)
    assert [kept.game for kept in store.recent()] == [game(1)]


def test_what_a_killed_writer_leaves_is_cleared_and_a_live_writers_is_not(store):
    path = store.path(store.save(game(1)))
    dying = (
        "import os, sys, primeclimb as pc; os.fsync = os._exit; pc.Game.load(sys.argv[1]).save(sys.argv[1])"
    )
    subprocess.run([sys.executable, "-c", dying, path], check=False)
    (dead,) = store.folder.glob("*.partial")
    live = path.with_name(f"{path.name}.{os.getpid():08x}00000000.partial")
    live.touch()
    assert [kept.game for kept in store.recent()] == [game(1)]
    assert list(store.folder.glob("*.partial")) == [live]
    dead.touch()
    SaveFile(path).save(game(1))
    assert not dead.exists()


def test_comments_and_seats_survive_resuming(store):
    session = Session.loads(
        "# at the lake\nrules: duel\nseed: 1\nA rolls 1 2: 0 to 3 (brave)\nThen it rained"
    )
    session.seat([person("expert"), offered("greedy")])
    resumed = Session.resume(store.open(store.save(session.game())).game)
    seats = seats_in_record(resumed.names, resumed.start)
    assert [seat.source for seat in seats] == [None, pc.bots.greedy]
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
