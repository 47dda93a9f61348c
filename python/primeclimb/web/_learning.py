"""The pages' side of `learn/`: the tutorial, doing the sums, puzzles and printing."""

from dataclasses import astuple
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field
from starlette.responses import Response

from primeclimb import games, learn
from primeclimb._core import GOAL, State, Step, rules_named
from primeclimb._text import listed
from primeclimb.errors import IllegalMove, InvalidArgument, ParseError
from primeclimb.show import YOU, rules_title
from primeclimb.tables import is_solvable
from primeclimb.web._endpoints import Body, Endpoint, Json, Seed, Word, link
from primeclimb.web._views import Scene, frame, hops, situation
from primeclimb.web._visit import Visit

_PUZZLE_NAMES = (YOU, "Rival")
_PUZZLES_IN_A_ROUND = 10
_SIGN_WORDS = {"+": "+ climbs", "-": "− goes back", "*": "× multiplies", "/": "÷ divides"}

_Helped = Annotated[int, Field(ge=0)]


class Tutorial(Body):
    rules: Word
    sums: bool


def tutorial(visit: Visit, request: Tutorial) -> Json:
    """Return the tip for each moment of a player's first turn, and `done` for when it is over."""
    rules = rules_named(request.rules)
    pawns, pick = ("your pawn", "") if rules.pawns == 1 else ("both your pawns", "Pick a pawn. ")
    signs = listed(_SIGN_WORDS[op] for op in rules.ops)
    choose = f"{signs}. Pick a sum." if request.sums else "Tap a lit space to move there."
    bump = " End on a rival to bump them." * (rules.bump != "none")
    red = {"magic": " Red spaces are magic.", "card": " Red spaces give a card."}.get(rules.red, "")
    return {
        "roll": f"Race {pawns} to exactly {GOAL}. Roll the dice to begin.",
        "step": f"Use one die at a time. {pick}{choose}",
        "answer": "Where will your pawn land? Tap that space. A wrong answer costs nothing!",
        "next_step": "Your pawn moved! Now use the next die in the same way.",
        "magic": "A red space gives you a magic move! Pick where it takes you.",
        "draw": "A red space gives you a card! Draw it.",
        "done": f"That was a whole turn!{bump}{red} Keep climbing!",
    }


class Sum(Body):
    state: str
    source: Annotated[int, Field(ge=0, le=GOAL)]
    op: Literal["+", "-", "*", "/"]
    operand: Annotated[int, Field(ge=1, le=GOAL)]
    shift: bool = False

    def step(self, state: State) -> Step:
        """Return the step that does this sum: a magic move's, an action card's, a die's or a Shift's."""
        for step in state.steps() if state.magic or state.card else ():
            if (fact := learn.Fact.of(step)) and astuple(fact) == (self.source, self.op, self.operand):
                return step
        return learn.step_for_sum(state, self.source, self.op, self.operand, shift=self.shift)


def pose(visit: Visit, request: Sum) -> Json:
    """Check that a sum can be played. If not, `trouble` tells the player why."""
    try:
        request.step(State.parse(request.state))
    except IllegalMove as error:
        return {"trouble": str(error)}
    return {}


class Answer(Sum):
    answer: Word | None
    """`None` asks for help."""
    helped: _Helped
    name: Annotated[str, Field(max_length=games.LONGEST_NAME)] = ""
    """The name that was typed for the seat, if any."""
    drawn: bool = False
    """Whether the sum is that of a card which took effect as it was drawn, so that no step is due."""


def answer(visit: Visit, request: Answer) -> Json:
    """Mark an answer and record it. If it is right, return the `step` to play."""
    state = State.parse(request.state)
    step = None if request.drawn else str(request.step(state))
    try:
        given = None if request.answer is None else learn.read_answer(request.answer)
    except ParseError as error:
        return {"trouble": str(error)}
    fact = learn.Fact(request.source, request.op, request.operand)
    reply = learn.check_answer(fact, given, request.helped, state.rules)
    visit.record_answer(fact, right=reply.right, helped=request.helped, name=request.name)
    return reply.to_dict() | {"step": step if reply.right else None}


class SolvedSum(Body):
    fact: Word
    helped: _Helped


class SolvedSums(Body):
    sums: list[SolvedSum]
    rules: Word


def summary(visit: Visit, request: SolvedSums) -> Json:
    log = learn.SumLog((learn.Fact.parse(solved.fact), solved.helped) for solved in request.sums)
    return {"lines": log.summary(), "facts": learn.write_facts(log.to_practise(request.rules))}


class Choice(Body):
    """A set of puzzles as a page names it. The same choice always gives the same set, so none is stored."""

    rules: Word
    seed: Seed | None = None
    kind: Word | None = None
    level: int | None = None
    facts: Word | None = None

    def seeded(self) -> Self:
        return self if self.seed else self.model_copy(update={"seed": str(learn.short_seed())})

    def solving(self) -> float | None:
        """Return how far the solve has got, if these puzzles must wait for one."""
        if self.kind != "best":
            return None
        if not is_solvable(self.rules):
            title = rules_title(self.rules)
            raise InvalidArgument(f"{title} has cards, so nobody can be sure of the best move in it.")
        return games.solve_meanwhile(State(rules=self.rules))


@lru_cache(maxsize=64)
def first_puzzles(choice: Choice, count: int) -> learn.PuzzleSet:
    """Return the start of a `seeded` set. It is cached, since every step of every pupil asks for it."""
    assert choice.seed is not None
    return learn.puzzle_set(count, choice.kind, choice.level, choice.facts, choice.rules, int(choice.seed))


class PuzzleTry(Body):
    choice: Choice
    number: Annotated[int, Field(ge=1, le=learn.MAX_PRINTED)] = 1
    steps: list[Word] = Field(default_factory=list, max_length=12)
    shown: bool = False
    """Whether the answer has been shown, so that solving it does not count."""


def try_puzzle(visit: Visit, request: PuzzleTry) -> Json:
    """Return the position after the steps so far, and the verdict once they make a whole move."""
    choice, number = request.choice.seeded(), request.number
    if (done := choice.solving()) is not None:
        return {"solving": done}
    size = learn.PRACTICE_ROUND if choice.facts else _PUZZLES_IN_A_ROUND
    before = (number - 1) // size * size
    chosen = first_puzzles(choice, before + size)
    puzzles = chosen.puzzles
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
        "practising": chosen._replace(puzzles=[puzzle]).practising or None,
        "puzzle": _puzzle_words(puzzle),
        "view": situation(state, _PUZZLE_NAMES, rolled),
        "frames": [frame(Scene(step.before, step, step.after, rolled), _PUZZLE_NAMES) for step in steps],
        "verdict": verdict,
    }


def _puzzle_words(puzzle: learn.Puzzle) -> Json:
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


class Pages(Body):
    choice: Choice
    count: Annotated[int, Field(ge=0, le=learn.MAX_PRINTED)]
    paper: Word
    board: bool = False
    table: bool = False
    cards: bool = False


def make_pdf(visit: Visit, request: Pages) -> Json:
    """Draw the pages, and return the `url` that shows them."""
    pages = request.model_copy(update={"choice": request.choice.seeded()})
    name, _ = _pdf(pages)
    return {"file": name, "url": link("primeclimb.pdf", pages)}


def show_pdf(visit: Visit, request: Pages) -> Response:
    """Show the PDF in the browser's viewer, since Chrome blocks its download over plain HTTP."""
    name, data = _pdf(request.model_copy(update={"choice": request.choice.seeded()}))
    headers = {"content-disposition": f'inline; filename="{name}"'}
    return Response(data, headers=headers, media_type="application/pdf")


@lru_cache(maxsize=8)
def _pdf(pages: Pages) -> tuple[str, bytes]:
    """Return the name and the bytes of the file that `primeclimb worksheet` writes."""
    choice = pages.choice
    if pages.count and (done := choice.solving()) is not None:
        raise InvalidArgument(f"These puzzles wait for the game to be solved, which is {done:.0%} done.")
    chosen = first_puzzles(choice, pages.count) if pages.count else learn.PuzzleSet([], "")
    data = learn.worksheet(
        chosen.puzzles,
        paper=pages.paper,
        board=pages.board,
        table=pages.table,
        cards=choice.rules if pages.cards else None,
        note=chosen.note,
    )
    return f"primeclimb-{choice.seed if chosen.puzzles else 'pages'}.pdf", data


ENDPOINTS = [
    Endpoint("tutorial", Tutorial, tutorial),
    Endpoint("pose", Sum, pose),
    Endpoint("answer", Answer, answer),
    Endpoint("summary", SolvedSums, summary),
    Endpoint("puzzle", PuzzleTry, try_puzzle),
    Endpoint("print", Pages, make_pdf, slow=True),
    Endpoint("primeclimb.pdf", Pages, show_pdf, slow=True, method="GET"),
]
