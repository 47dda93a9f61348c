"""A run's games as data: who sits where in each, with which seed, and what is reported back."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations
from math import ceil
from typing import Any, NamedTuple, TypeAlias

from primeclimb._core import State
from primeclimb._seeds import game_seed
from primeclimb.bots import Player
from primeclimb.games import Fault, FaultCause
from primeclimb.records import Game

Seats: TypeAlias = tuple[int, ...]
"""The bot in each seat of a game. A bot is known by its number: its place among the run's bots."""

_LONGEST_CYCLE = 840


class Schedule:
    """Who sits where. Wherever a run is cut short, the games so far are close to balanced.

    Two bots play `games` in all: the first takes each seat in turn, and the second takes all the others.
    In a larger field, `games` is for each pairing at two seats, and for each bot at more.
    """

    def __init__(self, bots: int, players: int, games: int) -> None:
        self._bots = bots
        self._players = players
        self._rounds, spare = divmod(games, players)
        self._patterns: list[Seats]
        if bots == 2:
            self._patterns = [tuple(int(seat != own) for seat in range(players)) for own in range(players)]
            self.total = games
        elif players == 2:
            self._patterns = list(combinations(range(bots), 2))
            self.total = games * len(self._patterns)
        else:
            self._patterns = _patterns(bots, players, min(self._rounds, _LONGEST_CYCLE))
            self.total = self._rounds * bots + ceil(spare * bots / players)

    def seats(self, index: int) -> Seats:
        bots, players = self._bots, self._players
        if bots == 2:
            return self._patterns[index % players]
        if players == 2:
            lap, pairing = divmod(index, len(self._patterns))
            a, b = self._patterns[pairing]
            return (a, b) if (lap + a + b) % 2 else (b, a)
        # A round turns one pattern once round the circle of bots, which puts each bot once in each seat.
        lap, turn = divmod(index, bots)
        if lap < self._rounds:
            return tuple((turn + offset) % bots for offset in self._patterns[lap % len(self._patterns)])
        # The games left over take the bots in order, and move them on a seat each time that all have played.
        first = (index - self._rounds * bots) * players
        shift = first // bots if bots % players == 0 else 0
        return tuple((first + (seat + shift) % players) % bots for seat in range(players))


def _patterns(bots: int, players: int, count: int) -> list[Seats]:
    """Return `count` seatings, as places on a circle of bots. Each joins the bots that have met least."""
    met = [0] * bots  # by distance round the circle
    met_in_seats: Counter[tuple[int, int, int]] = Counter()

    def familiarity(place: int) -> tuple[int, int]:
        gaps = [(place - other) % bots for other in pattern]
        return (
            sum(met[gap] for gap in gaps),
            sum(met_in_seats[seat, len(pattern), gap] for seat, gap in enumerate(gaps)),
        )

    patterns = []
    for _ in range(count):
        pattern = [0]
        while len(pattern) < players:
            place = min((place for place in range(bots) if place not in pattern), key=familiarity)
            for seat, other in enumerate(pattern):
                met[(place - other) % bots] += 1
                met[(other - place) % bots] += 1
                met_in_seats[seat, len(pattern), (place - other) % bots] += 1
            pattern.append(place)
        patterns.append(tuple(pattern))
    return patterns


class DecisionTimes(NamedTuple):
    """How long a bot took over some decisions, in seconds."""

    decisions: int = 0
    total: float = 0.0
    longest: float = 0.0

    def plus(self, other: "DecisionTimes") -> "DecisionTimes":
        return DecisionTimes(
            self.decisions + other.decisions, self.total + other.total, max(self.longest, other.longest)
        )


class GameReport(NamedTuple):
    """How one game went. `winner_seat` is `None` after a fault or at the cap on turns."""

    seats: Seats
    winner_seat: int | None = None
    turns: int | None = None
    fingerprint: int = 0
    """A hash of where the pawns went, to check a replay with. It is 0 if every bot is built in."""
    faults: tuple[tuple[int, Fault], ...] = ()
    """Each with the number of its bot."""
    findings: Any = None
    """What the job's `observe` returned."""
    times: dict[int, DecisionTimes] | None = None
    """By bot, under a timeout."""
    exception: BaseException | None = None
    """What the bot raised, if the game was played in the run's own process."""


@dataclass(frozen=True)
class Job:
    """Everything that a process needs to play any of a run's games.

    `observe` is given each finished game where it was played, so that only its findings are sent back.
    """

    bots: tuple[Player, ...]
    schedule: Schedule
    start: State
    seed: int
    max_turns: int
    forfeit: bool
    observe: Callable[[Game, Seats], Any] | None = None
    games_per_seed: int = 1

    @property
    def all_built_in(self) -> bool:
        return all(bot.built_in for bot in self.bots)

    def names(self, seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.bots[number].name for number in seats)

    def seed_of(self, index: int) -> int:
        return game_seed(self.seed, index // self.games_per_seed)

    def report_faults(self, index: int, causes: dict[int, FaultCause], state: State) -> GameReport:
        """Return the report of a game that these bots' faults ended in `state`."""
        seats, seed = self.schedule.seats(index), self.seed_of(index)
        faults = [
            (number, cause.fault(self.names(seats), seats.index(number), seed, state))
            for number, cause in causes.items()
        ]
        return GameReport(seats, fingerprint=fingerprint(state.pawns), faults=tuple(faults))


def fingerprint(*numbers: object) -> int:
    """Hash numbers and tuples of them to 32 bits. Journals store these, so the formula may not change."""
    return hash(numbers) & 0xFFFF_FFFF
