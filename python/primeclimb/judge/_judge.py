"""Win probabilities for moves and states: exact from a win table, or else estimated."""

from abc import ABC, abstractmethod
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from primeclimb import tables
from primeclimb._core import Move, Moves, State, rules_named
from primeclimb.judge import _seats
from primeclimb.judge._estimate import Estimator
from primeclimb.judge._features import Features
from primeclimb.judge._network import Network, archive, folder
from primeclimb.tables import is_solvable

_SHORTLIST = 200
"""Of a longer list of moves, only this many are judged in order to play one."""


class Judge(ABC):
    """Says who is winning."""

    exact: bool

    @abstractmethod
    def scores(self, state: State, moves: Moves) -> NDArray[np.floating]:
        """The mover's win probability after each of the state's moves."""

    @abstractmethod
    def chances(self, state: State) -> tuple[float, ...]:
        """Each seat's win probability, in any phase."""

    def score(self, move: Move) -> float:
        """One of `scores`, for a move that need not be listed."""
        return self.chances(move.after)[move.player]

    @abstractmethod
    def best(self, state: State) -> Move:
        """The move to play."""


class _Exact(Judge):
    exact = True

    def __init__(self, table: tables.WinTable) -> None:
        self._table = table

    def scores(self, state: State, moves: Moves) -> NDArray[np.floating]:
        return self._table.scores(moves)

    def chances(self, state: State) -> tuple[float, ...]:
        return tuple(self._table.win_probability(state, seat) for seat in range(state.players))

    def best(self, state: State) -> Move:
        return self._table.best(state)


class _Estimate(Judge):
    exact = False

    def __init__(self, rules: str, table: tables.WinTable | None) -> None:
        name = rules if table is None else f"{rules}+table"
        features = Features(rules, folder(archive(), f"facts/{rules}"), table)
        self._estimator = Estimator(rules, features, Network(**folder(archive(), f"network/{name}")))

    def scores(self, state: State, moves: Moves) -> NDArray[np.floating]:
        return self._estimator.compare(_seats.of_moves(state, moves))[-1, :]

    def chances(self, state: State) -> tuple[float, ...]:
        if state.phase == "move":
            options = self._estimator.compare(_seats.of_moves(state, state.moves()))
            chances = options[:, options[-1].argmax()]
        else:
            chances = self._estimator.glance(_seats.of_states([state]))[:, 0]
        return tuple(chances[np.argsort(_seats.rolling_order(state))].tolist())

    def score(self, move: Move) -> float:
        if not self._estimator.looks_ahead:
            return super().score(move)
        # How deep a look a move gets depends on the others.
        moves = move.before.moves()
        return float(self.scores(move.before, moves)[moves.index(move)])

    def best(self, state: State) -> Move:
        moves = state.moves()
        positions = _seats.of_moves(state, moves)
        shortlist = self._estimator.shortlist(positions, _SHORTLIST)
        scores = self._estimator.compare(positions[:, :, shortlist])[-1]
        return moves[int(shortlist[scores.argmax()])]


class _ByTurns(Judge):
    """For house rules, which the network has not seen: a race, by each seat's expected turns."""

    exact = False

    def __init__(self, rules: str) -> None:
        self._turns = tables.value_table(rules).array
        self._spread = np.sqrt(self._turns[0, 0]) / 2

    def scores(self, state: State, moves: Moves) -> NDArray[np.floating]:
        return self._race(state, moves.pawns)[:, state.player]

    def chances(self, state: State) -> tuple[float, ...]:
        options = self._race(state, state.moves().pawns if state.phase == "move" else np.array([state.pawns]))
        return tuple(options[options[:, state.player].argmax()].tolist())

    def score(self, move: Move) -> float:
        return float(self._race(move.before, np.array([move.after.pawns]))[0, move.player])

    def best(self, state: State) -> Move:
        moves = state.moves()
        return moves[int(self.scores(state, moves).argmax())]

    def _race(self, state: State, pawns: NDArray[np.integer]) -> NDArray[np.floating]:
        turns = self._turns[pawns[..., 0], pawns[..., 1]]
        behind = turns + np.argsort(_seats.rolling_order(state)) / state.players
        shares = np.exp((behind.min(axis=1, keepdims=True) - behind) / self._spread) + 1e-4
        won = turns == 0
        chances: NDArray[np.floating] = np.where(
            won.any(axis=1, keepdims=True), won, (shares / shares.sum(axis=1, keepdims=True)).round(9)
        )
        return chances


def table_rules(rules: str, players: int) -> str | None:
    """The rule set whose win table helps to judge this game, if any does."""
    known = rules_named(rules)
    helper = known if known.changes else known.card_free
    return helper if is_solvable(helper, players) else None


@lru_cache(maxsize=16)
def judge_for(rules: str, table: tables.WinTable | None) -> Judge:
    """The best judge of these rules, given the win table of `table_rules`, or none."""
    if table is not None and is_solvable(rules):
        return _Exact(table)
    return _ByTurns(rules) if rules_named(rules).changes else _Estimate(rules, table)


def waiting_judge(rules: str, players: int) -> Judge:
    """Waits for the table, if there is one, so that its verdicts are the same whatever is in the cache."""
    solved = table_rules(rules, players)
    return judge_for(rules, tables.win_table(solved) if solved else None)
