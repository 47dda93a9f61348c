"""What we say to a player who does the sums: marking an answer, help in steps, hints and a summary."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from primeclimb._core import Move, colors, factors, rules_named
from primeclimb._text import counted, listed
from primeclimb.learn._generator import practice
from primeclimb.learn._sums import OPERATIONS, Fact
from primeclimb.show import SIGNS, as_choice

_CHEERS = ("Yes!", "That's it!", "Right!", "Well done!")
_FACTS_IN_SUMMARY = 4


class Help(NamedTuple):
    """One step of help. The words are enough alone, and the picture is for a screen that can draw it.

    The picture of each kind has:
    - `colors`: `op`, and the pieces of the two numbers and of the answer as `left`, `right` and `result`.
      A piece has a `prime` and a `color`, and one of `left` says whether it is `leaving`.
    - `hops`: `start`, `op`, and `hops`, which is the number to add or subtract, in one part or two.
    - `line`: those, and `ticks` from low to high, each a `space` and a `label`. The answer's label is `?`.
    - `array`: `rows` and `columns` of dots, and `parts`, which is the columns split after the tens.
    - `answer`: `space`.
    """

    kind: Literal["colors", "hops", "line", "array", "answer"]
    words: str
    picture: dict[str, Any]


class Reply(NamedTuple):
    """Our reply to an answer. Unless it was right, `help` is the next step of help."""

    right: bool
    words: str
    help: Help | None

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "help": self.help and self.help._asdict()}


def check_answer(fact: Fact, given: int | None, helped: int = 0, rules: str = "classic") -> Reply:
    """Reply to an answer, or to `None` for "help me", after `helped` steps of help with this sum.

    The reply to a wrong answer names the likely slip, and mentions only operations that the `rules` have.
    """
    if given == fact.answer:
        cheer = "You got there!" if helped else _CHEERS[(fact.source + fact.operand) % len(_CHEERS)]
        return Reply(True, f"{cheer} {fact.solved}.", None)
    steps = _help_steps(fact)
    words = "Here is some help." if given is None else _name_the_slip(fact, given, rules_named(rules).ops)
    return Reply(False, words, steps[min(max(helped, 0), len(steps) - 1)])


def sum_hint(best: Move, names: Sequence[str]) -> str:
    """Say how the best move begins, without giving the answer to its sum."""
    first = best.steps[0]
    bumped = dict.fromkeys(names[seat] for seat, _, _ in best.bumps if seat != best.player)
    aim = f" It can bump {listed(bumped)}." if bumped else ""
    if fact := Fact.of(first):
        return f"A good move begins with {fact}{', using your card' * bool(first.card)}.{aim}"
    return f"A good choice: {as_choice(first, names)}.{aim}"


class SumLog:
    """The sums that one player answered in a game, each with the steps of help that it took."""

    def __init__(self, sums: Iterable[tuple[Fact, int]] = ()) -> None:
        self.sums = list(sums)

    def add(self, fact: Fact, helped: int) -> None:
        self.sums.append((fact, helped))

    @property
    def missed(self) -> list[Fact]:
        """The facts that took help, starting with the one that took most."""
        help_taken: Counter[Fact] = Counter()
        for fact, helped in self.sums:
            help_taken[fact] += helped
        return [fact for fact, helped in help_taken.most_common() if helped]

    def to_practise(self, rules: str) -> list[Fact]:
        """Return the missed facts that the summary names and on which these rules have a puzzle."""
        return [fact for fact in self.missed[:_FACTS_IN_SUMMARY] if practice([fact], 1, rules=rules, seed=0)]

    def summary(self) -> list[str]:
        """Return a few kind sentences for the player, or none if they did no sums."""
        if not self.sums:
            return []
        kinds = Counter(fact.doing for fact, _ in self.sums).most_common()
        practised = listed(f"{count} {doing}" for doing, count in kinds)
        lines = [f"You worked out {counted(len(self.sums), 'sum')}: {practised}."]
        if not self.missed:
            return [*lines, "You got every one at the first try!"]
        if at_once := sum(not helped for _, helped in self.sums):
            lines.append(f"You got {at_once} at the first try, and kept going on the rest.")
        else:
            lines.append("You kept going until you had every one.")
        examples: dict[str, list[str]] = {}
        for fact in self.missed[:_FACTS_IN_SUMMARY]:
            examples.setdefault(fact.pattern, []).append(fact.solved)
        patterns = listed(f"{pattern} ({', '.join(sums)})" for pattern, sums in examples.items())
        return [*lines, f"Good to practise next: {patterns}."]


def _name_the_slip(fact: Fact, given: int, game_ops: str) -> str:
    """Where two slips give the same wrong answer, the commoner is named: 1 + 7 = 7 is counting, not 1 × 7."""
    source, operand = fact.source, fact.operand
    forward = 1 if fact.op == "+" else -1
    if fact.op in "+-" and given == fact.answer - forward:
        return f"Not {given}. Did you count the space you are standing on? Start counting on the next one."
    for op in game_ops:
        if (op != "/" or source % operand == 0) and given == OPERATIONS[op](source, operand):
            return f"Not yet: {given} is {source} {SIGNS[op]} {operand}, and this time you are {fact.doing}."
    if fact.op in "+-":
        slip = _adding_slip(fact, given, forward)
    elif fact.op == "*":
        slip = _multiplying_slip(fact, given)
    else:
        slip = f"Check it by multiplying: {given} × {operand} is {given * operand}, and you need {source}."
    if fact.answer > 10 and given > 10 and str(given) == str(fact.answer)[::-1]:
        slip = slip or "Look at the order of your digits: the tens come first."
    return f"Not {given}. {slip or 'Have another go.'}"


def _adding_slip(fact: Fact, given: int, forward: int) -> str | None:
    ones, change = fact.source % 10, fact.operand % 10
    crosses = fact.answer // 10 != (fact.source + forward * (fact.operand - change)) // 10
    if given == fact.answer + forward:
        return "That is one hop too many."
    if change == 0 and given == fact.source + forward * fact.operand // 10:
        return (
            f"{fact.operand} is {counted(fact.operand // 10, 'ten')}, so it changes the tens, not the ones."
        )
    if crosses and given == fact.answer - forward * 10:
        return "The ones are right! You passed a ten on the way, so the tens change too."
    if crosses and fact.op == "-" and ones and given == fact.answer + 2 * (change - ones):
        return f"Did you work out {change} − {ones}? It is the {change} that you take away."
    if fact.source >= 10 and given == fact.source + forward * 10 * fact.operand:
        return f"That changes the tens by {fact.operand}. Change the ones instead."
    if given % 10 == fact.answer % 10:
        return "The ones are right! Look at the tens again."
    return None


def _multiplying_slip(fact: Fact, given: int) -> str | None:
    source, operand, error = fact.source, fact.operand, given - fact.answer
    ones = source % 10
    if source == 0:
        return "Start is 0, and 0 times any number is nothing at all."
    if source > 10 and given == source - ones + ones * operand:
        return f"You multiplied the {ones}. Multiply the {source - ones} as well."
    if source > 10 and error == -(ones * operand // 10 * 10):
        return f"The ones are right! {ones} × {operand} makes some tens too, so carry them."
    if abs(error) in (source, operand):
        return f"That is one {abs(error)} too {'many' if error > 0 else 'few'}."
    return None


def _help_steps(fact: Fact) -> tuple[Help, Help, Help]:
    """Return the three steps of help, gentlest first. Only the last one says the answer."""
    answer = Help("answer", f"{fact.solved}. Now you give the answer.", {"space": fact.answer})
    if fact.op in "+-":
        return _tens_help(fact), _number_line_help(fact), answer
    return _color_help(fact), _array_help(fact), answer


def _pieces(number: int) -> list[dict[str, Any]]:
    return [
        {"prime": prime, "color": color}
        for prime, color in zip(factors(number), colors(number), strict=False)
    ]


def _named(number: int) -> str:
    return listed(colors(number))


def _color_help(fact: Fact) -> Help:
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


def _array_help(fact: Fact) -> Help:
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
    """Split the number to add or subtract into its tens and ones, or else where the pawn passes a ten."""
    to_ten = (-fact.source if fact.op == "+" else fact.source) % 10
    first = fact.operand - fact.operand % 10 or to_ten
    return [first, fact.operand - first] if 0 < first < fact.operand else [fact.operand]


def _way(fact: Fact) -> str:
    return "forward" if fact.op == "+" else "back"


def _tens_help(fact: Fact) -> Help:
    hops, way, doing = _hops(fact), _way(fact), fact.doing.capitalize()
    ones, tens = fact.source % 10, fact.operand // 10
    if len(hops) == 2:
        plan = "Do the tens first." if tens else "Stop at a ten on the way."
        stop = OPERATIONS[fact.op](fact.source, hops[0])
        words = f"{plan} Go {way} {hops[0]} to {stop}, and then {hops[1]} more."
    elif tens:
        more = "more" if fact.op == "+" else "fewer"
        change = f"one {more} ten" if tens == 1 else f"{tens} {more} tens"
        words = f"{doing} {fact.operand} is {change}. The ones stay the same."
    elif fact.pattern == "subtracting from a ten" and fact.source > 10:
        words = (
            f"{fact.source} is {fact.source - 10} and 10. Take {fact.operand} from the 10, and add the rest."
        )
    elif fact.source > 10 and ones:
        words = (
            f"Look at the ones first: what is {ones} {SIGNS[fact.op]} {fact.operand}? Then put the tens back."
        )
    else:
        words = (
            f"{doing} moves you {way}. Count the spaces as you go, starting with the one next to your pawn."
        )
    return Help("hops", words, {"start": fact.source, "op": fact.op, "hops": hops})


def _number_line_help(fact: Fact) -> Help:
    """The line has a hop for each space. A card's large number is hopped in tens first."""
    tens, ones = divmod(fact.operand, 10) if fact.operand > 10 else (0, fact.operand)
    stops = [fact.source]
    for hop in [10] * tens + [1] * ones:
        stops.append(OPERATIONS[fact.op](stops[-1], hop))
    labels = {space: str(space) for space in stops if space % 10 == 0 or space == fact.source}
    labels[fact.answer] = "?"
    ticks = [{"space": space, "label": labels.get(space, "")} for space in sorted(stops)]
    hops = "once" if ones == 1 else counted(ones, "time")
    if tens:
        hops = counted(tens, "ten") + f" and {counted(ones, 'one')}" * bool(ones)
    words = f"Begin at {fact.source or 'Start'} on a number line, and hop {_way(fact)} {hops}."
    if len(stops) > 3:
        words += f" Count as you hop: {stops[1]}, {stops[2]}, and on."
    return Help("line", words, {"start": fact.source, "op": fact.op, "hops": _hops(fact), "ticks": ticks})
