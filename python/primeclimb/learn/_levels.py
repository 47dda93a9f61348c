"""What each level of puzzle asks of its answers."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from primeclimb._core import Move, State
from primeclimb._rules import Settings
from primeclimb.learn._puzzle import Kind

LEVELS = {
    1: "Adding",
    2: "Subtracting",
    3: "Multiplying",
    4: "Dividing",
    5: "Both pawns, and doubles",
}


class Lesson(NamedTuple):
    ops: str
    """An answer uses no others."""
    needs: str = ""
    """No right move can do without this operation."""
    pawns: int = 1
    """How many are still in play."""
    doubles: bool = False

    def suits(self, move: Move) -> bool:
        steps = move.steps
        # Multiplying or dividing by 1 practises nothing, and nor does either on Start.
        idle = any(step.source == step.target for step in steps)
        ops = {step.op or "magic" for step in steps}
        if (
            idle
            or ops - {*self.ops, *["magic"] * (self.pawns == 2)}
            or (self.needs and self.needs not in ops)
        ):
            return False
        both_move = not set(move.before.pawns[0]) & set(move.after.pawns[0])
        return len(steps) > 1 and (self.pawns == 1 or self.doubles or both_move)

    def can_be_dodged(self, state: State, answers: Collection[Move]) -> bool:
        """A move lists one way to its end, and there may be an easier one: 2 + 2 for 2 × 2."""
        return bool(self.needs) and not {move.after for move in answers}.isdisjoint(_ends(state, self.needs))


def _ends(state: State, without: str) -> Iterator[State]:
    if state.phase != "move":
        yield state
        return
    for step in state.steps():
        if step.op != without:
            yield from _ends(step.after, without)


def lessons(level: int, kind: Kind, rules: Settings) -> list[Lesson]:
    """The lessons that a level draws on. Where its own cannot be had, it takes the hardest that can."""
    ops, pawns = rules.ops, rules.pawns
    if level == 5:
        both = [Lesson(ops, pawns=2)] * (pawns == 2)
        return [*both, Lesson(ops, pawns=pawns, doubles=True)]
    new = "+-*/"[level - 1]
    # 101 is prime, and further from half the board than a die can carry, so no win needs a division.
    if new in ops and (new, kind) != ("/", "win"):
        return [Lesson("".join(op for op in "+-*/"[:level] if op in ops), needs=new)]
    both = [Lesson(ops.replace("/", ""), pawns=2)] * (level == 4 and pawns == 2)
    # A bump with the first die leaves the other free, which is nearly always too many right answers.
    is_rare = kind == "bump" and rules.timing == "die"
    return both if both and not is_rare else [*both, *lessons(level - 1, kind, rules)]
