"""Files stand in for tables here: sparse ones of the right length, with the right header."""

import json
import os
import re
import threading
import time
from pathlib import Path

import pytest

import primeclimb as pc
from primeclimb import tables
from primeclimb.tables import _cache, _shared
from tests.cli.running import run
from tests.tables.test_table_format import pack

WHIMS = [f"junior:die={faces}" for faces in (4, 5, 6)]


@pytest.fixture
def whims(folder, monkeypatch):
    """Three files, the oldest first."""
    monkeypatch.setattr(os, "fsync", lambda _file: None)
    paths = [_cache.path_for(pc.RuleSet(rules)) for rules in WHIMS]
    for day, (rules, path) in enumerate(zip(WHIMS, paths, strict=True), 1):
        path.write_bytes(pack(rules.encode(), version=2))
        os.truncate(path, 110_000_000)
        os.utime(path, (day * 86_400, day * 86_400))
    return paths


def left(paths):
    return [path.exists() for path in paths]


def test_house_rules_have_a_file_of_their_own_that_windows_allows(duel, folder):
    rules = pc.RuleSet("duel", die=4, multiply=False, bump="back-10", bump_own=True, timing="move")
    path = tables.store(pc.WinTable(rules, duel.array, 5e-7))
    assert re.fullmatch(r"[a-z-]+-[0-9a-f]{12}-v2\.table", path.name)
    assert tables.ready_win_table(rules).array[7, 9] == duel.array[7, 9]
    other = pc.RuleSet(rules, die=5)
    path.rename(_cache.path_for(other))
    with pytest.warns(RuntimeWarning, match="it is the table of"):
        assert tables.ready_win_table(other) is None


def test_saving_drops_the_least_lately_used_and_nothing_that_is_not_ours(duel, folder, whims, monkeypatch):
    monkeypatch.setenv("PRIMECLIMB_CACHE_SIZE", "350 mb")
    mine, stale, fresh = (
        folder / name
        for name in (
            "dinner-v1.table",
            *(f"junior-v1.table.{pid:08x}00000000.partial" for pid in (2**31, os.getpid())),
        )
    )
    for path in (mine, stale, fresh):
        path.touch()
    os.utime(mine, (0, 0))
    _cache.mark_used(whims[0])
    saved = tables.store(duel)
    assert left([*whims, saved, mine, stale, fresh]) == [True, False, True, True, True, False, True]
    os.utime(saved, (0, 0))
    _cache.load(duel.rules, saved)
    assert saved.stat().st_mtime == pytest.approx(time.time(), abs=600)


def test_a_file_that_windows_will_not_delete_is_passed_over(folder, whims, monkeypatch):
    unlink = Path.unlink

    def refuse_the_oldest(path, **options):
        if path == whims[0]:
            raise PermissionError(13, "The file is being used by another process")
        unlink(path, **options)

    with monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", refuse_the_oldest)
        _cache.prune(folder / "duel-v1.table", 250_000_000)
    assert left(whims) == [True, False, True]


def test_open_tables_hinder_neither_saving_nor_keeping_to_the_limit(duel, folder, whims, monkeypatch):
    monkeypatch.setenv("PRIMECLIMB_CACHE_SIZE", "250 MB")
    path = _cache.path_for(duel.rules)
    path.touch()
    with whims[0].open("rb"), path.open("rb") as reader:
        threading.Timer(0.5, reader.close).start()
        assert tables.store(duel) == path
    assert _cache.load(duel.rules, path) and sum(left(whims)) == 1


def test_a_limit_below_one_table_keeps_none(duel, folder, whims, monkeypatch):
    monkeypatch.setenv("PRIMECLIMB_CACHE_SIZE", "0")
    assert tables.store(duel) is None and not list(folder.glob("*.table"))


@pytest.mark.parametrize(
    ("text", "size"), [("", 10**9), ("500MB", 5 * 10**8), (" 2.5 g", 25 * 10**8), ("1GiB", 2**30), ("0", 0)]
)
def test_a_limit_is_read_as_people_write_it(monkeypatch, text, size):
    monkeypatch.setenv("PRIMECLIMB_CACHE_SIZE", text)
    assert tables.cache_limit() == size


@pytest.mark.parametrize("text", ["500", "-1GB", "1,5GB", "lots"])
def test_an_unclear_limit_is_no_limit_and_a_warning(monkeypatch, text):
    monkeypatch.setenv("PRIMECLIMB_CACHE_SIZE", text)
    with pytest.warns(RuntimeWarning, match="500MB"):
        assert tables.cache_limit() is None


def test_the_list_shows_the_latest_first(folder, whims):
    whims[0].write_text("hello")
    listed = json.loads(run("solve", "--list", "--json").out)
    assert [table["rules"] for table in listed["tables"]] == [None, WHIMS[2], WHIMS[1]]
    out = run("solve", "--list").out
    assert all(words in out for words in (WHIMS[2], whims[0].name, "holds 220 MB of at most 1,000"))


def test_a_folder_that_is_not_there_lists_as_empty(tmp_path, monkeypatch):
    monkeypatch.setenv("PRIMECLIMB_CACHE", str(tmp_path / "none"))
    assert run("solve", "--list")[:2] == (0, f"{tmp_path / 'none'} holds 0 MB of at most 1,000.\n")


def test_memory_holds_only_the_latest_tables(monkeypatch):
    monkeypatch.setattr(_shared, "_slots", {})
    monkeypatch.setattr(_shared, "_KEPT", 2)
    first, second, third = (f"duel:pawns=1,die={faces}" for faces in (8, 9, 10))
    kept, dropped = pc.win_table(first), pc.win_table(second)
    pc.win_table(first), pc.win_table(third)
    assert pc.win_table(first) is kept and pc.win_table(second) is not dropped
