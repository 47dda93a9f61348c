"""All that a roll reaches, ranked, each move with the reason for its place."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from primeclimb._core import GOAL, Move, Moves, State
from primeclimb.judge import Hints, Judge, ready_judge
from primeclimb.web._frames import route
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Json
from primeclimb.web.analysis._subject import Subject

_PAGE = 10
_DEEPEST = 2
"""A search cannot be interrupted from another thread, and one more roll would take a minute."""


class Search(Subject):
    depth: Annotated[int, Field(ge=1, le=_DEEPEST)] | None = None
    space: Annotated[int, Field(ge=0, le=GOAL)] | None = None
    """Only the moves that leave a pawn there."""
    skip: Annotated[int, Field(ge=0)] = 0


def search(offer: Offer, request: Search) -> Json:
    return look(request)


def look(request: Search) -> Json:
    """A page of the moves; or, with no move to choose, each seat's chance."""
    state = State.parse(request.state)
    judge = ready_judge(state.rules, state.players)
    if state.phase != "move":
        chances = judge.evaluate([state], request.depth or 0)[0]
        return {"seats": [{"chance": chance} for chance in chances.tolist()]}
    moves = state.moves()
    scores = judge.scores(moves) if judge.exact else _estimates(judge, state, request.depth)
    order = np.argsort(-scores, kind="stable")
    ends = moves.pawns[order, state.player, : state.rules.pawns]
    ranks = np.flatnonzero((ends == request.space).any(axis=1) | (request.space is None))
    shown = ranks[request.skip : request.skip + _PAGE].tolist()
    played = None if request.played is None else state.move(request.played)

    def entry(rank: int) -> tuple[float, Move]:
        return float(scores[order[rank]]), moves[order[rank]]

    def ranked(rank: int | None, score: float, move: Move) -> Json:
        hints = Hints(leaders if move == leaders[0][1] else [*leaders, (score, move)])
        return row(move, request) | {
            "rank": None if rank is None else rank + 1,
            "chance": score,
            "loss": max(leaders[0][0] - score, 0),
            "reason": hints.why(move, names=request.rivals(state)),
        }

    leaders = [entry(rank) for rank in range(min(len(moves), 2))]
    answer = {
        "moves": [ranked(rank, *entry(rank)) for rank in shown],
        "count": len(ranks),
        "complete": moves.complete,
        "reach": _reach(state, ends, scores[order].tolist()),
    }
    if played is not None:
        rank = _rank_of(played, moves, order)
        answer["played"] = ranked(rank, *((judge.score(played), played) if rank is None else entry(rank)))
    return answer


def row(move: Move, subject: Subject) -> Json:
    after = move.after
    return route(move, subject.called(after)) | {
        "after": str(after),
        "ends": after.pawns[move.player][: after.rules.pawns],
    }


@lru_cache(maxsize=32)
def _estimates(judge: Judge, state: State, depth: int | None) -> NDArray[np.float64]:
    """Kept, so that another page of a deep search comes at once."""
    return judge.scores(state.moves(), depth)


def _rank_of(move: Move, moves: Moves, order: NDArray[np.intp]) -> int | None:
    """`None` for one that a big hand left off the list."""
    return order.tolist().index(moves.index(move)) if move in moves else None


def _reach(state: State, ends: NDArray[np.int16], scores: Sequence[float]) -> list[Json]:
    """Each new space on which a pawn can end, with the best chance that comes with it."""
    spaces, firsts = np.unique(ends, return_index=True)
    return [
        {"space": space, "chance": scores[first // ends.shape[1]]}
        for space, first in zip(spaces.tolist(), firsts.tolist(), strict=True)
        if space not in state.pawns[state.player][: state.rules.pawns]
    ]
