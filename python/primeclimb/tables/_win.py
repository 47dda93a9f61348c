"""Looking up exact win probabilities."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from primeclimb import _core
from primeclimb._core import Move, Moves, State
from primeclimb._rules import Rules, RuleSet
from primeclimb.errors import InvalidArgument, Unsolved
from primeclimb.tables._pairs import PAIR_INDEX, PAIRS, read_only
from primeclimb.tables._solvable import is_solvable


class WinTable:
    """The solution of a two-player game, from `win_table` or `solve`."""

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
        if not isinstance(state, State):
            raise TypeError(f"state must be a State, not {type(state).__name__}")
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
