"""Workers and executors play the games of one process; a timeout contains a bot that will not stop."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import Pipe, get_context
from multiprocessing.connection import wait
from types import SimpleNamespace

import pytest

import primeclimb as pc
from primeclimb.arena.runner import _pool
from tests.arena.players import eventually, flaky, fragile, is_running, sleeper, workers

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals")


@pytest.fixture(autouse=True)
def no_worker_is_left():
    yield
    assert not workers()


def contest(**options):
    weight = 2

    def closure(state, rng):
        return max(
            state.moves(), key=lambda move: sum(move.after.pawns[state.player]) + weight * rng.random()
        )

    bots = {"closure": closure, "lambda": lambda s, r: flaky(s, r), "named": "greedy", "absent": "absent.py"}
    return pc.tournament(bots, games=40, seed=1, rules="junior", **options)


@pytest.mark.parametrize("options", [{"workers": 2}, {"timeout": 60}])
def test_workers_give_the_result_of_one_process(options):
    result, expected = contest(**options), contest()
    assert (result.standings, result.crosstable) == (expected.standings, expected.crosstable)
    assert [str(fault) for fault in result.faults] == [str(fault) for fault in expected.faults]
    assert result.game(1) == expected.game(1)


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))])
def test_an_executor_gives_the_result_of_one_process_and_stays_open(kind):
    with kind(2) as executor:
        assert contest(executor=executor).standings == contest().standings
        assert executor.submit(abs, -1).result() == 1


def test_copies_are_called_and_not_your_object():
    calls = []

    def bot(state, rng):
        calls.append(state)
        return pc.bots.greedy(state, rng)

    with ThreadPoolExecutor(2) as executor:
        assert pc.match(bot, "greedy", games=4, executor=executor).games == 4
    assert not calls


def test_a_killed_worker_changes_nothing():
    def progress(done, total):
        if done == 5:
            workers()[0].kill()

    result = pc.match("greedy", "vtable", games=600, seed=1, workers=2, progress=progress)
    assert result == pc.match("greedy", "vtable", games=600, seed=1)


def test_more_workers_are_awaited_than_windows_has_handles_for(monkeypatch):
    def limited(lines, seconds):
        assert len(lines) <= 63
        waits.append(wait(lines, seconds))

    waits, pipes = [], [Pipe() for _ in range(100)]
    monkeypatch.setattr(_pool, "wait", limited)
    pool = _pool.Pool(None, range(100), set(), 100, None)
    pool._workers = [SimpleNamespace(orders=ours) for ours, _ in pipes]
    pipes[-1][1].send("done")
    pool._wait()  # it returns soon, and then each worker is looked at
    assert waits == [[]]


def test_the_first_fault_in_game_order_is_the_one_raised():
    errors = []
    for count in (1, 2):
        with pytest.raises(pc.BotError) as caught:
            pc.match(flaky, "greedy", seed=1, workers=count)
        errors.append(caught.value)
    assert str(errors[0]) == str(errors[1])
    assert "Traceback" in errors[1].__notes__[0]


def test_three_overruns_forfeit_the_rest():
    result = pc.match("greedy", sleeper, games=500, seed=1, timeout=0.3, on_error="forfeit")
    assert (result.wins, result.disqualified) == ((500, 0), ["sleeper"])
    assert [(fault.bot, fault.kind) for fault in result.faults] == [("sleeper", "timeout")] * 3
    assert result.faults[0].state == pc.play(["greedy", "greedy"], seed=1).decisions[1][0]


def test_the_timeout_is_for_one_decision_and_not_for_loading(tmp_path):
    source = "from time import sleep\nsleep(1.2)\nbot = lambda state, rng: sleep(0.1) or state.moves()[0]"
    (tmp_path / "slow.py").write_text(source)
    assert pc.match(tmp_path / "slow.py", "random", games=1, seed=1, max_turns=24, timeout=1).unfinished == 1


def test_loading_has_a_limit_too(tmp_path, monkeypatch):
    monkeypatch.setattr(_pool, "LOAD_SECONDS", 0.2)
    (tmp_path / "stuck.py").write_text("import time\ntime.sleep(600)")
    with pytest.raises(pc.BotError, match=r"stuck could not be loaded: it took more than 0\.5 s"):
        pc.match("greedy", tmp_path / "stuck.py", timeout=0.3)


@pytest.mark.parametrize("options", [{"timeout": 60}, {"workers": 2}])
def test_a_bot_that_kills_its_process_loses_only_those_games(options):
    expected = pc.match(flaky, "greedy", games=16, seed=1, on_error="forfeit")
    result = pc.match(fragile, "greedy", games=16, seed=1, on_error="forfeit", **options)
    assert result.wins == expected.wins
    assert (
        [(f.seed, f.state, f.kind) for f in result.faults]
        == [(f.seed, f.state, "crash") for f in expected.faults]
        != []
    )


def test_a_bot_that_cannot_be_copied_is_told_what_to_do():
    lock = threading.Lock()
    with pytest.raises(pc.BotError, match="put it in a file"):
        pc.match(lambda state, rng: lock, "greedy", workers=2)


@posix
def test_workers_and_their_children_die_with_a_killed_parent(tmp_path):
    script = """
import os, pathlib, subprocess, time, primeclimb as pc
def bot(state, rng):
    pathlib.Path("new").write_text(f"{os.getpid()} {subprocess.Popen(['sleep', '600']).pid}")
    os.rename("new", "pids")
    time.sleep(600)
pc.match(bot, "greedy", timeout=600)
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.DEVNULL) as parent:
        try:
            eventually((tmp_path / "pids").exists)
        finally:
            parent.kill()
    pids = [int(pid) for pid in (tmp_path / "pids").read_text().split()]
    eventually(lambda: not any(map(is_running, pids)))


@posix
def test_a_program_that_left_its_workers_group_still_ends_with_the_run(tmp_path):
    def bot(state, rng):
        child = subprocess.Popen(["sleep", "600"], start_new_session=True)
        (tmp_path / "pid").write_text(str(child.pid))
        child.wait()

    with pytest.raises(pc.BotError, match="took more than"):
        pc.match(bot, "greedy", timeout=1)
    eventually(lambda: not is_running(int((tmp_path / "pid").read_text())))
