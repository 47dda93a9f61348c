"""Move generation beside pure Python, and how it scales."""

import subprocess
import sys
import time

import numpy as np
import pytest

import primeclimb as pc
from benches import baseline
from primeclimb.cli._bench_workload import HEADLINE, batch_rows, runners, workload
from tests.reference import KEEPERS

DUEL = workload()
COLUMNS = batch_rows(DUEL)
ROWS = [
    (tuple(map(tuple, pawns)), tuple(dice))
    for pawns, dice in zip(*(each.tolist() for each in COLUMNS), strict=True)
]
HOUSE_RULES = ["duel:bump=back-10", "duel:red=magic", "classic:pawns=1", "junior:bump=start"]


def pure_python():
    return sum(len(baseline.moves(*row)) for row in ROWS)


def rates(*runs, rounds=7):
    """Each run's best count a second. They take turns, so that noise falls on all alike."""
    best = [0.0] * len(runs)
    for _ in range(rounds):
        for index, run in enumerate(runs):
            began = time.perf_counter()
            count = run()
            best[index] = max(best[index], count / (time.perf_counter() - began))
    return best


def compare(benchmark, run, other=pure_python, name="pure Python"):
    mine, theirs = rates(run, other)
    benchmark.extra_info.update(
        {"million moves a second": round(mine / 1e6, 1), f"times {name}": round(mine / theirs, 2)}
    )
    return benchmark.pedantic(run, rounds=5)


def test_pure_python(benchmark):
    assert benchmark.pedantic(pure_python, rounds=5) == runners(DUEL)["len(state.moves())"]()
    benchmark.extra_info["million moves a second"] = round(rates(pure_python)[0] / 1e6, 1)


@pytest.mark.parametrize("way", [HEADLINE, "move.after.pawns", "len(state.moves())", "batch, 1 thread"])
def test_duel(benchmark, way):
    assert compare(benchmark, runners(DUEL)[way]) == pure_python()


def listing(rules, way=HEADLINE):
    return runners(workload(rules))[way]


@pytest.mark.parametrize("rules", list(pc.Rules)[1:])
def test_other_presets(benchmark, rules):
    assert compare(benchmark, listing(rules), listing("duel"), "duel") == listing(rules, "move.after.pawns")()


def test_classic_with_empty_hands(benchmark):
    ways = runners([state for state in workload("classic") if not state.hands[state.player]])
    assert compare(benchmark, ways[HEADLINE], listing("duel"), "duel") == ways["move.after.pawns"]()


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_house_rules(benchmark, rules):
    nearest = listing(pc.RuleSet(rules).preset)
    assert compare(benchmark, listing(rules), nearest, "its preset") == listing(rules, "move.after.pawns")()


def columns(copies, dtype="int64"):
    return [np.concatenate([column.astype(dtype)] * copies) for column in COLUMNS]


def batch(copies, threads=1):
    pawns, dice = columns(copies)
    return lambda: len(pc.batch.successors(pawns, dice, threads=threads)[0])


def test_batch_on_two_threads(benchmark):
    assert compare(benchmark, batch(25, threads=2), batch(25), "one thread") == 25 * pure_python()


FIRST_CALL = """
import os, resource, sys, time, numpy as np, primeclimb as pc, primeclimb.batch
if os.fork():  # A process inherits its parent's peak, and forking resets it.
    os._exit(os.wait()[1] > 0)
{setup}
unit = 1e6 if sys.platform == "darwin" else 1e3
def used():
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return np.array([time.perf_counter(), usage.ru_utime, usage.ru_maxrss / unit])
before = used()
{call}
print(*(used() - before))
"""


def first_call(setup, call):
    """A call's seconds, user CPU seconds and megabytes in a new process, which has no memory to reuse."""
    pytest.importorskip("resource")
    printed = subprocess.check_output([sys.executable, "-c", FIRST_CALL.format(setup=setup, call=call)])
    return np.array(printed.split(), float)


def new_process_batch(folder, rows, earlier=0):
    """What a batch of these rows costs in a new process, after this many earlier ones."""
    paths = [str(folder / name) for name in ("pawns.npy", "dice.npy")]
    for path, column in zip(paths, rows, strict=True):
        np.save(path, column)
    call = "pc.batch.successors(*rows)"
    return first_call(f"rows = [np.load(path) for path in {paths}]" + f"; {call}" * earlier, call)


@pytest.mark.parametrize("dtype", ["int16", "int64"])
def test_the_first_batch_and_a_later_one(benchmark, tmp_path, dtype):
    """In a new process, since the memory that other benchmarks have freed hides what fresh pages cost."""
    rows, moves = columns(1, dtype), benchmark.pedantic(batch(1))
    for name, earlier in ("first", 0), ("fourth", 3):
        seconds = min(new_process_batch(tmp_path, rows, earlier)[0] for _ in range(7))
        benchmark.extra_info[f"million moves a second in the {name} call"] = round(moves / seconds / 1e6)
    assert moves == pure_python()


def test_ten_times_the_batch_rows(benchmark, tmp_path):
    sizes = columns(10), columns(100)
    small, large = np.median(
        [[new_process_batch(tmp_path, rows) for rows in sizes] for _ in range(7)], axis=0
    )
    names = ("time ratio", "user CPU ratio", "memory ratio")
    benchmark.extra_info.update(zip(names, (large / small).round(1), strict=True))
    assert benchmark.pedantic(batch(100)) == 100 * pure_python()


def test_thirteen_keepers_with_doubles_and_four_players(benchmark):
    pawns = [(12, 30), (20, 31), (14, 40), (10, 33)]
    state = pc.State(pawns, rules="classic", hands=[KEEPERS, [], [], []]).roll(2, 2)
    moves = benchmark.pedantic(state.moves)
    assert moves.complete
    benchmark.extra_info["million moves"] = round(len(moves) / 1e6)
    seconds, _, megabytes = first_call(f"state = pc.{state!r}", "state.moves()")
    benchmark.extra_info.update({"seconds": round(seconds, 3), "MB": round(megabytes)})


@pytest.mark.parametrize("task", ["winning_move", "spelling"])
def test_one_move_in_classic(benchmark, task):
    states = workload("classic")
    lists = [state.moves() for state in states[:2000]]
    run = {
        "winning_move": lambda: len([state.winning_move() for state in states]),
        "spelling": lambda: len([str(moves[len(moves) // 2]) for moves in lists]),
    }[task]
    benchmark.extra_info["microseconds"] = round(1e6 / rates(run)[0], 1)
    assert benchmark.pedantic(run) in (len(states), len(lists))
