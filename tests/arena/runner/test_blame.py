"""A fault belongs to the bot that caused it: not to its rival, and not to one that was merely thinking."""

import os
import signal
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import primeclimb as pc
from primeclimb.arena.runner import _batches, _clock, _pool, _referee
from primeclimb.arena.runner._clock import Silence, await_answer
from primeclimb.arena.runner._job import BatchReport, GameReport
from tests.arena.players import workers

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


@posix
def test_under_a_timeout_a_bot_may_fork_or_use_a_pool(entries):
    pool = (
        "import multiprocessing\ndef twice(n): return 2 * n\npool = multiprocessing.get_context({}).Pool(1)"
    )
    field = entries(
        forker=ENTRY.format("os.fork()", "rng.random() < 0.2 and os.fork()"),
        pooled=ENTRY.format(pool.format(""), "assert pool.map(twice, [1]) == [2]"),
        spawner=ENTRY.format(
            "import multiprocessing\npools = []\ndef twice(n): return 2 * n",
            "pools or pools.append(multiprocessing.get_context('spawn').Pool(1).map(twice, [1]))",
        ),
    )
    result = pc.tournament(field, games=1, seed=1, max_turns=6, timeout=60)
    assert (result.faults, result.unfinished) == ([], 3)


@posix
def test_a_bot_may_fork_or_use_a_pool_on_a_shared_worker(entries):
    pool = "import multiprocessing\ndef twice(n): return 2 * n\npool = multiprocessing.Pool(1)"
    field = entries(forker=ENTRY.format("", "os.fork()"), pooled=ENTRY.format(pool, "pool.map(twice, [1])"))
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


@pytest.mark.parametrize(
    ("status", "share", "silence"),
    [
        (psutil.STATUS_SLEEPING, 0, Silence.OVERRAN),
        (psutil.STATUS_RUNNING, 1, Silence.OVERRAN),
        (psutil.STATUS_RUNNING, 0.2, None),
        (psutil.STATUS_STOPPED, 0, Silence.STOPPED),
    ],
)
def test_only_a_bots_own_time_is_on_its_clock(monkeypatch, status, share, silence):
    """It would answer after 3 s, given this share of a processor. The limit is 1 s."""
    now = 0.0

    def answered(seconds):
        nonlocal now
        now += seconds
        return now > 3

    monkeypatch.setattr(_clock, "time", SimpleNamespace(monotonic=lambda: now))
    process = SimpleNamespace(
        status=lambda: status, cpu_times=lambda: SimpleNamespace(user=share * now, system=0)
    )
    assert await_answer(answered, process, 1) is silence


def test_a_field_that_does_not_fit_takes_turns_in_memory(entries, monkeypatch):
    note = "open('alive', 'a').write(f'{len(psutil.Process().parent().children())} ')"
    field = entries(**{f"entry{n}": ENTRY.format(f"import psutil; {note}", "pass") for n in range(3)})
    monkeypatch.setattr(_pool, "MEMORY_SHARE", 0)
    result = pc.tournament(field, games=1, seed=1, timeout=60)
    assert max(map(int, Path("alive").read_text().split())) == 2
    assert result == pc.tournament(["greedy"] * 3, names=[f"entry{n}" for n in range(3)], games=1, seed=1)


def test_a_large_field_is_played_in_an_order_that_loads_each_bot_seldom():
    referee = object.__new__(_referee.Referee)
    schedule = pc.arena.runner.Schedule(256, 2, 1)
    vars(referee).update(
        job=SimpleNamespace(schedule=schedule, start=pc.State()), _evicted={0}, _booths=range(64)
    )
    resident, loads = {}, 0
    for index in referee.playing_order(range(8192)):
        for bot in schedule.seats(index):
            loads += resident.pop(bot, 1)
            resident[bot] = 0
        while len(resident) > 64:
            del resident[next(iter(resident))]
    assert loads == 256


def test_games_that_a_batch_left_unplayed_are_dealt_again_and_counted_in_order():
    batches = _batches.Batches(range(4), 1)
    batches._size = 4
    reports = [GameReport((0, 1), turns=turns) for turns in range(4)]
    batches.receive(batches.deal(), BatchReport([reports[0], None, None, reports[3]], 1))
    assert (batches.collect(), batches.deal(), batches.deal()) == (reports[:1], range(1, 3), None)
    batches.receive(range(1, 3), BatchReport(reports[1:3], 1))
    assert (batches.collect(), batches.finished) == (reports[1:], True)
