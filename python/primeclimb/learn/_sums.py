"""The sums that a player is asked: finding the sum in a step, naming its pattern, and reading an answer."""

import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from primeclimb._checks import integer
from primeclimb._core import GOAL, State, Step, colors, factors
from primeclimb._text import listed
from primeclimb.errors import IllegalMove, InvalidArgument, ParseError
from primeclimb.records import Refusal, read_move, read_sum
from primeclimb.show import SIGNS, sum_in

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_ANSWER = re.compile(r"\s*=?\s*(\d{1,6})\s*[.!?]?\s*")
_MOST_FACTS = 100
_REFUSALS = {
    "choice-due": "There is a choice to make first.",
    "finished": f"A pawn on {GOAL} is finished, and stays there.",
    "no-pawn": "You have no pawn on {source}.",
    "no-die": "You have no {operand} to use.",
    "no-keeper": "You have no Shift {operand} to use.",
    "operation": "There is no {doing} in this game.",
    "restricted": "You are restricted, so there is no {doing} this turn.",
    "shift-operation": "That card only adds or subtracts.",
    "remainder": "{sum} leaves some over: {source} does not have enough {lacking} to take away.",
    "past-start": "{sum} would go back past Start.",
    "past-goal": f"{{sum}} would go past {GOAL}.",
}
"""A child's words for each kind of refusal. The core's own words may give the answer away."""
_DOING = {"+": "adding", "-": "subtracting", "*": "multiplying", "/": "dividing"}


@dataclass(frozen=True, order=True, slots=True)
class Fact:
    """A sum whose answer is on the board, such as `Fact(7, "*", 8)`. It prints without its answer: `7 × 8`.

    Attributes:
        source: The space that the pawn starts from.
        op: One of `+ - * /`.
        operand: The number on the die or the card.
    """

    __module__ = "primeclimb.learn"

    source: int
    op: str
    operand: int

    def __post_init__(self) -> None:
        source, operand = integer("source", self.source), integer("operand", self.operand)
        if self.op not in OPERATIONS or not 0 <= source < GOAL or not 0 < operand < GOAL:
            raise InvalidArgument(f"a sum is a space from 0 to {GOAL - 1}, one of + - * /, and a die")
        if self.op == "/" and source % operand:
            raise InvalidArgument(_in_words("remainder", source, self.op, operand))
        if not 0 <= self.answer <= GOAL:
            kind = "past-start" if self.answer < 0 else "past-goal"
            raise InvalidArgument(_in_words(kind, source, self.op, operand))

    @classmethod
    def of(cls, step: Step) -> Self | None:
        """Return the sum in a step, or `None` if it has none.

        Dice, Shift cards, a magic double and the action cards that do arithmetic are sums.
        """
        if not isinstance(step, Step):
            raise TypeError(f"Fact.of takes a Step, not {type(step).__name__}; Fact.parse reads text")
        found = sum_in(step)
        return None if found is None else cls(*found)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a sum such as `14 × 3`, `14*3` or `14x3=42`."""
        if not isinstance(text, str):
            raise TypeError(f"Fact.parse takes text, not {type(text).__name__}")
        source, op, operand, claimed = read_sum(text)
        fact = cls(source, op, operand)
        if claimed not in (None, fact.answer):
            raise ParseError(f"{fact} is not {claimed}")
        return fact

    @property
    def answer(self) -> int:
        """The space that the pawn reaches."""
        return int(OPERATIONS[self.op](self.source, self.operand))

    @property
    def doing(self) -> str:
        """The operation as a word, such as `multiplying`."""
        return _DOING[self.op]

    @property
    def pattern(self) -> str:
        """The kind of sum, as a teacher would name it: `crossing a ten`, `multiplying by 7`."""
        if self.op in "*/":
            by_two = "doubling" if self.op == "*" else "halving"
            return by_two if self.operand == 2 else f"{self.doing} by {self.operand}"
        ones, change = self.source % 10, self.operand % 10
        if change == 0:
            return f"{self.doing} ten{'s' * (self.operand > 10)}"
        if self.op == "+" and ones + change >= 10:
            return "making a ten" if ones + change == 10 else "crossing a ten"
        if self.op == "-" and change > ones:
            return "crossing back over a ten" if ones else "subtracting from a ten"
        return f"{self.doing} within a ten"

    @property
    def solved(self) -> str:
        """The sum with its answer: `14 × 3 = 42`."""
        return f"{self} = {self.answer}"

    @property
    def text(self) -> str:
        """The sum as a step is typed: `14*3`."""
        return f"{self.source}{self.op}{self.operand}"

    def __str__(self) -> str:
        return f"{self.source} {SIGNS[self.op]} {self.operand}"


def card_sum(before: State, card: str) -> Fact | None:
    """Return the sum that drawing this card does at once. If the player has a choice, that is a step."""
    step = before._forced(card)
    return step and Fact.of(step)


def read_facts(text: str) -> list[Fact]:
    """Read a list of sums such as `7x8, 84/4`."""
    sums = [part for part in re.split("[,;]", text) if part.strip()]
    if not 0 < len(sums) <= _MOST_FACTS:
        raise InvalidArgument(f"give from 1 to {_MOST_FACTS} sums, like 7x8,84/4")
    return [Fact.parse(part) for part in sums]


def write_facts(facts: Iterable[Fact]) -> str:
    """Write a list of sums as `7x8,84/4`, which needs no quotes in a shell."""
    return ",".join(fact.text.replace("*", "x") for fact in facts)


def read_answer(text: str) -> int:
    """Read a typed answer. `Start` is 0."""
    typed = unicodedata.normalize("NFKC", text[:100])
    if typed.strip().lower() == "start":
        return 0
    if found := _ANSWER.fullmatch(typed):
        return int(found[1])
    raise ParseError("Type the answer as a number.")


def step_for_sum(state: State, source: int, op: str, operand: int, *, shift: bool = False) -> Step:
    """Return the step that does this sum, or raise `IllegalMove` with the reason in a child's words.

    A die is used if one shows the number, unless `shift` asks for the card.
    """
    reading = read_move(state, f"{'shift:' * shift}{source}{op}{operand}")
    if reading.refusal:
        raise IllegalMove(explain_refusal(reading.refusal))
    return reading.steps[0]


def explain_refusal(refusal: Refusal) -> str:
    """Say why the core refused a step, in a child's words and without giving a sum's answer."""
    source, op, operand = refusal.source, refusal.op, refusal.operand
    if refusal.kind not in _REFUSALS or source is None or op is None or operand is None:
        return str(refusal)
    return f"{_in_words(refusal.kind, source, op, operand)} Try something else."


def _in_words(kind: str, source: int, op: str, operand: int) -> str:
    primes = Counter(factors(operand)) - Counter(factors(source)) if kind == "remainder" else Counter()
    lacking = listed(dict.fromkeys(colors(prime)[0] for prime in primes))
    asked = f"{source} {SIGNS[op]} {operand}"
    return _REFUSALS[kind].format(
        source=source, operand=operand, doing=_DOING[op], sum=asked, lacking=lacking
    )
