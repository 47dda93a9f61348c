"""The ways in which a run ends early and still reports the games that it finished."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from typing import Any

from primeclimb.errors import PrimeClimbError

_ORDERLY = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_ECHO_SECONDS = 1.0  # a shell and `timeout` each send their signal twice


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, SIGTERM or SIGHUP during a run; `signal` says which.

    `result` is what the run would have returned, for the games that were finished.
    """

    def __init__(self, result: Any, signal: int = signal.SIGINT) -> None:
        super().__init__(result)
        self.result = result
        self.signal = signal


class Aborted(PrimeClimbError):
    """A run's workers, executor or journal failed. `result` has the finished games, or is `None`."""

    result: Any = None


class Signalled(KeyboardInterrupt):
    """A signal that asks for an orderly end. It takes the way out that Ctrl-C does."""

    def __init__(self, signal: int) -> None:
        super().__init__(signal)
        self.signal = signal


@contextmanager
def orderly_signals() -> Iterator[None]:
    """Raise `Signalled` for those of the signals that the program has left to kill it."""
    owner, latest = os.getpid(), -inf

    def stop(number: int, frame: object) -> None:
        nonlocal latest
        if os.getpid() != owner:  # a process that a bot forked
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        if time.monotonic() - latest > _ECHO_SECONDS:
            latest = time.monotonic()
            raise Signalled(number)

    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            for number in _ORDERLY:
                if signal.getsignal(number) == signal.SIG_DFL:
                    undo.callback(signal.signal, number, signal.signal(number, stop))
        yield
