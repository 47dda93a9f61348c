"""Odds and hints. Neither waits for a solve."""

from collections.abc import Sequence

from primeclimb import judge
from primeclimb._core import Move
from primeclimb.learn import Fact
from primeclimb.show import describe_step
from primeclimb.web._frames import route
from primeclimb.web._requests import Json
from primeclimb.web.table._match import Match

_HINTS = 3


def odds(match: Match) -> Json:
    return judge.odds(match.session.state)._asdict()


def progress(match: Match) -> Json:
    return {"solving": match.solving()}


def hint(match: Match) -> Json:
    ranked, exact = judge.advise(match.session.state)
    if match.sums[match.session.state.player]:
        return {"nudge": _nudge(ranked[0][1], match.session.names)}
    moves = [route(move, match.session.names) | {"chance": score} for score, move in ranked[:_HINTS]]
    moves[0]["reason"] = judge.Hints(ranked).why(names=match.session.names)
    return {"moves": moves, "exact": exact}


def _nudge(best: Move, names: Sequence[str]) -> str:
    """For a player who does the sums, who must not be told an answer."""
    first = best.steps[0]
    if fact := Fact.of(first):
        return f"A good move begins with {fact}{', using your card' * bool(first.card)}."
    return f"A good choice: {describe_step(first, names)}."
