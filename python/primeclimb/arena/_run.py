"""What every kind of run shares: its arguments, and the playing of its games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, SupportsIndex, TypeAlias

from primeclimb._checks import bounded, check_callback, real
from primeclimb._core import State
from primeclimb._files import StrPath
from primeclimb._seeds import chosen_seed
from primeclimb.arena._limits import MAX_GAMES, MAX_SECONDS, MAX_WORKERS
from primeclimb.arena._names import entered
from primeclimb.arena._replay import Replay
from primeclimb.arena._tally import Tally
from primeclimb.arena.runner import GameReport, Job, Journal, Schedule, play_games, settings_of
from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.games import MAX_TURNS, Game, Progress, fault_error

OnError: TypeAlias = Literal["raise", "forfeit"]

Observed: TypeAlias = Callable[[Any], bool | None]
"""Takes each game's findings in order, and returns true to end the run with that game."""


class Run:
    """Plays a schedule and counts its games in order, wherever they are played.

    `observe` looks at each whole game, and returns findings that JSON can hold, since a journal keeps them.
    """

    def __init__(
        self,
        kind: Literal["match", "compare", "tournament", "grade"],
        bots: Sequence[BotSpec] | Mapping[str, BotSpec],
        start: State,
        *,
        games: SupportsIndex,
        on_error: OnError,
        seed: SupportsIndex | None,
        max_turns: SupportsIndex,
        workers: SupportsIndex,
        executor: object,
        timeout: float | None,
        journal: StrPath | None,
        names: Sequence[str] | None = None,
        observe: Callable[[Game, tuple[int, ...]], Any] | None = None,
    ) -> None:
        if on_error not in ("raise", "forfeit"):
            raise InvalidArgument(f"on_error must be 'raise' or 'forfeit', not {on_error!r}")
        games = bounded("games", games, 1, MAX_GAMES)
        max_turns = bounded("max_turns", max_turns, 0, MAX_TURNS)
        self._workers = bounded("workers", workers, 1, MAX_WORKERS)
        self._timeout = _checked_timeout(timeout, executor)
        self._executor = _checked_executor(executor)
        self._journal_path = _checked_journal(journal)
        schedule = Schedule(len(bots), start.players, games)
        if schedule.total > MAX_GAMES:
            raise InvalidArgument(f"that is {schedule.total:,} games, and the limit is {MAX_GAMES:,}")
        entrants = entered(bots, names)
        forfeit, paired = on_error == "forfeit", kind == "compare"
        self.job = Job(entrants, schedule, start, chosen_seed(seed), max_turns, forfeit, observe, paired)
        if journal is not None:
            self._settings = settings_of(kind, self.job, seed is not None, self._timeout)
        if self._workers > 1 or executor is not None or timeout is not None:
            self.job = replace(self.job, entrants=tuple(entrant.portable() for entrant in entrants))
        self.tally = Tally(self.job.names(range(len(entrants))))
        self.done = 0

    def play(self, progress: Progress | None, observed: Observed | None = None) -> None:
        check_callback("progress", progress, "done, total")
        # Here, so that each table is solved once, and never on a bot's clock.
        for entrant in self.job.entrants:
            entrant.prepare(self.job.start)
        with ExitStack() as stack:
            journal = None
            if self._journal_path:
                journal = Journal(self._journal_path, self._settings, self.job.seed)
                stack.callback(journal.close)
                self.job = replace(self.job, seed=journal.seed)
            self.replay = Replay(self.job, self._timeout)
            over = journal and self._count(stack.enter_context(closing(journal.read(self.job))), observed)
            games = range(self.done, self.job.schedule.total)
            if progress:
                progress(games.start, games.stop)
            if over or not games:
                return
            batches = play_games(
                self.job, games, self.tally.out, self._workers, self._timeout, self._executor
            )
            for reports in stack.enter_context(closing(batches)):
                if self._count(reports, observed, journal, progress):
                    return
                if journal:
                    journal.write_if_due()

    def _count(
        self,
        reports: Iterable[GameReport],
        observed: Observed | None,
        journal: Journal | None = None,
        progress: Progress | None = None,
    ) -> bool:
        """Whether `observed` ended the run."""
        out, counts = self.tally.out, self.tally.counts
        for report in reports:
            index, fingerprint = self.done, report.fingerprint
            forfeited: tuple[int, ...] = ()
            if report.faults or (out and not out.isdisjoint(report.seats)):
                if not self.job.forfeit:
                    raise fault_error(report.faults[0][1])
                report, forfeited = self.tally.judge(report)
                fingerprint = self.replay.note_forfeit(index, report, out)
            if fingerprint:
                self.replay.note(index, fingerprint)
            if journal:
                journal.add(index, report, forfeited)
            over = observed and observed(report.observed)
            counts[report.seats, report.winner, forfeited] += 1
            self.done += 1
            if progress:
                progress(self.done, self.job.schedule.total)
            if over:
                return True
        return False


def _checked_timeout(timeout: float | None, executor: object) -> float | None:
    if timeout is None:
        return None
    if not 0 < (seconds := real("timeout", timeout)) <= MAX_SECONDS:
        raise InvalidArgument(f"timeout must be a positive number of seconds, at most {MAX_SECONDS:,}")
    if executor is not None:
        raise InvalidArgument("timeout needs a process that can be killed: use workers instead of executor")
    return seconds


def _checked_executor(executor: object) -> object:
    if executor is not None and not hasattr(executor, "submit"):
        kind = type(executor).__name__
        raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask client, not {kind}")
    return executor


def _checked_journal(journal: StrPath | None) -> Path | None:
    try:
        return None if journal is None else Path(journal).expanduser().absolute()
    except TypeError:
        raise TypeError(f"journal must be a file's path, not {type(journal).__name__}") from None
