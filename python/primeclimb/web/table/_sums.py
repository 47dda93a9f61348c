"""Doing the sums: putting a player's sum to the teaching layer, and passing on what it says."""

from dataclasses import astuple
from typing import Annotated, Literal

from pydantic import Field

from primeclimb import learn
from primeclimb._core import GOAL, State, Step
from primeclimb.errors import IllegalMove, ParseError
from primeclimb.games import LONGEST_NAME
from primeclimb.web._endpoints import Body, Json, Word
from primeclimb.web._visit import Visit

_Number = Annotated[int, Field(ge=0, le=GOAL)]
_Helped = Annotated[int, Field(ge=0)]


class Sum(Body):
    state: str
    source: _Number
    op: Literal["+", "-", "*", "/"]
    operand: Annotated[int, Field(ge=1, le=GOAL)]
    shift: bool = False

    def step(self) -> Step:
        state = State.parse(self.state)
        for step in state.steps() if state.magic else ():
            if (fact := learn.Fact.doubling(step)) and astuple(fact) == (self.source, self.op, self.operand):
                return step
        return learn.pose(state, self.source, self.op, self.operand, shift=self.shift)


class Answer(Sum):
    answer: Word | None
    """`None` asks for help."""
    helped: _Helped
    name: Annotated[str, Field(max_length=LONGEST_NAME)] = ""
    """The name that was typed for the seat, if any."""


class Solved(Body):
    fact: Word
    helped: _Helped


class Practice(Body):
    sums: list[Solved]
    rules: Word


def pose(visit: Visit, request: Sum) -> Json:
    """A sum that leads nowhere is no bad request: `trouble` tells the player why not."""
    try:
        request.step()
    except IllegalMove as error:
        return {"trouble": str(error)}
    return {}


def mark(visit: Visit, request: Answer) -> Json:
    step = request.step()
    try:
        given = None if request.answer is None else learn.read_answer(request.answer)
    except ParseError as error:
        return {"trouble": str(error)}
    fact = learn.Fact(request.source, request.op, request.operand)
    said = learn.check(fact, given, request.helped)
    visit.record_answer(fact, right=said.right, helped=request.helped, name=request.name)
    return said.to_dict() | {"step": str(step) if said.right else None}


def summary(visit: Visit, request: Practice) -> Json:
    tally = learn.Tally((learn.Fact.parse(solved.fact), solved.helped) for solved in request.sums)
    missed = tally.to_practise(request.rules)
    return {"lines": tally.summary(), "facts": learn.write_facts(missed)}
