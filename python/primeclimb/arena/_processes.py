"""A process that we start, question, time and end. Workers and `BotProcess` are both made of this.

A timeout is enforced in `ChildProcess.receive`, by the clock in `wait_for_answer`.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from math import inf
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from types import FrameType
from typing import Any, NamedTuple
from weakref import WeakSet

import psutil
from loky.backend import get_context, resource_tracker as loky_tracker

from primeclimb.arena._runner import STUCK_SECONDS, running_bot
from primeclimb.games import FaultKind
from primeclimb.tables import solving_seconds

GRACE_SECONDS = 1.0
"""How long a process has to leave by itself."""

_STOPPED_SECONDS = 2.0  # a process that something else has stopped for this long is replaced
_STATUS_SECONDS = 2.0  # a process in a long C call cannot say what it is doing
_MOST_SOLVING_SECONDS = 3600.0
_TICK, _UNTIMED_TICK = 0.02, 0.2
_LAUNCH_ONLY = "primeclimb"  # marks a setting that the programs which a bot starts should not inherit
_OWN_SIGNALS = {
    number for number in signal.Signals if number.name[3:] in ("SEGV", "ABRT", "BUS", "FPE", "ILL")
}

_our_ends: WeakSet[Connection] = WeakSet()
"""This process's ends of its pipes. A fork closes them, or the other ends would not notice our death."""


class NoAnswer(Exception):
    """A process will not answer. `by_itself` is false if something outside it may be the cause."""

    def __init__(self, kind: FaultKind, message: str, *, by_itself: bool, where: str = "") -> None:
        self.kind, self.message, self.by_itself, self.where = kind, message, by_itself, where


class _Status(NamedTuple):
    """What a process's watcher thread says of it. `solving_seconds` are those since its latest reply."""

    solving_seconds: float = 0.0
    running_bot: str = ""


class ChildProcess:
    """Runs `serve(line, *arguments)` in a process that dies when this one does, with all that it started.

    Messages go over the pipe `line`. A watcher thread in the child reads a second pipe, the lifeline. It
    answers `ask_status` while the child is busy, and kills the child when that pipe closes.

    A `quiet` process prints nothing. A `leader` starts a new session, and any other a new process group.
    """

    def __init__(
        self, serve: Callable[..., None], *arguments: object, quiet: bool, leader: bool, fork: bool = False
    ) -> None:
        context: Any = multiprocessing.get_context("fork") if fork else get_context("loky")
        self._line, line = context.Pipe()
        self._lifeline, lifeline = context.Pipe()
        _our_ends.update((self._line, self._lifeline))
        with line, lifeline, nullcontext() if fork else _launching():
            self._process = context.Process(
                target=_main, args=(serve, line, lifeline, arguments, quiet, leader)
            )
            self._process.start()
        self._root = psutil.Process(self._process.pid)
        self.waited = 0.0  # an upper bound on the latest answer's time, as `wait_for_answer` counts it

    def send(self, message: object) -> None:
        with suppress(OSError):  # `receive` reports its death
            self._line.send_bytes(pickle.dumps(message))

    def receive(self, limit: float = inf) -> Any:
        """Return the next message. Raise `NoAnswer` if it takes over `limit` of the process's seconds."""
        with suppress(EOFError, OSError, psutil.NoSuchProcess):
            spent = excused = 0.0
            while (spent := spent + wait_for_answer(self._line.poll, self._root, limit - spent)) > limit:
                # It has timed out, unless it has been waiting for one of our tables to be solved.
                self.ask_status(stuck_for=0.0)
                solving, where = self.status()
                more = min(solving, _MOST_SOLVING_SECONDS) - excused
                if more < min(_TICK, limit / 10):
                    raise NoAnswer("timeout", f"took more than {limit:g} s", by_itself=True, where=where)
                spent, excused = max(spent - more, 0.0), excused + more
            self.waited = spent + 2 * _TICK
            return pickle.loads(self._line.recv_bytes())
        self._process.join(GRACE_SECONDS)
        status = self._process.exitcode
        # On Windows, whoever kills a process chooses its status.
        by_itself = (
            sys.platform != "win32" and status is not None and (status >= 0 or -status in _OWN_SIGNALS)
        )
        raise NoAnswer("crash", f"ended its process (status {status})", by_itself=by_itself)

    def ask_status(self, stuck_for: float = STUCK_SECONDS) -> None:
        """Ask for a `status`, which will name a bot only if it stays in one call for `stuck_for` seconds."""
        with suppress(OSError):
            self._lifeline.send(stuck_for)

    def status(self) -> _Status:
        with suppress(EOFError, OSError):
            if self._lifeline.poll(_STATUS_SECONDS):
                return _Status(*self._lifeline.recv())
        return _Status()

    def pause(self, paused: bool) -> None:
        """Stop or continue the process and those that it started. Windows cannot."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._root.pid, signal.SIGSTOP if paused else signal.SIGCONT)

    def kill(self) -> None:
        _kill_tree(self._root)

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._line.close()
        self._lifeline.close()


def dismiss(processes: Iterable[ChildProcess]) -> None:
    """Give idle processes a moment to leave by themselves, which flushes the files that bots have open."""
    processes = list(processes)
    for process in processes:
        process.pause(False)
        process.send(None)
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        process._process.join(max(deadline - time.monotonic(), 0))


def wait_for_answer(answered: Callable[[float], bool], process: psutil.Process, limit: float) -> float:
    """Wait until `answered(seconds)` or until the process's own time passes `limit`. Return that time.

    Time counts while the process computes or sleeps. It does not count while the process is stopped, while
    it waits for a processor, or while we ourselves were not running to watch it.
    """
    tick = _UNTIMED_TICK if limit == inf else min(_TICK, max(limit, 0.0) / 10)
    if answered(tick):  # most do, and looking at a process costs more than they take
        return 0.0
    spent = stopped = 0.0
    then, cpu_then = time.monotonic(), _cpu_seconds(process)
    while spent <= limit and not answered(tick):
        now, cpu, status = time.monotonic(), _cpu_seconds(process), process.status()
        watched = min(now - then, 2 * max(tick, _TICK))
        if status == psutil.STATUS_ZOMBIE:  # a process that it forked may be holding the pipe open
            raise EOFError
        if status in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
            stopped += watched
            if stopped > _STOPPED_SECONDS:
                raise NoAnswer("timeout", "stopped its process", by_itself=False)
        # Only Linux tells a process that sleeps from one that waits for a processor.
        elif status == psutil.STATUS_RUNNING and (psutil.LINUX or cpu > cpu_then):
            spent += min(cpu - cpu_then, max(now - then, _TICK))  # several threads count as one
        else:
            spent += watched
        then, cpu_then = now, cpu
    return spent


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


_launch_lock = threading.Lock()


@contextmanager
def _launching() -> Iterator[None]:
    """Set this process up to start a new Python, and undo that afterwards."""
    with _launch_lock, ExitStack() as undo:
        # A worker of a `multiprocessing.Pool` or of Dask is a daemon, which may not have children in case
        # it leaves orphans. Ours die with their parent.
        current = multiprocessing.current_process()
        if current.daemon:
            current.daemon = False
            undo.callback(setattr, current, "daemon", True)
        # An entry called `random.py` in the current folder must not hide Python's own.
        if "PYTHONSAFEPATH" not in os.environ:
            os.environ["PYTHONSAFEPATH"] = _LAUNCH_ONLY
            undo.callback(os.environ.pop, "PYTHONSAFEPATH", None)
        # The child inherits a block on Ctrl-C. Starting the trackers would lift it, so they start first.
        if sys.platform != "win32":
            resource_tracker.ensure_running()
            loky_tracker.ensure_running()
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _kill_tree(root: psutil.Process) -> None:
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


# The rest runs in the child.

_solving_before = 0.0
"""What `solving_seconds()` was at this process's latest reply."""


def _main(
    serve: Callable[..., None],
    line: Connection,
    lifeline: Connection,
    arguments: tuple[object, ...],
    quiet: bool,
    leader: bool,
) -> None:
    if sys.platform != "win32":  # a worker leads a session, and each of its bots a group within that
        os.setsid() if leader else os.setpgid(0, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()  # or the collector would touch, and so copy, every page that a fork shares with its parent
    for inherited in list(_our_ends):
        inherited.close()
    _our_ends.update((line, lifeline))
    if os.environ.get("PYTHONSAFEPATH") == _LAUNCH_ONLY:
        del os.environ["PYTHONSAFEPATH"]
    multiprocessing.set_start_method(None, force=True)  # a bot's own `Pool` starts as it would in a script
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2) if quiet else (0,):
        os.dup2(nowhere, descriptor)
    if quiet:  # on Windows, the streams of a console cannot write to anything else
        sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    threading.Thread(target=_watch, args=(lifeline, threading.get_ident()), daemon=True).start()
    with suppress(EOFError, ConnectionError):
        serve(line, *arguments)


def _watch(lifeline: Connection, main_thread: int) -> None:
    """Answer each request for this process's status. When the parent has gone, kill the process."""

    def stack() -> list[tuple[FrameType, int]]:
        return list(traceback.walk_stack(sys._current_frames()[main_thread]))[::-1]

    with suppress(EOFError, OSError):
        while True:
            stuck_for = lifeline.recv()
            before = {frame for frame, _ in stack()}
            time.sleep(stuck_for)
            unfinished_calls = [(frame, line) for frame, line in stack() if frame in before]
            lifeline.send((solving_seconds() - _solving_before, running_bot(unfinished_calls)))
    _kill_tree(psutil.Process())


def messages(line: Connection) -> Iterator[Any]:
    """Yield what the parent sends, until it dismisses this process."""
    while (message := pickle.loads(line.recv_bytes())) is not None:
        yield message


def reply(line: Connection, message: object) -> None:
    """Answer the parent, after sending on whatever a bot has printed."""
    global _solving_before
    _solving_before = solving_seconds()
    with suppress(OSError, ValueError, AttributeError):  # a bot may have closed or replaced the stream
        sys.stdout.flush()
    line.send_bytes(pickle.dumps(message))
