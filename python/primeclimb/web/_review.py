"""Reviewing a game: every move for the analysis board, highlights for a child, and a second try."""

from collections.abc import Sequence
from itertools import zip_longest

from pydantic import Field

from primeclimb import games
from primeclimb._core import State, Step
from primeclimb.games import Analysis, Decision, Session
from primeclimb.judge import ready_judge
from primeclimb.learn import sum_hint
from primeclimb.records import Game
from primeclimb.web._analysis import Position
from primeclimb.web._endpoints import Body, Endpoint, Json, Word
from primeclimb.web._views import frame, hops, route, rule_facts, scenes, situation
from primeclimb.web._visit import Visit


class Record(Body):
    record: str


def _analysed(visit: Visit, request: Record) -> tuple[Game, Analysis, Sequence[str]]:
    game = Game.loads(request.record)
    names = games.seat_names(games.seats_in_record(game.names, game.start, visit.config.bots))
    return game, games.review(game, lambda done, total: visit.stop_if_abandoned()), names


def _pupil_name(game: Game, seat: int) -> str:
    """Return the name under which this seat's answers are recorded. It is empty if none was typed."""
    return "" if game.names[seat] == games.HUMAN else game.names[seat][: games.LONGEST_NAME]


def review(visit: Visit, request: Record) -> Json:
    game, analysis, names = _analysed(visit, request)
    return {
        "names": names,
        "sums": sorted(game.sums),
        "pupils": [_pupil_name(game, seat) for seat in range(len(names))],
        "exact": not analysis.estimate,
        "chances": [moment.chances for moment in analysis.moments],
        "stops": _stops(visit, game, analysis, names),
        "accounts": [account.to_dict() for account in analysis.accounts],
    }


def _stops(visit: Visit, game: Game, analysis: Analysis, names: Sequence[str]) -> list[Json]:
    """Return the stops of the timeline: the start, the position before each move, and the end.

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
                stop | {"earlier": earlier, "news": news, "move": decision and _judged(game, decision, names)}
            )
            earlier, news = [], []
        visit.stop_if_abandoned()
    return stops


def _judged(game: Game, decision: Decision, names: Sequence[str]) -> Json:
    seat = decision.state.player
    mark = None if seat in game.sums else decision.mark
    return route(decision.played, names) | {"seat": seat, "loss": decision.loss, "mark": mark}


def highlights(visit: Visit, request: Record) -> Json:
    """For each seat that does the sums, list its best move and then the chances that it missed."""
    game, analysis, names = _analysed(visit, request)
    turns = {moment.decision: moment.turn for moment in analysis.moments}

    def described(highlight: games.Highlight, missed: bool) -> Json:
        decision = highlight.decision
        return {
            "missed": missed,
            "turn": turns[highlight.index],
            "words": highlight.words,
            "name": _pupil_name(game, decision.state.player),
            "view": situation(decision.state, names, choosing=False),
            "played": route(decision.played, names),
            "best": route(decision.best, names),
            "hint": sum_hint(decision.best, names),
        }

    players = []
    for seat in sorted(game.sums):
        best, missed = games.highlights(analysis, seat, names)
        shown = [described(best, False)] if best else []
        players.append({"seat": seat, "highlights": shown + [described(each, True) for each in missed]})
    return {"rules": rule_facts(game.rules), "names": names, "players": players}


class Try(Position):
    steps: list[Word] = Field(default_factory=list, max_length=32)


def try_again(visit: Visit, request: Try) -> Json:
    """Return the position after the steps so far, and the verdict once they make a whole move.

    A player who does the sums is told only whether they `found` a good move, and their move in `words`.
    """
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
        answer["verdict"] = {
            "loss": loss,
            "mark": decision.mark,
            "reason": reason,
            "found": not games.is_missed_chance(decision),
            "words": route(move, names)["words"],
        }
    return answer


ENDPOINTS = [
    Endpoint("review", Record, review, slow=True),
    Endpoint("highlights", Record, highlights, slow=True),
    Endpoint("try", Try, try_again),
]
