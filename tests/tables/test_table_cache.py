"""The solver is replaced by its known answer here, so that a rebuild takes no time."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from filelock import FileLock

import primeclimb as pc
from primeclimb import tables
from primeclimb.tables import _cache, _shared
from tests.tables.test_table_format import pack

NAME = "duel-v1.table"

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


class Solver:
    def __init__(self, table):
        self.table, self.calls = table, 0
        self.began, self.may_finish = threading.Event(), threading.Event()
        self.may_finish.set()

    def __call__(self, _rules, watch):
        self.calls += 1
        watch(1, 1e-3)
        self.began.set()
        assert self.may_finish.wait(60)
        return self.table


@pytest.fixture
def solver(duel, folder, monkeypatch):
    solver = Solver(duel)
    monkeypatch.setattr(_shared, "solve_watched", solver)
    monkeypatch.setattr(os, "fsync", lambda _file: None)
    return solver


def holds(path, table):
    return np.array_equal(_cache.load(table.rules, path).array, table.array)


def test_the_first_use_announces_solves_and_saves(solver, duel, folder, capsys):
    calls = []
    assert tables.ready_win_table("duel") is None
    table = pc.win_table(progress=lambda *call: calls.append(call))
    assert pc.win_table("DUEL") is table is tables.ready_win_table("duel")
    out, err = capsys.readouterr()
    assert (solver.calls, calls, out, err.count("Solving two-player duel")) == (1, [(1, 1e-3)], "", 1)
    assert holds(folder / NAME, duel)


def test_a_saved_table_loads_in_silence(solver, duel, folder, capsys):
    _cache.save(duel, folder / NAME)
    assert pc.win_table().residual == duel.residual
    assert (solver.calls, *capsys.readouterr()) == (0, "", "")


def flip_a_bit(path, duel):
    _cache.save(duel, path)
    with path.open("r+b") as file:
        file.seek(64 + 4 * 10_000_000)
        file.write(bytes([duel.array.view(np.uint8).flat[4 * 10_000_000] ^ 1]))


def resize(size):
    def damage(path, duel):
        _cache.save(duel, path)
        os.truncate(path, size)

    return damage


DAMAGE = [
    ("checksum", flip_a_bit),
    ("cut short", resize(5000)),
    ("longer", resize(120_000_000)),
    ("not a table file", lambda path, _: path.write_text("hello")),
    ("of classic-nocards", lambda path, _: path.write_bytes(pack(name=b"classic-nocards"))),
    ("not a whole", lambda path, _: path.write_bytes(pack())),
    ("fully solved", lambda path, duel: _cache.save(pc.WinTable("duel", duel.array, 1e-3), path)),
]


@pytest.mark.parametrize(("cause", "damage"), DAMAGE, ids=[cause for cause, _ in DAMAGE])
def test_a_bad_file_is_rebuilt_with_one_warning(solver, duel, folder, cause, damage):
    damage(folder / NAME, duel)
    with pytest.warns(RuntimeWarning, match=cause) as warned:
        assert tables.ready_win_table("duel") is None
        pc.win_table()
    assert (len(warned), solver.calls) == (1, 1)
    assert holds(folder / NAME, duel)


def test_a_folder_that_cannot_be_written_costs_only_a_warning(solver, duel, folder, monkeypatch):
    (folder / "file").touch()  # Permissions would not stop root.
    monkeypatch.setenv("PRIMECLIMB_CACHE", str(folder / "file" / "cache"))
    with pytest.warns(RuntimeWarning, match="could not be saved"):
        assert pc.win_table().residual == duel.residual
    assert pc.win_table() and solver.calls == 1


def test_a_folder_in_the_files_place_costs_only_warnings(solver, duel, folder):
    (folder / NAME).mkdir()
    with pytest.warns(RuntimeWarning, match="not a file|could not be saved"):
        assert pc.win_table().residual == duel.residual


def save_with_little_room(folder, action):
    """Save in a process whose files cannot grow past a megabyte, which makes a write fail or kills it."""
    code = f"""
import pathlib, resource, signal, numpy as np, primeclimb as pc
from primeclimb.tables import _cache
signal.signal(signal.SIGXFSZ, signal.{action})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))
_cache.save(pc.WinTable("duel", np.zeros((5253, 5253), "f4"), 0.0), pathlib.Path({str(folder / NAME)!r}))
"""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)


@posix
def test_a_full_disk_leaves_a_warning_and_no_file(folder):
    result = save_with_little_room(folder, "SIG_IGN")
    assert result.returncode == 0 and "could not be saved" in result.stderr
    assert not list(folder.iterdir())


@posix
def test_a_kill_during_the_write_leaves_no_table_and_is_cleared_up(solver, duel, folder):
    assert save_with_little_room(folder, "SIG_DFL").returncode == -signal.SIGXFSZ
    assert [path.suffix for path in folder.iterdir()] == [".partial"]
    pc.win_table()
    assert holds(folder / NAME, duel) and not list(folder.glob("*.partial"))


def test_whoever_comes_second_waits_for_the_first_ones_file(solver, duel, folder):
    with ThreadPoolExecutor() as pool, FileLock(folder / f"{NAME}.lock"):
        second = pool.submit(pc.win_table)
        assert not solver.began.wait(0.5)
        _cache.save(duel, folder / NAME)
    assert (second.result().residual, solver.calls) == (duel.residual, 0)


def test_a_process_that_never_finishes_is_not_waited_for_for_ever(solver, duel, folder, monkeypatch):
    monkeypatch.setattr(_cache, "_LOCK_SECONDS", 0.2)
    with FileLock(folder / f"{NAME}.lock"):
        pc.win_table()
    assert holds(folder / NAME, duel)


def test_a_solve_in_the_background_is_silent_and_shared(solver, capsys):
    solver.may_finish.clear()
    assert tables.background_progress("duel") is None
    tables.solve_in_background("duel")
    tables.solve_in_background("duel")
    assert solver.began.wait(60)
    assert tables.ready_win_table("duel") is None
    assert tables.background_progress("duel") == pytest.approx(0.5)
    assert capsys.readouterr() == ("", "")
    assert pc.win_table(progress=lambda *_: solver.may_finish.set()) is tables.ready_win_table("duel")
    assert (solver.calls, tables.background_progress("duel")) == (1, None)


def test_the_default_folder_is_the_users_cache(monkeypatch):
    monkeypatch.setenv("PRIMECLIMB_CACHE", "")
    path = _cache.path_for(pc.Rules.DUEL)
    assert path.is_absolute() and "primeclimb" in path.parts and path.name == NAME


def test_a_wait_for_a_table_is_counted_while_it_lasts(solver):
    before = tables.solving_seconds()
    solver.may_finish.clear()
    with ThreadPoolExecutor() as pool:
        pool.submit(pc.win_table)
        solver.began.wait()
        while (during := tables.solving_seconds()) == before:
            pass
        solver.may_finish.set()
    assert before < during <= tables.solving_seconds() == tables.solving_seconds()
