"""Counting a run's games in order, and what each fault costs."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from primeclimb.arena.runner import GameReport
from primeclimb.games import Fault, Kind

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


class Tally:
    """`out` is the bots that forfeit the rest."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.out: set[int] = set()
        self.counts: Counter[tuple[tuple[int, ...], int | None, tuple[int, ...]]] = Counter()
        self._faults: list[list[Fault]] = [[] for _ in names]
        self._fault_kinds: list[Counter[Kind]] = [Counter() for _ in names]

    @property
    def scorelines(self) -> dict[Scoreline, int]:
        """`counts` has plain tuples, which are much quicker to make."""
        return {Scoreline(*ending): count for ending, count in self.counts.items()}

    @property
    def disqualified(self) -> list[str]:
        return [self.names[number] for number in sorted(self.out)]

    @property
    def faults(self) -> list[Fault]:
        return [fault for own in self._faults for fault in own]

    @property
    def fault_counts(self) -> dict[str, int]:
        return {name: kinds.total() for name, kinds in zip(self.names, self._fault_kinds, strict=True)}

    def judge(self, report: GameReport) -> tuple[GameReport, tuple[int, ...]]:
        """For a game with a fault or a bot that is out: the report with what counts, and who forfeited."""
        # A worker may have played this game before it heard that one of the bots was out. It does not count.
        absent = self.out.intersection(report.seats)
        booked = tuple(
            (number, self._book(number, fault))
            for number, fault in report.faults
            if number not in absent and (fault.kind == "load" or not absent)
        )
        judged = GameReport(report.seats, fingerprint=0 if absent else report.fingerprint, faults=booked)
        return judged, tuple(sorted(absent.union(number for number, _ in booked)))

    def _book(self, number: int, fault: Fault) -> Fault:
        """Count the fault, and return as much of it as is worth keeping."""
        self._fault_kinds[number][fault.kind] += 1
        if self._fault_kinds[number][fault.kind] == _STRIKES.get(fault.kind):
            self.out.add(number)
        if len(self._faults[number]) == _FAULTS_KEPT:
            return replace(fault, traceback="")
        self._faults[number].append(fault)
        return fault
