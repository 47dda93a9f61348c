"""Steps as people say them at a table."""

import re

from primeclimb._core import GOAL, State
from primeclimb._text import listed
from primeclimb.errors import ParseError

_BARE_STEP = re.compile(r"[\s,;]*(?:then|and)?\s*([-+*/x×÷−]\s*[0-9]+)", re.IGNORECASE)


def spelt_out(state: State, text: str) -> str:
    """The text with a space put before each leading `+3` or `×9`, which only one pawn may be able to mean."""
    steps: list[str] = []
    while state.phase == "move" and (bare := _BARE_STEP.match(text)):
        spaces = sorted(set(state.pawns[state.player]) - {GOAL})
        if len(spaces) > 1:
            raise ParseError(f"Which pawn? Type {listed((f'{space}{bare[1]}' for space in spaces), 'or')}.")
        steps.append(f"{spaces[0]}{bare[1]}")
        state, text = state.play(steps[-1]), text[bare.end() :]
    return " ".join([*steps, text]).strip()
