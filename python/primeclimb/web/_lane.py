"""Sharing out the processor between long jobs, so that play always has some of it."""

import os
import threading
import time
from collections.abc import Callable

_AT_ONCE = min(max((os.cpu_count() or 1) // 2, 1), 4)
_QUANTUM = 0.05
"""Seconds by which a job may get ahead before it gives way."""


class Lane:
    """A few jobs run at once, and those that have had least time go first: a short one never waits long."""

    def __init__(self, width: int = _AT_ONCE, clock: Callable[[], float] = time.monotonic) -> None:
        self._width, self._clock = width, clock
        self._changed = threading.Condition()
        self._waiting: dict[object, float] = {}
        """The seconds that each has had."""
        self._running: dict[object, float] = {}
        """When each would have begun, had it never waited."""

    def enter(self, job: object, had: float = 0.0) -> None:
        """Wait for the job's turn."""
        with self._changed:
            self._waiting[job] = had
            self._changed.wait_for(lambda: self._is_next(job))
            self._running[job] = self._clock() - self._waiting.pop(job)
            self._changed.notify_all()

    def give_way(self, job: object) -> None:
        with self._changed:
            had = self._clock() - self._running[job]
            if any(other + _QUANTUM < had for other in self._waiting.values()):
                self.leave(job)
                self.enter(job, had)

    def leave(self, job: object) -> None:
        with self._changed:
            del self._running[job]
            self._changed.notify_all()

    def _is_next(self, job: object) -> bool:
        return len(self._running) < self._width and min(self._waiting, key=self._waiting.__getitem__) is job
