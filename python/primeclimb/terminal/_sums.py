"""Do the sums: a player's step is played once they have given its answer."""

import re
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from primeclimb._core import State, Step
from primeclimb.errors import ParseError
from primeclimb.games import spelt_out
from primeclimb.learn import SPELLINGS, Fact, Help, check, pose, read_answer
from primeclimb.show import SIGNS
from primeclimb.terminal._colors import marks, tile
from primeclimb.terminal._screen import Screen
from primeclimb.terminal._table import Choice, Table

_SUM = re.compile(
    rf"[\s,;]*([0-9]{{1,3}}) *([{re.escape(''.join(SPELLINGS))}]) *([0-9]{{1,3}})(?: *= *([0-9]{{1,6}})?)?"
)
_HELP = ("help", "hint", "?")
_BACK = ("back", "undo")


def work_through(table: Table, choice: Choice) -> None:
    """Play the chosen steps one at a time, for as long as the player goes on answering."""
    for step, given in _steps(table.state, choice):
        fact = Fact.of(step) or Fact.doubling(step)
        if fact is not None and not _ask(table, fact, given):
            table.changed()
            return
        table.play(step)


def _steps(state: State, choice: Choice) -> Iterator[tuple[Step, int | None]]:
    """Each step, with any answer that was typed beside it. `pose` refuses without giving the answer away."""
    if not isinstance(choice, str):
        yield from ((step, None) for step in ([choice] if isinstance(choice, Step) else choice.steps))
        return
    rest = choice.lower()
    while state.phase == "move" and (found := _SUM.match(rest)):
        step = pose(state, int(found[1]), SPELLINGS[found[2]], int(found[3]))
        yield step, int(found[4]) if found[4] else None
        state, rest = step.after, spelt_out(step.after, rest[found.end() :])
    if rest.strip() and state.phase == "move":
        yield from ((step, None) for step in state._spell(rest))


def _ask(table: Table, fact: Fact, given: int | None) -> bool:
    """Ask until the answer is right, or the player wants another step instead."""
    screen, helped = table.screen, 0
    while True:
        if given is None:
            line = table.keyboard.answer(f"{fact} = ")
            if line in _BACK:
                return False
            try:
                given = None if line in _HELP else read_answer(line)
            except ParseError:
                screen.complain("Type the answer as a number, or help, or back to choose another step.")
                continue
        reply = check(fact, given, helped)
        screen.say(reply.words, "bold green" if reply.right else "")
        if reply.help is None:
            table.tallies[table.state.player].add(fact, helped)
            return True
        screen.say_in_color(reply.help.words)
        screen.draw(_picture(fact, reply.help, screen))
        given, helped = None, helped + 1


def _picture(fact: Fact, help: Help, screen: Screen) -> list[Text]:
    match help.kind:
        case "colors" if fact.source > 1 and fact.operand > 1:
            left, right = (tile(number, screen.ascii) for number in (fact.source, fact.operand))
            return [
                Text.assemble(
                    "  ", left, f" {SIGNS[fact.op]} ", right, " = ?", marks(fact.answer, screen.ascii)
                )
            ]
        case "array" if help.picture["parts"]:
            return [_row_of_dots(help.picture["parts"], screen)] * help.picture["rows"]
        case "line":
            return _number_line(help.picture["ticks"], screen)
    return []


def _row_of_dots(parts: list[int], screen: Screen) -> Text:
    """In tens, with a wider gap before the ones."""
    dot = "o" if screen.ascii else "●"
    tens = (" ".join(dot * min(10, part - done) for done in range(0, part, 10)) for part in parts)
    return Text(f"  {'   '.join(tens)}"[: screen.width - 1])


def _number_line(ticks: list[dict[str, Any]], screen: Screen) -> list[Text]:
    gap = max(0, min(4, (screen.width - 6) // len(ticks) - 1))
    line = Text("  " + ("-" * gap).join("|" * len(ticks)))
    labels = [" "] * (len(line) + 3)
    for index, tick in enumerate(ticks):
        place = 2 + index * (gap + 1)
        labels[place : place + len(tick["label"])] = tick["label"]
    return [line, Text("".join(labels), "bold")]
