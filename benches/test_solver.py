"""Solving, loading and looking up tables."""

import signal
import subprocess
import sys
import threading
import time
from statistics import median

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.tables import _cache

SOLVED = ["duel", "classic-nocards", "junior", "junior-instant", "junior:die=6", "junior:pawns=1"]


def timed(call, **arguments):
    began = time.perf_counter()
    return call(**arguments), time.perf_counter() - began


def test_duel_on_one_thread_and_two(benchmark):
    """Each is the median of three solves. They take turns, so that noise falls on both alike."""
    tables, times = {}, {1: [], 2: []}

    def solve(threads):
        tables[threads], seconds = timed(pc.solve, threads=threads)
        times[threads].append(seconds)

    benchmark.pedantic(lambda: solve(2), setup=lambda: solve(1), rounds=3)
    alone, together = median(times[1]), median(times[2])
    benchmark.extra_info.update(
        {"one thread, s": round(alone, 2), "two, s": round(together, 2), "gain": round(alone / together, 2)}
    )
    assert tables[2].array[0, 0] == pytest.approx(0.525906, abs=3e-6)
    assert np.array_equal(tables[1].array, tables[2].array)


SOLVE = """
import sys, time, primeclimb as pc
began, sweeps = time.perf_counter(), []
table = pc.solve(sys.argv[1], threads=2, progress=lambda sweep, _: sweeps.append(sweep))
seconds, peak = time.perf_counter() - began, open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(seconds, len(sweeps), int(peak) * 1024 / 1e6, table.residual)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("rules", SOLVED)
def test_time_and_peak_memory_on_two_threads(benchmark, rules):
    printed = benchmark.pedantic(subprocess.check_output, ([sys.executable, "-c", SOLVE, rules],), rounds=1)
    seconds, sweeps, megabytes, residual = map(float, printed.split())
    benchmark.extra_info.update({"s": round(seconds, 2), "sweeps": round(sweeps), "MB": round(megabytes)})
    assert residual <= 1e-6


def test_ctrl_c_during_a_solve(benchmark):
    def delay(after):
        threading.Timer(after, signal.raise_signal, [signal.SIGINT]).start()
        began = time.perf_counter()
        with pytest.raises(KeyboardInterrupt):
            pc.solve(threads=1)
        return time.perf_counter() - began - after

    slowest = benchmark.pedantic(lambda: max(delay(after) for after in (0.01, 0.2, 0.7, 1.5)), rounds=1)
    benchmark.extra_info["slowest stop, s"] = round(slowest, 3)


def test_load_from_the_cache(benchmark):
    rules = pc.win_table().rules
    assert benchmark.pedantic(_cache.load, (rules, _cache.path_for(rules)), rounds=5).residual <= 1e-6


@pytest.mark.parametrize("rules", [rules for rules in pc.Rules if rules != "classic"])
def test_value_table(benchmark, rules):
    assert 8 < benchmark.pedantic(pc.ValueTable, (rules,), rounds=5).expected_turns(0, 0) < 11


def test_best_move(benchmark):
    table, state = pc.win_table(), pc.State([(14, 30), (3, 50)]).roll(3, 9)
    assert benchmark(table.best, state) == table.rank(state)[0][1]
