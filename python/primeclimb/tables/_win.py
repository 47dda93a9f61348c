"""The win table of a two-player game: which games have one, solving it, reading it and checking it."""

import operator
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from primeclimb import _core
from primeclimb._checks import check_callback, checked_state, real
from primeclimb._core import Move, Moves, State
from primeclimb._rules import Rules, RuleSet
from primeclimb.errors import InvalidArgument, InvalidState, Unsolved
from primeclimb.tables._value import HIGH, LOW, PAIR_INDEX, PAIRS, read_only


def is_solvable(rules: str, players: int = 2) -> bool:
    """Whether there is an exact table for this game."""
    known = _core.rules_named(rules)
    return known.red != "card" and players == 2


def require_solvable(rules: str, players: int = 2) -> Rules | RuleSet:
    """The rule set of this name, if there is an exact table for this game; else raise `Unsolved`."""
    known = _core.rules_named(rules)
    if not is_solvable(known, players):
        raise Unsolved(
            f"{known} for {players} players is not solved, only two-player games without cards, such as "
            f"{known.card_free}; the bot `expert` plays every game"
        )
    return known


def takes_time(rules: Rules | RuleSet) -> bool:
    """Whether the table is worth caching. With one pawn each, solving is quicker than reading a file."""
    return rules.pawns > 1


class WinTable:
    """The solution of a two-player game, from `win_table` or `solve`.

    `WinTable(rules, array, residual)` wraps an `array` that you kept, and makes it read-only.
    """

    __module__ = "primeclimb"
    __slots__ = ("_array", "_residual", "_rules")

    def __init__(self, rules: str, array: NDArray[np.float32], residual: float) -> None:
        if not isinstance(array, np.ndarray) or array.shape != (PAIRS, PAIRS) or array.dtype != np.float32:
            raise InvalidArgument(f"a win table's array is {PAIRS} × {PAIRS} float32")
        self._rules, self._array, self._residual = _core.rules_named(rules), read_only(array), float(residual)
        if not is_solvable(self._rules):
            raise Unsolved(f"{self._rules} has no win table")

    @property
    def rules(self) -> Rules | RuleSet:
        """The rule set that the table is for."""
        return self._rules

    @property
    def residual(self) -> float:
        """The largest difference between an entry and its one-turn look-ahead, in the solver's last sweep."""
        return self._residual

    @property
    def array(self) -> NDArray[np.float32]:
        """The mover's chance before the roll, as `[mover, rival]`: 5253 × 5253 and read-only.

        A pair `a <= b` is at index `b * (b + 1) // 2 + a`.
        """
        return self._array

    def win_probability(self, state: State, player: SupportsIndex) -> float:
        """The chance that this seat wins if both play perfectly from here, in any phase."""
        self._check(state)
        seat = operator.index(player)
        if seat not in (0, 1):
            raise InvalidArgument("the player must be seat 0 or seat 1")
        if state.phase == "move":
            chance = float(self._scores(state.moves(), state.player).max())
        else:  # Once the game is over, `player` is the winner, whose row is all ones.
            pawns = state.pawns
            chance = self._array.item(PAIR_INDEX[pawns[state.player]], PAIR_INDEX[pawns[1 - state.player]])
        return chance if seat == state.player else 1.0 - chance

    def rank(self, state: State) -> list[tuple[float, Move]]:
        """Each move with the mover's chance after it, best first. Ties keep the order of `state.moves()`."""
        self._check(state)
        moves = state.moves()
        scored = zip(self._scores(moves, state.player).tolist(), moves, strict=True)
        return sorted(scored, key=operator.itemgetter(0), reverse=True)

    def best(self, state: State) -> Move:
        """The first move of `rank(state)`."""
        self._check(state)
        moves = state.moves()
        return moves[self._scores(moves, state.player).argmax()]

    def scores(self, moves: Moves) -> NDArray[np.float64]:
        """The mover's chance after each move of `state.moves()`."""
        if not isinstance(moves, Moves):
            raise TypeError(f"moves must come from State.moves(), not be a {type(moves).__name__}")
        state = moves[0].before
        self._check(state)
        return self._scores(moves, state.player)

    def _scores(self, moves: Moves, mover: int) -> NDArray[np.float64]:
        pawns = moves.pawns
        pairs = PAIR_INDEX[pawns[..., 0], pawns[..., 1]]
        scores: NDArray[np.float64] = 1.0 - self._array[pairs[:, 1 - mover], pairs[:, mover]].astype(
            np.float64
        )
        return scores

    def _check(self, state: State) -> None:
        checked_state(state)
        if state.rules != self._rules or state.players != 2:
            raise Unsolved(
                f"this table is for two-player {self._rules}, not {state.players}-player {state.rules}"
            )

    def __repr__(self) -> str:
        first = self.win_probability(State(rules=self._rules), 0)
        return (
            f"<WinTable for {self._rules}: the first player wins {first:.4%}, residual {self._residual:.1e}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # The public constructor is the format: it cannot change.
        return WinTable, (str(self._rules), self._array, self._residual)


TOLERANCE = 1e-6

OnSweep = Callable[[int, float], object]
"""A function that is called with a sweep's number and its residual."""


def solve(
    rules: str = "duel",
    *,
    threads: int | None = None,
    tolerance: float = TOLERANCE,
    progress: OnSweep | None = None,
) -> WinTable:
    """Solve a two-player game without cards afresh, without touching the cache.

    It stops once a whole sweep finds no entry more than `tolerance` (at least 1e-7) from its look-ahead,
    and calls `progress(sweep, residual)` after each sweep, counting from 1. The table is the same for any
    number of `threads`, which is one for each core by default.
    """
    known = require_solvable(rules)
    return solve_watched(known, once_a_sweep(progress), threads, real("the tolerance", tolerance))


def solve_watched(
    rules: Rules | RuleSet, watch: OnSweep, threads: int | None = None, tolerance: float = TOLERANCE
) -> WinTable:
    """Solve, telling `watch` the latest sweep many times a second. It can stop the solve by raising."""
    # With one pawn each, most rows are never written, and take no memory.
    array = np.zeros((PAIRS, PAIRS), np.float32)
    return WinTable(rules, array, _core.solve_into(array, rules, threads, tolerance, watch))


def once_a_sweep(progress: OnSweep | None) -> OnSweep:
    """Wrap `progress` so that it is called once for each sweep, however often the solver reports it."""
    check_callback("progress", progress, "sweep, residual")
    told = 0

    def watch(sweep: int, residual: float) -> None:
        nonlocal told
        if callable(progress) and sweep > told:
            told = sweep
            progress(sweep, residual)

    return watch


_ROUNDING = 2e-7
"""What storing probabilities in 32 bits may add to a difference."""


class Verification(NamedTuple):
    samples: int
    largest_difference: float
    state: State
    """Where the difference was largest."""
    allowed: float

    @property
    def passed(self) -> bool:
        return self.largest_difference <= self.allowed


def difference(table: WinTable, state: State) -> float:
    """How far an entry is from its look-ahead: the best move's chance, averaged over every roll."""
    mover = state.player
    ahead = sum(chance * table.win_probability(rolled, mover) for chance, _, rolled in state.chances())
    return abs(ahead - table.win_probability(state, mover))


def verify(table: WinTable, samples: int, seed: int, tolerance: float) -> Verification:
    """Recompute random entries with the move generator, which shares no code with the solver's kernel."""
    rng = Random(seed)
    worst, where = -1.0, State(rules=table.rules)
    for _ in range(samples):
        state = _random_state(table, rng)
        if (found := float(np.nan_to_num(difference(table, state), nan=1.0))) > worst:
            worst, where = found, state
    return Verification(samples, worst, where, 2 * tolerance + _ROUNDING)


def _random_state(table: WinTable, rng: Random) -> State:
    first = PAIR_INDEX[State(rules=table.rules).pawns[0]]
    while True:
        pairs = [first + int(rng.random() * (PAIRS - 1 - first)) for _ in range(2)]  # the last has finished
        try:
            return State([(LOW[pair], HIGH[pair]) for pair in pairs], rules=table.rules)
        except InvalidState:  # pawns that cannot share a space
            continue
