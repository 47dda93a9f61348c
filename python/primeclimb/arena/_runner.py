"""Playing a batch of games in this process. Every run's games go through `LocalRunner.play_batch`."""

import linecache
import os
import sysconfig
import time
import traceback
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from primeclimb._text import printable
from primeclimb.arena._schedule import GameReport, Job, Seats, fingerprint
from primeclimb.bots import Bot, Player, is_scorer, limit_of, scorer, scoring_of, unique_names
from primeclimb.errors import BotError
from primeclimb.games import (
    Choices,
    DecisionFailed,
    Ending,
    FaultCause,
    play_out,
    play_side_by_side,
    repeating,
)
from primeclimb.records import Event, Game

_T = TypeVar("_T")

FEWEST_SIDE_BY_SIDE, MOST_SIDE_BY_SIDE = 16, 1024
"""Fewer games of scorers are quicker one by one, and more would only take memory."""

PROCESS_FAULTS = ("timeout", "crash")
"""The kinds of fault after which a bot needs a new process."""

STUCK_SECONDS = 0.25
"""Ctrl-C names a bot that has been at work this long."""

_LOCAL_BATCH_SECONDS = 0.2
_LIBRARIES = (str(Path(__file__).parents[1]), sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))


class BatchReport(NamedTuple):
    """A batch's reports in order, with `None` for each game that was left for a later batch."""

    reports: list[GameReport | None]
    seconds: float
    reloading_seconds: float = 0.0
    """The part of `seconds` spent on restarting bots whose processes were ended to make room."""
    interrupt: KeyboardInterrupt | None = None
    """The Ctrl-C that cut the batch short. The run raises it after it has counted the reports."""


class LocalRunner:
    """Plays a job's games with all the bots in this process. Each is loaded when it is first needed.

    A `remote` runner is in a worker or on an executor, and not on the thread that called the run.
    """

    def __init__(self, job: Job, *, remote: bool) -> None:
        self.job = job
        self.bots: dict[int, Bot] = {}
        self.unloadable: dict[int, FaultCause] = {}
        self._remote = remote
        self._guard = BotGuard(remote)
        self._traced = not job.all_built_in
        self._game_began = inf
        for bot in job.bots:
            bot.prepare(job.start)

    def play_batch(self, games: Sequence[int], out: Collection[int]) -> BatchReport:
        """Play the games with these numbers. A game that seats a bot which is `out` is reported unplayed."""
        began = self._game_began = time.perf_counter()
        reports: dict[int, GameReport] = {}
        interrupt = None
        try:
            with self._guard:
                for first in range(0, len(games), MOST_SIDE_BY_SIDE):
                    reports |= self._play_side_by_side(games[first : first + MOST_SIDE_BY_SIDE], out)
                self._play_one_by_one(games, out, reports)
        except KeyboardInterrupt as stop:
            interrupt, where = stop, running_bot(traceback.walk_tb(stop.__traceback__))
            if where and time.perf_counter() - self._game_began > STUCK_SECONDS:
                stop.add_note(where)
        return BatchReport(list(map(reports.get, games)), time.perf_counter() - began, interrupt=interrupt)

    def _play_one_by_one(
        self, games: Sequence[int], out: Collection[int], reports: dict[int, GameReport]
    ) -> None:
        """Add the games that `reports` lacks, except those which are better left for a later batch."""
        # On the caller's thread, nothing is counted, shown or saved until the batch ends.
        deadline = inf if self._remote else time.perf_counter() + _LOCAL_BATCH_SECONDS
        last_needed = inf
        suspects: set[int] = set()  # these may be disqualified by now, and their faults are slow
        for index in self.playing_order(games):
            if index in reports or index > last_needed:
                continue
            if suspects and not suspects.isdisjoint(self.job.schedule.seats(index)):
                continue
            report = reports[index] = self.play_game(index, out)
            if report.faults:
                last_needed = last_needed if self.job.forfeit else index
                suspects.update(number for number, fault in report.faults if fault.kind in PROCESS_FAULTS)
            self._game_began = time.perf_counter()
            if self._game_began > deadline:
                return

    def _play_side_by_side(self, games: Sequence[int], out: Collection[int]) -> dict[int, GameReport]:
        """Play all at once those of the games that seat only scorers."""
        job = self.job
        if len(games) < FEWEST_SIDE_BY_SIDE:
            return {}
        scorers = {number for number in range(len(job.bots)) if number not in out and self.is_scorer(number)}
        if len(scorers) < 2:
            return {}
        seating = {index: seats for index in games if scorers.issuperset(seats := job.schedule.seats(index))}
        if len(seating) < FEWEST_SIDE_BY_SIDE:
            return {}
        seeds = list(map(job.seed_of, seating))
        choices: list[Choices] = [[] for _ in seeds] if job.observe else []
        endings = play_side_by_side(
            job.start, self.bots, [*seating.values()], seeds, job.max_turns, choices, trace=self._traced
        )
        reports = {}
        for row, (index, seats) in enumerate(seating.items()):
            if choices and isinstance(endings[row], Ending):  # play it again, to give `observe` its history
                reports[index] = self._play_out(index, seats, [repeating(choices[row])] * len(seats))
            else:
                reports[index] = self._report(index, seats, endings[row])
        return reports

    def play_game(self, index: int, out: Collection[int]) -> GameReport:
        seats = self.job.schedule.seats(index)
        bots = [self.bots[number] for number in seats if number not in out and self._is_loaded(number)]
        if len(bots) < len(seats):
            causes = {number: self.unloadable[number] for number in seats if number in self.unloadable}
            return self.job.report_faults(index, causes, self.job.start)
        return self._play_out(index, seats, bots)

    def _play_out(self, index: int, seats: Seats, bots: list[Bot]) -> GameReport:
        job = self.job
        seed = job.seed_of(index)
        history: list[Event] = []
        try:
            ending = play_out(
                job.start, bots, seed, job.max_turns, history if job.observe else None, trace=self._traced
            )
        except DecisionFailed as failed:
            return self._report(index, seats, failed)
        if job.observe is None:
            return self._report(index, seats, ending)
        game = Game(job.start, tuple(history), seed, tuple(unique_names(list(job.names(seats)))))
        return self._report(index, seats, ending, job.observe(game, seats))

    def _report(
        self, index: int, seats: Seats, ending: Ending | DecisionFailed, findings: object = None
    ) -> GameReport:
        if isinstance(ending, DecisionFailed):
            report = self.job.report_faults(index, {seats[ending.state.player]: ending.cause}, ending.state)
            return report if self._remote or self.job.forfeit else report._replace(exception=ending.__cause__)
        final, turns, trail = ending
        mark = fingerprint(final.pawns, turns, trail) if self._traced else 0
        return GameReport(seats, final.winner, turns, mark, (), findings)

    def _is_loaded(self, number: int) -> bool:
        """Load the bot if that has not been tried, and return whether it can play."""
        if number not in self.bots and number not in self.unloadable:
            loaded = self.load(number)
            if isinstance(loaded, FaultCause):
                self.unloadable[number] = loaded
            else:
                self.bots[number] = loaded
        return number in self.bots

    # `IsolatedRunner` overrides the rest.

    def load(self, number: int) -> Bot | FaultCause:
        return self._guard.load(self.job.bots[number])

    def is_scorer(self, number: int) -> bool:
        """Return whether the bot can be asked about many games at once."""
        return self._is_loaded(number) and is_scorer(self.bots[number])

    def playing_order(self, games: Sequence[int]) -> Iterable[int]:
        return games

    def close(self) -> None:
        """End any processes that were started for the bots."""


_forks = 0
"""Goes up by one in the child of each fork. Reading this is far cheaper than `os.getpid()`."""


def _count_fork() -> None:
    global _forks
    _forks += 1


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_count_fork)


class BotGuard:
    """Keeps what users' bots do to their process away from each other and from the run.

    Each bot has a current folder of its own, and ours is restored at the end of a `with` block. If a bot
    forks, the copy ends when it returns from the bot. Ctrl-C does not reach a `remote` guard, so there a
    `KeyboardInterrupt` is the bot's own fault.
    """

    def __init__(self, remote: bool) -> None:
        self._remote = remote
        self._latest: str | None = None  # the name of the bot that ran last, or `None` for us
        self._folders: dict[str | None, str] = {}

    def __enter__(self) -> None:
        """Our folder is noted when the first bot runs."""

    def __exit__(self, *_: object) -> None:
        if self._latest is not None:
            self._switch_to(None)

    def load(self, player: Player) -> Bot | FaultCause:
        if player.built_in:
            return player.load()
        try:
            bot = self._guarded(player.name, player.load)()
        except BotError as error:
            return FaultCause.unloadable(error)
        except SystemExit as error:
            return FaultCause.raised(error.__cause__ or error, loading=True)
        if scoring := scoring_of(bot):
            return scorer(self._guarded(player.name, scoring), limit=limit_of(bot))
        return self._guarded(player.name, bot)

    def _guarded(self, name: str, function: Callable[..., _T]) -> Callable[..., _T]:
        forks = _forks

        # This runs for every decision, so it makes no system call unless another user's bot ran last.
        def guarded_call(*arguments: Any) -> _T:
            if self._latest is not name:
                self._switch_to(name)
            try:
                return function(*arguments)
            except KeyboardInterrupt as error:
                if self._remote:
                    raise SystemExit("KeyboardInterrupt") from error
                raise
            except SystemExit as error:
                if _forks != forks:  # the bot may be waiting for its child's status
                    os._exit(error.code if isinstance(error.code, int) else int(error.code is not None))
                raise
            finally:
                if _forks != forks:
                    os._exit(0)

        return guarded_call

    def _switch_to(self, name: str | None) -> None:
        try:
            current = os.getcwd()  # noqa: PTH109  (making a Path costs more than many decisions do)
        except OSError:  # it was deleted
            current = ""
        self._folders[self._latest], self._latest = current, name
        wanted = self._folders.get(name, self._folders[None])
        if wanted != current:
            with suppress(OSError):
                os.chdir(wanted)


def running_bot(stack: Iterable[tuple[FrameType, int]]) -> str:
    """Say which bot is running in a stack, given from its outermost frame, and on what line of its own."""
    name = where = ""
    for frame, line in stack:
        file = frame.f_code.co_filename
        if frame.f_code.co_name == "guarded_call":
            name, where = frame.f_locals["name"], ""
        elif name and not file.startswith((*_LIBRARIES, "<frozen")):
            where = f" at {Path(file).name}, line {line}: {linecache.getline(file, line).strip()}"
    return name and printable(f"{name} was still running{where}".removesuffix(": "))
