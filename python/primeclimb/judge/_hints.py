"""Ranked moves and live odds. Nothing here waits for a solve: until the table is there, it estimates."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from operator import itemgetter
from typing import NamedTuple, SupportsIndex

from primeclimb._core import Move, Moves, State
from primeclimb.judge._judge import checked_depth, ready_judge
from primeclimb.judge._reasons import ONLY_MOVE, why
from primeclimb.tables import is_solvable, solve_in_background


class Hints(list[tuple[float, Move]]):
    """`[(win probability, move), ...]`, best first.

    `exact` is false if the probabilities are estimates, and `complete` if a big hand left some moves out.
    """

    __module__ = "primeclimb.bots"
    complete = True  # for pickles that lack it

    def __init__(
        self, ranked: Iterable[tuple[float, Move]] = (), *, exact: bool = False, complete: bool = True
    ) -> None:
        super().__init__(ranked)
        self.exact = exact
        self.complete = complete

    def why(self, move: Move | str | None = None, *, names: Sequence[str] | None = None) -> str:
        """Why the best move beats this one. For the best itself, or for none, why it beats the runner-up.

        `names` is by seat; without it, rivals are called by their letters.
        """
        top, best = self[0]
        move = best.before.move(move) if isinstance(move, str) else move
        if move is None or move == best:
            return why(best, self[1][1], gap=top - self[1][0], names=names) if len(self) > 1 else ONLY_MOVE
        best.before.play(move)
        score = next((score for score, listed in self if listed == move), None)
        score = score_move(move) if score is None else score
        # A hand too big to list can hide a better move than any that was ranked.
        better, worse = (best, move) if top >= score else (move, best)
        return why(better, worse, gap=abs(top - score), names=names)

    def _repr_html_(self) -> str:
        # A late import, since `show` is built on this package.
        html: str = import_module("primeclimb.show._notebook").hints_html(self, self.exact)
        return html


class Advice(NamedTuple):
    ranked: list[tuple[float, Move]]
    exact: bool


class Odds(NamedTuple):
    chances: tuple[float, ...]
    """Each seat's win probability."""
    exact: bool


def hint(state: State, *, depth: SupportsIndex | None = None) -> Hints:
    """Every move with the mover's win probability after it, best first.

    By default the moves are ranked as `expert` ranks them. With a `depth`, up to 3, the best few are judged
    that many rolls ahead. The probabilities are exact where the game is solved, and estimates elsewhere: see
    the result's `exact`. A hint never waits for a solve. If the win table is not in the cache yet, it is
    solved in the background, and hints say on standard error that they are estimates meanwhile.
    Call `win_table(rules)` first to wait for it.
    """
    if not isinstance(state, State):
        raise TypeError(f"hint takes a State, not {type(state).__name__}")
    moves = state.moves()
    ranked, exact = _rank(state, moves, depth)
    if not exact and is_solvable(state.rules, state.players):
        _solve_meanwhile(state.rules)
    return Hints(ranked, exact=exact, complete=moves.complete)


def advise(state: State, depth: int | None = None) -> Advice:
    """As `hint`, but silent, and it starts no solve."""
    return _rank(state, state.moves(), depth)


def odds(state: State) -> Odds:
    """Who is winning, in any phase."""
    judge = ready_judge(state.rules, state.players)
    return Odds(judge.chances(state), judge.exact)


def score_move(move: Move) -> float:
    """The score that `advise` gives this move, or would if a big hand had not left it off the list."""
    return ready_judge(move.before.rules, move.before.players).score(move)


def _rank(state: State, moves: Moves, depth: SupportsIndex | None) -> Advice:
    rolls = None if depth is None else checked_depth(depth)
    judge = ready_judge(state.rules, state.players)
    scored = zip(judge.scores(moves, rolls).tolist(), moves, strict=True)
    return Advice(sorted(scored, key=itemgetter(0), reverse=True), judge.exact)


@cache
def _solve_meanwhile(rules: str) -> None:
    print(
        f"primeclimb: solving {rules} in the background. Until then, hints are estimates made without its "
        f"table; win_table('{rules}') waits for it.",
        file=sys.stderr,
    )
    solve_in_background(rules)
