"""Each seat's chance of winning: exact from a win table, or else the engine's estimate."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from primeclimb._checks import bounded
from primeclimb._core import MAX_DEPTH, MOVE_LIMIT, Engine, Move, Moves, Options, State
from primeclimb.batch import Games, checked_states
from primeclimb.errors import InvalidArgument
from primeclimb.tables import WinTable, is_solvable, ready_win_table, win_table

Floats: TypeAlias = NDArray[np.float64]


class Judge:
    """Scores the moves of one rule set and number of players, with the figures that a hint gives.

    A `depth` of `None` looks as far ahead as `expert` does.
    """

    def __init__(self, rules: str, players: int, table: WinTable | None = None) -> None:
        self.engine = Engine(rules, players, None if table is None else table.array)
        self.exact = table is not None

    def moves(self, state: State) -> Moves:
        """The moves that the engine considers. A huge hand loses those that spend most, but no win."""
        return state.moves(MOVE_LIMIT)

    def best(self, state: State) -> Move:
        """`expert`'s move."""
        return self.engine.best(state, None)

    def rank(self, moves: Moves, depth: int | None = None) -> tuple[NDArray[np.intp], Floats]:
        """The indices of the moves from the best to the worst, and the mover's chance after each of those."""
        order, chances = self.engine.rank(moves, depth)
        return order, chances[:, moves[0].player]

    def scores(self, moves: Moves, depth: int | None = None) -> Floats:
        """The mover's chance after each move, in the order of `moves`."""
        order, ranked = self.rank(moves, depth)
        scores = np.empty(len(order))
        scores[order] = ranked
        return scores

    def score(self, move: Move) -> float:
        """The mover's chance after one move, which the engine need not have listed."""
        return self._against_best(move)[2]

    def slip(self, played: Move) -> tuple[Move, float]:
        """The best move, and how much chance of winning `played` gives up against it."""
        best, top, score = self._against_best(played)
        # A move that a huge hand left unlisted can beat every one that was ranked.
        return (best, top - score) if top >= score else (played, 0.0)

    def _against_best(self, move: Move) -> tuple[Move, float, float]:
        """The best move, its score and this move's. How close a look a move gets depends on the others."""
        moves = self.moves(move.before)
        order, scores = self.rank(moves)
        score = (
            scores[order == moves.index(move)][0] if move in moves else self.chances(move.after)[move.player]
        )
        return moves[order[0]], float(scores[0]), float(score)

    def chances(self, state: State) -> tuple[float, ...]:
        """Each seat's chance of winning, in any phase. In a decision, those after the best-ranked move."""
        if state.phase == "move":
            return tuple(self.engine.rank(self.moves(state), None)[1][0].tolist())
        return tuple(self.engine.evaluate_one(state, 0).tolist())

    def evaluate(self, states: Sequence[State], depth: int) -> Floats:
        """Each seat's chance of winning in each state."""
        return self.engine.evaluate(states, depth)


@lru_cache(maxsize=32)
def estimating_judge(rules: str, players: int) -> Judge:
    return Judge(rules, players)


def waiting_judge(rules: str, players: int) -> Judge:
    """A judge that waits for the table, if the game has one, so that the cache never changes its verdicts."""
    return (
        Judge(rules, 2, win_table(rules)) if is_solvable(rules, players) else estimating_judge(rules, players)
    )


def ready_judge(rules: str, players: int) -> Judge:
    """A judge that estimates, rather than wait for a table."""
    table = ready_win_table(rules) if is_solvable(rules, players) else None
    return estimating_judge(rules, players) if table is None else Judge(rules, 2, table)


# Finding a table takes longer than a lookup in it. Only two engines are kept, since each may hold a table.
@lru_cache(maxsize=2)
def _engine(rules: str, players: int) -> Engine:
    return waiting_judge(rules, players).engine


def evaluate(
    states: State | Moves | Options | Games | Iterable[State], *, depth: SupportsIndex = 0
) -> Floats:
    """Each seat's chance of winning, in any phase, under any rules and for two to four seats.

    Where the game is solved the chances are exact, and the first call waits for the table. Elsewhere they are
    the engine's estimates. A draw that is due is averaged over the deck, except after `Moves` or `Options` at
    depth 0, where the network guesses at it.

    Args:
        states: One `State`, several of them, `state.moves()`, a scorer's `Options`, or a `batch.Games`.
        depth: The rolls to look ahead, at most 3.

    Returns:
        For one `State`, an array of shape `(players,)`. Otherwise `(n, players)`, with a row for each state,
        for the state after each move or option, or for each game. The columns are **by seat**, except for
        `Options`, where **the mover comes first** and then the other seats in playing order.
    """
    rolls = checked_depth(depth)
    if isinstance(states, State):
        return _engine(states.rules, states.players).evaluate_one(states, rolls)
    if isinstance(states, Moves):
        before = states[0].before
        return _engine(before.rules, before.players).evaluate_moves(states, rolls)
    if isinstance(states, Options):
        return _engine(states.rules, states.players).evaluate_options(states, rolls)
    if isinstance(states, Games):
        return _engine(states.rules, states.players).evaluate_games(states._games, rolls)
    return _evaluate_each(checked_states(states, "states"), rolls)


def _evaluate_each(states: list[State], depth: int) -> Floats:
    players = {state.players for state in states}
    if len(players) > 1:
        raise InvalidArgument(
            f"the states must have one number of players, not {min(players)} and {max(players)}"
        )
    rows_by_rules = defaultdict(list)
    for row, state in enumerate(states):
        rows_by_rules[state.rules].append(row)
    chances = np.empty((len(states), max(players, default=0)))
    for rules, rows in rows_by_rules.items():
        chances[rows] = _engine(rules, max(players)).evaluate([states[row] for row in rows], depth)
    return chances


def luck(events: Sequence[tuple[State, State]]) -> Floats:
    """What each roll or draw of one game was worth to each seat. An event is the state before and after it.

    Whoever is playing, luck averages exactly zero over the outcomes, so a result less its luck has no bias.
    """
    before = events[0][0]
    return _engine(before.rules, before.players).luck(events)


def checked_depth(depth: SupportsIndex) -> int:
    # The full check takes longer than evaluating a position.
    return depth if type(depth) is int and 0 <= depth <= MAX_DEPTH else bounded("depth", depth, 0, MAX_DEPTH)
