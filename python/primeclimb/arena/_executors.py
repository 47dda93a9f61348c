"""The loop that deals a run's games out in batches, and the places where a batch can be played."""

import heapq
import os
import pickle
import threading
import time
import warnings
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator, Iterator, Sequence, Set
from concurrent.futures import CancelledError, Future
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from math import inf
from queue import Empty, SimpleQueue
from typing import Any

from primeclimb.arena._results import Aborted
from primeclimb.arena._runner import FEWEST_SIDE_BY_SIDE, MOST_SIDE_BY_SIDE, BatchReport, LocalRunner
from primeclimb.arena._schedule import GameReport, Job
from primeclimb.bots import summarize

_LONGEST_WAIT = 0.2  # on Windows, Ctrl-C is only noticed between waits
_RELOADING_SHARE = 0.1  # a batch grows until restarting bots takes no more of it than this


class BatchExecutor(ABC):
    """A place to play batches. All but `ThisProcess` play several at once."""

    smallest_batch, largest_batch = 1, 8192
    batch_seconds = 0.2  # long enough to hide the cost of sending, and short enough that Ctrl-C loses little

    @abstractmethod
    def capacity(self) -> int:
        """Return how many batches may be under way now."""

    @abstractmethod
    def submit(self, games: Sequence[int], out: Set[int]) -> Any:
        """Start a batch, and return its future."""

    @abstractmethod
    def result(self, future: Any, batch: range) -> BatchReport | None:
        """Return what a finished future holds, or `None` if its batch must be played again."""

    @abstractmethod
    def close(self) -> None:
        """Give up any batches that are under way."""

    def stuck_bots(self) -> list[str]:
        """Say where each bot is that has been running for a while, if that can be known."""
        return []


def play_games(
    job: Job,
    games: Sequence[int],
    out: Set[int] = frozenset(),
    *,
    workers: int = 1,
    timeout: float | None = None,
    executor: object = None,
) -> Generator[list[GameReport]]:
    """Yield the reports of these games in order, a few at a time. While it waits, it yields empty lists.

    `out` is the disqualified bots. The caller may add to it as it reads the reports.
    """
    running: dict[Any, range] = {}
    done: SimpleQueue[Any] = SimpleQueue()

    def fill() -> None:
        capacity = place.capacity()
        while len(running) < capacity and (batch := batches.deal(capacity)):
            future = place.submit(games[batch.start : batch.stop], frozenset(out))
            running[future] = batch
            future.add_done_callback(done.put)

    with closing(_choose_executor(job, workers, timeout, executor)) as place:
        batches = Batches(len(games), place)
        try:
            while not batches.finished:
                fill()
                played = None
                with suppress(Empty):
                    future = done.get(timeout=_LONGEST_WAIT)
                    batch = running.pop(future)
                    played = place.result(future, batch)
                    batches.receive(batch, played)
                reports = batches.collect()
                # Workers play on while the run counts, unless a fault may be about to disqualify a bot.
                if not isinstance(place, ThisProcess) and not any(report.faults for report in reports):
                    try:
                        fill()
                    except Aborted:
                        yield reports
                        raise
                yield reports
                if played and played.interrupt:
                    raise played.interrupt
        except KeyboardInterrupt as stop:
            for where in place.stuck_bots():
                stop.add_note(where)
            raise


def _choose_executor(job: Job, workers: int, timeout: float | None, executor: object) -> BatchExecutor:
    if executor is not None:
        return (DaskCluster if hasattr(executor, "scatter") else UsersExecutor)(job, executor, workers)
    if workers > 1 or (timeout is not None and not job.all_built_in):
        from primeclimb.arena._workers import WorkerPool  # loky and psutil are slow to import

        return WorkerPool(job, workers, timeout)
    return ThisProcess(job)


class Batches:
    """Cuts `range(count)` into batches that take about as long as `place` likes, and orders their reports."""

    def __init__(self, count: int, place: BatchExecutor) -> None:
        self._count, self._place = count, place
        self._dealt = self._collected = 0
        self._size = place.smallest_batch
        self._unplayed: list[tuple[int, int]] = []  # a heap of the ranges to deal again
        self._waiting: dict[int, list[GameReport]] = {}  # by their first game

    @property
    def finished(self) -> bool:
        return self._collected == self._count

    def deal(self, capacity: int) -> range | None:
        """Return the earliest games that need playing, if any may start now."""
        if self._unplayed:
            return range(*heapq.heappop(self._unplayed))
        first, left = self._dealt, self._count - self._dealt
        # Reports wait for every earlier game, so one slow game must not let them pile up for ever.
        if not left or first - self._collected >= 2 * capacity * self._place.largest_batch:
            return None
        self._dealt += min(self._size, max(1, left // capacity))
        return range(first, self._dealt)

    def receive(self, batch: range, played: BatchReport | None) -> None:
        first, count = batch.start, 0
        for was_played, group in groupby(played.reports if played else [None] * len(batch), bool):
            stretch: list[Any] = list(group)
            if was_played:
                self._waiting[first] = stretch
                count += len(stretch)
            else:
                heapq.heappush(self._unplayed, (first, first + len(stretch)))
            first += len(stretch)
        if played and 4 * len(batch) >= self._size:  # a few leftover games say little about the pace
            seconds = max(self._place.batch_seconds, played.reloading_seconds / _RELOADING_SHARE)
            fits = int(seconds * count / max(played.seconds, 1e-6))
            self._size = max(self._place.smallest_batch, min(fits, 8 * self._size, self._place.largest_batch))

    def collect(self) -> list[GameReport]:
        """Return the reports that are next in order."""
        ready = []
        while reports := self._waiting.pop(self._collected, None):
            self._collected += len(reports)
            ready += reports
        return ready


class ThisProcess(BatchExecutor):
    """Plays each batch as it is submitted, with the very objects that the user passed."""

    # These suit scorers. Games that are played one by one are reported five times a second anyway.
    smallest_batch, largest_batch, batch_seconds = FEWEST_SIDE_BY_SIDE, MOST_SIDE_BY_SIDE, 1.0

    def __init__(self, job: Job) -> None:
        self._runner = LocalRunner(job, remote=False)

    def capacity(self) -> int:
        return 1

    def submit(self, games: Sequence[int], out: Set[int]) -> Future[BatchReport]:
        future: Future[BatchReport] = Future()
        future.set_result(self._runner.play_batch(games, out))
        return future

    def result(self, future: Future[BatchReport], batch: range) -> BatchReport:
        return future.result()

    def close(self) -> None:
        self._runner.close()


@contextmanager
def _aborting() -> Iterator[None]:
    """Turn an executor's error into `Aborted`. A bot's own errors come back as faults, and never get here."""
    try:
        yield
    except Exception as error:
        raise Aborted(f"the executor failed: {summarize(error)}") from error


class UsersExecutor(BatchExecutor):
    """Any `concurrent.futures.Executor`. It belongs to the user, so it is left running.

    The job may be large. It goes with the first batches, and again only when a worker turns out to lack it.
    """

    def __init__(self, job: Job, executor: Any, workers: int) -> None:
        self._executor, self._job, self._token = executor, pickle.dumps(job), os.urandom(16)
        self._workers = workers
        self._futures: set[Any] = set()
        self._copies_due = self._two_for_each_worker()

    def _two_for_each_worker(self) -> int:
        return 2 * max(getattr(self._executor, "_max_workers", None) or os.cpu_count() or 1, self._workers)

    def capacity(self) -> int:
        return self._two_for_each_worker()

    def submit(self, games: Sequence[int], out: Set[int]) -> Any:
        with _aborting():
            future = self._submit(games, out)
        self._futures.add(future)
        return future

    def result(self, future: Any, batch: range) -> BatchReport | None:
        self._futures.discard(future)
        with _aborting():
            return self._result(future, batch)

    def close(self) -> None:
        for future in self._futures:
            with suppress(Exception):  # the executor may be what has failed
                future.cancel()

    def _submit(self, games: Sequence[int], out: Set[int]) -> Any:
        job = self._job if self._copies_due else None
        self._copies_due -= job is not None
        return self._executor.submit(_play_batch, self._token, job, games, out)

    def _result(self, future: Any, batch: range) -> BatchReport | None:
        played: BatchReport | None = future.result()
        self._copies_due += 2 * (played is None)
        return played


_CENSUS_SECONDS = 1.0  # between looks at a cluster
_DESERTED_SECONDS = 30.0
_FETCH_SECONDS = (1, 2, 4, 8, 16)
_MOST_LOSSES = 5
_KEEP_DYING = "the workers that were given one batch keep dying"


class DaskCluster(UsersExecutor):
    """A Dask client. The job is scattered once, and again if it is lost with the workers that held it."""

    def __init__(self, job: Job, client: Any, workers: int) -> None:
        super().__init__(job, client, workers)
        self._scattered: Any = None
        self._threads, self._counted_at = 0, -inf
        self._losses: Counter[range] = Counter()
        self._dummy_task: Any = None
        self._had_workers_at = time.monotonic()

    def capacity(self) -> int:
        with _aborting():
            if time.monotonic() - self._counted_at >= _CENSUS_SECONDS:
                self._take_census()
            if self._scattered is None and self._threads:
                with suppress(OSError, KeyError):  # the last worker has just left
                    self._scattered = self._executor.scatter(self._job, hash=False)
        return 0 if self._scattered is None else 2 * max(self._threads, self._workers)

    def _take_census(self) -> None:
        self._threads, self._counted_at = sum(self._executor.nthreads().values()), time.monotonic()
        if self._scattered is not None and not self._job_is_held():
            # Tasks that need the job would wait for ever. Once cancelled, their batches are dealt again.
            self._executor.cancel(list(self._futures))
            self._scattered = None
        if self._threads:
            self._had_workers_at, self._dummy_task = self._counted_at, None
            return
        if self._dummy_task is None:  # an adaptive cluster starts a worker only when it has a task
            self._dummy_task = self._executor.submit(int, pure=False)
        if self._counted_at - self._had_workers_at > _DESERTED_SECONDS:
            if max(self._losses.values(), default=0) > 1:  # our own batches emptied the cluster
                raise RuntimeError(_KEEP_DYING)
            self._had_workers_at = inf
            warnings.warn("the Dask cluster has no workers: waiting for one", RuntimeWarning, stacklevel=1)

    def _job_is_held(self) -> bool:
        with suppress(CancelledError):
            return any(self._executor.who_has([self._scattered]).values())
        return False

    def _submit(self, games: Sequence[int], out: Set[int]) -> Any:
        return self._executor.submit(_play_batch, self._token, self._scattered, games, out, pure=False)

    def _result(self, future: Any, batch: range) -> BatchReport | None:
        # If a result and the job are both lost with their worker, a fetch with no timeout never returns.
        for patience in _FETCH_SECONDS:
            if future.status in ("finished", "error"):
                with suppress(TimeoutError, CancelledError):
                    played: BatchReport = future.result(timeout=patience)
                    del self._losses[batch]
                    return played
        self._losses[batch] += 1
        if self._losses[batch] > _MOST_LOSSES:
            raise RuntimeError(_KEEP_DYING)
        self._counted_at = -inf
        return None


# Each of an executor's threads keeps its own copies of the latest run's bots between batches.
_latest = threading.local()


def _play_batch(token: bytes, job: bytes | None, games: Sequence[int], out: Set[int]) -> BatchReport | None:
    """The task that an executor runs. It returns `None` if it needs the job and was not given it."""
    if getattr(_latest, "token", None) != token:
        if job is None:
            return None
        _latest.runner, _latest.token = LocalRunner(pickle.loads(job), remote=True), token
    runner: LocalRunner = _latest.runner
    return runner.play_batch(games, out)
