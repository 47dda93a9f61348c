"""Steps as people say them at a table."""

import re

from primeclimb._core import GOAL, State
from primeclimb._text import listed
from primeclimb.errors import ParseError

_SIGN = r"[-+*/x×÷−–]"
_STEP = re.compile(
    rf"[\s,;]*+(?:then|and)?\s*+(?P<shift>shift[\s:]++(?!-?[0-9]\s+[0-9]))?(?P<space>[0-9]++\s*+)?(?P<sum>{_SIGN}\s*[0-9]++)"
    r"(?P<result>\s*=\s*[0-9]++)?",
    re.IGNORECASE,
)


def spelt_out(state: State, text: str) -> str:
    """The text with a space put before each `+3` or `×9`, which only one pawn may be able to mean."""
    start, steps = state, list[str]()
    while state.phase == "move" and (step := _STEP.match(text)):
        rest, spaces = text[step.end() :], sorted(set(state.pawns[state.player]) - {GOAL})
        if step["space"] and (len(spaces) > 1 or re.match(_SIGN, rest)):
            break  # this is the engine's notation, or a chain that it refuses
        if len(spaces) > 1:
            either = listed((f"{space}{step['sum']}" for space in spaces), "or")
            raise ParseError(f"Which pawn? Type {either}.")
        steps.append(f"{step['shift'] or ''}{step['space'] or spaces[0]}{step['sum']}{step['result'] or ''}")
        state, text = start.play(" ".join(steps)), rest
    return " ".join([*steps, text]).strip()
