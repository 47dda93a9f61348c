"""Playing games with each bot in a process of its own, so that a fault can only be its maker's."""

import time
from collections import Counter
from collections.abc import Collection, Iterable
from functools import partial
from multiprocessing.connection import Connection
from random import Random
from typing import NamedTuple

from primeclimb._core import Move, State
from primeclimb.arena.runner._booth import Booth, Failure, NoAnswer
from primeclimb.arena.runner._host import Host
from primeclimb.arena.runner._job import BatchReport, GameReport, Job
from primeclimb.arena.runner._processes import GRACE_SECONDS
from primeclimb.bots import Bot
from primeclimb.games import DecisionFailed, FaultCause
from primeclimb.tables import value_table

# Something else may have killed or stopped a bot's process, so its game is played again. The bot is blamed
# when that has happened so often in one position, or so often in one game.
_DOUBTS_IN_A_POSITION = 3
_DOUBTS_IN_A_GAME = 10
_MOST_BOOTHS = 64  # for games of two, whose order can be chosen so that more would save little


class Limits(NamedTuple):
    """Seconds for one decision and for loading one bot, which may be infinite, and bytes for all bots."""

    decision: float
    load: float
    memory: int


class Referee(Host):
    """The built-in bots play here, off the clock: they always answer, and leave their process as it was."""

    def __init__(self, job: Job, limits: Limits, lifeline: Connection, quiet: bool) -> None:
        super().__init__(job, remote=True)
        self._limits = limits
        self._new_booth = partial(Booth, job, lifeline=lifeline, quiet=quiet)
        self._booths: dict[int, Booth] = {}  # the one that has been idle longest comes first
        self._room = _MOST_BOOTHS if job.start.players == 2 else len(job.entrants)
        self._evicted: set[int] = set()
        self._reloading = 0.0
        self._seats: tuple[int, ...] = ()
        self._seeds: dict[int, int] = {}  # for the bots that have yet to move in this game
        self._doubted: set[int] = set()
        value_table(job.start.rules)  # once, for every fork

    def close(self) -> None:
        for booth in self._booths.values():
            booth.dismiss()
        deadline = time.monotonic() + GRACE_SECONDS
        for booth in self._booths.values():
            booth.wait(deadline - time.monotonic())

    def play_batch(self, games: range, out: Collection[int]) -> BatchReport:
        self._reloading = 0.0
        return super().play_batch(games, out)._replace(reloading=self._reloading)

    def playing_order(self, games: range) -> Iterable[int]:
        """Where not all fit, a band of bots stays while each of their rivals comes once to meet them all."""
        if not self._evicted or self.job.start.players > 2:
            return games
        pairs = {index: sorted(self.job.schedule.seats(index)) for index in games}
        width = max(1, len(self._booths) - 2)
        bands = {low: rank // width for rank, low in enumerate(sorted({low for low, _ in pairs.values()}))}
        return sorted(games, key=lambda index: (bands[pairs[index][0]], pairs[index][1]))

    def play(self, index: int, out: Collection[int]) -> GameReport:
        self._seat(self.job.schedule.seats(index))
        doubts: Counter[object] = Counter()
        while True:
            self._seeds = dict.fromkeys(self._seats, self.job.seed_of(index))
            self._doubted.clear()
            report = super().play(index, out)
            if not self._doubted:
                return report
            doubts[tuple((number, fault.state) for number, fault in report.faults)] += 1
            if max(doubts.values()) == _DOUBTS_IN_A_POSITION or doubts.total() == _DOUBTS_IN_A_GAME:
                return report
            for number in self._doubted:
                self.unloadable.pop(number, None)

    def load(self, number: int) -> Bot | FaultCause:
        entrant = self.job.entrants[number]
        if entrant.built_in or isinstance(entrant.source, FaultCause):
            return entrant.load()
        began = time.perf_counter()
        self._make_room()
        booth = self._booths[number] = self._new_booth(number)
        try:
            answer = booth.answer(self._limits.load)
        except NoAnswer as silence:
            self._remove(number, doubtful=silence.doubtful)
            return FaultCause("load", f"could not be loaded: it {silence.deed}")
        if isinstance(answer, Failure):
            self._remove(number)
            return answer.cause
        booth.size = answer
        self._reloading += (time.perf_counter() - began) * (number in self._evicted)
        return partial(self._ask, number)

    def _loaded_here(self, number: int) -> bool:
        return self.job.entrants[number].built_in and self._loaded(number)

    def _ask(self, number: int, state: State, rng: Random) -> Move:
        booth, asked_in = self._booths[number], state
        booth.ask(state, self._seeds.pop(number, None))
        try:
            while isinstance(answer := booth.answer(self._limits.decision), State):
                asked_in = answer
        except NoAnswer as silence:
            self._remove(number, doubtful=silence.doubtful)
            raise DecisionFailed(FaultCause(silence.kind, silence.deed), asked_in) from None
        if isinstance(answer, Failure):
            raise DecisionFailed(*answer)
        return state.move(answer)

    def _seat(self, seats: tuple[int, ...]) -> None:
        for number in self._booths.keys() & (set(seats) ^ set(self._seats)):
            self._booths[number].pause(number not in seats)
        for number in self._booths.keys() & seats:
            self._booths[number] = self._booths.pop(number)
        self._seats = seats

    def _make_room(self) -> None:
        for number in [number for number in self._booths if number not in self._seats]:
            used = sum(booth.size for booth in self._booths.values())
            if len(self._booths) < self._room and used < self._limits.memory:
                return
            self._booths[number].dismiss()
            self._booths[number].wait(GRACE_SECONDS)
            self._remove(number)
            self._evicted.add(number)

    def _remove(self, number: int, *, doubtful: bool = False) -> None:
        self._booths.pop(number).end()
        self.bots.pop(number, None)
        if doubtful:
            self._doubted.add(number)
