"""How to play these very rules, in a few pictures. The engine makes each picture's moves."""

from collections.abc import Iterable, Iterator

from primeclimb._core import GOAL, State, Step, rules_named
from primeclimb._text import listed
from primeclimb.show import SIGNS, YOU, describe_step, explain_colors
from primeclimb.web._endpoints import Body, Json, Word
from primeclimb.web._frames import hops
from primeclimb.web._situation import mark, rule_facts
from primeclimb.web._visit import Visit

_NAMES = (YOU, "A friend")


class Lesson(Body):
    rules: Word
    sums: bool


def slides(visit: Visit, request: Lesson) -> Json:
    return {"slides": list(_slides(request)), "names": _NAMES, "rules": rule_facts(request.rules)}


def _slides(lesson: Lesson) -> Iterator[Json]:
    rules = rules_named(lesson.rules)
    spare = GOAL if rules.pawns == 1 else 0

    def rolled(mine: int, theirs: int, *dice: int) -> State:
        return State([(mine, spare), (theirs, spare)], rules=rules).roll(*dice)

    pawns = "your pawn" if rules.pawns == 1 else "both of your pawns"
    top = rolled(98, 85, 3, 1)
    words = f"Race from Start to the top. To win, get {pawns} to exactly {GOAL}."
    yield _slide("Climb to the top!", words, top, [top.step("98+3")], dice=())

    turn = rolled(12, 0, 4, 3)
    steps = [
        step for step in turn.steps() if (step.source, step.operand) == (12, 4) and step.op in ("+", "-")
    ]
    signs = listed([SIGNS[op] for op in rules.ops], "or")
    sums = listed([describe_step(step, _NAMES).replace(" ", "\N{NO-BREAK SPACE}") for step in steps], "or")
    yield _slide(
        "Roll two dice", f"Use each die on a pawn, with {signs}. From 12, the 4 makes {sums}.", turn, steps
    )

    if lesson.sums:
        words = (
            "Pick a die, a pawn and a sign. Then tap the answer, or type it. A wrong answer costs nothing!"
        )
        yield _slide("You do the sums", f"{words} What is 12 + 3?", turn, [turn.step("12+3")])

    if rules.multiply:
        times = rolled(7, 0, 2, 1).step("7*2")
        yield _slide("Colours help", explain_colors(times) or "", times.before, [times])

    bump = rolled(21, 25, 1, 3).play("21+1").step("22+3")
    for _, source, target in bump.bumps:
        words = (
            f"Finish on a friend's pawn, and you bump it: here, from {source} back to {target or 'Start'}."
        )
        yield _slide("Bump!", words, bump.before, [bump]) | {
            "hops": [*hops([bump]), {"source": source, "target": target}]
        }

    red = rolled(9, 0, 1, 3).play("9+1").step("10+3")
    if red.after.phase == "draw":
        yield _slide("Red spaces", "End your move on a red space to draw a card.", red.before, [red])
    elif red.after.magic:
        double = ", or double your other pawn" * (rules.pawns > 1)
        words = f"Land on a red space for a magic move: jump to the next red space{double}."
        yield _slide("Red is magic", words, red.after, red.after.steps())


def _slide(
    title: str, words: str, state: State, steps: list[Step], dice: Iterable[int] | None = None
) -> Json:
    return {
        "title": title,
        "words": words,
        "pawns": state.pawns,
        "dice": list(state.dice if dice is None else dice),
        "lights": [{"target": step.target, "mark": mark(step)} for step in steps],
        "hops": hops(steps),
        "around": [space for step in steps for space in (step.source, step.target)],
    }
