"""A process for one bot alone: as its referee sees it, and from the inside."""

import atexit
import gc
import io
import multiprocessing
import os
import pickle
import signal
import sys
from contextlib import nullcontext, suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from random import Random
from typing import Any, NamedTuple

import psutil
from loky.backend import get_context

from primeclimb._core import Move, State, Step
from primeclimb.arena.runner._clock import Silence, await_answer
from primeclimb.arena.runner._host import Host
from primeclimb.arena.runner._job import Job
from primeclimb.arena.runner._processes import (
    GRACE_SECONDS,
    died_by_itself,
    end_tree,
    flush_output,
    launching,
    settle_in,
)
from primeclimb.bots import Bot
from primeclimb.games import DecisionFailed, FaultCause, Kind, bot_rng, decide
from primeclimb.tables import value_table

# A fork of a referee, which never runs a stranger's code, starts in milliseconds and shares its memory.
# Windows has no fork, and the libraries of macOS do not survive one.
FORKS = sys.platform == "linux"
_GROWTH_BYTES = 4 * 2**20  # what playing adds to a loaded process


class NoAnswer(Exception):
    """The process is no use any more. If that is `doubtful`, something else may have been the cause."""

    def __init__(self, kind: Kind, deed: str, *, doubtful: bool) -> None:
        self.kind, self.deed, self.doubtful = kind, deed, doubtful


class Failure(NamedTuple):
    """The answer of a bot that went wrong and lives."""

    cause: FaultCause
    state: State


class Booth:
    """The first `answer` is the size of the loaded process in bytes, or a `Failure`.

    After `ask`, it is a move's text or a `Failure`. Before that comes a `State` each time that the bot has
    made part of its move, and is asked again.
    """

    def __init__(self, job: Job, number: int, lifeline: Connection, quiet: bool) -> None:
        context: Any = multiprocessing.get_context("fork") if FORKS else get_context("loky")
        self._line, theirs = context.Pipe()
        # The built-in bots come along for their tables, which others may use too.
        entrants = (job.entrants[number], *(entrant for entrant in job.entrants if entrant.built_in))
        own = replace(job, entrants=entrants, observe=None)
        self._process = context.Process(target=_serve, args=(own, theirs, lifeline, quiet))
        with theirs, nullcontext() if FORKS else launching():
            self._process.start()
        self._root = psutil.Process(self._process.pid)
        self.size = 0

    def ask(self, state: State, seed: int | None) -> None:
        """`seed` is the game's, with the bot's first decision in it."""
        self._send((str(state), seed))

    def answer(self, limit: float) -> Any:
        with suppress(EOFError, OSError):
            match await_answer(self._line.poll, self._root, limit):
                case None:
                    return pickle.loads(self._line.recv_bytes())
                case Silence.OVERRAN:
                    raise NoAnswer("timeout", f"took more than {limit:g} s", doubtful=False)
                case Silence.STOPPED:
                    raise NoAnswer("timeout", "stopped its process", doubtful=True)
        self.wait(GRACE_SECONDS)
        status = self._process.exitcode
        raise NoAnswer("crash", f"ended its process (status {status})", doubtful=not died_by_itself(status))

    def pause(self, paused: bool) -> None:
        """Between its games, nothing that the bot left running takes a processor from those who play."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._root.pid, signal.SIGSTOP if paused else signal.SIGCONT)

    def dismiss(self) -> None:
        """Tell it to leave by itself, so that files which the bot has open are flushed."""
        self.pause(False)
        self._send(None)

    def wait(self, seconds: float) -> None:
        self._process.join(max(seconds, 0))

    def end(self) -> None:
        end_tree(self._root)
        self._process.join()
        self._line.close()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # its death is dealt with in one place
            self._line.send_bytes(pickle.dumps(message))


def _serve(job: Job, line: Connection, lifeline: Connection, quiet: bool) -> None:
    if sys.platform != "win32":
        os.setpgid(0, 0)
    gc.freeze()  # or the collector would touch, and so copy, every page that is shared with the referee
    settle_in(lifeline, quiet)
    value_table(job.start.rules)  # many bots use it, and its solve is not their thinking time
    bot = Host(job, remote=True).load(0)
    with suppress(EOFError, ConnectionError):
        if isinstance(bot, FaultCause):
            line.send(Failure(bot, job.start))
            line.recv()
        else:
            line.send(_own_bytes() + _GROWTH_BYTES)
            _answer_questions(bot, line, quiet)
    _leave()


def _own_bytes() -> int:
    """A fork shares most of its pages with the referee."""
    process = psutil.Process()
    return int(process.memory_full_info().uss if FORKS else process.memory_info().rss)


def _answer_questions(bot: Bot, line: Connection, quiet: bool) -> None:
    def announced(now: State, rng: Random) -> Move | Step | str:
        if now is not state:
            line.send(now)
        return bot(now, rng)

    while question := pickle.loads(line.recv_bytes()):
        state, seed = State.parse(question[0]), question[1]
        if seed is not None:
            rng = bot_rng(seed, state.player)
        answer: str | Failure
        try:
            answer = str(decide(announced, state, rng))
        except DecisionFailed as failed:
            answer = Failure(failed.cause, failed.state)
        if not quiet:
            flush_output()
        line.send_bytes(pickle.dumps(answer))


def _leave() -> None:
    """End as Python would, which a forked process does not, but without waiting for the bot's threads."""
    atexit._run_exitfuncs()
    for thing in gc.get_objects():
        if issubclass(type(thing), io.BufferedWriter | io.BufferedRandom | io.TextIOWrapper):
            with suppress(OSError, ValueError):
                thing.flush()
    os._exit(0)
