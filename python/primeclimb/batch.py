"""Many positions, or many games, at once."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from primeclimb import _core
from primeclimb._checks import bounded, integer
from primeclimb._core import Options, State
from primeclimb._rules import Rules, RuleSet
from primeclimb._seeds import chosen_seed, game_seed
from primeclimb.errors import InvalidArgument

__all__ = ["Games", "successors"]

_Cell = TypeVar("_Cell", bound=np.generic)


class Games:
    """`n` games that roll and draw by themselves, so that each is at a decision or has ended.

    The games that it starts have, in turn, the seeds of the games of a match with this `seed`. Each array is
    a new one, with a row for each game. A call that is refused changes no game.
    """

    def __init__(
        self,
        n: SupportsIndex,
        *,
        rules: str = "duel",
        players: SupportsIndex = 2,
        seed: SupportsIndex | None = None,
        max_turns: SupportsIndex = 100_000,
        threads: SupportsIndex = 1,
    ) -> None:
        self._started = bounded("n", n, 1, _core.MAX_GAMES)
        self._opening = State(rules=rules, players=players)
        self._seed = chosen_seed(seed)
        seeds = [game_seed(self._seed, index) for index in range(self._started)]
        self._seeds = np.array(seeds, np.int64 if self._seed.bit_length() < 64 else object)
        self._games = _core.Games(self._opening, seeds, bounded("max_turns", max_turns, 0, 10**9), threads)

    def __len__(self) -> int:
        return len(self._seeds)

    def __repr__(self) -> str:
        return f"<Games ({len(self)}) of {self.rules} for {self.players}, seed {self.seed}>"

    @property
    def rules(self) -> Rules | RuleSet:
        return self._opening.rules

    @property
    def players(self) -> int:
        return self._opening.players

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def seeds(self) -> NDArray[np.int64]:
        """Game `i` has the dice of `play(seed=seeds[i])`. Seeds too large for `int64` are objects."""
        return self._seeds.copy()

    @property
    def player(self) -> NDArray[np.int64]:
        """The seat to act, or that has won."""
        return self._games.player()

    @property
    def winner(self) -> NDArray[np.int64]:
        """The seat that has won, or -1."""
        return self._games.winner()

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether the game is won, or has had its `max_turns`."""
        return self._games.done()

    @property
    def turns(self) -> NDArray[np.int64]:
        """How many turns have begun, by all seats together."""
        return self._games.turns()

    @property
    def pawns(self) -> NDArray[np.int16]:
        """By seat, in the shape `(n, players, 2)`."""
        return self._games.pawns()

    def state(self, i: SupportsIndex) -> State:
        """One game's state."""
        row = integer("i", i)
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no game {row} among {len(self)}")
        return self._games.state(row % len(self))

    def observations(self, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """Each game's `envs.observation`, for the seat to act."""
        out = _out(out, (len(self), self._games.observation_size), np.float32)
        self._games.observe(out)
        return out

    def masks(self, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Each game's `envs.action_mask`, as `int8`. `out` may hold `bool` instead."""
        dtype = np.bool_ if getattr(out, "dtype", None) == np.bool_ else np.int8
        out = _out(out, (len(self), self._games.action_count), dtype)
        self._games.mask(out.view(np.int8))
        return out

    def step(self, actions: ArrayLike) -> None:
        """Take the step with its action id in each game. Ended games ignore theirs."""
        self._games.step(action_column(actions, len(self)))

    def options(self, which: ArrayLike | None = None) -> Iterator[Options]:
        """The whole moves of each unfinished game, or of those in a mask, as a scorer gets them.

        They come in batches, each with all the moves of some of the games, so that memory stays bounded.
        """
        return batches(self._games, np.flatnonzero(self._mask(which) & ~self.done))

    def play(self, options: Options, scores: ArrayLike | tuple[ArrayLike, ...]) -> NDArray[np.int64]:
        """Play the move that a scorer would in each game of a batch, and return those rows of `options`."""
        return self._games.play_best(options, scores)

    def reset(self, which: ArrayLike | None = None, *, start: State | None = None) -> None:
        """Start new games on new seeds, in the rows of a mask or in all, from `start` or the opening."""
        rows = np.flatnonzero(self._mask(which))
        seeds = [game_seed(self._seed, index) for index in range(self._started, self._started + len(rows))]
        self._games.restart(rows.tolist(), self._opening if start is None else start, seeds)
        self._seeds[rows] = seeds
        self._started += len(rows)

    def __copy__(self) -> "Games":
        """Even a shallow copy plays on by itself."""
        return deepcopy(self)

    def _mask(self, which: ArrayLike | None) -> NDArray[np.bool_]:
        return np.ones(len(self), np.bool_) if which is None else game_mask(which, len(self), "which")


def batches(games: _core.Games, rows: NDArray[np.int64]) -> Iterator[Options]:
    """The options of these games, a bounded batch at a time."""
    while len(rows):
        options, listed = games.options(rows)
        rows = rows[listed:]
        yield options


def action_column(actions: ArrayLike, games: int) -> NDArray[np.int64]:
    column = _column(actions, games, "actions")
    if column.dtype.kind not in "iu":
        raise TypeError(f"actions must hold integers of at most 64 bits, not {column.dtype}")
    return np.require(column, np.int64, ["C_CONTIGUOUS", "ALIGNED"])


def game_mask(which: ArrayLike, games: int, name: str) -> NDArray[np.bool_]:
    column = _column(which, games, name)
    if column.dtype != np.bool_:
        raise TypeError(f"{name} must be a mask of bools, one for each game, not of {column.dtype}")
    return column


def _column(values: ArrayLike, games: int, name: str) -> NDArray[Any]:
    try:
        column = np.asarray(values)
    except ValueError:
        raise InvalidArgument(f"{name} is ragged: it must have the shape ({games},)") from None
    if column.shape != (games,):
        raise InvalidArgument(f"{name} must have one for each game, the shape ({games},), not {column.shape}")
    return column


def _out(out: NDArray[Any] | None, shape: tuple[int, int], dtype: type[_Cell]) -> NDArray[_Cell]:
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        raise TypeError(
            f"out must be an array of {np.dtype(dtype)}, not {getattr(out, 'dtype', type(out).__name__)}"
        )
    if out.shape != shape:
        raise InvalidArgument(f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.carray:
        raise InvalidArgument("out must be writable, and contiguous row after row")
    return out


def successors(
    pawns: ArrayLike, dice: ArrayLike, *, rules: str = "duel", threads: int = 1
) -> tuple[NDArray[np.int16], NDArray[np.int64]]:
    """Every move of every row, for the rule sets without cards. Other Python threads keep running.

    `pawns` has shape `(n, players, 2)`, the mover first, and `dice` has shape `(n, 2)`. In the result
    `(after, offsets)`, the rows `after[offsets[i]:offsets[i + 1]]` are `moves().pawns` for row `i`.
    """
    return _core.successors(
        _rows(pawns, "pawns", 3, "(n, players, 2)"), _rows(dice, "dice", 2, "(n, 2)"), rules, threads
    )


def _rows(values: ArrayLike, name: str, ndim: int, shape: str) -> NDArray[np.int64]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InvalidArgument(f"{name} is ragged: it must have the shape {shape}") from None
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers of at most 64 bits, not {array.dtype}")
    if array.ndim != ndim or array.shape[-1] != 2 or max(array.shape[1:]) > 4:
        raise InvalidArgument(f"{name} must have the shape {shape}, not {array.shape}")
    if len(array) > _core.MAX_ROWS:
        raise InvalidArgument(f"a batch holds at most {_core.MAX_ROWS:,} rows, not {len(array):,}")
    return np.require(array, np.int64, ["C_CONTIGUOUS", "ALIGNED"])
