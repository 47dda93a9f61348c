"""Playing a job in worker processes of our own, and replacing those that are lost."""

import time
from collections import Counter
from collections.abc import Generator, Set
from contextlib import ExitStack, suppress
from math import inf
from multiprocessing.connection import wait

import psutil
from loky.backend import get_context

from primeclimb.arena._endings import Aborted
from primeclimb.arena.runner._batches import Batches
from primeclimb.arena.runner._job import GameReport, Job
from primeclimb.arena.runner._processes import (
    GRACE_SECONDS,
    HELD_UP_SECONDS,
    died_by_itself,
    end_tree,
    is_stopped,
    launching,
)
from primeclimb.arena.runner._referee import Limits
from primeclimb.arena.runner._worker import serve

LOAD_SECONDS = 15.0  # on top of the timeout
MEMORY_SHARE = 0.25  # of the machine's, for the bots' own processes
_LONGEST_WAIT = 0.2
_MOST_HANDLES = 60  # that Windows can wait on at once
_LOSSES_IN_A_ROW = 5  # for each worker, with no batch finished in between


class _Worker:
    """One process, as its parent sees it."""

    def __init__(self, job: Job, limits: Limits | None, quiet: bool) -> None:
        context = get_context("loky")
        self.games: range | None = None
        self.orders, their_orders = context.Pipe()
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        self.process = context.Process(target=serve, args=(job, their_orders, their_lifeline, limits, quiet))
        with their_orders, their_lifeline:
            self.process.start()
        self._root = psutil.Process(self.process.pid)
        self._looked = time.monotonic()
        self._stopped_for = 0.0

    def held_up(self) -> bool:
        """Whether something else has kept it stopped for a while, as we watched."""
        if time.monotonic() - self._looked >= _LONGEST_WAIT:
            self._looked = time.monotonic()
            self._stopped_for = self._stopped_for + _LONGEST_WAIT if is_stopped(self._root) else 0.0
        return self._stopped_for > HELD_UP_SECONDS

    def kill(self) -> None:
        """End the process and any that it or its bots started."""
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
        self._quiet = self._apart = timeout is not None
        memory = int(MEMORY_SHARE * psutil.virtual_memory().total / workers)
        self._limits = Limits(timeout or inf, (timeout or inf) + LOAD_SECONDS, memory)
        self._batches = Batches(games, workers)
        self._workers: list[_Worker] = []
        self._losses_in_a_row = 0
        self._losses: Counter[range] = Counter()

    def reports(self) -> Generator[list[GameReport]]:
        """The games' reports, in order. However this ends, no worker outlives it."""
        with ExitStack() as cleanup:
            cleanup.callback(self._kill_all)
            while not self._batches.finished:
                self._deal()
                self._wait()
                for worker in list(self._workers):
                    self._inspect(worker)
                reports = self._batches.collect()
                if not any(report.faults for report in reports):  # or else `out` may be about to grow
                    self._deal()  # so that the workers play on while the run counts
                yield reports
            self._dismiss()

    def _deal(self) -> None:
        idle = [worker for worker in self._workers if worker.games is None]
        while (idle or len(self._workers) < self._size) and (games := self._batches.deal()):
            if not idle:
                with launching():
                    self._workers.append(
                        _Worker(self._job, self._limits if self._apart else None, self._quiet)
                    )
            worker = idle.pop() if idle else self._workers[-1]
            worker.games = games
            with suppress(OSError):  # its death is dealt with in one place
                worker.orders.send((games, frozenset(self._out)))

    def _wait(self) -> None:
        """Sleep until a worker has something to say, or it is time to look at them all."""
        lines = [worker.orders for worker in self._workers]
        wait(lines[:_MOST_HANDLES], _LONGEST_WAIT if len(lines) <= _MOST_HANDLES else _LONGEST_WAIT / 20)

    def _inspect(self, worker: _Worker) -> None:
        try:
            if worker.orders.poll():
                batch = worker.orders.recv()
                assert worker.games is not None
                self._batches.receive(worker.games, batch)
                worker.games, self._losses_in_a_row = None, 0
                return
            if worker.process.is_alive() and not worker.held_up():
                return
        except (EOFError, OSError):
            worker.process.join(GRACE_SECONDS)
        worker.kill()
        self._workers.remove(worker)
        if worker.games is not None:
            self._recover(worker.games, worker.process.exitcode)

    def _recover(self, games: range, status: int | None) -> None:
        """Deal a lost worker's games again. If a bot may be the cause, a referee will find out which."""
        self._losses[games] += 1
        self._losses_in_a_row += 1
        if self._losses_in_a_row > _LOSSES_IN_A_ROW * self._size:
            raise Aborted(f"worker processes keep dying (status {status}), and no bot's turn explains it")
        if died_by_itself(status) or self._losses[games] > 1:
            self._apart = True
        self._batches.give_back(games)

    def _dismiss(self) -> None:
        """Let the workers leave by themselves, so that files which bots have open are flushed."""
        for worker in self._workers:
            worker.orders.close()
        deadline = time.monotonic() + GRACE_SECONDS
        for worker in self._workers:
            worker.process.join(max(deadline - time.monotonic(), 0))

    def _kill_all(self) -> None:
        with ExitStack() as each:  # a second Ctrl-C does not spare the rest
            for worker in self._workers:
                each.callback(worker.kill)
