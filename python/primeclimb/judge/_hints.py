"""Ranked moves and live odds. Nothing here waits for a solve: until the table is there, it estimates."""

import sys
from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from primeclimb._core import Move, State
from primeclimb.judge._judge import Judge, judge_for, table_rules
from primeclimb.tables import ready_win_table, solve_in_background


class Hints(list[tuple[float, Move]]):
    """`[(win probability, move), ...]`, best first. `exact` is false if the probabilities are estimates."""

    __module__ = "primeclimb.bots"

    def __init__(self, ranked: Iterable[tuple[float, Move]] = (), *, exact: bool = False) -> None:
        super().__init__(ranked)
        self.exact = exact


class Advice(NamedTuple):
    ranked: list[tuple[float, Move]]
    exact: bool


class Odds(NamedTuple):
    chances: tuple[float, ...]
    """Each seat's win probability."""
    exact: bool


def hint(state: State) -> Hints:
    """Every move with the mover's win probability after it, best first.

    The probabilities are exact where the game is solved, and `expert`'s estimates elsewhere: see the
    result's `exact`. A hint never waits for a solve. If the win table is not in the cache yet, it is solved
    in the background, and hints say on standard error that they are estimates meanwhile.
    Call `win_table(rules)` first to wait for it.
    """
    if not isinstance(state, State):
        raise TypeError(f"hint takes a State, not {type(state).__name__}")
    ranked, exact = advise(state)
    solved = table_rules(state.rules, state.players)
    if solved and not exact and ready_win_table(solved) is None:
        _solve_meanwhile(solved)
    return Hints(ranked, exact=exact)


def advise(state: State) -> Advice:
    """As `hint`, but silent, and it starts no solve."""
    moves = state.moves()
    judge = _ready_judge(state)
    scores = judge.scores(state, moves)
    ranked = sorted(zip(scores.tolist(), moves, strict=True), key=itemgetter(0), reverse=True)
    return Advice(ranked, judge.exact)


def odds(state: State) -> Odds:
    """Who is winning, in any phase."""
    judge = _ready_judge(state)
    return Odds(judge.chances(state), judge.exact)


def score_move(move: Move) -> float:
    """The score that `advise` gives this move, or would if a big hand had not left it off the list."""
    return _ready_judge(move.before).score(move)


def _ready_judge(state: State) -> Judge:
    solved = table_rules(state.rules, state.players)
    return judge_for(state.rules, ready_win_table(solved) if solved else None)


@cache
def _solve_meanwhile(rules: str) -> None:
    print(
        f"primeclimb: solving {rules} in the background. Until then, hints are estimates made without its "
        f"table; win_table('{rules}') waits for it.",
        file=sys.stderr,
    )
    solve_in_background(rules)
