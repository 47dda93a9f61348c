"""Choosing where games are played. What other processes need is slow to import, so it waits until then."""

import time
from collections.abc import Generator

from primeclimb.arena.runner._host import SIDE_BY_SIDE, Host
from primeclimb.arena.runner._job import GameReport, Job
from primeclimb.games import fault_error

_SIDE_BY_SIDE_SECONDS = 1.0


def play_games(
    job: Job, games: range, out: set[int], workers: int, timeout: float | None, executor: object = None
) -> Generator[list[GameReport]]:
    """A report of each game, in order and a few at a time; while none is ready, an empty list now and then.

    `out` is the bots that forfeit the rest, and may grow meanwhile.
    """
    if executor is not None:
        from primeclimb.arena.runner._executor import on_executor

        return on_executor(job, games, out, executor, workers)
    if workers > 1 or (timeout is not None and not job.all_built_in):
        from primeclimb.arena.runner._pool import Pool

        return Pool(job, games, out, workers, timeout).reports()
    return _in_this_process(job, games, out)


def _in_this_process(job: Job, games: range, out: set[int]) -> Generator[list[GameReport]]:
    host = Host(job, remote=False)
    size = SIDE_BY_SIDE.start
    while games:
        batch, games = games[:size], games[size:]
        began = time.perf_counter()
        played = host.side_by_side(batch, out)
        fits = int(size * _SIDE_BY_SIDE_SECONDS / max(time.perf_counter() - began, 1e-6))
        size = max(SIDE_BY_SIDE.start, min(fits, 8 * size, SIDE_BY_SIDE[-1]))
        ready: list[GameReport] = []
        for index in batch:
            report = played.get(index) or host.play(index, out)
            if report.faults and not job.forfeit:
                yield ready
                raise fault_error(report.faults[0][1], host.raised)
            ready.append(report)
            if index + 1 not in played:  # the next game takes time, and Ctrl-C must not lose these
                yield ready
                ready = []
