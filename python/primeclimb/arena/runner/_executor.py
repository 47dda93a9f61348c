"""Playing a job on the user's executor or Dask cluster."""

import os
import pickle
import threading
from collections.abc import Generator, Set
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any

from primeclimb.arena.runner._batches import Batches
from primeclimb.arena.runner._job import BatchReport, GameReport, Job, RemoteHost

# Each of the executor's threads keeps its own copies of the latest run's bots between batches.
_latest = threading.local()


def on_executor(job: Job, games: range, out: Set[int], given: Any, workers: int) -> Generator[GameReport]:
    """The games' reports, in order. The executor stays the caller's, and is left running."""
    executor, width = _adapt(given)
    lanes = 2 * max(width, workers)
    batches = Batches(games, lanes)
    token, packed = os.urandom(16), pickle.dumps(job)
    running: dict[Future[BatchReport], range] = {}
    try:
        while not batches.finished:
            while len(running) < lanes and (batch := batches.deal()):
                running[executor.submit(_play_batch, token, packed, batch, frozenset(out))] = batch
            # On Windows, Ctrl-C is only noticed between waits.
            for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                batches.receive(running.pop(future), future.result())
            yield from batches.collect()
    finally:
        for future in running:
            future.cancel()


def _adapt(given: Any) -> tuple[Executor, int]:
    """An executor, and about how many tasks it runs at once."""
    if hasattr(given, "get_executor"):
        return given.get_executor(pure=False), max(1, sum(given.nthreads().values()))
    if not hasattr(given, "submit"):
        kind = type(given).__name__
        raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask client, not {kind}")
    return given, getattr(given, "_max_workers", None) or os.cpu_count() or 1


def _play_batch(token: bytes, packed: bytes, games: range, out: Set[int]) -> BatchReport:
    if getattr(_latest, "token", None) != token:
        _latest.host, _latest.token = RemoteHost(pickle.loads(packed)), token
    host: RemoteHost = _latest.host
    return host.play_batch(games, out)
