"""Win probabilities for moves and states: exact from a win table, or else the engine's estimates."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from primeclimb._checks import bounded
from primeclimb._core import MAX_DEPTH, Engine, Move, Moves, State
from primeclimb.tables import WinTable, is_solvable, ready_win_table, win_table

Floats: TypeAlias = NDArray[np.float64]


class Judge(ABC):
    """Says who is winning in one game. A `depth` of `None` looks as far ahead as `expert` does."""

    exact: bool
    engine: Engine

    @abstractmethod
    def scores(self, moves: Moves, depth: int | None = None) -> Floats:
        """The mover's win probability after each move."""

    def score(self, move: Move) -> float:
        """One of `scores`, for a move that need not be listed."""
        moves = move.before.moves()
        return self._among(move, moves, self.scores(moves))

    @abstractmethod
    def best(self, state: State) -> Move:
        """The first move with the highest score."""

    def slip(self, played: Move) -> tuple[Move, float]:
        """The best move, and how much win probability `played` gives up against it."""
        moves = played.before.moves()
        scores = self.scores(moves)
        loss = float(scores.max()) - self._among(played, moves, scores)
        # A hand too big to list can hide a better move than any that was ranked.
        return (moves[scores.argmax()], loss) if loss >= 0 else (played, 0.0)

    def _among(self, move: Move, moves: Moves, scores: Floats) -> float:
        # How close a look a move gets depends on the others.
        return float(scores[moves.index(move)]) if move in moves else self.chances(move.after)[move.player]

    @abstractmethod
    def chances(self, state: State) -> tuple[float, ...]:
        """Each seat's win probability, in any phase, in agreement with `scores`."""

    @abstractmethod
    def evaluate(self, states: Sequence[State], depth: int) -> Floats:
        """Each seat's win probability in each state."""

    @abstractmethod
    def evaluate_moves(self, moves: Moves, depth: int) -> Floats:
        """Each seat's win probability after each move."""


class _Exact(Judge):
    exact = True

    def __init__(self, table: WinTable) -> None:
        self._table = table
        self.engine = Engine(table.rules, 2, table.array)

    def scores(self, moves: Moves, depth: int | None = None) -> Floats:
        return self._table.scores(moves)

    def best(self, state: State) -> Move:
        return self._table.best(state)

    def chances(self, state: State) -> tuple[float, ...]:
        return tuple(self._table.win_probability(state, seat) for seat in range(2))

    def evaluate(self, states: Sequence[State], depth: int) -> Floats:
        return np.array([self.chances(state) for state in states])

    def evaluate_moves(self, moves: Moves, depth: int) -> Floats:
        mine = self.scores(moves)
        return np.column_stack([1 - mine, mine] if moves[0].player else [mine, 1 - mine])


class _Estimate(Judge):
    exact = False

    def __init__(self, rules: str, players: int) -> None:
        self.engine = Engine(rules, players)

    def scores(self, moves: Moves, depth: int | None = None) -> Floats:
        return self.engine.scores(moves, depth)

    def best(self, state: State) -> Move:
        moves = state.moves()
        return moves[self.engine.best(moves, None)[0]]

    def chances(self, state: State) -> tuple[float, ...]:
        if state.phase == "move":
            return tuple(self.engine.best(state.moves(), None)[1])
        return tuple(self.evaluate([state], 0)[0].tolist())

    def evaluate(self, states: Sequence[State], depth: int) -> Floats:
        return self.engine.evaluate(states, depth)

    def evaluate_moves(self, moves: Moves, depth: int) -> Floats:
        return self.engine.evaluate_moves(moves, depth)


def checked_depth(depth: SupportsIndex) -> int:
    return bounded("depth", depth, 0, MAX_DEPTH)


@lru_cache(maxsize=32)
def estimating_judge(rules: str, players: int) -> Judge:
    return _Estimate(rules, players)


def waiting_judge(rules: str, players: int) -> Judge:
    """Waits for the table, if there is one, so that its verdicts are the same whatever is in the cache."""
    return _Exact(win_table(rules)) if is_solvable(rules, players) else estimating_judge(rules, players)


def ready_judge(rules: str, players: int) -> Judge:
    """Estimates, rather than wait for a table."""
    table = ready_win_table(rules) if is_solvable(rules, players) else None
    return estimating_judge(rules, players) if table is None else _Exact(table)
