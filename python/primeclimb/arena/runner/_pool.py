"""Playing a job in worker processes of our own, which are killed when a bot overruns."""

import os
import pickle
import signal
import sys
import time
from collections.abc import Generator, Iterator, Set
from contextlib import ExitStack, contextmanager, suppress
from math import inf
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from multiprocessing.reduction import ForkingPickler

import psutil
from loky.backend import get_context, resource_tracker as loky_tracker

from primeclimb._core import State
from primeclimb.arena.runner._batches import Batches
from primeclimb.arena.runner._job import GameReport, Job
from primeclimb.arena.runner._processes import end_tree
from primeclimb.arena.runner._worker import LAUNCH_ONLY, Heartbeat, Limits, serve
from primeclimb.errors import PrimeClimbError
from primeclimb.games import FaultCause

LOAD_SECONDS = 15.0  # on top of the timeout
_LONGEST_WAIT = 0.2
_GRACE_SECONDS = 1.0
_UNEXPLAINED_DEATHS = 3  # for each worker, with no batch finished in between


class _Inherited:
    """Shared memory on its way to a new process. Only the standard library's pickler knows how to send it."""

    def __init__(self, shared: object) -> None:
        self._shared = shared

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return pickle.loads, (bytes(ForkingPickler.dumps(self._shared)),)


class _Worker:
    """One process, as its parent sees it."""

    def __init__(self, job: Job, limits: Limits | None, quiet: bool) -> None:
        context = get_context("loky")
        self.games: range | None = None
        self.beat: Heartbeat = context.RawValue(Heartbeat)
        self.orders, their_orders = context.Pipe()
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        arguments = (job, their_orders, their_lifeline, _Inherited(self.beat), limits, quiet)
        self.process = context.Process(target=serve, args=arguments)
        with their_orders, their_lifeline:
            self.process.start()
        self._root = psutil.Process(self.process.pid)

    def pulse(self) -> Heartbeat:
        """A copy of the heartbeat that was not taken in the middle of a change."""
        while (data := bytes(self.beat)) != bytes(self.beat):
            pass
        return Heartbeat.from_buffer_copy(data)

    def kill(self) -> None:
        """End the process and any that its bots started."""
        end_tree(self._root)
        self.process.join()
        self.orders.close()
        self._lifeline.close()


class Pool:
    """`out` is the set of bots that forfeit the rest, which the caller adds to as it reads the reports."""

    def __init__(self, job: Job, games: range, out: Set[int], workers: int, timeout: float | None) -> None:
        self._job = job
        self._out = out
        self._size = workers
        self._timeout = timeout
        self._limits = None if timeout is None else Limits(timeout, timeout + LOAD_SECONDS)
        self._batches = Batches(games, workers)
        self._workers: list[_Worker] = []
        self._unloadable: dict[int, FaultCause] = {}
        self._deaths = 0

    def reports(self) -> Generator[GameReport]:
        """The games' reports, in order. However this ends, no worker outlives it."""
        with ExitStack() as cleanup:
            cleanup.callback(self._kill_all)
            while not self._batches.finished:
                self._deal()
                self._wait()
                for worker in list(self._workers):
                    self._inspect(worker)
                yield from self._batches.collect()
            self._dismiss()

    def _deal(self) -> None:
        idle = [worker for worker in self._workers if worker.games is None]
        while (idle or len(self._workers) < self._size) and (games := self._batches.deal()):
            if not idle:
                with _launching():
                    self._workers.append(_Worker(self._job, self._limits, quiet=self._timeout is not None))
            worker = idle.pop() if idle else self._workers[-1]
            worker.games = games
            with suppress(OSError):  # its death is dealt with in one place
                worker.orders.send((games, frozenset(self._out), self._unloadable))

    def _wait(self) -> None:
        """Sleep until a worker has something to say, or until the first moment that one could be late."""
        now = time.monotonic()
        left = [deadline - now for worker in self._workers if (deadline := worker.beat.deadline)]
        seconds = min(_LONGEST_WAIT, self._timeout or inf, *left)
        wait([worker.orders for worker in self._workers], max(seconds, 0))

    def _inspect(self, worker: _Worker) -> None:
        try:
            if worker.orders.poll():
                batch = worker.orders.recv()
                assert worker.games is not None
                self._batches.receive(worker.games, batch)
                worker.games, self._deaths = None, 0
                return
            dead = not worker.process.is_alive()
        except (EOFError, OSError):
            dead = True
        now = time.monotonic()
        beat = worker.pulse()
        if dead or 0 < beat.deadline < now:
            if dead:
                worker.process.join(_GRACE_SECONDS)
            worker.kill()
            self._workers.remove(worker)
            if worker.games is not None:
                self._recover(worker.games, beat, worker.process.exitcode if dead else None)

    def _recover(self, games: range, beat: Heartbeat, status: int | None) -> None:
        """Blame the bot that was running when its process overran or died, and deal the other games again."""
        if not beat.deadline:
            # From now on there is a heartbeat, so if a bot did this, the next time will tell which.
            self._limits = self._limits or Limits(inf, inf)
            self._deaths += 1
            if self._deaths > _UNEXPLAINED_DEATHS * self._size:
                raise PrimeClimbError(f"worker processes keep dying (status {status}) outside any bot's turn")
            self._batches.give_back(games)
            return
        assert self._limits is not None
        limit = self._limits.decision if beat.state else self._limits.load
        deed = f"took more than {limit:g} s" if status is None else f"ended its process (status {status})"
        if not beat.state:
            self._unloadable[beat.bot] = FaultCause("load", f"could not be loaded: it {deed}")
            self._batches.give_back(games)
            return
        cause = FaultCause("timeout" if status is None else "crash", deed)
        state = State.parse(beat.state.decode())
        self._batches.settle(beat.game, self._job.spoilt(beat.game, {beat.bot: cause}, state))
        self._batches.give_back(range(games.start, beat.game))
        self._batches.give_back(range(beat.game + 1, games.stop))

    def _dismiss(self) -> None:
        """Let the workers leave by themselves, so that files which bots have open are flushed."""
        for worker in self._workers:
            worker.orders.close()
        deadline = time.monotonic() + _GRACE_SECONDS
        for worker in self._workers:
            worker.process.join(max(deadline - time.monotonic(), 0))

    def _kill_all(self) -> None:
        with ExitStack() as each:  # a second Ctrl-C does not spare the rest
            for worker in self._workers:
                each.callback(worker.kill)


@contextmanager
def _launching() -> Iterator[None]:
    """Shield a new Python from Ctrl-C, and from an entry called `random.py` in the current folder."""
    with ExitStack() as undo:
        if "PYTHONSAFEPATH" not in os.environ:
            os.environ["PYTHONSAFEPATH"] = LAUNCH_ONLY
            undo.callback(os.environ.pop, "PYTHONSAFEPATH", None)
        if sys.platform != "win32":
            # Starting these would lift the block.
            resource_tracker.ensure_running()
            loky_tracker.ensure_running()
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield
