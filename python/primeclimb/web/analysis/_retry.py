"""A move made step by step on the board, and the verdict once it is whole."""

from pydantic import Field

from primeclimb._core import State, Step
from primeclimb.games import Decision
from primeclimb.judge import ready_judge
from primeclimb.web._frames import hops
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Json, Word
from primeclimb.web._situation import situation
from primeclimb.web.analysis._subject import Subject


class Try(Subject):
    steps: list[Word] = Field(default_factory=list, max_length=32)


def attempt(offer: Offer, request: Try) -> Json:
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
