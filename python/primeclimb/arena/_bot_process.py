"""Giving each user's bot a process of its own, where it can be timed and can harm no other.

`BotProcess` chooses the time limit for each answer, and `ChildProcess.receive` enforces it.
"""

import atexit
import gc
import io
import os
import sys
import time
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from multiprocessing.connection import Connection
from random import Random
from typing import NamedTuple

import psutil

from primeclimb._core import Move, State, Step
from primeclimb.arena._processes import ChildProcess, NoAnswer, dismiss, messages, reply
from primeclimb.arena._runner import BatchReport, BotGuard, LocalRunner
from primeclimb.arena._schedule import DecisionTimes, GameReport, Job, Seats
from primeclimb.bots import Bot, MissingBot, Player
from primeclimb.games import DecisionFailed, FaultCause, bot_rng, decide
from primeclimb.tables import solving_seconds, value_table

# A fork of a worker, which has run no user's code, starts in milliseconds and shares the worker's memory.
# Windows has no fork, and the libraries of macOS do not survive one.
_FORKS = sys.platform == "linux"
_GROWTH_BYTES = 4 * 2**20  # what playing adds to a loaded process
_MOST_PROCESSES = 64  # at two seats, where `fewest_loads_order` makes reloading cheap
_FILES_PER_PROCESS, _SPARE_FILES = 4, 64

# Something else may have killed or stopped a bot's process, so its game is played again. The bot is blamed
# when that has happened this often in one position, or this often in one game.
_LOSSES_IN_A_POSITION = 3
_LOSSES_IN_A_GAME = 10


class Limits(NamedTuple):
    """Seconds for a decision, seconds for loading or a first decision, and bytes for all the bots."""

    decision: float
    start: float
    memory: int


class _Failure(NamedTuple):
    """The answer of a bot that went wrong, but whose process lives."""

    cause: FaultCause
    state: State


class BotProcess(ChildProcess):
    """One bot in a process of its own. Once a call has raised `NoAnswer`, the process is of no more use."""

    def __init__(self, job: Job, number: int, limits: Limits) -> None:
        # The built-in bots' tables are made ready too, since the user's bot may use them.
        players = [job.bots[number], *(bot for bot in job.bots if bot.built_in)]
        super().__init__(_serve, players, job.start, quiet=limits.decision < inf, leader=False, fork=_FORKS)
        self._limits = limits
        self._warm = False
        self.size = 0  # in bytes
        self.asked_in = job.start  # the latest state that the bot was given
        self.new_game(0)

    def load(self) -> FaultCause | None:
        """Wait for the bot to load, and return what went wrong if it did not."""
        answer = self.receive(self._limits.start)
        if isinstance(answer, _Failure):
            return answer.cause
        self.size = answer
        return None

    def new_game(self, seed: int) -> None:
        self._seed: int | None = seed  # it goes with the game's first question
        self.times = DecisionTimes()

    def decide(self, state: State) -> Move:
        """Return the bot's whole move, or raise `DecisionFailed`."""
        self.send((str(state), self._seed))
        self._seed, self.asked_in = None, state
        # The first decision may have to compile or import something, so it has longer and is not recorded.
        warm, self._warm = self._warm, True
        limit, waited = self._limits.decision if warm else self._limits.start, 0.0
        # A state comes back each time that the bot has made a part of its move, and restarts the clock.
        while isinstance(answer := self.receive(limit), State):
            self.asked_in, waited = answer, waited + self.waited
        if isinstance(answer, _Failure):
            raise DecisionFailed(*answer)
        text, wall_seconds = answer
        if warm:
            seconds = min(wall_seconds, waited + min(self.waited, limit))
            self.times = self.times.plus(DecisionTimes(1, seconds, seconds))
        return state.move(text)


class IsolatedRunner(LocalRunner):
    """Plays games in a worker, with a `BotProcess` for each user's bot. Built-in bots play here, untimed.

    If the bots do not all fit, the process that has been idle longest is ended to make room for the next.
    """

    def __init__(self, job: Job, limits: Limits) -> None:
        super().__init__(job, remote=True)
        self._limits = limits
        self._processes: dict[int, BotProcess] = {}  # the one that has been idle longest comes first
        self._room = min(_MOST_PROCESSES if job.start.players == 2 else len(job.bots), _room_for_files(job))
        self._evicted: set[int] = set()
        self._reloading_seconds = 0.0
        self._seats: Seats = ()
        self._seed = 0
        self._maybe_innocent: set[int] = set()  # their processes were lost in this game, perhaps from outside
        value_table(job.start.rules)  # once, for every fork

    def play_batch(self, games: Sequence[int], out: Collection[int]) -> BatchReport:
        self._reloading_seconds = 0.0
        return super().play_batch(games, out)._replace(reloading_seconds=self._reloading_seconds)

    def playing_order(self, games: Sequence[int]) -> Iterable[int]:
        if self._evicted and self.job.start.players == 2:
            seating = {index: self.job.schedule.seats(index) for index in games}
            return fewest_loads_order(seating, len(self._processes))
        return games

    def play_game(self, index: int, out: Collection[int]) -> GameReport:
        self._seat(self.job.schedule.seats(index))
        self._seed = self.job.seed_of(index)
        losses: Counter[object] = Counter()
        while True:
            for number in self._processes.keys() & self._seats:
                self._processes[number].new_game(self._seed)
            self._maybe_innocent.clear()
            report = super().play_game(index, out)
            if not self._maybe_innocent:
                break
            losses[tuple((number, fault.state) for number, fault in report.faults)] += 1
            if max(losses.values()) == _LOSSES_IN_A_POSITION or losses.total() == _LOSSES_IN_A_GAME:
                break
            for number in self._maybe_innocent:
                self.unloadable.pop(number, None)
        timed = self._processes.keys() & self._seats if self._limits.decision < inf else ()
        return report._replace(times={number: self._processes[number].times for number in timed})

    def load(self, number: int) -> Bot | FaultCause:
        player = self.job.bots[number]
        if player.built_in or isinstance(player.source, MissingBot):
            return super().load(number)
        began = time.perf_counter()
        self._make_room()
        process = self._processes[number] = BotProcess(self.job, number, self._limits)
        try:
            cause = process.load()
        except NoAnswer as silence:
            cause = FaultCause("load", f"could not be loaded: it {silence.message}", silence.where)
            if not silence.by_itself:
                self._maybe_innocent.add(number)
        if cause:
            self._remove(number)
            return cause
        process.new_game(self._seed)
        if number in self._evicted:
            self._reloading_seconds += time.perf_counter() - began
        return partial(self._ask, number)

    def is_scorer(self, number: int) -> bool:
        return self.job.bots[number].built_in and super().is_scorer(number)

    def close(self) -> None:
        dismiss(self._processes.values())

    def _ask(self, number: int, state: State, rng: Random) -> Move:
        process = self._processes[number]
        try:
            return process.decide(state)
        except NoAnswer as silence:
            self._remove(number)
            if not silence.by_itself:
                self._maybe_innocent.add(number)
            cause = FaultCause(silence.kind, silence.message, silence.where)
            raise DecisionFailed(cause, process.asked_in) from None

    def _seat(self, seats: Seats) -> None:
        """Wake the bots of the next game, and pause the last game's so that they take no processor."""
        for number in self._processes.keys() & (set(seats) ^ set(self._seats)):
            self._processes[number].pause(number not in seats)
        for number in self._processes.keys() & seats:
            self._processes[number] = self._processes.pop(number)
        self._seats = seats

    def _make_room(self) -> None:
        for number in [number for number in self._processes if number not in self._seats]:
            used = sum(process.size for process in self._processes.values())
            if len(self._processes) < self._room and used < self._limits.memory:
                return
            dismiss([self._processes[number]])
            self._remove(number)
            self._evicted.add(number)

    def _remove(self, number: int) -> None:
        self._processes.pop(number).close()
        self.bots.pop(number, None)


def fewest_loads_order(seating: dict[int, Seats], room: int) -> list[int]:
    """Order two-seat games so that a group of bots stays loaded while each rival meets them all."""
    pairs = {index: sorted(seats) for index, seats in seating.items()}
    lower_bots = sorted({low for low, _ in pairs.values()})
    groups = {low: rank // max(1, room - 2) for rank, low in enumerate(lower_bots)}
    return sorted(pairs, key=lambda index: (groups[pairs[index][0]], pairs[index][1]))


def _room_for_files(job: Job) -> int:
    """Raise the limit on open files if the job needs that. Return how many processes it allows."""
    if sys.platform == "win32":
        return len(job.bots)
    import resource

    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = _FILES_PER_PROCESS * len(job.bots) + _SPARE_FILES
    if limit == resource.RLIM_INFINITY or limit >= needed:
        return len(job.bots)
    limit = needed if ceiling == resource.RLIM_INFINITY else min(needed, ceiling)
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, ceiling))
    return (limit - _SPARE_FILES) // _FILES_PER_PROCESS


# The rest runs in the bot's process.


def _serve(line: Connection, players: list[Player], start: State) -> None:
    value_table(start.rules)  # many bots use it, and solving it is not their thinking time
    for player in players:
        player.prepare(start)
    bot = BotGuard(remote=True).load(players[0])
    with suppress(EOFError, ConnectionError):
        if isinstance(bot, FaultCause):
            reply(line, _Failure(bot, start))
            next(messages(line), None)
        else:
            this = psutil.Process()  # a fork shares most of its pages, so only its own are counted
            reply(line, (this.memory_full_info().uss if _FORKS else this.memory_info().rss) + _GROWTH_BYTES)
            _answer_questions(bot, line)
    _exit()


def _answer_questions(bot: Bot, line: Connection) -> None:
    def announcing(now: State, rng: Random) -> Move | Step | str:
        if now is not state:
            reply(line, now)
        return bot(now, rng)

    rngs: dict[int, Random] = {}  # by seat, since the rival in a match may have several
    for text, new_seed in messages(line):
        state = State.parse(text)
        if new_seed is not None:
            seed, rngs = new_seed, {}
        if state.player not in rngs:
            rngs[state.player] = bot_rng(seed, state.player)
        began = time.perf_counter() - solving_seconds()
        try:
            move = decide(announcing, state, rngs[state.player])
        except DecisionFailed as failed:
            reply(line, _Failure(failed.cause, failed.state))
        else:
            seconds = time.perf_counter() - solving_seconds() - began
            reply(line, (str(move), seconds))


def _exit() -> None:
    """Run exit hooks and flush files, which a fork does not do. Don't wait for the bot's threads."""
    atexit._run_exitfuncs()
    for thing in gc.get_objects():
        if issubclass(type(thing), io.BufferedWriter | io.BufferedRandom | io.TextIOWrapper):
            with suppress(OSError, ValueError):
                thing.flush()
    os._exit(0)
