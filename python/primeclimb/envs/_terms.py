"""The terms of an episode: where it may start, how long it may run, and what its ending is worth."""

from primeclimb._checks import bounded
from primeclimb._core import State
from primeclimb.errors import InvalidArgument

MAX_STEPS = 10_000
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


def checked_max_steps(max_steps: int) -> int:
    return bounded("max_steps", max_steps, 1, _LONGEST)


def payoffs(state: State) -> list[float]:
    """By seat: 1 for the winner, and an equal share of -1 for each loser. All 0 without a winner."""
    if state.winner is None:
        return [0.0] * state.players
    return [1.0 if seat == state.winner else -1 / (state.players - 1) for seat in range(state.players)]
