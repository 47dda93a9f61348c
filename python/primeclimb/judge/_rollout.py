"""Rollouts: how many games to play, and what they show. The core plays them."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import repeat
from typing import Any, SupportsIndex

import numpy as np

from primeclimb._checks import bounded, check_callback, checked_state, real
from primeclimb._core import State
from primeclimb._rules import seat_letter
from primeclimb._seeds import chosen_seed
from primeclimb._text import counted
from primeclimb.errors import InvalidArgument
from primeclimb.judge._evaluate import Floats, waiting_judge

MAX_GAMES = 10**9
MAX_THREADS = 1024
MIN_MARGIN = 1e-4

_SHORTEST_ROUND = 100
_LONGEST_ROUND = 1000
"""The games between two looks at the intervals. The threads don't change them, and so not the result."""
_CORE_SEEDS = 2**64 - 59
"""The largest prime that the core's seeds hold, into which any seed is folded."""
_UNSEEN = 0.25
"""Widens the intervals slightly, because a small sample can miss rare results. It counts as one game that
ended half a win from the mean."""


@dataclass(frozen=True)
class Rollout:
    """The result of `rollout`.

    Attributes:
        win_probability: Each seat's chance of winning.
        intervals: Each seat's 95% interval.
        games: How many games were played.
        seed: The seed that replays them.
    """

    __module__ = "primeclimb"

    win_probability: tuple[float, ...]
    intervals: tuple[tuple[float, float], ...]
    games: int
    seed: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        seats = enumerate(zip(self.win_probability, self.intervals, strict=True))
        lines = [
            f"{seat_letter(seat)} {mean:7.2%}  ({low:.2%} to {high:.2%})"
            for seat, (mean, (low, high)) in seats
        ]
        return "\n".join(
            [f"Chance of winning, from {counted(self.games, 'game')} with seed {self.seed}:", *lines]
        )


def rollout(
    state: State,
    *,
    games: SupportsIndex | None = None,
    margin: float = 0.005,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Rollout:
    """Estimate each seat's chance of winning by playing the position out many times, with luck removed.

    Each side moves as `expert` does without look-ahead. Where the game is solved, the first call waits for
    the table.

    Args:
        state: A position in any phase, under any rules and for two to four seats.
        games: How many games to play. By default, as many as `margin` needs.
        margin: Without `games`, it stops once every seat's 95% interval is within this of its mean.
        seed: Replays a rollout. By default a fresh one is chosen, and the result has it.
        threads: One for each core by default. Their number never changes the result.
        progress: Called with the games played and the games that will probably be needed.
    """
    checked_state(state)
    return rollouts([state], games=games, margin=margin, seed=seed, threads=threads, progress=progress)[0]


def rollouts(
    states: Sequence[State],
    *,
    games: SupportsIndex | None = None,
    margin: float = 0.005,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Rollout]:
    """As `rollout`, for positions of one game, each played out on the same dice."""
    wanted = None if games is None else bounded("games", games, 1, MAX_GAMES)
    workers = (os.cpu_count() or 1) if threads is None else bounded("threads", threads, 1, MAX_THREADS)
    if not MIN_MARGIN <= (margin := real("margin", margin)) < 1:
        raise InvalidArgument(
            f"margin must be at least {MIN_MARGIN} and below 1 (0.005 is half a point), not {margin:g}"
        )
    check_callback("progress", progress, "done, total")
    stride = _SHORTEST_ROUND
    playing = _Rollouts(states, chosen_seed(seed))
    while True:
        results = playing.play(min(stride, (wanted or MAX_GAMES) - playing.games), workers)
        done = playing.games
        needed = wanted or min(
            max(done, math.ceil(done * (playing.margins().max() / margin) ** 2)), MAX_GAMES
        )
        if progress:
            progress(done, needed)
        if done == needed:
            return results
        # The games needed are only a forecast, so go half of the way, in whole blocks of stratified rolls.
        stride = min(max((needed - done) // 200 * 100, _SHORTEST_ROUND), _LONGEST_ROUND)


def rolling_out(states: Sequence[State], seed: int, stride: int) -> Iterator[list[Rollout]]:
    """What `rollouts` would give after every `stride` games, on one thread, for as long as it is asked."""
    return map(_Rollouts(states, seed).play, repeat(stride, MAX_GAMES // stride))


class _Rollouts:
    """The games played out so far from some positions of one game, on the same dice."""

    def __init__(self, states: Sequence[State], seed: int) -> None:
        self._states, self._seed = states, seed
        self._engine = waiting_judge(states[0].rules, states[0].players).engine
        self._sums, self._squares = np.zeros((2, len(states), states[0].players))
        self.games = 0

    def play(self, more: int, threads: int = 1) -> list[Rollout]:
        """Play more games from each position, and return the results of all the games so far."""
        for row, state in enumerate(self._states):
            results = self._engine.play_out(
                state, self._seed % _CORE_SEEDS, self.games, self.games + more, threads
            )
            self._sums[row] += results.sum(axis=0)
            self._squares[row] += (results**2).sum(axis=0)
        self.games += more
        # Less its luck, a near-certain win can average a little over 1.
        means = (self._sums / self.games).clip(0, 1)
        means /= means.sum(axis=1, keepdims=True)
        lows, highs = ((means + side * self.margins()).clip(0, 1).tolist() for side in (-1, 1))
        return [
            Rollout(tuple(mean), tuple(zip(low, high, strict=True)), self.games, self._seed)
            for mean, low, high in zip(means.tolist(), lows, highs, strict=True)
        ]

    def margins(self) -> Floats:
        """Half the width of the interval, by position and seat."""
        margins = np.ones_like(self._sums)
        if self.games > 1:
            spread = self._squares - self._sums**2 / self.games + _UNSEEN
            margins = 1.96 * np.sqrt(spread / self.games / (self.games - 1))
        margins[[state.winner is not None for state in self._states]] = 0
        return margins
