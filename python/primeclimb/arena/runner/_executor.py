"""Playing a job on the user's executor or Dask cluster, which stays theirs and is left running."""

import os
import pickle
import threading
import time
import warnings
from collections import Counter
from collections.abc import Generator, Set
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from math import inf
from queue import Empty, SimpleQueue
from typing import Any

from primeclimb.arena._endings import Aborted
from primeclimb.arena.runner._batches import Batches
from primeclimb.arena.runner._host import Host
from primeclimb.arena.runner._job import BatchReport, GameReport, Job
from primeclimb.bots import summarize

_LONGEST_WAIT = 0.2  # on Windows, Ctrl-C is only noticed between waits
_CENSUS_SECONDS = 1.0
_FETCH_SECONDS = (1, 2, 4, 8, 16)
_LOSSES_OF_A_BATCH = 5
_DESERTED_SECONDS = 30.0
_DYING = "the workers that were given one batch keep dying"

# Each of the executor's threads keeps its own copies of the latest run's bots between batches.
_latest = threading.local()


def on_executor(
    job: Job, games: range, out: Set[int], given: Any, workers: int
) -> Generator[list[GameReport]]:
    packed = pickle.dumps(job)
    venue = _Cluster(given, packed) if hasattr(given, "scatter") else _Executor(given, packed)
    try:
        with closing(venue):
            yield from venue.reports(Batches(games, 1), out, workers)
    except Exception as error:  # a bot's own errors come back as faults
        raise Aborted(f"the executor failed: {summarize(error)}") from error


class _Executor:
    """The job goes with the first batches, and after that only to a worker that turns out to lack it."""

    def __init__(self, executor: Any, packed: bytes) -> None:
        self._executor, self._packed, self._token = executor, packed, os.urandom(16)
        self._running: dict[Any, range] = {}
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._copies_due = 0

    def reports(self, batches: Batches, out: Set[int], workers: int) -> Generator[list[GameReport]]:
        self._copies_due = 2 * max(self.width(), workers)
        while not batches.finished:
            batches.lanes = 2 * max(self.width(), workers)
            while len(self._running) < batches.lanes and self.ready() and (games := batches.deal()):
                future = self.submit(games, frozenset(out))
                self._running[future] = games
                future.add_done_callback(self._done.put)
            with suppress(Empty):
                future = self._done.get(timeout=_LONGEST_WAIT)
                batch, games = self.result(future), self._running.pop(future)
                if batch:
                    batches.receive(games, batch)
                else:
                    batches.give_back(games)
            yield batches.collect()

    def width(self) -> int:
        """About how many tasks it runs at once."""
        return getattr(self._executor, "_max_workers", None) or os.cpu_count() or 1

    def ready(self) -> bool:
        return True

    def submit(self, games: range, out: Set[int]) -> Any:
        packed = self._packed if self._copies_due else None
        self._copies_due -= packed is not None
        return self._executor.submit(_play_batch, self._token, packed, games, out)

    def result(self, future: Any) -> BatchReport | None:
        """`None` if the batch has to be dealt again."""
        batch: BatchReport | None = future.result()
        self._copies_due += 2 * (batch is None)
        return batch

    def close(self) -> None:
        for future in self._running:
            with suppress(Exception):  # it may be what has failed
                future.cancel()


class _Cluster(_Executor):
    """The job is scattered once, and again if it is lost with the workers that held it."""

    def __init__(self, client: Any, packed: bytes) -> None:
        super().__init__(client, packed)
        self._job: Any = None
        self._threads, self._counted = 0, -inf
        self._losses: Counter[range] = Counter()
        self._summons: Any = None
        self._staffed = time.monotonic()  # when it last had a worker

    def width(self) -> int:
        if time.monotonic() - self._counted >= _CENSUS_SECONDS:
            self._threads, self._counted = sum(self._executor.nthreads().values()), time.monotonic()
            if self._job is not None and not self._holders():
                # Tasks that need it can wait for ever. Cancelled, their batches are dealt again.
                self._executor.cancel(list(self._running))
                self._job = None
            if self._threads:
                self._staffed, self._summons = self._counted, None
            else:
                self._wait_for_workers()
        return self._threads

    def _wait_for_workers(self) -> None:
        """An empty cluster may grow at any time, unless it is our batches that emptied it."""
        if self._summons is None:  # a task is what makes an adaptive cluster start a worker
            self._summons = self._executor.submit(int, pure=False)
        if self._counted - self._staffed > _DESERTED_SECONDS:
            if max(self._losses.values(), default=0) > 1:
                raise RuntimeError(_DYING)
            self._staffed = inf
            warnings.warn("the Dask cluster has no workers: waiting for one", RuntimeWarning, stacklevel=1)

    def _holders(self) -> list[str]:
        with suppress(CancelledError):
            return [worker for workers in self._executor.who_has([self._job]).values() for worker in workers]
        return []

    def ready(self) -> bool:
        if self._job is None and self._threads:
            # It fails if the last worker has just left.
            with suppress(OSError, KeyError):
                self._job = self._executor.scatter(self._packed, hash=False)
        return self._job is not None

    def submit(self, games: range, out: Set[int]) -> Any:
        return self._executor.submit(_play_batch, self._token, self._job, games, out, pure=False)

    def result(self, future: Any) -> BatchReport | None:
        # A result that was lost with its worker is never fetched, if the job was lost too.
        for patience in _FETCH_SECONDS:
            if future.status in ("finished", "error"):
                with suppress(TimeoutError, CancelledError):
                    batch: BatchReport = future.result(timeout=patience)
                    del self._losses[self._running[future]]
                    return batch
        self._losses[self._running[future]] += 1
        if self._losses[self._running[future]] > _LOSSES_OF_A_BATCH:
            raise RuntimeError(_DYING)
        self._counted = -inf
        return None


def _play_batch(token: bytes, packed: bytes | None, games: range, out: Set[int]) -> BatchReport | None:
    if getattr(_latest, "token", None) != token:
        if packed is None:
            return None
        _latest.host, _latest.token = Host(pickle.loads(packed), remote=True), token
    host: Host = _latest.host
    return host.play_batch(games, out)
