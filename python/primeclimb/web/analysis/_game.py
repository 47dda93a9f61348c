"""A game from a file, the clipboard or the shelf, and its review as stops to step through."""

from collections.abc import Sequence
from itertools import zip_longest

from primeclimb import games
from primeclimb._core import State, Step
from primeclimb.errors import ParseError
from primeclimb.games import Analysis, Decision, Game, Session
from primeclimb.web._errands import give_way
from primeclimb.web._frames import frame, route, scenes
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Body, Json, Word, file_text


class Source(Body):
    """One of: a file's bytes in base64, a game on the shelf, or what was pasted."""

    data: str | None = None
    kept: Word | None = None
    text: str = ""


class Record(Body):
    record: str


def read(offer: Offer, request: Source) -> Json:
    """The `record` of a game, or the `state` of a position."""
    if request.kept is not None:
        return {"record": offer.shelf.open(request.kept).game.dumps()}
    text = (request.text if request.data is None else file_text(request.data)).strip()
    if not text:
        raise ParseError("There is nothing to read.")
    # A state's second word is its pawns.
    if "\n" not in text and "/" in "".join(text.split()[1:2]):
        return {"state": str(State.parse(text))}
    return {"record": Game.loads(text + "\n").dumps()}


def review(offer: Offer, request: Record) -> Json:
    game = Game.loads(request.record)
    names = games.seat_names(games.seats_in_record(game.names, game.start, offer.bots))
    analysis = games.review(game, lambda done, total: give_way())
    return {
        "names": names,
        "exact": not analysis.estimate,
        "chances": [moment.chances for moment in analysis.moments],
        "stops": _stops(game, analysis, names),
        "accounts": [account.to_dict() for account in analysis.accounts],
    }


def _stops(game: Game, analysis: Analysis, names: Sequence[str]) -> list[Json]:
    """The start, the position before each move, and the end.

    Each has the `news` since the stop before it: from this turn's roll on, and what came `earlier`.
    """
    told = (scene for scene in scenes(Session.resume(game)) if not isinstance(scene.what, Step))
    stops: list[Json] = []
    earlier: list[str] = []
    news: list[str] = []
    for index, (moment, following) in enumerate(zip_longest(analysis.moments, analysis.moments[1:])):
        if moment.kind == "roll":
            earlier, news = earlier + news, []
        if moment.kind not in ("start", "move"):
            news += frame(next(told), names)["lines"]
        decision = None if following is None or following.decision is None else analysis[following.decision]
        if decision or following is None or index == 0:
            stop = {"moment": index, "state": str(moment.state), "turn": moment.turn}
            stops.append(
                stop | {"earlier": earlier, "news": news, "move": decision and _judged(decision, names)}
            )
            earlier, news = [], []
        give_way()
    return stops


def _judged(decision: Decision, names: Sequence[str]) -> Json:
    return route(decision.played, names) | {
        "seat": decision.state.player,
        "loss": decision.loss,
        "mark": decision.mark,
    }
