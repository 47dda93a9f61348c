"""The progress file."""

import shutil
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from primeclimb import learn
from primeclimb.errors import InvalidArgument
from primeclimb.learn import Fact, ProgressStore, _progress

SAMPLE = Path(__file__).parents[1] / "samples" / "progress-v1.sqlite"
CARRY, TIMES = Fact.parse("28+7"), Fact.parse("7*8")


@pytest.fixture
def store(tmp_path):
    return ProgressStore(tmp_path / "state" / "progress.sqlite")


def answer(store, pupil, fact, *rights):
    for helped, right in enumerate(rights):
        store.record_answer(pupil, fact, right=right, helped=helped)


def test_a_sum_counts_once_however_many_answers_it_took_and_even_if_none_was_right(store):
    mia = store.pupil("Mia")
    assert store.report(mia).summary() == []
    answer(store, mia, CARRY, True)
    answer(store, mia, TIMES, False, False, True)
    answer(store, mia, TIMES, False)
    report = ProgressStore(store.path).report(mia)
    assert (report.tried, report.missed, report.right_at_first_try) == ({CARRY: 1, TIMES: 2}, {TIMES: 2}, 1)
    assert report.kinds == [(TIMES.pattern, 2, 2), (CARRY.pattern, 1, 0)]
    assert report.summary() == [
        "So far you have tried 3 sums, and got 1 at the first try.",
        f"Keep practising {TIMES.pattern}.",
    ]
    assert store.report(mia, since=time.time() + 1).tried == {}


def test_the_largest_sums_are_read_back(store):
    mia, facts = store.pupil("Mia"), [Fact(0, "+", 100), Fact(100, "/", 100)]
    for fact in facts:
        answer(store, mia, fact, True)
    assert list(store.report(mia).tried) == facts


def test_a_puzzle_counts_once_however_often_it_is_solved(store):
    mia, (first, second) = store.pupil("Mia"), learn.puzzles(2, rules="junior", seed=1)
    for puzzle, solved in [(first, False), (first, True), (first, True), (second, False)]:
        store.record_puzzle(mia, puzzle, solved=solved)
    report = store.report(mia)
    assert (report.puzzles_tried, report.puzzles_solved) == (2, 1)


def test_a_name_is_one_pupil_however_it_is_typed_but_only_in_one_browser(store):
    zoe = store.pupil("Zoë  Ann", "tablet")
    assert (
        store.pupil(" ZOE\N{COMBINING DIAERESIS} ann", "tablet") == zoe != store.pupil("Zoë Ann", "another")
    )
    with pytest.raises(InvalidArgument, match="already has a pupil"):
        store.rename(store.pupil("Ben", "tablet"), "zoë ann")


def test_nothing_of_a_deleted_pupil_stays_in_the_file(store):
    gone, staying = store.pupil("Wilhelmina"), store.pupil("Ben")
    answer(store, gone, TIMES, False)
    answer(store, staying, CARRY, True)
    store.delete(gone)
    assert (store.pupils(), store.report(staying).tried) == ([staying], {CARRY: 1})
    assert [path.name for path in store.path.parent.iterdir()] == ["progress.sqlite"]
    assert not any(trace in store.path.read_bytes() for trace in (b"ilhelmina", b"7*8"))


def test_stores_that_begin_together_on_one_file_lose_no_answer(store):
    def work(_):
        own = ProgressStore(store.path)
        for _ in range(3):
            answer(own, own.pupil("Mia"), CARRY, True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert [store.report(pupil).tried for pupil in store.pupils()] == [{CARRY: 12}]


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_only_its_owner_can_read_the_file(store):
    store.pupil("Mia")
    assert store.path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 2", "later version"),
        ("PRAGMA application_id = 0", "another program"),
        (None, "not a"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_and_left_alone(store, change, cause):
    store.pupil("Mia")
    if change:
        with closing(sqlite3.connect(store.path)) as db:
            db.execute(change)
    else:
        store.path.write_text("a letter to the parents\n" * 20)
    before = store.path.read_bytes()
    with pytest.raises(OSError, match=cause):
        store.pupil("Ben")
    assert store.path.read_bytes() == before


def test_guests_cannot_grow_the_file_without_end(store, monkeypatch):
    monkeypatch.setattr(_progress, "_MAX_GUESTS", 2)
    mia, _ = store.pupil("Mia", "one"), store.pupil("Ben", "one")
    with pytest.raises(OSError, match="2 pupils already"):
        store.pupil("Cem", "two")
    assert store.pupil("Dad").name == "Dad"
    monkeypatch.setattr(_progress, "_MAX_PAGES", 1)
    with pytest.raises(OSError, match="full"):
        store.record_answer(mia, CARRY, right=True, helped=0, request="x" * 10_000)
    store.delete(mia)


def test_a_file_of_version_1_opens_whole(tmp_path):
    store = ProgressStore(Path(shutil.copy(SAMPLE, tmp_path)))
    reports = [store.report(pupil) for pupil in store.pupils()]
    assert [(r.pupil.name, r.tried, r.missed, r.puzzles_tried, r.puzzles_solved) for r in reports] == [
        ("Dad", {TIMES: 1}, {}, 0, 0),
        ("Zoë", {CARRY: 2, TIMES: 1}, {TIMES: 1}, 2, 1),
    ]
    assert store.chosen_name(reports[1].pupil.browser) == "Zoë"
    assert store.settings()["class_key"] == "k7m2x9qp"
