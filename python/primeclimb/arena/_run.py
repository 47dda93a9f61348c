"""What matches, tournaments and grading share: where the games are played, and what a fault costs."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

from primeclimb._checks import bounded
from primeclimb._core import State
from primeclimb._seeds import chosen_seed
from primeclimb.arena._limits import MAX_GAMES, MAX_SECONDS, MAX_WORKERS
from primeclimb.arena.runner import GameReport, Job, Schedule, play_games
from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.games import MAX_TURNS, Fault, Game, Kind, Progress, enter, fault_error

OnError: TypeAlias = Literal["raise", "forfeit"]

_FAULTS_KEPT = 10
# So many faults of a kind, and a bot forfeits the rest. An overrun or a crash costs a new process.
_STRIKES: dict[Kind, int] = {"load": 1, "timeout": 3, "crash": 10}


class Scoreline(NamedTuple):
    """How a game ended, by the bots' numbers: with a winner, with forfeits, or else at the cap."""

    seats: tuple[int, ...]
    winner: int | None
    forfeited: tuple[int, ...]

    @property
    def shares(self) -> dict[int, float]:
        """Each bot's part of the win. Nobody has any if all forfeited."""
        if self.winner is not None:
            return {self.winner: 1.0}
        left = [number for number in self.seats if number not in self.forfeited]
        return {number: 1 / len(left) for number in left}


class Run:
    """Plays a schedule and counts its scorelines in game order, wherever the games are played."""

    def __init__(
        self,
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
        observe: Callable[[Game, tuple[int, ...]], Any] | None = None,
    ) -> None:
        if on_error not in ("raise", "forfeit"):
            raise InvalidArgument(f"on_error must be 'raise' or 'forfeit', not {on_error!r}")
        games = bounded("games", games, 1, MAX_GAMES)
        max_turns = bounded("max_turns", max_turns, 0, MAX_TURNS)
        self._workers = bounded("workers", workers, 1, MAX_WORKERS)
        self._timeout = _checked_timeout(timeout, executor)
        self._executor = executor
        schedule = Schedule(len(bots), start.players, games)
        if schedule.total > MAX_GAMES:
            raise InvalidArgument(f"that is {schedule.total:,} games, and the limit is {MAX_GAMES:,}")
        entrants = enter(bots)
        if self._workers > 1 or executor is not None or timeout is not None:
            entrants = tuple(entrant.portable() for entrant in entrants)
        self.job = Job(
            entrants, schedule, start, chosen_seed(seed), max_turns, on_error == "forfeit", observe
        )
        self.names = self.job.names(range(len(entrants)))
        self.scorelines: Counter[Scoreline] = Counter()
        self.out: set[int] = set()
        self._faults: list[list[Fault]] = [[] for _ in entrants]
        self._fault_kinds: list[Counter[Kind]] = [Counter() for _ in entrants]

    def play(self, progress: Progress | None, observed: Callable[[Any], None] | None = None) -> None:
        total = self.job.schedule.total
        # Here, so that each table is solved once, and never on a bot's clock.
        for entrant in self.job.entrants:
            entrant.prepare(self.job.start)
        if progress:
            progress(0, total)
        with closing(self._reports()) as reports:
            for done, report in enumerate(reports, 1):
                scoreline = self._judge(report)
                if observed:
                    observed(report.observed)
                self.scorelines[scoreline] += 1
                if progress:
                    progress(done, total)

    @property
    def replay(self) -> Callable[[int], Game]:
        """Plays one game again. It holds no executor, so a result can be kept or pickled without one."""
        return partial(_replay, replace(self.job, observe=_keep_game, forfeit=False), self._timeout)

    @property
    def disqualified(self) -> list[str]:
        return list(self.job.names(sorted(self.out)))

    @property
    def faults(self) -> list[Fault]:
        return [fault for own in self._faults for fault in own]

    @property
    def fault_counts(self) -> dict[str, int]:
        return {name: kinds.total() for name, kinds in zip(self.names, self._fault_kinds, strict=True)}

    def _reports(self) -> Generator[GameReport]:
        games = range(self.job.schedule.total)
        return play_games(self.job, games, self.out, self._workers, self._timeout, self._executor)

    def _judge(self, report: GameReport) -> Scoreline:
        seats = report.seats
        if not report.faults and self.out.isdisjoint(seats):
            return Scoreline(seats, report.winner, ())
        if not self.job.forfeit:
            raise fault_error(report.faults[0][1])
        # A worker may have played this game before it heard that one of the bots was out. It does not count.
        absent = self.out.intersection(seats)
        forfeited = set(absent)
        for number, fault in report.faults:
            if number not in absent and (fault.kind == "load" or not absent):
                forfeited.add(number)
                self._book(number, fault)
        return Scoreline(seats, None, tuple(sorted(forfeited)))

    def _book(self, number: int, fault: Fault) -> None:
        if len(self._faults[number]) < _FAULTS_KEPT:
            self._faults[number].append(fault)
        self._fault_kinds[number][fault.kind] += 1
        if self._fault_kinds[number][fault.kind] == _STRIKES.get(fault.kind):
            self.out.add(number)


def _replay(job: Job, timeout: float | None, index: int) -> Game:
    (report,) = play_games(job, range(index, index + 1), set(), 1, timeout)
    if report.faults:
        raise fault_error(report.faults[0][1])
    game: Game = report.observed
    return game


def _keep_game(game: Game, seats: tuple[int, ...]) -> Game:
    return game


def _checked_timeout(timeout: float | None, executor: object) -> float | None:
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds, not {type(timeout).__name__}")
    if not 0 < timeout <= MAX_SECONDS:
        raise InvalidArgument(f"timeout must be a positive number of seconds, at most {MAX_SECONDS:,}")
    if executor is not None:
        raise InvalidArgument("timeout needs a process that can be killed: use workers instead of executor")
    return float(timeout)
