"""A run's games as data, and the playing of any of them in this process."""

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from primeclimb._core import Move, State, Step
from primeclimb._seeds import game_seed
from primeclimb.arena.runner._schedule import Schedule
from primeclimb.bots import Bot
from primeclimb.games import DecisionFailed, Entrant, Event, Fault, FaultCause, Game, play_out


class GameReport(NamedTuple):
    """One game. Bots are known by their number in the job; `winner` is `None` unless the game was won."""

    seats: tuple[int, ...]
    winner: int | None = None
    faults: tuple[tuple[int, Fault], ...] = ()
    observed: Any = None


class BatchReport(NamedTuple):
    """A batch's reports, in order, and how long they took."""

    reports: list[GameReport]
    seconds: float


@dataclass(frozen=True)
class Job:
    """`observe` looks at each whole game where it is played, so that only its findings travel."""

    entrants: tuple[Entrant, ...]
    schedule: Schedule
    start: State
    seed: int
    max_turns: int
    forfeit: bool
    observe: Callable[[Game, tuple[int, ...]], Any] | None = None

    def names(self, seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.entrants[number].name for number in seats)

    def spoilt(self, index: int, causes: dict[int, FaultCause], state: State) -> GameReport:
        """The report of a game that these bots' faults ended."""
        seats, seed = self.schedule.seats(index), game_seed(self.seed, index)
        faults = [
            (number, cause.fault(self.names(seats), seats.index(number), seed, state))
            for number, cause in causes.items()
        ]
        return GameReport(seats, faults=tuple(faults))


class Host:
    """Plays a job's games, loading each bot once, when it is first needed."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.bots: dict[int, Bot] = {}
        self.unloadable: dict[int, FaultCause] = {}
        self.raised: BaseException | None = None  # what the bot raised in the latest fault
        for entrant in job.entrants:
            entrant.prepare(job.start)

    def load(self, number: int) -> Bot | FaultCause:
        return self.job.entrants[number].load()

    def play(self, index: int, out: Collection[int]) -> GameReport:
        """One game, unless it seats a bot that is `out` of the run."""
        job = self.job
        seats = job.schedule.seats(index)
        bots = [self.bots[number] for number in seats if number not in out and self._loaded(number)]
        if len(bots) < len(seats):
            failed = {number: self.unloadable[number] for number in seats if number in self.unloadable}
            return job.spoilt(index, failed, job.start)
        seed = game_seed(job.seed, index)
        history: list[Event] = []
        try:
            winner = play_out(
                job.start, bots, seed, job.max_turns, history if job.observe else None
            ).final.winner
        except DecisionFailed as failed:
            self.raised = failed.__cause__
            return job.spoilt(index, {seats[failed.state.player]: failed.cause}, failed.state)
        observed = job.observe and job.observe(Game(job.start, tuple(history), seed, job.names(seats)), seats)
        return GameReport(seats, None if winner is None else seats[winner], (), observed)

    def _loaded(self, number: int) -> bool:
        if number not in self.bots and number not in self.unloadable:
            loaded = self.load(number)
            if isinstance(loaded, FaultCause):
                self.unloadable[number] = loaded
            else:
                self.bots[number] = loaded
        return number in self.bots


class RemoteHost(Host):
    """A host that the user's Ctrl-C does not reach, so a `KeyboardInterrupt` there is a bot's own doing."""

    def load(self, number: int) -> Bot | FaultCause:
        try:
            bot = super().load(number)
        except KeyboardInterrupt as error:
            return FaultCause.raised(error, loading=True)
        if isinstance(bot, FaultCause):
            return bot

        def guarded(state: State, rng: Random) -> Move | Step | str:
            try:
                return bot(state, rng)
            except KeyboardInterrupt as error:
                raise SystemExit("KeyboardInterrupt") from error

        return guarded

    def play_batch(self, games: range, out: Collection[int]) -> BatchReport:
        began = time.perf_counter()
        reports = []
        for index in games:
            reports.append(self.play(index, out))
            if reports[-1].faults and not self.job.forfeit:
                break  # the run ends here, or at an earlier fault
        return BatchReport(reports, time.perf_counter() - began)
