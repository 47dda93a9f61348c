"""A try at a puzzle: the position after its steps so far, and the verdict once they make a move."""

from typing import Annotated

from pydantic import Field

from primeclimb import learn
from primeclimb._core import Step
from primeclimb.errors import InvalidArgument
from primeclimb.learn import PRACTICE_ROUND
from primeclimb.show import YOU
from primeclimb.web._endpoints import Body, Json, Word
from primeclimb.web._frames import Scene, frame, hops
from primeclimb.web._situation import situation
from primeclimb.web._visit import Visit
from primeclimb.web.puzzles._choice import Choice, first_puzzles

_NAMES = (YOU, "Rival")
_ROUND = 10


class Try(Body):
    choice: Choice
    number: Annotated[int, Field(ge=1, le=learn.MAX_PRINTED)] = 1
    steps: list[Word] = Field(default_factory=list, max_length=12)
    shown: bool = False
    """Whether the answer has been shown, so that solving it does not count."""


def attempt(visit: Visit, request: Try) -> Json:
    choice, number = request.choice.seeded(), request.number
    if (done := choice.solving()) is not None:
        return {"solving": done}
    size = PRACTICE_ROUND if choice.facts else _ROUND
    before = (number - 1) // size * size
    puzzles = first_puzzles(choice, before + size).puzzles
    if number > len(puzzles):
        raise InvalidArgument(f"This set has only {len(puzzles)} puzzles.")
    puzzle = puzzles[number - 1]

    state, rolled = puzzle.state, puzzle.state.dice
    steps: list[Step] = []
    for text in request.steps:
        steps.append(state.step(text))
        state = steps[-1].after
    verdict = None if state.phase == "move" else puzzle.check(" ".join(request.steps))._asdict()
    if verdict and not request.shown:
        visit.record_puzzle(puzzle, solved=verdict["right"])
    return {
        "seed": choice.seed,
        "round": {"first": before + 1, "last": len(puzzles)},
        "practising": [str(fact) for fact in learn.read_facts(choice.facts)] if choice.facts else [],
        "puzzle": _posed(puzzle),
        "view": situation(state, _NAMES, rolled),
        "frames": [frame(Scene(step.before, step, step.after, rolled), _NAMES) for step in steps],
        "verdict": verdict,
    }


def _posed(puzzle: learn.Puzzle) -> Json:
    return {
        "level": puzzle.level,
        "setting": puzzle.setting,
        "task": puzzle.task,
        "instructions": learn.instructions(puzzle.state.rules),
        "target": puzzle.target,
        "clue": puzzle.clue,
        "solutions": puzzle.solutions,
        "route": hops(puzzle.answers[0].steps),
    }
