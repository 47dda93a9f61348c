"""Bots playing many games at once. A scorer makes its decisions in all of them with one call."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from primeclimb import _core
from primeclimb._core import Move, Options, State, Step
from primeclimb.bots import Bot, Scores, Scoring, limit_of, scoring_of
from primeclimb.errors import InvalidArgument
from primeclimb.games._dice import bot_rng
from primeclimb.games._faults import DecisionFailed, FaultCause
from primeclimb.games._loop import Ending, decide, extend_trail

NO_BOT = -1

Choices: TypeAlias = list[Move | Step | tuple[int | None, int]]
"""A game's decisions in order. A pair `(limit, index)` stands for `state.moves(limit)[index]`."""

_Failures = Iterator[tuple[int, DecisionFailed]]


class SeatedBots:
    """The bots of some games. `seating[row, seat]` is a key of `bots`, or `NO_BOT`.

    Given `choices`, each decision is added to those of its row. Given `trails`, each row's hash of its
    positions is kept up to date, as `play_out` does for `Ending.trail`.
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
        """Drop the bots' random generators in these rows, which now hold new games."""
        for row in rows if self._rngs else ():
            self._rngs.pop(row, None)

    def play(self, bots: Mapping[int, Bot] | Sequence[Bot]) -> _Failures:
        """Play until no game waits for a bot. Yield the row and the fault of each game in which one fails.

        No bot moves again in such a game.
        """
        while waiting := self.games.waiting(self.seating):
            if self._trails is not None:
                self._trace(self._trails, np.concatenate([rows for _, rows in waiting]))
            for number, rows in waiting:
                bot = bots[number]
                scoring = scoring_of(bot)
                turn = (
                    self._one_by_one(bot, rows.tolist())
                    if scoring is None or len(rows) == 1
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
            firsts = options.game.searchsorted(options._games)
            for row, place in zip(options._games, (best - firsts).tolist(), strict=True):
                self._choices[row].append((limit, place))

    def _play(self, row: int, move: Move) -> None:
        self.games.play(row, move)
        if self._choices:
            self._choices[row].append(move)

    def _blame(self, bot: Bot, rows: list[int], error: BaseException) -> _Failures:
        """A scorer failed on a batch. Ask it about each game alone, to find the games that it fails in."""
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
    """Make the fault of a scorer that fails only on a batch. It is charged to the batch's first game."""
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
    """Play a game for each seed, all at once, and return what `play_out` would return or raise for each.

    `seats[game][seat]` is a key of `bots`. This is faster than `play_out` when the bots are scorers and there
    are hundreds of games. Given an empty list for each game in `choices`, it records the decisions there, and
    `repeating` can play them again.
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
    """Return a bot that plays every seat of one game, and makes its recorded decisions again."""
    left = iter(choices)

    def bot(state: State, rng: Random) -> Move | Step:
        choice = next(left)
        return state.moves(choice[0])[choice[1]] if isinstance(choice, tuple) else choice

    return bot
