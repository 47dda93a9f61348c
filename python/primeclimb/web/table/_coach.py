"""Odds, hints and the review. None of them waits for a solve."""

from collections.abc import Sequence

from primeclimb import games, judge
from primeclimb._core import Move
from primeclimb.learn import Fact
from primeclimb.show import describe_step, narrate_step
from primeclimb.web._frames import hops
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
    moves = [_route(move, match.session.names) | {"chance": score} for score, move in ranked[:_HINTS]]
    moves[0]["reason"] = judge.Hints(ranked).why(names=match.session.names)
    return {"moves": moves, "exact": exact}


def _nudge(best: Move, names: Sequence[str]) -> str:
    """For a player who does the sums, who must not be told an answer."""
    first = best.steps[0]
    if fact := Fact.of(first):
        return f"A good move begins with {fact}{', using your card' * bool(first.card)}."
    return f"A good choice: {describe_step(first, names)}."


def review(match: Match) -> Json:
    """The costliest moves of the people at the table, or of the bots if they played alone."""
    session = match.session
    seats = match.people or range(session.start.players)
    analysis = games.review(session.game())
    mistakes = [
        {
            "seat": entry.state.player,
            "turn": entry.turn,
            "loss": entry.loss,
            "pawns": entry.state.pawns,
            "played": _route(entry.played, session.names),
            "best": _route(entry.best, session.names),
        }
        for entry in games.costliest(analysis, seats)
    ]
    decisions = sum(entry.state.player in seats for entry in analysis)
    return {"mistakes": mistakes, "decisions": decisions, "exact": not analysis.estimate}


def _route(move: Move, names: Sequence[str]) -> Json:
    steps = [step for step in move.steps if step.kind != "end"] or move.steps
    first, *rest = (describe_step(step, names) for step in steps)
    words = ", then ".join([first, *(part[0].lower() + part[1:] for part in rest)])
    results = [line for step in move.steps for line in narrate_step(step, names)[1:]]
    return {
        "text": str(move),
        "words": ". ".join([words, " ".join(results)]) if results else words,
        "hops": hops(steps),
    }
