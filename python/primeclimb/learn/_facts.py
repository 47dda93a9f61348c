"""A sum that a player is asked, and reading their answer."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from primeclimb._core import GOAL, State, Step, colors, factors
from primeclimb._text import listed
from primeclimb.errors import IllegalMove, InvalidArgument, ParseError
from primeclimb.show import SIGNS

SPELLINGS = {sign: op for op, sign in SIGNS.items()} | {op: op for op in SIGNS} | {"x": "*", "X": "*"}
"""The operation for each sign that may be typed."""
_FACT = re.compile(r"\s*(\d{1,3})\s*(\S)\s*(\d{1,2})\s*(?:=\s*(\d{1,3})\s*)?")
_ANSWER = re.compile(r"\s*=?\s*(\d{1,6})\s*[.!?]?\s*")
_MOST_FACTS = 100
_DOING = {"+": "adding", "-": "subtracting", "*": "multiplying", "/": "dividing"}


@dataclass(frozen=True, order=True, slots=True)
class Fact:
    """A sum that stays on the board. It prints without its answer: `14 × 3`."""

    source: int
    op: str
    operand: int

    def __post_init__(self) -> None:
        if self.op not in SIGNS or not 0 <= self.source < GOAL or not 0 < self.operand < GOAL:
            raise InvalidArgument(f"a sum is a space from 0 to {GOAL - 1}, one of + - * /, and a die")
        if trouble := _off_the_board(self.source, self.op, self.operand):
            raise InvalidArgument(trouble)

    @classmethod
    def of(cls, step: Step) -> Self | None:
        """The sum in a die's or a shift's step; other steps have none."""
        if step.source is None or step.op is None or step.operand is None:
            return None
        return cls(step.source, step.op, step.operand)

    @classmethod
    def doubling(cls, step: Step) -> Self | None:
        """The sum in a magic move that doubles a pawn."""
        return cls(step.source, "*", 2) if step.magic == "double" and step.source is not None else None

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `14 × 3`, `14*3` or `14x3=42`."""
        found = _FACT.fullmatch(unicodedata.normalize("NFKC", text[:100]))
        if not found or found[2] not in SPELLINGS:
            raise ParseError(f"{text[:20]!r} is not a sum like 14*3")
        fact = cls(int(found[1]), SPELLINGS[found[2]], int(found[3]))
        if found[4] and int(found[4]) != fact.answer:
            raise ParseError(f"{fact} is not {found[4]}")
        return fact

    @property
    def answer(self) -> int:
        return work_out(self.source, self.op, self.operand)

    @property
    def doing(self) -> str:
        """`multiplying`."""
        return _DOING[self.op]

    @property
    def solved(self) -> str:
        """`14 × 3 = 42`."""
        return f"{self} = {self.answer}"

    @property
    def text(self) -> str:
        """As a step is typed: `14*3`."""
        return f"{self.source}{self.op}{self.operand}"

    def __str__(self) -> str:
        return f"{self.source} {SIGNS[self.op]} {self.operand}"


def read_facts(text: str) -> list[Fact]:
    """From `7x8, 84/4`."""
    sums = [part for part in re.split("[,;]", text) if part.strip()]
    if not 0 < len(sums) <= _MOST_FACTS:
        raise InvalidArgument(f"give from 1 to {_MOST_FACTS} sums, like 7x8,84/4")
    return [Fact.parse(part) for part in sums]


def write_facts(facts: Iterable[Fact]) -> str:
    """`7x8,84/4`, which a shell leaves alone."""
    return ",".join(fact.text.replace("*", "x") for fact in facts)


def work_out(left: int, op: str, right: int) -> int:
    return {"+": left + right, "-": left - right, "*": left * right, "/": left // right}[op]


def _off_the_board(source: int, op: str, operand: int) -> str | None:
    asked = f"{source} {SIGNS[op]} {operand}"
    if op == "/" and source % operand:
        lacking = list(zip(factors(operand), colors(operand), strict=True))
        for piece in zip(factors(source), colors(source), strict=False):
            with suppress(ValueError):
                lacking.remove(piece)
        short = listed(dict.fromkeys(color for _, color in lacking))
        return f"{asked} leaves some over: {source} does not have enough {short} to take away."
    result = work_out(source, op, operand)
    if result < 0:
        return f"{asked} would go back past Start."
    return f"{asked} would go past {GOAL}." if result > GOAL else None


def pose(state: State, source: int, op: str, operand: int, *, shift: bool = False) -> Step:
    """The step for a chosen pawn, operation and die, or `IllegalMove` with the reason in a child's words.

    A die is used if one shows the number, unless `shift` asks for the keeper.
    """
    fitting = [
        step
        for step in state.steps()
        if (step.source, step.op, step.operand) == (source, op, operand)
        and (step.kind == "shift" or not shift)
    ]
    if fitting:
        return min(fitting, key=lambda step: step.kind != "die")
    raise IllegalMove(f"{_why_not(state, source, op, operand, shift)} Try something else.")


def _why_not(state: State, source: int, op: str, operand: int, shift: bool) -> str:
    held = f"shift-{operand}" in state.hands[state.player]
    if state.card or state.magic:
        return "There is a choice to make first."
    if source == GOAL:
        return f"A pawn on {GOAL} is finished, and stays there."
    if source not in state.pawns[state.player]:
        return f"You have no pawn on {source}."
    if not held and (shift or operand not in state.dice):
        return f"You have no {operand} to use."
    if op not in _DOING:
        return f"The signs are {listed(SIGNS.values())}."
    if op not in state.rules.ops:
        return f"There is no {_DOING[op]} in this game."
    if trouble := _off_the_board(source, op, operand):
        return trouble
    if state.player in state.restricted and op in "+*":
        return f"You are restricted, so there is no {_DOING[op]} this turn."
    return "That card only adds or subtracts."


def read_answer(text: str) -> int:
    """A typed answer. `Start` is 0."""
    typed = unicodedata.normalize("NFKC", text[:100])
    if typed.strip().lower() == "start":
        return 0
    if found := _ANSWER.fullmatch(typed):
        return int(found[1])
    raise ParseError("Type the answer as a number.")
