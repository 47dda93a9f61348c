"""A run's games as data, and what is reported of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from primeclimb._core import State
from primeclimb._seeds import game_seed
from primeclimb.arena.runner._schedule import Schedule
from primeclimb.games import Entrant, Fault, FaultCause, Game, Kind

COSTLY: tuple[Kind, ...] = ("timeout", "crash")
"""The faults that cost a process."""


class GameReport(NamedTuple):
    """One game. Bots are known by their number in the job; `winner` is `None` unless the game was won.

    `fingerprint` tells whether a replay is the same game. It is 0 where every bot is built in.
    """

    seats: tuple[int, ...]
    winner: int | None = None
    turns: int | None = None
    fingerprint: int = 0
    faults: tuple[tuple[int, Fault], ...] = ()
    observed: Any = None


class BatchReport(NamedTuple):
    """A batch's reports in order, with `None` for a game that was left unplayed.

    Of the `seconds` that it took, `reloading` went on bots whose processes had been ended to make room.
    """

    reports: list[GameReport | None]
    seconds: float
    reloading: float = 0.0


@dataclass(frozen=True)
class Job:
    """`observe` looks at each whole game where it is played, so that only its findings travel.

    In a `paired` job, each seed is used for two games running.
    """

    entrants: tuple[Entrant, ...]
    schedule: Schedule
    start: State
    seed: int
    max_turns: int
    forfeit: bool
    observe: Callable[[Game, tuple[int, ...]], Any] | None = None
    paired: bool = False

    @property
    def all_built_in(self) -> bool:
        return all(entrant.built_in for entrant in self.entrants)

    def names(self, seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.entrants[number].name for number in seats)

    def seed_of(self, index: int) -> int:
        return game_seed(self.seed, index >> self.paired)

    def spoilt(self, index: int, causes: dict[int, FaultCause], state: State) -> GameReport:
        """The report of a game that these bots' faults ended."""
        seats, seed = self.schedule.seats(index), self.seed_of(index)
        faults = [
            (number, cause.fault(self.names(seats), seats.index(number), seed, state))
            for number, cause in causes.items()
        ]
        return GameReport(seats, fingerprint=fingerprint(state.pawns), faults=tuple(faults))


def fingerprint(*numbers: object) -> int:
    """32 bits from numbers and tuples of them, whose hashes are the same in every process."""
    return hash(numbers) & 0xFFFF_FFFF
