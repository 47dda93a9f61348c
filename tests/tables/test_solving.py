import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import primeclimb as pc
from primeclimb import tables

ROUGH = 0.5
"""A tolerance that one sweep meets."""

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300)


def test_the_table_is_the_same_for_any_number_of_threads():
    one, many = (pc.solve(threads=threads, tolerance=ROUGH) for threads in (1, 10**9))
    assert np.array_equal(one.array, many.array)


def test_a_solve_reports_each_sweep_and_leaves_the_cache_alone(duel, folder):
    calls = []
    table = pc.solve(tolerance=0.03, progress=lambda sweep, residual: calls.append((sweep, residual)))
    sweeps, residuals = zip(*calls, strict=True)
    assert sweeps == tuple(range(1, len(calls) + 1))
    assert residuals[-1] == table.residual <= 0.03 < min(residuals[:-1])
    assert abs(table.array[::7] - duel.array[::7]).max() < 0.06
    assert not list(folder.iterdir())
    copy = pickle.loads(pickle.dumps(table))
    assert np.array_equal(copy.array, table.array) and not copy.array.flags.writeable


def test_other_threads_run_during_a_solve_and_an_error_in_progress_ends_it():
    def progress(_sweep, _residual):
        raise ZeroDivisionError

    def solve():
        with pytest.raises(ZeroDivisionError):
            pc.solve(progress=progress)

    solver, turns = threading.Thread(target=solve), 0
    solver.start()
    while solver.is_alive():
        time.sleep(0.0001)
        turns += 1
    assert turns > 20


@posix
def test_ctrl_c_stops_a_solve_before_its_sweep_ends():
    sweeps = []

    def progress(sweep, _residual):
        sweeps.append(sweep)
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            pc.solve(threads=1, progress=progress)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert sweeps == [1]


@posix
def test_a_child_forked_in_the_middle_of_a_solve_can_solve():
    result = python(f"""
import os, primeclimb as pc
def fork(sweep, residual):
    if os.fork() == 0:
        print(pc.solve(threads=2, tolerance={ROUGH}).array[0, 0], flush=True)
        os._exit(0)
    os.wait()
print(pc.solve(threads=2, tolerance={ROUGH}, progress=fork).array[0, 0])
""")
    child, parent = result.stdout.split()
    assert child == parent


def test_python_exits_silently_during_a_solve_in_the_background(folder):
    result = python("""
import time
from primeclimb import tables
tables.solve_in_background("duel")
time.sleep(0.3)
print(tables.ready_win_table("duel"), 0 <= tables.background_progress("duel") < 1)
""")
    assert (result.returncode, result.stdout, result.stderr) == (0, "None True\n", "")
    assert not list(folder.glob("*.table"))


@pytest.mark.parametrize("rules", ["classic", "junior:red=card", "classic:pawns=1"])
@pytest.mark.parametrize("call", [pc.solve, pc.win_table, tables.solve_in_background])
def test_unsolved_rules_are_refused_naming_the_bot_to_use(call, rules):
    with pytest.raises(pc.Unsolved, match="expert"):
        call(rules)
    assert tables.ready_win_table(rules) is None


def test_only_two_players_are_solved():
    assert [tables.is_solvable("classic-nocards", players) for players in (2, 3, 4)] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("tolerance", [0, -1e-6, 1e-9, 1, float("nan"), float("inf"), 10**400], ids=type)
def test_a_tolerance_out_of_reach_is_refused(tolerance):
    with pytest.raises(pc.InvalidArgument, match="tolerance"):
        pc.solve(tolerance=tolerance)


@pytest.mark.parametrize("threads", [0, -1, 10**30])
def test_an_impossible_number_of_threads_is_refused(threads):
    with pytest.raises(pc.InvalidArgument, match="threads"):
        pc.solve(threads=threads)


@pytest.mark.parametrize(
    "argument", [{"threads": 1.5}, {"tolerance": "1e-6"}, {"progress": True}, {"rules": 1}]
)
def test_a_wrong_type_is_refused(argument):
    with pytest.raises(TypeError, match=next(iter(argument))):
        pc.solve(**argument)


@pytest.mark.slow
def test_a_tighter_solve_moves_no_entry_by_more_than_a_millionth(table):
    tighter = pc.solve(table.rules, tolerance=1e-7)
    moved = abs(tighter.array - table.array).max()
    print(f"{table.rules}: largest move {moved:.1e}")
    assert tighter.residual <= 1e-7 and moved <= 1e-6


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 3])
def test_a_whole_solve_gives_the_cached_table(table, threads):
    assert np.array_equal(pc.solve(table.rules, threads=threads).array, table.array)
