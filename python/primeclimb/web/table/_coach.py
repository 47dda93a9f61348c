"""Odds and hints. Neither waits for a solve."""

from collections.abc import Sequence

from primeclimb import judge
from primeclimb._core import Move
from primeclimb._text import listed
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
    ranked = judge.advise(match.session.state)
    names = match.session.names
    if match.sums[match.session.state.player]:
        return {"nudge": _nudge(ranked[0][1], names)}
    moves = [route(move, names) | {"chance": score} for score, move in ranked[:_HINTS]]
    # Each is weighed against the one below it.
    for place, move in enumerate(moves[:-1]):
        move["reason"] = judge.Hints(ranked[place : place + 2]).why(names=names)
    return {"moves": moves, "exact": ranked.exact}


def _nudge(best: Move, names: Sequence[str]) -> str:
    """For a player who does the sums, who must not be told an answer."""
    first = best.steps[0]
    bumped = dict.fromkeys(names[seat] for seat, _, _ in best.bumps if seat != best.player)
    aim = f" It can bump {listed(bumped)}." if bumped else ""
    if fact := Fact.of(first) or Fact.doubling(first):
        return f"A good move begins with {fact}{', using your card' * bool(first.card)}.{aim}"
    return f"A good choice: {describe_step(first, names)}.{aim}"
