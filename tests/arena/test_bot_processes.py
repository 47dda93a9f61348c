"""A fault belongs to the bot that caused it: not to its rival, and not to one that was merely thinking."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import primeclimb as pc
from primeclimb.arena import _processes, _workers
from primeclimb.arena._bot_process import fewest_loads_order
from primeclimb.arena._executors import Batches
from primeclimb.arena._runner import BatchReport
from primeclimb.arena._schedule import GameReport, Schedule
from tests.arena.players import sleeper, workers

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals and fork")

ENTRY = """import os, sys, primeclimb as pc
{}
def bot(state, rng):
    {}
    return pc.bots.greedy(state, rng)
"""
WANDERER = ENTRY.format("os.chdir('den')", "open('secret').close()"), ENTRY.format("", "os.chdir(os.sep)")
HOMEBODY = ENTRY.format("open('data').close()", "open('data').close()")


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**sources):
        for name, source in sources.items():
            Path(f"{name}.py").write_text(source)
        return [f"{name}.py" for name in sources]

    yield write
    assert not workers()


def test_a_bot_that_changes_folder_takes_nobody_along(entries, tmp_path):
    Path("den").mkdir()
    Path("den/secret").touch()
    Path("data").touch()
    field = entries(at_load=WANDERER[0], in_a_turn=WANDERER[1], homebody=HOMEBODY)
    assert pc.tournament(field, games=2, seed=1).faults == []
    assert Path.cwd() == tmp_path


def test_under_a_timeout_nothing_that_an_entry_does_to_its_process_reaches_another(entries):
    spoil = "import threading; os.environ['SPOILT'] = '1'; sys.setrecursionlimit(200); pc.spoilt = True"
    field = entries(
        spoiler=ENTRY.format(f"{spoil}; threading.Thread(target=threading.Event().wait).start()", "pass"),
        fussy=ENTRY.format(
            "import threading; assert not hasattr(pc, 'spoilt'); log = open('log', 'w')",
            "assert 'SPOILT' not in os.environ and threading.active_count() <= 2; log.write('.')",
        ),
    )
    assert pc.match(*field, games=2, seed=1, max_turns=6, timeout=60).unfinished == 2
    assert Path("log").read_text() == "." * 6


TWICE = "import multiprocessing\ndef twice(n): return 2 * n\n"
# In any program, only a forked pool can start during an import. From Python 3.14, that is not the default.
FORKED_POOL = TWICE + "pool = multiprocessing.get_context('fork').Pool(1)"


@posix
def test_under_a_timeout_a_bot_may_fork_or_use_a_pool(entries):
    lazy = "pools or pools.append(multiprocessing.get_context({!r}).Pool(1).map(twice, [1]))"
    field = entries(
        forker=ENTRY.format("os.fork()", "rng.random() < 0.2 and os.fork()"),
        pooled=ENTRY.format(FORKED_POOL, "assert pool.map(twice, [1]) == [2]"),
        spawner=ENTRY.format(TWICE + "pools = []", lazy.format("spawn")),
        usual=ENTRY.format(TWICE + "pools = []", lazy.format(None)),
    )
    result = pc.tournament(field, games=1, seed=1, max_turns=6, timeout=60)
    assert (result.faults, result.unfinished) == ([], 6)


@posix
def test_a_bot_may_fork_or_use_a_pool_on_a_shared_worker(entries):
    field = entries(
        forker=ENTRY.format("", "os.fork()"), pooled=ENTRY.format(FORKED_POOL, "pool.map(twice, [1])")
    )
    assert pc.match(*field, games=1, seed=1, max_turns=4, workers=2).unfinished == 1


@posix
def test_a_bot_is_not_blamed_when_its_process_or_its_worker_is_killed_or_stopped(tmp_path):
    """The bot stands in for the outside world, and does each of these once."""
    deeds = [
        lambda: os.kill(os.getpid(), signal.SIGKILL),
        lambda: os.kill(os.getpid(), signal.SIGTERM),
        lambda: os.kill(os.getpid(), signal.SIGSTOP),
        lambda: os.kill(os.getppid(), signal.SIGKILL),
        lambda: os.kill(os.getppid(), signal.SIGSTOP),
    ]

    def unlucky(state, rng):
        done = len(list(tmp_path.iterdir()))
        if done < len(deeds) and rng.random() < 0.2 and state.player == done % 2:
            (tmp_path / str(done)).touch()
            deeds[done]()
        return pc.bots.greedy(state, rng)

    run = partial(pc.match, b="vtable", games=8, seed=1, names=["a", "b"])
    assert run(unlucky, timeout=1) == run("greedy")
    assert len(list(tmp_path.iterdir())) == len(deeds)


@posix
def test_a_bot_that_always_kills_itself_is_blamed():
    with pytest.raises(pc.BotError, match=r"ended its process \(status -9\)"):
        pc.match(lambda state, rng: os.kill(os.getpid(), signal.SIGKILL), "greedy", timeout=60)


def test_a_bot_in_its_own_process_plays_cards_steps_and_house_rules_as_it_does_here():
    def stepper(state, rng):
        steps = state.steps()
        return max(steps, key=lambda step: sum(step.after.pawns[state.player]) + 30 * rng.random())

    bots = {"steps": stepper, "moves": lambda state, rng: pc.bots.random(state, rng), "built in": "vtable"}
    run = partial(pc.tournament, bots, games=3, players=3, seed=1, rules="classic:blanks=forward-20")
    result = run(timeout=60)
    assert result == run()
    assert result.faults == []
    run = partial(pc.match, "vtable", bots["moves"], games=3, players=3, seed=1, max_turns=30)
    assert run(timeout=60).game(2) == run().game(2)  # each of the rival's seats has its own `rng`


@pytest.mark.parametrize(
    ("status", "share", "verdict"),
    [
        (psutil.STATUS_SLEEPING, 0, "overran"),
        (psutil.STATUS_RUNNING, 1, "overran"),
        (psutil.STATUS_RUNNING, 0.2, "answered"),
        (psutil.STATUS_STOPPED, 0, "stopped"),
    ],
)
def test_only_a_bots_own_time_is_on_its_clock(monkeypatch, status, share, verdict):
    """It would answer after 3 s, given this share of a processor. The limit is 1 s."""
    now = 0.0

    def answered(seconds):
        nonlocal now
        now += seconds
        return now > 3

    monkeypatch.setattr(_processes, "time", SimpleNamespace(monotonic=lambda: now))
    process = SimpleNamespace(
        status=lambda: status, cpu_times=lambda: SimpleNamespace(user=share * now, system=0)
    )
    try:
        found = "overran" if _processes.wait_for_answer(answered, process, 1) > 1 else "answered"
    except _processes.NoAnswer:
        found = "stopped"
    assert found == verdict


def test_a_field_that_does_not_fit_takes_turns_in_memory(entries, monkeypatch):
    note = "open('alive', 'a').write(f'{len(psutil.Process().parent().children())} ')"
    field = entries(**{f"entry{n}": ENTRY.format(f"import psutil; {note}", "pass") for n in range(3)})
    monkeypatch.setattr(_workers, "MEMORY_SHARE", 0)
    result = pc.tournament(field, games=1, seed=1, timeout=60)
    assert max(map(int, Path("alive").read_text().split())) == 2
    assert result == pc.tournament(["greedy"] * 3, names=[f"entry{n}" for n in range(3)], games=1, seed=1)


def test_a_large_field_is_played_in_an_order_that_loads_each_bot_seldom():
    schedule = Schedule(256, 2, 1)
    resident, loads = {}, 0
    for index in fewest_loads_order({index: schedule.seats(index) for index in range(8192)}, 64):
        for bot in schedule.seats(index):
            loads += resident.pop(bot, 1)
            resident[bot] = 0
        while len(resident) > 64:
            del resident[next(iter(resident))]
    assert loads == 256


def test_games_that_a_batch_left_unplayed_are_dealt_again_and_counted_in_order():
    batches = Batches(4, SimpleNamespace(smallest_batch=4, largest_batch=4, batch_seconds=1))
    reports = [GameReport((0, 1), turns=turns) for turns in range(4)]
    batches.receive(batches.deal(1), BatchReport([reports[0], None, None, reports[3]], 1))
    assert (batches.collect(), batches.deal(1), batches.deal(1)) == (reports[:1], range(1, 3), None)
    batches.receive(range(1, 3), BatchReport(reports[1:3], 1))
    assert (batches.collect(), batches.finished) == (reports[1:], True)


def test_three_overruns_forfeit_the_rest(monkeypatch):
    loading = 0.5 if sys.platform == "linux" else 10  # elsewhere, it includes starting Python
    monkeypatch.setattr(_workers, "START_SECONDS", loading)
    result = pc.match("greedy", sleeper, games=500, seed=1, timeout=0.3, on_error="forfeit")
    assert (result.wins, result.disqualified) == ((500, 0), ["sleeper"])
    assert [(fault.bot, fault.kind) for fault in result.faults] == [("sleeper", "timeout")] * 3
    assert result.faults[0].state == pc.play(["greedy", "greedy"], seed=1).decisions[1][0]
    assert "players.py, line" in result.faults[0].traceback


def test_the_timeout_is_for_one_decision_and_not_for_loading(tmp_path):
    source = "from time import sleep\nsleep(0.8)\nbot = lambda state, rng: sleep(0.1) or state.moves()[0]"
    (tmp_path / "slow.py").write_text(source)
    assert (
        pc.match(tmp_path / "slow.py", "random", games=1, seed=1, max_turns=16, timeout=0.6).unfinished == 1
    )


def test_loading_has_a_limit_too(tmp_path, monkeypatch):
    monkeypatch.setattr(_workers, "START_SECONDS", 0.2)
    (tmp_path / "stuck.py").write_text("import time\ntime.sleep(600)")
    with pytest.raises(pc.BotError, match=r"stuck could not be loaded: it took more than 0\.5 s"):
        pc.match("greedy", tmp_path / "stuck.py", timeout=0.3)


def test_only_the_first_decision_may_take_longer_and_the_others_are_timed():
    def slow_at(call, seconds):
        calls = []

        def bot(state, rng):
            calls.append(state)
            time.sleep(seconds if len(calls) == call else 0.01)
            return pc.bots.greedy(state, rng)

        return bot

    bots = {"warms up": slow_at(1, 0.8), "stalls": slow_at(5, 10), "built in": "vtable"}
    result = pc.tournament(bots, games=1, seed=1, timeout=0.4)
    assert {(fault.bot, fault.kind) for fault in result.faults} == {("stalls", "timeout")}
    rows = {row.name: row for row in result.standings}
    assert 0.01 <= rows["warms up"].mean_seconds <= rows["warms up"].longest_seconds <= 0.4
    assert (rows["built in"].mean_seconds, "longest ms" in str(result)) == (None, True)


def test_our_solve_is_not_on_a_bots_clock(entries, tmp_path, monkeypatch):
    """The table is a small one, made slow to get. The bot first wants it in the middle of a game."""
    slow = (
        "import time; from primeclimb.tables import _shared; calls = []; solve = _shared.solve_watched\n"
        "_shared.takes_time = lambda rules: True\n"
        "_shared.solve_watched = lambda *given, **more: time.sleep(1.2) or solve(*given, **more)"
    )
    monkeypatch.setenv("PRIMECLIMB_CACHE", str(tmp_path / "empty"))
    (entry,) = entries(
        late=ENTRY.format(slow, "calls.append(1); len(calls) > 2 and pc.win_table(state.rules)")
    )
    result = pc.tournament([entry, "greedy"], games=2, seed=1, rules="duel:pawns=1", timeout=0.4)
    assert result.faults == []


@posix
def test_a_low_limit_on_open_files_costs_no_entry_its_place(entries):
    field = entries(**{f"entry{n}": ENTRY.format("held = open(__file__)", "pass") for n in range(24)})
    code = (
        "import resource, primeclimb as pc; resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80)); "
        f"print(pc.tournament({field}, games=1, players=3, max_turns=3, timeout=60).faults)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
