"""Starting and ending our own processes, along with whatever their bots started."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection

import psutil
from loky.backend import resource_tracker as loky_tracker

GRACE_SECONDS = 1.0
"""How long a process has to leave by itself."""

HELD_UP_SECONDS = 2.0
"""A process that something else has stopped for this long is replaced."""

_LAUNCH_ONLY = "primeclimb"  # marks a setting that the programs which a bot starts should not inherit
_OWN_SIGNALS = {
    number for number in signal.Signals if number.name[3:] in ("SEGV", "ABRT", "BUS", "FPE", "ILL")
}


@contextmanager
def launching() -> Iterator[None]:
    """Shield a new Python from Ctrl-C, and from an entry called `random.py` in the current folder."""
    with ExitStack() as undo:
        if "PYTHONSAFEPATH" not in os.environ:
            os.environ["PYTHONSAFEPATH"] = _LAUNCH_ONLY
            undo.callback(os.environ.pop, "PYTHONSAFEPATH", None)
        if sys.platform != "win32":
            # Starting these would lift the block.
            resource_tracker.ensure_running()
            loky_tracker.ensure_running()
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def settle_in(lifeline: Connection, quiet: bool) -> None:
    """In a new process: leave the keyboard and Ctrl-C to the run's own process, and die when that does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.environ.get("PYTHONSAFEPATH") == _LAUNCH_ONLY:
        del os.environ["PYTHONSAFEPATH"]
    multiprocessing.set_start_method(None, force=True)  # a bot's own `Pool` starts as it would in a script
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2) if quiet else (0,):
        os.dup2(nowhere, descriptor)
    if quiet:  # on Windows, the streams of a console cannot write to anything else
        sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    threading.Thread(target=_die_when_cut, args=(lifeline,), daemon=True).start()


def _die_when_cut(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    end_tree(psutil.Process())


def flush_output() -> None:
    with suppress(OSError, ValueError, AttributeError):  # a bot may have closed or replaced it
        sys.stdout.flush()


def is_stopped(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
    return False


def died_by_itself(status: int | None) -> bool:
    """Whether nothing outside a process can have ended it so. On Windows a killer chooses the status."""
    return sys.platform != "win32" and status is not None and (status >= 0 or -status in _OWN_SIGNALS)


def end_tree(root: psutil.Process) -> None:
    """Kill a process and its descendants. It may be this one, or have died already."""
    with suppress(psutil.Error):
        for process in root.children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
    if sys.platform != "win32":  # an orphan is nobody's descendant, but is still in the session or the group
        for pid in psutil.pids():
            with suppress(ProcessLookupError, PermissionError):
                if pid != root.pid == os.getsid(pid):
                    os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(root.pid, signal.SIGKILL)
    with suppress(psutil.Error):
        root.kill()
