"""A rollout that reports as it goes, and gives way to other work."""

import secrets
import time
from collections.abc import Sequence
from operator import itemgetter

from pydantic import Field

from primeclimb._core import Move, State
from primeclimb.errors import InvalidArgument
from primeclimb.judge import Hints, Rollout, rolling_out
from primeclimb.tables import is_solvable
from primeclimb.web._errands import give_way
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Json, Word
from primeclimb.web.analysis._ranking import row
from primeclimb.web.analysis._subject import Subject

_STRIDE = 5
_FEWEST, _MOST = 100, 5000
_MARGIN = 0.005
_NEWS_SECONDS = 0.7
_TOO_CLOSE = "These games cannot tell it from the other leading moves."


class Candidates(Subject):
    moves: list[Word] = Field(default_factory=list, max_length=5)
    """With none, the position itself is played out."""


def play_out(offer: Offer, request: Candidates) -> Json:
    state = State.parse(request.state)
    if is_solvable(state.rules, state.players):
        raise InvalidArgument("This game can be solved exactly, so it needs no rollout.")
    moves = list(dict.fromkeys(map(state.move, request.moves)))
    told = 0.0
    for results in rolling_out([move.after for move in moves] or [state], secrets.randbelow(10**6), _STRIDE):
        games = results[0].games
        widest = max(_margin(result, seat) for result in results for seat in range(state.players))
        if games >= _MOST or (games >= _FEWEST and widest <= _MARGIN):
            break
        if time.monotonic() < told + _NEWS_SECONDS:
            give_way()
        else:
            told = time.monotonic()
            give_way(_report(request, moves, results))
    return _report(request, moves, results)


def _report(request: Candidates, moves: Sequence[Move], results: Sequence[Rollout]) -> Json:
    first = results[0]
    report = {"games": first.games, "seed": str(first.seed)}
    if moves:
        return report | {"moves": _ranked(request, moves, results)}
    return report | {"seats": [_figures(first, seat) for seat in range(len(first.intervals))]}


def _margin(result: Rollout, seat: int) -> float:
    low, high = result.intervals[seat]
    return (high - low) / 2


def _figures(result: Rollout, seat: int) -> Json:
    return {"chance": result.win_probability[seat], "margin": _margin(result, seat)}


def _ranked(request: Candidates, moves: Sequence[Move], results: Sequence[Rollout]) -> list[Json]:
    seat, names = moves[0].player, request.rivals(moves[0].before)
    result_of = dict(zip(moves, results, strict=True))
    scored = ((result.win_probability[seat], move) for move, result in result_of.items())
    hints = Hints(sorted(scored, key=itemgetter(0), reverse=True))
    top, rows = hints[0][0], []
    for rank, (chance, move) in enumerate(hints):
        figures = _figures(result_of[move], seat)
        close = len(hints) > 1 and top - hints[rank or 1][0] < figures["margin"]
        reason = _TOO_CLOSE if close else hints.why(move, names=names)
        rows.append(row(move, request) | figures | {"rank": rank + 1, "loss": top - chance, "reason": reason})
    return rows
