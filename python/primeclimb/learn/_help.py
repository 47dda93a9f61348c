"""Checking an answer, and help in steps. Only the last step says the answer."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from primeclimb._core import Move, colors, factors
from primeclimb._text import counted, listed
from primeclimb.learn._facts import Fact, work_out
from primeclimb.show import SIGNS, describe_step

_CHEERS = ("Yes!", "That's it!", "Right!", "Well done!")


class Help(NamedTuple):
    """One step of help: words that are enough alone, and a picture to draw if the face can.

    The picture of each kind has:
    - `colors`: `op`, and the pieces of the two numbers and of the answer as `left`, `right` and `result`.
      A piece has a `prime` and a `color`, and one of `left` says whether it is `leaving`.
    - `hops`: `start`, `op`, and `hops`, which is the die in one part, or in two that meet at a ten.
    - `line`: those, and `ticks` from low to high, each a `space` and a `label`. The answer's label is `?`.
    - `array`: `rows` and `columns` of dots, and `parts`, which is the columns split after the tens.
    - `answer`: `space`.
    """

    kind: Literal["colors", "hops", "line", "array", "answer"]
    words: str
    picture: dict[str, Any]


class Reply(NamedTuple):
    right: bool
    words: str
    help: Help | None
    """After a wrong answer, the next step of help."""

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "help": self.help and self.help._asdict()}


def check(fact: Fact, given: int | None, helped: int = 0) -> Reply:
    """Reply to an answer, or to `None` for "help me", after `helped` steps of help with this sum."""
    if given == fact.answer:
        cheer = "You got there!" if helped else _CHEERS[(fact.source + fact.operand) % len(_CHEERS)]
        return Reply(True, f"{cheer} {fact.solved}.", None)
    steps = help_for(fact)
    words = "Here is some help." if given is None else _slip(fact, given)
    return Reply(False, words, steps[min(max(helped, 0), len(steps) - 1)])


def nudge(best: Move, names: Sequence[str]) -> str:
    """The hint for a player who does the sums, who must not be told an answer."""
    first = best.steps[0]
    bumped = dict.fromkeys(names[seat] for seat, _, _ in best.bumps if seat != best.player)
    aim = f" It can bump {listed(bumped)}." if bumped else ""
    if fact := Fact.of(first) or Fact.doubling(first):
        return f"A good move begins with {fact}{', using your card' * bool(first.card)}.{aim}"
    return f"A good choice: {describe_step(first, names)}.{aim}"


def _slip(fact: Fact, given: int) -> str:
    for op, sign in SIGNS.items():
        whole = op != "/" or fact.source % fact.operand == 0
        if whole and given == work_out(fact.source, op, fact.operand):
            other = f"{fact.source} {sign} {fact.operand}"
            return f"Not yet: {given} is {other}, and this time you are {fact.doing}."
    return f"Not {given}, but very close." if abs(given - fact.answer) == 1 else f"Not {given}. Keep going."


def help_for(fact: Fact) -> tuple[Help, Help, Help]:
    """The three steps, gentlest first. Colours say nothing about adding, so that begins with making a ten."""
    answer = Help("answer", f"{fact.solved}. Now you give the answer.", {"space": fact.answer})
    if fact.op in "+-":
        return _make_ten(fact), _number_line(fact), answer
    return _colors(fact), _array(fact), answer


def _pieces(number: int) -> list[dict[str, Any]]:
    return [
        {"prime": prime, "color": color}
        for prime, color in zip(factors(number), colors(number), strict=False)
    ]


def _named(number: int) -> str:
    return listed(colors(number))


def _colors(fact: Fact) -> Help:
    source, operand = fact.source, fact.operand
    left = _pieces(source)
    to_leave = list(factors(operand)) if fact.op == "/" else []
    for piece in left:
        piece["leaving"] = piece["prime"] in to_leave
        if piece["leaving"]:
            to_leave.remove(piece["prime"])
    both = f"{source} is {_named(source)}. {operand} is {_named(operand)}."
    if source == 0:
        words = f"Start has no colours and stands for nothing at all. What is nothing, {_done_to(fact)}?"
    elif operand == 1:
        words = f"1 has no colours, so {fact.doing} by it changes none. Which space has your pawn's colours?"
    elif source == 1:
        words = f"1 has no colours to join to your die's. Find the space that is just {_named(operand)}."
    elif fact.op == "*":
        words = f"{both} Multiplying joins the colours: find the space with {_named(fact.answer)}."
    elif fact.answer == 1:
        words = f"{both} Dividing takes them all away: find the grey space that is not Start."
    else:
        words = f"{both} Dividing takes those away: find the space with just {_named(fact.answer)}."
    picture = {"op": fact.op, "left": left, "right": _pieces(operand), "result": _pieces(fact.answer)}
    return Help("colors", words, picture)


def _done_to(fact: Fact) -> str:
    return f"taken {counted(fact.operand, 'time')}" if fact.op == "*" else f"shared among {fact.operand}"


def _array(fact: Fact) -> Help:
    rows, columns = fact.operand, fact.source if fact.op == "*" else fact.answer
    parts = [part for part in (columns - columns % 10, columns % 10) if part]
    if fact.source == 0:
        words = (
            f"Picture {counted(rows, 'row')} with no dots at all. How many dots are in a row, or in them all?"
        )
    elif rows == 1:
        words = "Put one dot in a row for each space that your pawn has climbed. How many are in the row?"
    elif fact.op == "*":
        words = f"Here are {rows} rows of {columns}. How many dots is that?"
        if len(parts) == 2:
            words += f" Work out {parts[0]} × {rows} and {parts[1]} × {rows}, and add them."
    else:
        words = f"Here are {fact.source} dots in {rows} equal rows. How many are in each row?"
        if len(parts) == 2:
            words += f" Work out {parts[0] * rows} ÷ {rows} and {parts[1] * rows} ÷ {rows}, and add them."
    return Help("array", words, {"rows": rows, "columns": columns, "parts": parts})


def _hops(fact: Fact) -> list[int]:
    to_ten = (-fact.source if fact.op == "+" else fact.source) % 10
    return [to_ten, fact.operand - to_ten] if 0 < to_ten < fact.operand else [fact.operand]


def _way(fact: Fact) -> str:
    return "forward" if fact.op == "+" else "back"


def _make_ten(fact: Fact) -> Help:
    hops, way = _hops(fact), _way(fact)
    ones = fact.source % 10
    if len(hops) == 2:
        ten = work_out(fact.source, fact.op, hops[0])
        words = f"Stop at a ten on the way. Go {way} {hops[0]} to {ten}, and then {hops[1]} more."
    elif fact.operand % 10 == 0:
        words = f"Going {way} {fact.operand} changes only the tens. The ones stay the same."
    elif fact.source > 10 and ones:
        words = (
            f"Look at the ones first: what is {ones} {SIGNS[fact.op]} {fact.operand}? Then put the tens back."
        )
    else:
        words = (
            f"{fact.doing.capitalize()} moves you {way}. Begin on your pawn, and count the spaces as you go."
        )
    return Help("hops", words, {"start": fact.source, "op": fact.op, "hops": hops})


def _number_line(fact: Fact) -> Help:
    low, high = sorted((fact.source, fact.answer))
    labels = {space: str(space) for space in range(low, high + 1) if space % 10 == 0 or space == fact.source}
    labels[fact.answer] = "?"
    ticks = [{"space": space, "label": labels.get(space, "")} for space in range(low, high + 1)]
    times = counted(fact.operand, "time")
    words = f"Begin at {fact.source or 'Start'} on a number line, and hop {_way(fact)} {times}."
    if fact.operand > 2:
        first, second = (work_out(fact.source, fact.op, hop) for hop in (1, 2))
        words += f" Count as you hop: {first}, {second}, and on."
    return Help("line", words, {"start": fact.source, "op": fact.op, "hops": _hops(fact), "ticks": ticks})
