"""The terms of an episode: where it may start, how long it may run, and what its ending is worth."""

import operator
import warnings
from collections.abc import Mapping
from typing import Any

from primeclimb._checks import bounded
from primeclimb._core import State
from primeclimb._text import listed
from primeclimb.errors import InvalidArgument

MAX_STEPS = 10_000
SEEDS = 2**53
"""An episode's own seed is below this."""
_LONGEST = 1_000_000_000  # OpenSpiel keeps the length in a C++ int.


def checked_start(start: object, opening: State) -> State:
    if not isinstance(start, State):
        raise TypeError(f"the start must be a State, not {type(start).__name__}")
    if (start.rules, start.players) != (opening.rules, opening.players):
        raise InvalidArgument(
            f"this game is {opening.rules} for {opening.players}, "
            f"but the start is {start.rules} for {start.players}"
        )
    if start.phase == "over":
        raise InvalidArgument("the start is a game that is already over")
    return start


def checked_max_steps(max_steps: int, name: str = "max_steps") -> int:
    return bounded(name, max_steps, 1, _LONGEST)


def checked_seat(seat: int, players: int) -> int:
    if not 0 <= operator.index(seat) < players:
        raise InvalidArgument(f"there is no seat {seat}: {players} players sit at 0 to {players - 1}")
    return int(seat)


def start_in(options: Mapping[str, Any] | None, opening: State, *also_known: str) -> State:
    """The start that the options of a `reset` ask for.

    An unknown option only warns, since wrappers and the frameworks' checkers pass their own.
    """
    known = ("start", *also_known)
    if unknown := [repr(key) for key in options or {} if key not in known]:
        takes = listed(map(repr, known))
        warnings.warn(f"reset ignores {listed(unknown)}: its options are {takes}", stacklevel=3)
    return checked_start((options or {}).get("start", opening), opening)


def payoffs(winner: int | None, players: int) -> list[float]:
    """By seat: 1 for the winner, and an equal share of -1 for each loser. All 0 without a winner."""
    if winner is None:
        return [0.0] * players
    return [1.0 if seat == winner else -1 / (players - 1) for seat in range(players)]
