"""Bots playing many games at once. A scorer makes its decisions in all of them with one call."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from primeclimb import _core
from primeclimb._core import Move, Options, State
from primeclimb.bots import Bot, Scores, Scoring, scoring_of
from primeclimb.bots._scorer import limit_of  # TEMPORARY
from primeclimb.errors import InvalidArgument
from primeclimb.games._dice import bot_rng
from primeclimb.games._faults import DecisionFailed, FaultCause
from primeclimb.games._loop import Ending, decide, extend_trail

NO_BOT = -1

Choices: TypeAlias = list[Move | tuple[int | None, int]]
"""A game's decisions in order. Each is a move, or the `(limit, index)` of `state.moves(limit)[index]`."""

_Failures = Iterator[tuple[int, DecisionFailed]]


class SeatedBots:
    """The bots of some games. `seating[row, seat]` is a key of `bots`, or `NO_BOT`.

    If there are `choices`, each decision is added to those of its row. If there are `trails`, they are
    kept as `play_out` would.
    """

    def __init__(
        self,
        games: _core.Games,
        seating: NDArray[np.int64],
        choices: Sequence[Choices] = (),
        trails: NDArray[np.int64] | None = None,
    ) -> None:
        self.games = games
        self.seating = seating
        self._choices = choices
        self._trails = trails
        self._rngs: dict[int, dict[int, Random]] = {}

    def forget(self, rows: Sequence[int]) -> None:
        """These rows hold new games."""
        for row in rows if self._rngs else ():
            self._rngs.pop(row, None)

    def play(self, bots: Mapping[int, Bot] | Sequence[Bot]) -> _Failures:
        """Move until no game waits for a bot. A game in which one fails is yielded, and loses its bots."""
        while waiting := self.games.waiting(self.seating):
            if self._trails is not None:
                self._trace(self._trails, np.concatenate([rows for _, rows in waiting]))
            for number, rows in waiting:
                bot = bots[number]
                scoring = scoring_of(bot)
                turn = (
                    self._one_by_one(bot, rows.tolist())
                    if scoring is None
                    else self._scored(bot, scoring, rows)
                )
                for row, failed in turn:
                    self.seating[row] = NO_BOT
                    yield row, failed

    def _trace(self, trails: NDArray[np.int64], rows: NDArray[np.int64]) -> None:
        longer = trails[rows]
        for low, high in self.games.pawns()[rows].astype(np.int64).transpose(1, 2, 0):
            longer = extend_trail(longer, low, high)
        trails[rows] = longer

    def _scored(self, bot: Bot, scoring: Scoring, rows: NDArray[np.int64]) -> _Failures:
        limit = limit_of(bot)
        while len(rows):
            try:
                options, listed = self.games.options(rows, limit)
            except InvalidArgument:  # A hand is too large to list. Ask game by game, to find out whose.
                yield from self._one_by_one(bot, rows.tolist())
                return
            rows = rows[listed:]
            try:
                self._play_best(options, scoring(options), limit)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                yield from self._blame(bot, options._games, error)

    def _play_best(self, options: Options, scores: Scores, limit: int | None) -> None:
        best = self.games.play_best(options, scores)
        if self._choices:
            firsts = np.flatnonzero(np.diff(options.game, prepend=-1))
            for row, place in zip(options._games, (best - firsts).tolist(), strict=True):
                self._choices[row].append((limit, place))

    def _play(self, row: int, move: Move) -> None:
        self.games.play(row, move)
        if self._choices:
            self._choices[row].append(move)

    def _blame(self, bot: Bot, rows: list[int], error: BaseException) -> _Failures:
        """Ask for each decision alone, so that the faults are those of games played one by one."""
        first, *others = rows
        state = self.games.state(first)
        failures = list(self._one_by_one(bot, others))
        try:
            move = decide(bot, state, self._rng(first, state.player))
        except DecisionFailed as failed:
            failures.insert(0, (first, failed))
        else:
            if failures:
                self._play(first, move)
            else:
                failures.append((first, _failed_together(error, state, len(rows))))
        return iter(failures)

    def _one_by_one(self, bot: Bot, rows: list[int]) -> _Failures:
        for row in rows:
            state = self.games.state(row)
            try:
                self._play(row, decide(bot, state, self._rng(row, state.player)))
            except DecisionFailed as failed:
                yield row, failed

    def _rng(self, row: int, seat: int) -> Random:
        rngs = self._rngs.setdefault(row, {})
        if seat not in rngs:
            rngs[seat] = bot_rng(self.games.seed(row), seat)
        return rngs[seat]


def _failed_together(error: BaseException, state: State, games: int) -> DecisionFailed:
    """A scorer that fails only on a batch has still failed, and the first game of the batch bears it."""
    cause = FaultCause.raised(error)
    also = f", given the options of {games:,} games at once; it did not when given each alone"
    failed = DecisionFailed(replace(cause, message=cause.message + also * (games > 1)), state)
    failed.__cause__ = error
    return failed


def play_side_by_side(
    start: State,
    bots: Mapping[int, Bot] | Sequence[Bot],
    seats: Sequence[Sequence[int]],
    seeds: Sequence[int],
    max_turns: int,
    choices: Sequence[Choices] = (),
    *,
    trace: bool = False,
) -> list[Ending | DecisionFailed]:
    """What `play_out` returns or raises for each seed, with `bots[number]` for each number of its `seats`.

    It pays for bots that are scorers, and for hundreds of games. Each game takes up to 5 kB meanwhile.
    Given an empty list for each game, it keeps their `choices`, from which `repeating` plays them again.
    """
    games = _core.Games(start, list(seeds), max_turns, 1)
    seating = np.array(seats, np.int64).reshape(len(seeds), start.players)
    trails = np.zeros(len(seeds), np.int64)
    failures = dict(SeatedBots(games, seating, choices, trails if trace else None).play(bots))
    results: list[Ending | DecisionFailed] = list(
        map(Ending, games.states(), games.turns().tolist(), trails.tolist())
    )
    for row, failed in failures.items():
        results[row] = failed
    return results


def repeating(choices: Choices) -> Bot:
    """A bot for every seat of a game, which makes its decisions again."""
    left = iter(choices)

    def bot(state: State, rng: Random) -> Move:
        choice = next(left)
        return choice if isinstance(choice, Move) else state.moves(choice[0])[choice[1]]

    return bot
