"""The pool of processes behind `workers=` and `timeout=`.

loky's own executor will not do: it fails every future when one worker dies, waits for ever on a worker
that is stopped, and leaves running whatever a worker started.
"""

from collections import Counter
from collections.abc import Sequence, Set
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from math import inf
from multiprocessing.connection import Connection

import psutil

from primeclimb.arena._bot_process import IsolatedRunner, Limits
from primeclimb.arena._executors import BatchExecutor
from primeclimb.arena._processes import ChildProcess, NoAnswer, dismiss, messages, reply
from primeclimb.arena._results import Aborted
from primeclimb.arena._runner import BatchReport, LocalRunner
from primeclimb.arena._schedule import Job

START_SECONDS = 15.0
"""What loading, and a process's first decision, may take on top of the timeout."""

MEMORY_SHARE = 0.25
"""The share of the machine's memory that the bots' own processes may take."""

_LOSSES_IN_A_ROW = 5  # for each worker, with no batch finished in between


class WorkerPool(BatchExecutor):
    """Starts workers as they are needed, and replaces those that are lost. A thread waits for each busy one.

    Without a timeout the bots share their worker's process, which is faster. If a bot may have killed a
    worker, later workers give each bot a process of its own, which shows whose fault it is.
    """

    def __init__(self, job: Job, workers: int, timeout: float | None) -> None:
        self._job, self._size = job, workers
        self._quiet = self._isolate = timeout is not None
        memory = int(MEMORY_SHARE * psutil.virtual_memory().total / workers)
        self._limits = Limits(timeout or inf, (timeout or inf) + START_SECONDS, memory)
        self._threads = ThreadPoolExecutor(workers, "primeclimb worker")
        self._workers: dict[ChildProcess, Future[BatchReport | OSError] | None] = {}  # each with its batch
        self._losses: Counter[range] = Counter()
        self._losses_in_a_row = 0

    def capacity(self) -> int:
        return self._size

    def submit(self, games: Sequence[int], out: Set[int]) -> Future[BatchReport | OSError]:
        worker = self._worker_with(None) or self._start_worker()

        def play() -> BatchReport | OSError:
            worker.send((games, out))
            answer: BatchReport | OSError = worker.receive()
            return answer

        future = self._workers[worker] = self._threads.submit(play)
        return future

    def result(self, future: Future[BatchReport | OSError], batch: range) -> BatchReport | None:
        worker = self._worker_with(future)
        assert worker
        try:
            answer = future.result()
        except NoAnswer as silence:
            worker.close()
            del self._workers[worker]
            self._count_loss(batch, silence)
            return None
        if isinstance(answer, OSError):
            raise Aborted(f"a worker could not go on, through no bot's fault: {answer}") from answer
        self._workers[worker], self._losses_in_a_row = None, 0
        return answer

    def stuck_bots(self) -> list[str]:
        busy = [worker for worker, future in self._workers.items() if future and not future.done()]
        for worker in busy:
            worker.ask_status()
        return sorted({worker.status().running_bot for worker in busy} - {""})

    def close(self) -> None:
        with ExitStack() as steps:  # they run in reverse, and a second Ctrl-C skips only one
            for worker in self._workers:
                steps.callback(worker.close)
            steps.callback(self._threads.shutdown)
            for worker in self._workers:
                steps.callback(worker.kill)
            dismiss(worker for worker, future in self._workers.items() if future is None)

    def _worker_with(self, wanted: object) -> ChildProcess | None:
        return next((worker for worker, future in self._workers.items() if future is wanted), None)

    def _start_worker(self) -> ChildProcess:
        limits = self._limits if self._isolate else None
        try:
            worker = ChildProcess(_serve, self._job, limits, quiet=self._quiet, leader=True)
        except OSError as error:
            raise Aborted(f"cannot start worker {len(self._workers) + 1} of {self._size}: {error}") from error
        self._workers[worker] = None
        return worker

    def _count_loss(self, batch: range, silence: NoAnswer) -> None:
        self._losses[batch] += 1
        self._losses_in_a_row += 1
        if self._losses_in_a_row > _LOSSES_IN_A_ROW * self._size:
            raise Aborted(f"worker processes keep dying, and no bot explains it: the last {silence.message}")
        if silence.by_itself or self._losses[batch] > 1:
            self._isolate = True


def _serve(line: Connection, job: Job, limits: Limits | None) -> None:
    runner = LocalRunner(job, remote=True) if limits is None else IsolatedRunner(job, limits)
    with closing(runner):
        for games, out in messages(line):
            answer: BatchReport | OSError
            try:
                answer = runner.play_batch(games, out)
            except OSError as shortage:  # of processes, files or memory; a bot's own errors are faults
                answer = shortage
            reply(line, answer)
