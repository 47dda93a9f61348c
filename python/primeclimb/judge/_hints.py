"""Ranked moves and live odds. Nothing here waits for a solve: until the table is there, it estimates."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from operator import itemgetter
from typing import NamedTuple, SupportsIndex

from primeclimb._core import Move, State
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
        if score is None:
            score = ready_judge(move.before.rules, move.before.players).score(move)
        # A hand too big to list can hide a better move than any that was ranked.
        better, worse = (best, move) if top >= score else (move, best)
        return why(better, worse, gap=abs(top - score), names=names)

    def _repr_html_(self) -> str:
        # A late import, since `show` is built on this package.
        html: str = import_module("primeclimb.show._notebook").hints_html(self, self.exact)
        return html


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
    hints = advise(state, depth)
    if not hints.exact and is_solvable(state.rules, state.players):
        _announce_solve(state.rules)
        solve_in_background(state.rules)
    return hints


def advise(state: State, depth: SupportsIndex | None = None) -> Hints:
    """As `hint`, but silent, and it starts no solve."""
    moves = state.moves()
    rolls = None if depth is None else checked_depth(depth)
    judge = ready_judge(state.rules, state.players)
    scored = zip(judge.scores(moves, rolls).tolist(), moves, strict=True)
    return Hints(sorted(scored, key=itemgetter(0), reverse=True), exact=judge.exact, complete=moves.complete)


def odds(state: State) -> Odds:
    """Who is winning, in any phase."""
    judge = ready_judge(state.rules, state.players)
    return Odds(judge.chances(state), judge.exact)


@cache
def _announce_solve(rules: str) -> None:
    print(
        f"primeclimb: solving {rules} in the background. Until then, hints are estimates made without its "
        f"table; win_table('{rules}') waits for it.",
        file=sys.stderr,
    )
