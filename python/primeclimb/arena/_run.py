"""What every run does: check its arguments, go on from a journal, count its games, and end in order."""

import inspect
import os
import signal
import sys
import threading
import time
import warnings
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from math import ceil, inf
from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar

from primeclimb._checks import bounded, check_callback, real
from primeclimb._core import State
from primeclimb._files import StrPath
from primeclimb._seeds import chosen_seed
from primeclimb._text import counted, listed, printable
from primeclimb.arena._executors import play_games
from primeclimb.arena._journal import JournalReader, JournalWriter, journal_path, settings_of
from primeclimb.arena._results import Aborted, Interrupted, Result, common_fields
from primeclimb.arena._runner import PROCESS_FAULTS
from primeclimb.arena._schedule import GameReport, Job, Schedule, Seats
from primeclimb.arena._scoreboard import Scoreboard
from primeclimb.bots import Player, PlayerSpec, players
from primeclimb.errors import InvalidArgument
from primeclimb.games import MAX_TURNS, Progress, fault_error
from primeclimb.records import Game
from primeclimb.tables import value_table

OnError: TypeAlias = Literal["raise", "forfeit"]
Bots: TypeAlias = Sequence[PlayerSpec] | Mapping[str, PlayerSpec]
_R = TypeVar("_R", bound=Result)
_F = TypeVar("_F", bound=Callable[..., object])

MAX_GAMES = 10**9
_MAX_SECONDS = 10**9
_MAX_WORKERS = 256


def plain_signature(function: _F) -> _F:
    """Leave a function's annotations out of `help()`, which would spell out every alias on one long line."""
    parameters = inspect.signature(function).parameters.values()
    vars(function)["__signature__"] = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    return function


def suitable_cap(start: State) -> int:
    """Return a cap on turns that only bots which make no headway reach: fifty times a quick game's length."""
    turns_alone = value_table(start.rules).expected_turns(0, 0 if start.rules.pawns == 2 else 101)
    return 100 * ceil(min(50 * turns_alone * start.players, 100_000) / 100)


class Run:
    """Plays a schedule's games, wherever it is told to, and counts them in order.

    `observe` is given each finished game, and returns findings for a journal to keep as JSON.
    """

    def __init__(
        self,
        kind: Literal["match", "compare", "tournament", "grade"],
        bots: Bots,
        start: State,
        *,
        games: SupportsIndex,
        on_error: OnError = "raise",
        names: Sequence[str] | None = None,
        seed: SupportsIndex | None,
        max_turns: SupportsIndex | None,
        workers: SupportsIndex,
        executor: object,
        timeout: float | None,
        progress: Progress | None,
        journal: StrPath | None,
        trust_journal: bool,
        observe: Callable[[Game, Seats], Any] | None = None,
    ) -> None:
        if on_error not in ("raise", "forfeit"):
            raise InvalidArgument(f"on_error must be 'raise' or 'forfeit', not {on_error!r}")
        schedule = Schedule(len(bots), start.players, bounded("games", games, 1, MAX_GAMES))
        if schedule.total > MAX_GAMES:
            raise InvalidArgument(f"that is {schedule.total:,} games, and the limit is {MAX_GAMES:,}")
        workers = bounded("workers", workers, 1, _MAX_WORKERS)
        self._timeout = _checked_timeout(timeout, executor)
        if executor is not None and not hasattr(executor, "submit"):
            given = type(executor).__name__
            raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask client, not {given}")
        check_callback("progress", progress, "done, total")
        self._journal = None if journal is None else JournalReader(journal_path(journal))
        kept = self._journal.settings if self._journal else {}
        if max_turns is None:
            max_turns = kept["max_turns"] if "max_turns" in kept else suitable_cap(start)
        job = Job(
            _named(bots, names),
            schedule,
            start,
            chosen_seed(kept.get("seed") if seed is None else seed),
            bounded("max_turns", max_turns, 0, MAX_TURNS),
            on_error == "forfeit",
            observe,
            games_per_seed=start.players if kind == "compare" else 1,
        )
        self._settings = settings_of(kind, job, self._timeout) if self._journal else {}
        if self._journal and kept:
            self._journal.check_settings(self._settings)
        if kind != "compare":  # this lets a reader tell that the run was cut short
            self._settings["games"] = schedule.total
        if workers > 1 or executor is not None or timeout is not None:
            job = replace(job, bots=tuple(bot.portable() for bot in job.bots))
        self.job, self._progress, self._trust_journal = job, progress, trust_journal
        self._play_games = partial(play_games, workers=workers, timeout=self._timeout, executor=executor)
        self._isolated = executor is None and (workers > 1 or timeout is not None)
        self._board = Scoreboard(job.names(range(len(bots))), start.players, tournament=kind == "tournament")
        self._replayer = Replayer(job, self._timeout)
        self._reused = 0
        self._checked_for_headway: set[int] = set()

    def play(
        self,
        build: Callable[[Scoreboard, dict[str, Any]], _R],
        take_findings: Callable[[Any], bool | None] | None = None,
    ) -> _R:
        """Play the games, and return `build(scoreboard, the fields that all results have)`.

        `take_findings` is given each game's findings in order, and returns true to end the run there.
        """

        def result(interrupted: bool) -> _R:
            rules, seed = self.job.start.rules, self.job.seed
            common = common_fields(
                self._board, rules, seed, interrupted=interrupted, replay=self._replayer, reused=self._reused
            )
            return build(self._board, common)

        self._take_findings = take_findings
        with orderly_signals():
            try:
                for bot in self.job.bots:  # here, so that each table is solved once and not by each worker
                    bot.prepare(self.job.start)
                self._play_the_rest(over=self._reuse_journal())
            except KeyboardInterrupt as stop:
                if not self._board.games:
                    raise
                early = Interrupted(
                    result(True), stop.signal if isinstance(stop, Signalled) else signal.SIGINT
                )
                for note in getattr(stop, "__notes__", ()):
                    early.add_note(note)
                raise early from None
            except Aborted as failure:
                failure.result = result(True) if self._board.games else None
                raise
        return result(False)

    def _reuse_journal(self) -> bool:
        """Count the journal's games, and return whether they ended the run."""
        journal = self._journal
        if not journal or not journal.games:
            return False
        if not self._trust_journal:
            play = partial(self._play_games, replace(self.job, observe=None, forfeit=True))
            journal.check_replays(self.job, play, isolated=self._isolated)
        try:
            with closing(journal.reports(self.job)) as reports:
                over = self._count(reports)
        finally:
            self._reused = self._board.games
        if sys.stderr is not None:
            with suppress(OSError):
                print(
                    printable(f"Reused {counted(self._reused, 'game')} from {journal.path}."), file=sys.stderr
                )
        return over

    def _play_the_rest(self, *, over: bool) -> None:
        games = range(self._board.games, self.job.schedule.total)
        with ExitStack() as stack:
            writer = None
            # A shorter run whose last games differ from a journal's must not replace the longer run there.
            if games and not over and self._journal and self._journal.games <= games.stop:
                writer = JournalWriter(self._journal, self.job, self._settings, games.start)
                stack.callback(writer.close)
            if self._progress:
                self._progress(games.start, games.stop)
            if over or not games:
                return
            for reports in stack.enter_context(closing(self._play_games(self.job, games, self._board.out))):
                if self._count(reports, writer, self._progress):
                    return
                if writer:
                    writer.write_if_due()

    def _count(
        self,
        reports: Iterable[GameReport],
        writer: JournalWriter | None = None,
        progress: Progress | None = None,
    ) -> bool:
        """Count the next games, and return whether one of them ended the run."""
        board, out = self._board, self._board.out
        for report in reports:
            index, fingerprint = board.games, report.fingerprint
            forfeited: tuple[int, ...] = ()
            if report.faults or (out and not out.isdisjoint(report.seats)):
                if not self.job.forfeit:
                    raise fault_error(report.faults[0][1], report.exception)
                report, forfeited = board.book_faults(report)
                fingerprint = self._replayer.note_forfeit(index, report, out)
            elif report.winner_seat is None:
                self._warn_of_no_headway(report.seats)
            if fingerprint:
                self._replayer.note(index, fingerprint)
            if writer:
                writer.add(index, report, forfeited)
            over = self._take_findings and self._take_findings(report.findings)
            board.add(report, forfeited)
            if progress:
                progress(board.games, self.job.schedule.total)
            if over:
                return True
        return False

    def _warn_of_no_headway(self, seats: Seats) -> None:
        """Name the bots of a game that reached a generous cap, once, unless they have won before."""
        if self._checked_for_headway.issuperset(seats):
            return
        new = sorted(set(seats) - self._checked_for_headway)
        self._checked_for_headway.update(new)
        if self.job.max_turns >= suitable_cap(self.job.start):
            scores = self._board.scores()
            if names := listed(self.job.names(number for number in new if not scores[number].wins)):
                message = (
                    f"{names} did not finish a game in {self.job.max_turns:,} turns, and may never do so. "
                    "A lower max_turns (--max-turns) ends such games sooner"
                )
                warnings.warn(printable(message), RuntimeWarning, stacklevel=1)


def _checked_timeout(timeout: float | None, executor: object) -> float | None:
    if timeout is None:
        return None
    if not 0 < (seconds := real("timeout", timeout)) <= _MAX_SECONDS:
        raise InvalidArgument(f"timeout must be a positive number of seconds, at most {_MAX_SECONDS:,}")
    if executor is not None:
        raise InvalidArgument("timeout needs a process that can be killed: use workers instead of executor")
    return seconds


def _named(bots: Bots, names: Sequence[str] | None) -> tuple[Player, ...]:
    if names is None:
        return players(bots)
    if isinstance(bots, Mapping):
        raise InvalidArgument("names cannot be given for a dict of bots, whose keys are their names")
    if (
        isinstance(names, str)
        or not isinstance(names, Sequence)
        or not all(isinstance(n, str) for n in names)
    ):
        raise TypeError("names must be a list of strings, one for each bot")
    if len(names) != len(bots):
        raise InvalidArgument(f"names must have one for each of the {len(bots)} bots, not {len(names)}")
    for name in names:
        if names.count(name) > 1 or not name.strip():
            raise InvalidArgument(f"names must differ, and none may be blank: {name[:80]!r} will not do")
    return players(dict(zip(names, bots, strict=True)))


_MOST_SUMS = 4096
_MASK = 0xFFFF_FFFF


class Replayer:
    """Plays one of a run's games again for `Result.game`, and notices if it is not the one that was counted.

    To keep memory flat, it holds only the sum of the fingerprints in each stretch of games. A stretch is one
    game in a short run, and doubles as the run grows. Checking a game means playing its whole stretch.
    """

    def __init__(self, job: Job, timeout: float | None) -> None:
        self._job, self._timeout = replace(job, observe=None, forfeit=True), timeout
        self._sums = array("I", [] if job.all_built_in else [0]) * _MOST_SUMS
        self._shift = 0  # a stretch is 2 ** shift games
        self._games = 0
        self._cut_short: set[int] = set()  # the games that a timeout, a crash or a failed load ended
        self._out_from: dict[int, int] = {}  # each disqualified bot's first game after that

    def note(self, index: int, fingerprint: int) -> None:
        sums = self._sums
        while index >> self._shift >= _MOST_SUMS:
            for slot in range(_MOST_SUMS):
                sums[slot] = sum(sums[2 * slot : 2 * slot + 2]) & _MASK
            self._shift += 1
        sums[index >> self._shift] = (sums[index >> self._shift] + fingerprint) & _MASK
        self._games = index + 1

    def note_forfeit(self, index: int, report: GameReport, out: set[int]) -> int:
        """Take a forfeited game, and return the fingerprint that a replay of it should have, or 0."""
        for number in out:
            self._out_from.setdefault(number, index + 1)
        if any(fault.kind in (*PROCESS_FAULTS, "load") for _, fault in report.faults):
            self._cut_short.add(index)
            return 0
        return report.fingerprint

    def __call__(self, index: int) -> tuple[Game, str | None]:
        (report,) = self._play(replace(self._job, observe=_whole_game, forfeit=False), [index])
        if report.faults:
            raise fault_error(report.faults[0][1], report.exception)
        warning = None
        if self._was_forfeited(index):
            warning = f"game {index} was forfeited in the run: this is how it might have gone"
        elif self._sums and not self._matches(index, report):
            which = f"game {index}, or one near it," if self._shift else f"game {index}"
            warning = (
                f"{which} went differently this time: a bot keeps state between games, or uses randomness "
                "other than its `rng`, such as the global `random`"
            )
        return report.findings, warning

    def _was_forfeited(self, index: int) -> bool:
        seats = self._job.schedule.seats(index)
        return index in self._cut_short or any(self._out_from.get(bot, inf) <= index for bot in seats)

    def _matches(self, index: int, report: GameReport) -> bool:
        first = index >> self._shift << self._shift
        stretch = range(first, min(first + (1 << self._shift), self._games))
        others = [other for other in stretch if other != index and not self._was_forfeited(other)]
        total = report.fingerprint + sum(again.fingerprint for again in self._play(self._job, others))
        return total & _MASK == self._sums[index >> self._shift]

    def _play(self, job: Job, games: list[int]) -> Iterator[GameReport]:
        return (report for batch in play_games(job, games, timeout=self._timeout) for report in batch)


def _whole_game(game: Game, seats: Seats) -> Game:
    return game


_ORDERLY = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_ECHO_SECONDS = 1.0  # a shell and `timeout` each send their signal twice


class Signalled(KeyboardInterrupt):
    """SIGTERM or SIGHUP, raised so that it ends a program in the same orderly way as Ctrl-C."""

    def __init__(self, signal: int) -> None:
        super().__init__(signal)
        self.signal = signal


@contextmanager
def orderly_signals() -> Iterator[None]:
    """Raise `Signalled` for SIGTERM and SIGHUP, unless the program handles or ignores them itself."""
    owner, latest = os.getpid(), -inf

    def stop(number: int, frame: object) -> None:
        nonlocal latest
        if os.getpid() != owner:  # a process that a bot forked
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        if time.monotonic() - latest > _ECHO_SECONDS:
            latest = time.monotonic()
            raise Signalled(number)

    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            for number in _ORDERLY:
                if signal.getsignal(number) == signal.SIG_DFL:
                    undo.callback(signal.signal, number, signal.signal(number, stop))
        yield
