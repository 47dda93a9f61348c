"""Odds and hints. Neither waits for a solve."""

from primeclimb import judge
from primeclimb.learn import nudge
from primeclimb.show import as_rivals
from primeclimb.web._endpoints import Json
from primeclimb.web._frames import route
from primeclimb.web._table import Match

_HINTS = 3


def odds(match: Match) -> Json:
    return judge.odds(match.session.state)._asdict()


def progress(match: Match) -> Json:
    return {"solving": match.solving()}


def hint(match: Match) -> Json:
    ranked = judge.advise(match.session.state)
    names = match.session.names
    if match.sums[match.session.state.player]:
        return {"nudge": nudge(ranked[0][1], names)}
    moves = [route(move, names) | {"chance": score} for score, move in ranked[:_HINTS]]
    # Each is weighed against the one below it.
    for place, move in enumerate(moves[:-1]):
        move["reason"] = judge.Hints(ranked[place : place + 2]).why(names=as_rivals(names))
    return {"moves": moves, "exact": ranked.exact}
