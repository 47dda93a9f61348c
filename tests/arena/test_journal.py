"""A run goes on from its journal to the result of an unbroken one, and from no other run's."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import warnings
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import primeclimb as pc
from tests.arena.players import flaky

SAMPLE = Path(__file__).parents[1] / "samples" / "journal-v1.sqlite"
ENTRY = "import helper, primeclimb as pc\ndef bot(state, rng): return pc.bots.greedy(state, rng)\n"


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "run.sqlite"


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def stop_at(games):
    def progress(done, total):
        if done == games:
            raise KeyboardInterrupt

    return progress


RUNS = {
    "match": partial(pc.match, flaky, "greedy", games=40, on_error="forfeit", rules="classic:pawns=1,die=10"),
    "tournament": partial(pc.tournament, [flaky, "absent.py", "greedy", "vtable"], games=14, players=3),
    "three seats": partial(pc.match, "vtable", flaky, games=30, players=3, on_error="forfeit"),
    "grade": partial(pc.grade, "greedy", games=12),
    "compare": partial(pc.compare, "vtable", "greedy"),
}


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_a_run_goes_on_to_the_result_of_an_unbroken_one(run, journal, capsys):
    with pytest.raises(pc.arena.Interrupted):
        run(seed=2**100, journal=journal, progress=stop_at(7))
    assert pc.arena.read_journal(journal).interrupted == (run.func is not pc.compare)
    calls = []
    resumed = run(journal=journal, progress=lambda done, total: calls.append(done))  # it has the seed
    assert calls == list(range(7, resumed.games + 1))
    assert resumed == run(seed=2**100) == run(journal=journal)
    assert query(journal, "SELECT count(*) FROM games") == [(resumed.games,)]
    assert (resumed.reused, "reused" in resumed.to_dict()) == (7, False)
    assert capsys.readouterr().err.startswith("Reused 7 games")
    read = pc.arena.read_journal(journal)
    if run.func in (pc.match, pc.tournament):
        assert read == resumed
    assert (read.games, read.by_seat, read.interrupted) == (resumed.games, resumed.by_seat, False)


def test_a_row_says_who_sat_where_and_who_won(journal):
    names = ["'); DROP TABLE games; --", "Invité"]
    result = pc.match("greedy", "vtable", games=3, seed=1, journal=journal, names=names)
    assert query(journal, "SELECT game, seed, seat_a, seat_b, winner, winner_seat, turns FROM games") == [
        (index, game.seed, *game.names, game.names[game.winner], game.winner, game.turns)
        for index, game in enumerate(map(result.game, range(3)))
    ]


@pytest.mark.parametrize("players", [2, 3])
def test_more_games_extend_a_journal_and_fewer_take_nothing_from_it(journal, players):
    run = partial(pc.tournament, ["greedy", "vtable", "positional", "aggressive"], players=players, seed=1)
    for games in (5, 11, 4):
        assert run(games=games, journal=journal) == run(games=games)
    assert query(journal, "SELECT count(*) FROM games") == [(run(games=11).games,)]


def test_a_killed_run_goes_on_with_other_workers(journal):
    call = f"pc.match('random', 'greedy', games=40, seed=1, journal={str(journal)!r}, progress=progress)"
    code = f"import os, primeclimb as pc\nprogress = lambda done, total: done == 20 and os._exit(9)\n{call}"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert 0 < query(journal, "SELECT count(*) FROM games")[0][0] < 20
    run = partial(pc.match, "random", "greedy", games=40, seed=1)
    assert run(journal=journal, workers=2) == run()


def test_a_full_disk_ends_the_run_with_its_games_and_loses_no_more_than_a_batch(journal, monkeypatch):
    def small_disk(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 12")
        return db

    run, connect = partial(pc.match, "greedy", "vtable", games=3000, seed=1), sqlite3.connect
    with monkeypatch.context() as patch, pytest.raises(pc.arena.Aborted, match="disk is full") as caught:
        patch.setattr(sqlite3, "connect", small_disk)
        run(journal=journal)
    assert 0 < query(journal, "SELECT count(*) FROM games")[0][0] < caught.value.result.games
    assert run(journal=journal) == run()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 2}, "seed 1, not 2"),
        ({"rules": "duel:pawns=1"}, "rules duel, not duel:pawns=1$"),
        ({"start": pc.State([(1, 2), (3, 4)])}, "start duel 0,0/0,0 .*, not duel 1,2/3,4"),
        ({"max_turns": 5}, "max_turns 100000, not 5"),
        ({"b": "random"}, "bots greedy, vtable, not greedy, random"),
        (
            {"b": "random", "names": ["greedy", "vtable"]},
            "had the built-in vtable where it has the built-in random",
        ),
    ],
)
def test_another_runs_journal_is_refused_with_the_difference_named(journal, change, words):
    run = partial(pc.match, a="greedy", b="vtable", games=2, seed=1, journal=journal)
    run()
    before = journal.read_bytes()
    with pytest.raises(pc.InvalidArgument, match=words):
        run(**change)
    assert journal.read_bytes() == before


@pytest.mark.parametrize("changed", ["entry.py", "helper.py", "lib/deep.py"])
def test_a_bot_file_that_has_changed_is_named(journal, tmp_path, changed):
    (tmp_path / "lib").mkdir()
    for name, text in {"entry.py": ENTRY, "helper.py": "from lib import deep", "lib/deep.py": ""}.items():
        (tmp_path / name).write_text(text)
    run = partial(pc.match, tmp_path / "entry.py", "vtable", games=2, journal=journal)
    assert run() == run()
    with (tmp_path / changed).open("a") as file:
        file.write("\nSPITE = 2")
    with pytest.raises(pc.InvalidArgument, match=f"the file {changed} of entry changed"):
        run()


def test_a_function_is_known_by_how_it_plays_and_not_by_what_it_remembers(journal):
    def made(weights):
        calls, seen = 0, []

        def bot(state, rng):
            nonlocal calls
            calls += 1
            seen.append(state)
            return state.moves()[int(weights["mid"] * len(state.moves()))]

        return bot

    run, bot = partial(pc.match, b="greedy", games=2, seed=1, journal=journal), made(weights := {"mid": 0.5})
    result = run(bot)
    assert result == run(bot) == run(made({"mid": 0.5}))
    weights["mid"], before = 0.6, journal.read_bytes()
    with pytest.raises(pc.InvalidArgument, match=r"changed, or does not repeat itself.*trust_journal"):
        run(bot, games=4)
    assert journal.read_bytes() == before
    assert run(bot, trust_journal=True) == result


@pytest.mark.parametrize("options", [{}, {"timeout": 60}])
def test_a_changed_data_file_is_noticed(journal, tmp_path, options):
    source = "import primeclimb as pc\nbot = getattr(pc.bots, open(__file__ + '.txt').read())"
    (tmp_path / "entry.py").write_text(source)
    run = partial(
        pc.tournament, ["greedy", "vtable", tmp_path / "entry.py"], games=4, journal=journal, **options
    )
    (tmp_path / "entry.py.txt").write_text("greedy")
    assert run(seed=1) == run()
    (tmp_path / "entry.py.txt").write_text("positional")
    with pytest.raises(pc.InvalidArgument, match="entry has changed"):
        run()


def test_fifty_games_are_replayed_from_all_over_the_journal(journal):
    def bot(state, rng):
        draws.append(rng.random())
        return pc.bots.greedy(state, rng)

    run, draws = partial(pc.match, bot, "greedy", games=1000, max_turns=2, seed=1, journal=journal), []
    run()
    every, draws = draws, []
    assert run().reused == 1000
    replayed = [every.index(draw) for draw in draws]
    assert len(replayed) == 50
    assert {(index // 250, index % 2) for index in replayed} == {
        (n, seat) for n in range(4) for seat in (0, 1)
    }
    draws.clear()
    assert (run(trust_journal=True).reused, draws) == (1000, [])


def test_a_bot_that_does_not_repeat_itself_is_refused(journal):
    run = partial(
        pc.match, lambda state, rng: random.choice(state.moves()), "greedy", games=4, journal=journal
    )
    run()
    with pytest.raises(pc.InvalidArgument, match="does not repeat itself"):
        run()


def test_a_mended_bot_does_not_inherit_its_forfeits(journal):
    run = partial(pc.match, b="greedy", games=4, on_error="forfeit", journal=journal)
    assert run(lambda state, rng: None) == run(lambda state, rng: None)
    with pytest.raises(pc.InvalidArgument, match="no longer has its fault"):
        run(lambda state, rng: state.moves()[0])


@pytest.mark.parametrize("left", [set(), {(9, 9)}], ids=["one bug of one", "one bug of two"])
def test_a_mended_bot_is_refused_though_its_finished_games_replay(journal, left):
    def bot(state, rng):
        return None if state.dice in bugs else pc.bots.greedy(state, rng)

    bugs = {(10, 10), *left}
    run = partial(pc.match, bot, "greedy", games=30, seed=1, on_error="forfeit", journal=journal)
    result = run()
    assert 0 < result.forfeits[0] < result.games
    assert run() == result
    bugs, before = left, journal.read_bytes()
    with pytest.raises(pc.InvalidArgument, match=r"no longer has its fault\. So bot has changed"):
        run()
    assert journal.read_bytes() == before
    assert run(trust_journal=True) == result


def test_a_partly_mended_bot_that_fails_later_in_the_same_games_is_refused(journal):
    def bot(state, rng):
        return None if max(state.pawns[state.player]) >= fails_from else pc.bots.greedy(state, rng)

    fails_from = 0
    run = partial(pc.match, bot, "random", games=4, seed=1, on_error="forfeit", journal=journal)
    assert run().forfeits == (4, 0)
    fails_from = 20
    assert run(journal=None).forfeits == (4, 0)
    with pytest.raises(pc.InvalidArgument, match="no longer has its fault"):
        run()


def test_a_function_that_no_longer_crashes_does_not_inherit_its_forfeits(journal):
    def bot(state, rng):
        return os._exit(1) if broken else pc.bots.greedy(state, rng)

    run = partial(pc.match, bot, "greedy", games=1, seed=1, timeout=60, on_error="forfeit", journal=journal)
    broken = True
    assert run() == run()
    broken = False
    with pytest.raises(pc.InvalidArgument, match=r"no longer has its fault\. So bot has changed"):
        run()


def test_a_scorers_faults_repeat_whether_its_games_are_played_together_or_alone(journal):
    @pc.scorer
    def bot(options):
        if (options.pawns[:, 0] == 100).any():
            raise RuntimeError("100")
        return options.pawns[:, 0].sum(axis=1)

    run = partial(pc.match, bot, "greedy", seed=1, on_error="forfeit", journal=journal)
    assert run(games=100).forfeits[0] > 0
    assert (run(games=100).reused, run(games=8).reused) == (100, 8)


def test_a_journal_without_games_does_not_hold_a_mended_bot_back(journal):
    with pytest.raises(pc.BotError):
        pc.match(lambda state, rng: None, "greedy", journal=journal)
    assert pc.match("vtable", "greedy", games=2, journal=journal).games == 2


def test_two_runs_cannot_write_one_journal(journal):
    run = partial(pc.match, "random", "greedy", games=4, seed=1, journal=journal)
    with pytest.raises(pc.arena.Aborted, match="another run is writing"):
        run(progress=lambda done, total: done == 2 and run())
    assert run() == run(journal=None)


def test_other_files_are_refused_and_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("homework " * 99)
    query(tmp_path / "other.db", "CREATE TABLE games (name)")
    query(shutil.copy(SAMPLE, tmp_path / "later.db"), "PRAGMA user_version = 2")
    cases = {"notes.txt": "not a journal", "other.db": "other database", "later.db": "version 2"}
    for name, words in cases.items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(pc.InvalidArgument, match=words):
            pc.match("greedy", "vtable", journal=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    for path, words in {tmp_path: "not a file", tmp_path / "no" / "run.db": "no folder"}.items():
        with pytest.raises(pc.InvalidArgument, match=words):
            pc.match("greedy", "vtable", journal=path)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(cases)


def test_a_journal_of_version_1_goes_on(journal):
    shutil.copy(SAMPLE, journal)
    run, calls = partial(pc.tournament, ["greedy", "vtable", "absent.py"], games=6, seed=1), []
    result = run(journal=journal, progress=lambda done, total: calls.append(done))
    assert (result.standings, calls[0]) == (run().standings, 12)
    with warnings.catch_warnings(action="error"):  # the fingerprints are part of the format
        assert result.game(3) == run().game(3)


def test_every_journal_of_the_second_release_gives_its_wins_from_a_read_only_folder(tmp_path):
    awkward = "a #1%20" if sys.platform == "win32" else "a #1%20?"  # for a file's URI
    folder = shutil.copytree(SAMPLE.parent / "release-v2" / "journals", tmp_path / awkward)
    expected = json.loads((folder / "wins.json").read_text())
    run = partial(pc.match, "greedy", "vtable", games=2, journal=folder / "new.sqlite")
    expected["new"], files = list(run().wins), sorted(folder.iterdir())
    folder.chmod(0o555)
    try:
        for name, wins in expected.items():
            result = pc.arena.read_journal(folder / f"{name}.sqlite")
            assert list(result.wins) == wins
        assert run().reused == 2
        assert query(folder / "new.sqlite", "PRAGMA journal_mode") == [("delete",)]
        assert sorted(folder.iterdir()) == files
    finally:
        folder.chmod(0o755)
    with pytest.raises(pc.PrimeClimbError, match="read from a journal"):
        result.game(0)


def test_the_second_releases_journal_of_a_function_goes_on(journal):
    def furthest(state, rng):
        return pc.bots.greedy(state, rng)

    shutil.copy(SAMPLE.parent / "release-v2" / "journals" / "match.sqlite", journal)
    result = pc.match(furthest, "expert", games=12, journal=journal)
    assert (result.reused, result) == (10, pc.match(furthest, "expert", games=12, seed=1))


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE games SET seat_a = 'nobody'",
        "UPDATE games SET winner_seat = 7",
        "DELETE FROM run",
        "UPDATE run SET value = '{'",
        "DROP TABLE faults",
    ],
)
def test_a_damaged_journal_is_refused(journal, edit):
    query(shutil.copy(SAMPLE, journal), edit)
    with pytest.raises(pc.InvalidArgument, match="damaged"):
        pc.arena.read_journal(journal)
