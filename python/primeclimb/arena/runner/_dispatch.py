"""Choosing where games are played. What other processes need is slow to import, so it waits until then."""

from collections.abc import Generator

from primeclimb.arena.runner._job import GameReport, Host, Job
from primeclimb.games import fault_error


def play_games(
    job: Job, games: range, out: set[int], workers: int, timeout: float | None, executor: object = None
) -> Generator[GameReport]:
    """A report of each game, in order. `out` is the bots that forfeit the rest, and may grow meanwhile."""
    if executor is not None:
        from primeclimb.arena.runner._executor import on_executor

        return on_executor(job, games, out, executor, workers)
    if workers > 1 or timeout is not None:
        from primeclimb.arena.runner._pool import Pool

        return Pool(job, games, out, workers, timeout).reports()
    return _in_this_process(job, games, out)


def _in_this_process(job: Job, games: range, out: set[int]) -> Generator[GameReport]:
    host = Host(job)
    for index in games:
        report = host.play(index, out)
        if report.faults and not job.forfeit:
            raise fault_error(report.faults[0][1], host.raised)
        yield report
