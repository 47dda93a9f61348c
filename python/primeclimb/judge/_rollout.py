"""Rollouts: how many games to play, and what they show. The core plays them."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, SupportsIndex

import numpy as np

from primeclimb._checks import bounded, check_callback, real
from primeclimb._core import State
from primeclimb._rules import seat_letter
from primeclimb._seeds import chosen_seed
from primeclimb._text import counted
from primeclimb.errors import InvalidArgument
from primeclimb.judge._judge import Floats, waiting_judge

MAX_GAMES = 10**9
MAX_THREADS = 1024
MIN_MARGIN = 1e-4

_FIRST_ROUND = 100
_LONGEST_ROUND = 1000
"""Games between two looks at the intervals. It doesn't depend on the threads, so neither does the result."""
_CORE_SEEDS = 2**64 - 59
"""The largest prime that the core's seeds hold, into which any seed is folded."""
_UNSEEN = 0.25
"""Added to the sum of squares: one upset, half a win in size, that a few calm games might not have shown."""


@dataclass(frozen=True)
class Rollout:
    """Each seat's `win_probability`, and its 95% interval, from `games` games with their luck removed."""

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
    """Play the position out, each side moving as `expert` does without look-ahead, with luck removed.

    It stops after `games`, or else when every seat's 95% interval is within `margin`. The result is the same
    for any number of `threads`; the default is one for each core. `progress` is called with the games
    played and the games that will probably be needed.
    """
    if not isinstance(state, State):
        raise TypeError(f"rollout takes a State, not {type(state).__name__}")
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
    number = chosen_seed(seed)
    tallies = [_Tally(state, number) for state in states]
    done, needed = 0, wanted or _FIRST_ROUND
    while done < needed:
        # The games needed are only a forecast, so go half of the way.
        stride = min(max((needed - done) // 200 * 100, _FIRST_ROUND), _LONGEST_ROUND)
        done = min(done + stride, wanted or MAX_GAMES)
        for tally in tallies:
            tally.play_until(done, workers)
        widest = max(tally.margins().max() for tally in tallies)
        needed = wanted or min(max(done, math.ceil(done * (widest / margin) ** 2)), MAX_GAMES)
        if progress:
            progress(done, needed)
    return [tally.result() for tally in tallies]


def rolling_out(states: Sequence[State], seed: int, stride: int) -> Iterator[list[Rollout]]:
    """What `rollouts` would give after every `stride` games, on one thread, for as long as it is asked."""
    tallies = [_Tally(state, seed) for state in states]
    for done in range(stride, MAX_GAMES, stride):
        for tally in tallies:
            tally.play_until(done, threads=1)
        yield [tally.result() for tally in tallies]


class _Tally:
    """The games played out from one position so far."""

    def __init__(self, state: State, seed: int) -> None:
        self._state, self._seed = state, seed
        self._engine = waiting_judge(state.rules, state.players).engine
        self._is_over = state.winner is not None
        self._games = 0
        self._sums, self._squares = np.zeros((2, state.players))

    def play_until(self, games: int, threads: int) -> None:
        results = self._engine.play_out(self._state, self._seed % _CORE_SEEDS, self._games, games, threads)
        self._games = games
        self._sums += results.sum(axis=0)
        self._squares += (results**2).sum(axis=0)

    def margins(self) -> Floats:
        """Half the width of each seat's interval."""
        if self._is_over or self._games == 1:
            return np.full_like(self._sums, 0 if self._is_over else 1)
        spread = self._squares - self._sums**2 / self._games + _UNSEEN
        margins: Floats = 1.96 * np.sqrt(spread / self._games / (self._games - 1))
        return margins

    def result(self) -> Rollout:
        # Less its luck, a near-certain win can average a little over 1.
        means = (self._sums / self._games).clip(0, 1)
        means /= means.sum()
        lows, highs = ((means + side * self.margins()).clip(0, 1).tolist() for side in (-1, 1))
        return Rollout(tuple(means.tolist()), tuple(zip(lows, highs, strict=True)), self._games, self._seed)
