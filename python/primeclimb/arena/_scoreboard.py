"""Counting a run's games: what each is worth to each bot, what a fault costs, and the standings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from primeclimb.arena._schedule import DecisionTimes, GameReport, Seats
from primeclimb.arena._stats import GameGroup, rate_interval, ratings
from primeclimb.games import Fault, FaultKind
from primeclimb.show import Data

_FAULTS_KEPT = 10
_LOSSES_KEPT = 100
_STRIKES: dict[FaultKind, int] = {"load": 1, "timeout": 3, "crash": 10}
"""A bot is disqualified by this many faults of one kind, since each of these costs a new process."""


@dataclass(frozen=True)
class Standing(Data):
    """One bot's row in a tournament.

    Attributes:
        name: The bot's name.
        win_rate: Its score over `games`. A game that stopped at the cap on turns is shared by its seats.
        interval: The 95% interval of `win_rate`.
        games: The games that count for it: those that it played out, and those that it forfeited.
        wins: The games that it won.
        forfeits: The games that it forfeited, each of which is a loss.
        walkovers: The games that a rival forfeited. They count for nothing else.
        by_seat: Its wins from each seat.
        elo: Its rating, where 0 is the middle of the field. It is `None` if `games` is 0.
        elo_interval: The 95% interval of `elo`.
        unfinished: Its games that stopped at the cap on turns, or `None` if version 0.1 pickled the result.
        mean_seconds: Its mean time for a decision, or `None` if it was not timed. Only users' bots under a
            `timeout` are timed. A process's first decision and games from a journal are left out.
        longest_seconds: Its longest such decision. Neither time is compared by `==`.
    """

    name: str
    win_rate: float
    interval: tuple[float, float]
    games: int
    wins: int
    forfeits: int
    walkovers: int
    by_seat: tuple[int, ...] = ()
    elo: float | None = None
    elo_interval: tuple[float, float] | None = None
    unfinished: int | None = None
    mean_seconds: float | None = field(default=None, compare=False)
    longest_seconds: float | None = field(default=None, compare=False)


class _Outcome(NamedTuple):
    """How a game ended: with a winner, with the forfeits of some bots, or else at the cap on turns."""

    seats: Seats
    winner_seat: int | None
    forfeited: tuple[int, ...]

    @property
    def unfinished(self) -> bool:
        return self.winner_seat is None and not self.forfeited


@dataclass
class Score:
    """One bot's totals."""

    by_seat: list[int]
    points: float = 0.0
    games: int = 0
    forfeits: int = 0
    walkovers: int = 0
    unfinished: int = 0

    @property
    def wins(self) -> int:
        return sum(self.by_seat)

    @property
    def win_rate(self) -> float:
        return self.points / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        return rate_interval(self.points, self.games)


class Scoreboard:
    """The games of a run so far, in memory that does not grow with their number.

    In a match, a forfeit is a win for the other bot. In a `tournament` it is only a loss for the forfeiter.
    """

    def __init__(self, names: tuple[str, ...], players: int, *, tournament: bool) -> None:
        self.names, self.players = names, players
        self.out: set[int] = set()  # the disqualified bots
        self.lost: list[int] = []  # the first games that the first bot lost
        self.games = 0
        self._tournament = tournament
        # Each key has the fields of an `_Outcome`. A plain tuple is quicker to make.
        self._counts: Counter[tuple[Seats, int | None, tuple[int, ...]]] = Counter()
        self._times = [DecisionTimes()] * len(names)
        self._faults: list[list[Fault]] = [[] for _ in names]
        self._fault_kinds: list[Counter[FaultKind]] = [Counter() for _ in names]

    def book_faults(self, report: GameReport) -> tuple[GameReport, tuple[int, ...]]:
        """Take a game with a fault or a disqualified bot. Return what of it counts, and who forfeited it."""
        # A worker may have played this game before it heard of a disqualification. Then its play is void.
        absent = self.out.intersection(report.seats)
        booked = tuple(
            (number, self._book(number, fault))
            for number, fault in report.faults
            if number not in absent and (fault.kind == "load" or not absent)
        )
        counted = GameReport(report.seats, faults=booked)
        if not absent:
            counted = counted._replace(fingerprint=report.fingerprint, times=report.times)
        return counted, tuple(sorted(absent.union(number for number, _ in booked)))

    def _book(self, number: int, fault: Fault) -> Fault:
        """Count a fault, and return as much of it as a journal should keep."""
        self._fault_kinds[number][fault.kind] += 1
        if self._fault_kinds[number][fault.kind] == _STRIKES.get(fault.kind):
            self.out.add(number)
        if len(self._faults[number]) == _FAULTS_KEPT:
            return replace(fault, traceback="")
        self._faults[number].append(fault)
        return fault

    def add(self, report: GameReport, forfeited: tuple[int, ...]) -> None:
        """Count the next game."""
        seats, winner_seat = report.seats, report.winner_seat
        if len(self.lost) < _LOSSES_KEPT and (0 in forfeited if winner_seat is None else seats[winner_seat]):
            self.lost.append(self.games)
        if report.times:
            for number, times in report.times.items():
                self._times[number] = self._times[number].plus(times)
        self._counts[seats, winner_seat, forfeited] += 1
        self.games += 1

    @property
    def unfinished(self) -> int:
        return sum(count for outcome, count in self._outcomes() if outcome.unfinished)

    @property
    def disqualified(self) -> list[str]:
        return [self.names[number] for number in sorted(self.out)]

    @property
    def faults(self) -> list[Fault]:
        return [fault for own in self._faults for fault in own]

    @property
    def fault_counts(self) -> dict[str, int]:
        return {name: kinds.total() for name, kinds in zip(self.names, self._fault_kinds, strict=True)}

    def scores(self) -> list[Score]:
        """Return each bot's totals, in the order in which the bots were entered."""
        scores = [Score([0] * self.players) for _ in self.names]
        for outcome, count in self._outcomes():
            shares = self._shares(outcome)
            for bot in set(outcome.seats):
                score = scores[bot]
                score.forfeits += count * (bot in outcome.forfeited)
                score.walkovers += count * bool(outcome.forfeited and bot not in outcome.forfeited)
                score.unfinished += count * outcome.unfinished
                score.games += count * (bot in shares)
                score.points += count * shares.get(bot, 0)
                if shares.get(bot) == 1:
                    seat = outcome.seats.index(bot) if outcome.winner_seat is None else outcome.winner_seat
                    score.by_seat[seat] += count
        return scores

    def standings(self) -> list[Standing]:
        """Return a tournament's rows, best first."""
        played, forfeited = [], defaultdict(list)
        for outcome, count in self._outcomes():
            games = GameGroup(outcome.seats, self._shares(outcome), count)
            if not outcome.forfeited:
                played.append(games)
            for bot in outcome.forfeited:
                forfeited[bot].append(games)
        rated = ratings(len(self.names), played, forfeited)
        rows = [
            Standing(
                name=name,
                win_rate=score.win_rate,
                interval=score.interval,
                games=score.games,
                wins=score.wins,
                forfeits=score.forfeits,
                walkovers=score.walkovers,
                by_seat=tuple(score.by_seat),
                elo=rating[0] if rating else None,
                elo_interval=rating[1] if rating else None,
                unfinished=score.unfinished,
                mean_seconds=times.total / times.decisions if times.decisions else None,
                longest_seconds=times.longest if times.decisions else None,
            )
            for name, score, rating, times in zip(self.names, self.scores(), rated, self._times, strict=True)
        ]
        return sorted(rows, key=lambda row: (-row.win_rate, row.forfeits))

    def crosstable(self, order: list[str]) -> dict[str, dict[str, float]]:
        """Return each bot's win rate in those of its counted games where each other bot sat."""
        games: Counter[tuple[str, str]] = Counter()
        points: defaultdict[tuple[str, str], float] = defaultdict(float)
        for outcome, count in self._outcomes():
            for bot, share in self._shares(outcome).items():
                for rival in set(outcome.seats) - {bot}:
                    games[self.names[bot], self.names[rival]] += count
                    points[self.names[bot], self.names[rival]] += share * count
        return {a: {b: points[a, b] / games[a, b] for b in order if games[a, b]} for a in order}

    def _outcomes(self) -> Iterator[tuple[_Outcome, int]]:
        return ((_Outcome(*outcome), count) for outcome, count in self._counts.items())

    def _shares(self, outcome: _Outcome) -> dict[int, float]:
        """Return the part of the win that goes to each bot for whom the game counts."""
        seats, winner_seat, forfeited = outcome
        if winner_seat is not None:
            return {bot: float(bot == seats[winner_seat]) for bot in seats}
        if not forfeited:
            return {bot: seats.count(bot) / len(seats) for bot in seats}
        return {bot: float(bot not in forfeited) for bot in (forfeited if self._tournament else seats)}
