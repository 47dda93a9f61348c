"""A run's result is the same wherever its games are played, and scorers play many games at once."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

import primeclimb as pc
from primeclimb.arena import _workers
from tests.arena.players import counting, eventually, flaky, fragile, is_running, workers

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


def test_the_first_fault_in_game_order_is_the_one_raised():
    errors = []
    for count in (1, 2):
        with pytest.raises(pc.BotError) as caught:
            pc.match(flaky, "greedy", seed=1, workers=count)
        errors.append(caught.value)
    assert str(errors[0]) == str(errors[1])
    assert "Traceback" in errors[1].__notes__[0]
    for error in errors:
        assert (error.bot, error.state.dice) == ("flaky", (10, 10))
        assert f"seed {error.seed}" in str(error)
    assert isinstance(errors[0].__cause__, RuntimeError)


def test_a_fault_in_a_copied_function_has_its_file_and_line():
    def careless(state, rng):
        return state.moves()[10**6]

    (fault,) = pc.match(careless, "greedy", games=1, workers=2, on_error="forfeit").faults
    assert "test_workers.py, line" in fault.message
    assert "return state.moves()[10**6]" in fault.traceback


def test_workers_and_timeouts_work_inside_a_pool():
    run = partial(pc.match, flaky, "greedy", games=4, seed=1, on_error="forfeit")
    with get_context("spawn").Pool(1) as pool:
        assert pool.apply(run, kwds={"workers": 2, "timeout": 60}) == run()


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
def test_a_program_that_left_its_workers_group_still_ends_with_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(_workers, "START_SECONDS", 0.5)

    def bot(state, rng):
        child = subprocess.Popen(["sleep", "600"], start_new_session=True)
        (tmp_path / "pid").write_text(str(child.pid))
        child.wait()

    with pytest.raises(pc.BotError, match="took more than"):
        pc.match(bot, "greedy", timeout=1)
    eventually(lambda: not is_running(int((tmp_path / "pid").read_text())))


ELSEWHERE = {
    "compare": partial(
        pc.compare, "vtable", "random", rules="classic:pawns=1,without=sweep", names=["n", "o"]
    ),
    "grade": partial(pc.grade, "positional", games=30),
}


@pytest.mark.parametrize("run", ELSEWHERE.values(), ids=ELSEWHERE)
def test_findings_are_the_same_wherever_the_games_are_played(run):
    with ThreadPoolExecutor(2) as executor:
        assert run(seed=1, workers=2) == run(seed=1, executor=executor) == run(seed=1)


RUNS = {
    "match": lambda bot, **options: pc.match(bot, "vtable", games=64, **options),
    "three seats": lambda bot, **options: pc.match(bot, "vtable", games=64, players=3, **options),
    "tournament": lambda bot, **options: pc.tournament(
        [bot, "vtable", "greedy"], games=48, players=3, rules="junior", **options
    ),
    "compare": lambda bot, **options: pc.compare(bot, "greedy", max_games=32, rules="classic", **options),
}


def one_by_one(bot):
    def racer(state, rng):
        return bot(state, rng)

    return racer


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_scorers_are_asked_about_many_games_at_once(run, tmp_path):
    bot = counting(log := tmp_path / "log")
    expected = run(one_by_one(bot), seed=1)
    assert not log.exists()
    result = run(bot, seed=1)
    assert result == expected
    assert max(map(int, log.read_text().split())) >= 8
    assert result.game(-1) == expected.game(-1)


@pytest.mark.parametrize("where", ["workers", "executor"])
def test_scorers_are_asked_about_many_games_on_workers_and_executors_too(where, tmp_path):
    run = partial(pc.match, counting(log := tmp_path / "log"), "vtable", games=200, seed=1)
    with ThreadPoolExecutor(1) as executor:
        result = run(**{where: 2 if where == "workers" else executor})
    assert max(map(int, log.read_text().split())) >= 8
    assert result == run()


def test_a_scorers_fault_in_a_comparison_is_that_of_its_first_game():
    @pc.scorer
    def racer(options):
        if (options.pawns[:, 0, 0] == 97).any():
            raise RuntimeError("unlucky")
        return options.pawns[:, 0].sum(axis=1)

    def error(bot):
        with pytest.raises(pc.BotError, match="unlucky") as caught:
            pc.compare(bot, "greedy", seed=1)
        return str(caught.value)

    assert error(racer) == error(one_by_one(racer))
