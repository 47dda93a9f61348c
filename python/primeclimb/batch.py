"""Many games, or the moves of many positions, at once."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from primeclimb import _core
from primeclimb._checks import bounded, checked_state, integer
from primeclimb._core import Options, State
from primeclimb._rules import Rules, RuleSet
from primeclimb._seeds import chosen_seed, game_seed
from primeclimb.errors import InvalidArgument

__all__ = ["Games", "successors"]

_Cell = TypeVar("_Cell", bound=np.generic)


class Games:
    """`n` games that roll and draw by themselves, so that each is at a decision or has ended.

    Each array is new, and has a row for each game. `pawns`, `player`, `winner` and `pc.evaluate(games)` are
    **by seat**. `observations()` and `options()` put **the mover first**.

    A call that is refused changes no game. The games can be copied and pickled, and one thread may read them
    while another plays.

    Args:
        n: How many games, up to a million. Each takes about 3 kB, or 5 kB with cards.
        rules: The rule set.
        players: The seats in each game.
        seed: The games get, in turn, the seeds of the games of a match with this seed.
        max_turns: A game ends with no winner after this many turns, by all seats together.
        threads: How many threads serve `step`, `reset`, `observations` and `masks`. A second one helps only
            from about a thousand games.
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
        """The rule set."""
        return self._opening.rules

    @property
    def players(self) -> int:
        """How many seats each game has."""
        return self._opening.players

    @property
    def seed(self) -> int:
        """The seed from which `seeds` come."""
        return self._seed

    @property
    def seeds(self) -> NDArray[np.int64]:
        """Game `i` has the dice of `pc.play(seed=seeds[i])`. Seeds too large for `int64` are objects."""
        return self._seeds.copy()

    @property
    def player(self) -> NDArray[np.int64]:
        """The seat that is to act, or that has won."""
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
        """The low and high pawns, by seat, in the shape `(n, players, 2)`."""
        return self._games.pawns()

    @property
    def states(self) -> list[State]:
        """Each game's state."""
        return self._games.states()

    def state(self, i: SupportsIndex) -> State:
        """Return one game's state."""
        row = integer("i", i)
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no game {row} among {len(self)}")
        return self._games.state(row % len(self))

    def observations(self, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """Return each game's `envs.observation`, with the seat to act first. `out` is an array to reuse."""
        out = _out(out, (len(self), self._games.observation_size), np.float32)
        self._games.observe(out)
        return out

    def masks(self, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Return each game's `envs.action_mask`, as `int8`. `out` is an `int8` or `bool` array to reuse."""
        dtype = np.bool_ if getattr(out, "dtype", None) == np.bool_ else np.int8
        out = _out(out, (len(self), self._games.action_count), dtype)
        self._games.mask(out.view(np.int8))
        return out

    def step(self, actions: ArrayLike) -> None:
        """Take one step in each game, given its action id.

        Games that have ended ignore theirs. An illegal one raises `IllegalMove`.
        """
        self._games.step(action_column(actions, len(self)))

    def options(
        self, which: ArrayLike | None = None, *, limit: SupportsIndex | None = None
    ) -> Iterator[Options]:
        """List the whole moves of the unfinished games, as a scorer gets them: with the mover first.

        They come in batches, so that memory stays bounded. A batch has all the moves of some of the games,
        and ends with the game that takes it past 16,384 rows.

        Args:
            which: A mask of the games to list. The default is all of them.
            limit: List `state.moves(limit)` for each game, and not every move.
        """
        return batches(self._games, np.flatnonzero(self._mask(which)), checked_limit(limit))

    def play(self, options: Options, scores: ArrayLike | tuple[ArrayLike, ...]) -> NDArray[np.int64]:
        """Play the move with the highest score in each game that has a row in `options`.

        `options` is a batch from `options()`, or some rows of one. `scores` is what a scorer would return for
        it. If a game has moved on since it was listed, this raises `IllegalMove`.

        Returns:
            The numbers of the rows that were played, in the order of the games. So `options[played]` is
            the options that were played, and `options.game[played]` is their games.
        """
        if not isinstance(options, Options):
            raise TypeError(f"play takes one batch from options(), not {type(options).__name__}")
        return self._games.play_best(options, scores)

    def reset(self, which: ArrayLike | None = None, *, start: State | Iterable[State] | None = None) -> None:
        """Start new games, on new seeds.

        Args:
            which: A mask of the games to replace. The default is all of them.
            start: The state that they all start from, or a state for each game that is replaced, in order.
                The default is the opening.
        """
        rows = np.flatnonzero(self._mask(which))
        starts = self._opening if start is None else _starts(start, len(rows))
        seeds = [game_seed(self._seed, index) for index in range(self._started, self._started + len(rows))]
        self._games.restart(rows.tolist(), starts, seeds)
        self._seeds[rows] = seeds
        self._started += len(rows)

    def __copy__(self) -> "Games":
        """Even a shallow copy plays on by itself."""
        return deepcopy(self)

    def _mask(self, which: ArrayLike | None) -> NDArray[np.bool_]:
        return np.ones(len(self), np.bool_) if which is None else game_mask(which, len(self), "which")


def batches(games: _core.Games, rows: NDArray[np.int64], limit: int | None) -> Iterator[Options]:
    """Yield the options of those of these games that have not ended, a batch at a time."""
    while len(rows):
        options, listed = games.options(rows, limit)
        rows = rows[listed:]
        if len(options):
            yield options


def checked_limit(limit: SupportsIndex | None) -> int | None:
    """Check a `limit` for `state.moves` when it is given, and not later when it is first used."""
    return None if limit is None else bounded("limit", limit, 0, 2**63 - 1)


def checked_states(states: Any, name: str) -> list[State]:
    """Return `states` as a list, or raise a `TypeError` that says what it holds in place of a state."""
    listed = list(states) if isinstance(states, Iterable) and not isinstance(states, str) else [states]
    each = f"each item of {name}"
    return [checked_state(state, each) for state in listed]


def _starts(start: State | Iterable[State], games: int) -> State | list[State]:
    if isinstance(start, State):
        return start
    starts = checked_states(start, "start")
    if len(starts) != games:
        raise InvalidArgument(f"start must have a state for each of {games:,} new games, not {len(starts):,}")
    return starts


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
    """List every move of many positions, in a rule set without cards.

    Other threads keep running meanwhile, and Ctrl-C stops it. The result takes 6 bytes a move for each
    player, and a position can have hundreds of moves. If the system refuses that, this raises `MemoryError`.

    Args:
        pawns: Integers in the shape `(n, players, 2)`, **mover first**, for up to 10 million positions.
        dice: Each position's roll, in the shape `(n, 2)`.
        rules: The rule set.
        threads: How many threads to use, up to 256.

    Returns:
        `(after, offsets)`, where `after[offsets[i]:offsets[i + 1]]` is `moves().pawns` of position `i`,
        still with the mover first.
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
