"""The render modes of the PettingZoo and Gymnasium environments."""

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import State
from primeclimb._extras import require
from primeclimb._text import listed
from primeclimb.errors import InvalidArgument

RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_FPS = 1


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        modes = listed(map(repr, [*RENDER_MODES, None]), "or")
        raise InvalidArgument(f"render_mode must be {modes}, not {mode!r}")
    return mode


def render(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "rgb_array":
        require("gymnasium", "PIL")
        from primeclimb.show.pixels import board_pixels

        return board_pixels(state)
    if mode == "human":
        print(state)
    return str(state) if mode == "ansi" else None
