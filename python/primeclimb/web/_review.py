"""The review of a game as stops to step through, and a second try at one of its moves."""

from collections.abc import Sequence
from itertools import zip_longest

from pydantic import Field

from primeclimb import games
from primeclimb._core import State, Step
from primeclimb.games import Analysis, Decision, Session
from primeclimb.judge import ready_judge
from primeclimb.records import Game
from primeclimb.web._analysis import Position
from primeclimb.web._endpoints import Body, Endpoint, Json, Word
from primeclimb.web._frames import frame, hops, route, scenes
from primeclimb.web._situation import situation
from primeclimb.web._visit import Visit


class Record(Body):
    record: str


def review(visit: Visit, request: Record) -> Json:
    game = Game.loads(request.record)
    names = games.seat_names(games.seats_in_record(game.names, game.start, visit.config.bots))
    analysis = games.review(game, lambda done, total: visit.stop_if_abandoned())
    return {
        "names": names,
        "exact": not analysis.estimate,
        "chances": [moment.chances for moment in analysis.moments],
        "stops": _stops(visit, game, analysis, names),
        "accounts": [account.to_dict() for account in analysis.accounts],
    }


def _stops(visit: Visit, game: Game, analysis: Analysis, names: Sequence[str]) -> list[Json]:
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
        visit.stop_if_abandoned()
    return stops


def _judged(decision: Decision, names: Sequence[str]) -> Json:
    return route(decision.played, names) | {
        "seat": decision.state.player,
        "loss": decision.loss,
        "mark": decision.mark,
    }


class Try(Position):
    steps: list[Word] = Field(default_factory=list, max_length=32)


def attempt(visit: Visit, request: Try) -> Json:
    start = state = State.parse(request.state)
    steps: list[Step] = []
    for text in request.steps:
        steps.append(state.step(text))
        state = steps[-1].after
    names = request.called(start)
    answer: Json = {"view": situation(state, names, start.dice), "hops": hops(steps), "verdict": None}
    if steps and state.phase != "move":
        judge, move = ready_judge(start.rules, start.players), start.move(" ".join(request.steps))
        best, loss = judge.slip(move)
        decision = Decision(start, move, best, loss, not judge.exact, 0)
        reason = decision.reason and decision.explain(names)
        answer["verdict"] = {"loss": loss, "mark": decision.mark, "reason": reason}
    return answer


ENDPOINTS = [Endpoint("review", Record, review, slow=True), Endpoint("try", Try, attempt)]
