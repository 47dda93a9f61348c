"""Ranked moves and live odds. Nothing here waits for a solve: until the table is there, it estimates."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple, SupportsIndex

from primeclimb._checks import checked_state
from primeclimb._core import Move, State
from primeclimb.judge._evaluate import checked_depth, ready_judge
from primeclimb.judge._reasons import ONLY_MOVE, why
from primeclimb.tables import is_solvable, solve_in_background

MOST_HINTS = 50_000


class Hints(list[tuple[float, Move]]):
    """`[(win probability, move), ...]`, best first.

    Attributes:
        exact: Whether the probabilities come from a solved game's table. Otherwise they are estimates.
        complete: Whether every legal move is here. A hand with over 50,000 moves has only the best listed.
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
        """Say why the best move beats this one. Given the best move or none, why it beats the runner-up.

        `names` has one for each seat. Without it, rivals are called by their letters.
        """
        top, best = self[0]
        move = best.before.move(move) if isinstance(move, str) else move
        if move is None or move == best:
            return why(best, self[1][1], gap=top - self[1][0], names=names) if len(self) > 1 else ONLY_MOVE
        best.before.play(move)
        score = next((score for score, listed in self if listed == move), None)
        if score is None:
            score = ready_judge(move.before.rules, move.before.players).score(move)
        # A move that a huge hand left unlisted can beat every one that was ranked.
        better, worse = (best, move) if top >= score else (move, best)
        return why(better, worse, gap=abs(top - score), names=names)

    def _repr_html_(self) -> str:
        # A late import, since `show` is built on this package.
        html: str = import_module("primeclimb.show").hints_html(self, self.exact)
        return html


class Odds(NamedTuple):
    chances: tuple[float, ...]
    """Each seat's win probability."""
    exact: bool


def hint(state: State, *, depth: SupportsIndex | None = None) -> Hints:
    """Rank the moves: `[(the mover's win probability after it, move), ...]`, best first, 50,000 at most.

    A move that wins at once is always first. The probabilities are exact where the game is solved, and the
    engine's estimates elsewhere; the result's `exact` says which.

    A hint never waits for a solve. If the win table is not in the cache yet, it is solved in the background,
    and hints say on standard error that they are estimates meanwhile. Call `win_table(rules)` first to wait.

    Args:
        state: A position in which a move is due, under any rules and for two to four seats.
        depth: How many rolls ahead the best few moves are judged, at most 3. By default they get the look
            that `expert` gives them. The first is then `expert`'s move, unless the hint, which judges every
            move, finds a better one than `expert`'s shortlist held.
    """
    checked_state(state)
    hints = advise(state, depth)
    if not hints.exact and is_solvable(state.rules, state.players):
        _announce_solve(state.rules)
        solve_in_background(state.rules)
    return hints


def advise(state: State, depth: SupportsIndex | None = None) -> Hints:
    """As `hint`, but silent, and it starts no solve."""
    rolls = None if depth is None else checked_depth(depth)
    judge = ready_judge(state.rules, state.players)
    moves = judge.moves(state)
    order, scores = (ranked[:MOST_HINTS].tolist() for ranked in judge.rank(moves, rolls))
    listed = zip(scores, map(moves.__getitem__, order), strict=True)
    return Hints(listed, exact=judge.exact, complete=moves.complete and len(moves) <= MOST_HINTS)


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
