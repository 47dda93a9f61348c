"""The inside of a worker process, which plays batches and shows the parent what it is doing."""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from multiprocessing.connection import Connection
from random import Random
from typing import NamedTuple

import psutil

from primeclimb._core import Move, State, Step
from primeclimb.arena.runner._job import GameReport, Job, RemoteHost
from primeclimb.arena.runner._processes import end_tree
from primeclimb.bots import Bot
from primeclimb.games import FaultCause
from primeclimb.tables import value_table

LAUNCH_ONLY = "primeclimb"  # marks a setting that the programs which a bot starts should not inherit


class Heartbeat(ctypes.Structure):
    """Shared with the parent. `deadline` is 0 unless a bot's code runs; `state` is empty in a load."""

    _fields_ = (
        ("deadline", ctypes.c_double),
        ("game", ctypes.c_int64),
        ("bot", ctypes.c_int64),
        ("state", ctypes.c_char * 1024),
    )


class Limits(NamedTuple):
    """Seconds for one decision and for loading one bot; they may be infinite."""

    decision: float
    load: float


class _WatchedHost(RemoteHost):
    def __init__(self, job: Job, beat: Heartbeat, limits: Limits) -> None:
        super().__init__(job)
        self.beat = beat
        self.limits = limits
        value_table(job.start.rules)  # many bots use it, and its solve is not their thinking time

    def play(self, index: int, out: Collection[int]) -> GameReport:
        self.beat.game = index
        return super().play(index, out)

    def load(self, number: int) -> Bot | FaultCause:
        self._begin(number, b"", self.limits.load)
        bot = super().load(number)
        self.beat.deadline = 0
        if isinstance(bot, FaultCause):
            return bot

        def timed(state: State, rng: Random) -> Move | Step | str:
            self._begin(number, str(state).encode(), self.limits.decision)
            try:
                return bot(state, rng)
            finally:
                self.beat.deadline = 0

        return timed

    def _begin(self, number: int, state: bytes, seconds: float) -> None:
        self.beat.bot = number
        self.beat.state = state
        self.beat.deadline = time.monotonic() + seconds


def serve(
    job: Job, orders: Connection, lifeline: Connection, beat: Heartbeat, limits: Limits | None, quiet: bool
) -> None:
    """Play batches until the parent hangs up. Without `limits` there is no heartbeat, which is faster."""
    _detach(quiet)
    threading.Thread(target=_die_with_parent, args=(lifeline,), daemon=True).start()
    host = RemoteHost(job) if limits is None else _WatchedHost(job, beat, limits)
    with suppress(EOFError, ConnectionError):
        while True:
            games, out, unloadable = orders.recv()
            host.unloadable |= unloadable
            batch = host.play_batch(games, out)
            with suppress(OSError, ValueError, AttributeError):  # a bot may have closed or replaced it
                sys.stdout.flush()
            orders.send(batch)


def _detach(quiet: bool) -> None:
    """Leave the keyboard and Ctrl-C to the parent, and lead a group that it can kill as one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()
    if os.environ.get("PYTHONSAFEPATH") == LAUNCH_ONLY:
        del os.environ["PYTHONSAFEPATH"]
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2) if quiet else (0,):
        os.dup2(nowhere, descriptor)
    if quiet:  # on Windows, the streams of a console cannot write to anything else
        sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")


def _die_with_parent(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    end_tree(psutil.Process())
