"""Timing a bot by what it does itself, and not by what the machine does to it."""

import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

import psutil

from primeclimb.arena.runner._processes import HELD_UP_SECONDS, is_stopped

_TICK = 0.02


class Silence(Enum):
    """Why no answer came."""

    OVERRAN = auto()
    STOPPED = auto()
    DIED = auto()


def await_answer(answered: Callable[[float], bool], process: psutil.Process, limit: float) -> Silence | None:
    """Wait for `answered(seconds)`, until the process has had `limit` seconds of its own.

    Time counts while the process computes or sleeps. It does not while the process is stopped, or waits for
    a processor that others hold, or while we ourselves were not running to see.
    """
    tick = min(_TICK, limit / 10)
    if answered(tick):  # most do, and looking at a process costs more than they take
        return None
    spent = stopped = 0.0
    with suppress(psutil.NoSuchProcess):
        then, used_then = time.monotonic(), _used(process)
        while not answered(tick):
            now, used, status = time.monotonic(), _used(process), process.status()
            seen = min(now - then, 2 * _TICK)
            if status == psutil.STATUS_ZOMBIE:
                return Silence.DIED
            if is_stopped(process):
                stopped += seen
            # Only Linux tells a process that sleeps from one that waits for a processor.
            elif status == psutil.STATUS_RUNNING and (psutil.LINUX or used > used_then):
                spent += min(used - used_then, max(now - then, _TICK))  # its threads do not add up
            else:
                spent += seen
            if spent > limit or stopped > HELD_UP_SECONDS:
                return Silence.OVERRAN if spent > limit else Silence.STOPPED
            then, used_then = now, used
        return None
    return Silence.DIED


def _used(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)
