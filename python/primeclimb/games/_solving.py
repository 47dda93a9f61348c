"""People never wait for a solve. It runs in the background, and estimates serve until it ends."""

import threading
from random import Random

from primeclimb._core import Move, State
from primeclimb.bots import Bot, Need, needs_of
from primeclimb.judge import advise
from primeclimb.tables import (
    background_progress,
    background_seconds_left,
    is_solvable,
    ready_win_table,
    solve_in_background,
    time_left,
)

_starting = threading.Lock()
_started: list[str] = []
"""The rules whose solve was started last, if any."""


def solve_meanwhile(state: State) -> float | None:
    """Start solving this game if need be, and return the share that is done, from 0 to 1.

    The result is `None` if the table is ready, or if the game cannot be solved. Only one game is solved at a
    time, so that a server's players cannot pile up work. Another stays at 0 until it is asked about later.
    """
    rules = state.rules
    if not is_solvable(rules, state.players) or ready_win_table(rules) is not None:
        return None
    with _starting:
        if any(other != rules and background_progress(other) is not None for other in _started):
            return 0.0
        _started[:] = [rules]
        solve_in_background(rules)
    return background_progress(rules)


def how_far(state: State) -> str | None:
    """`43% done, about 20 seconds left`, while this game's table is being solved."""
    if (done := background_progress(state.rules)) is None:
        return None
    seconds = background_seconds_left(state.rules)
    return f"{done:.0%} done" + ("" if seconds is None else f", {time_left(seconds)}")


def without_waiting(bot: Bot, state: State) -> Bot:
    """The bot, or a stand-in if the bot would hold up the game until its table is solved."""
    waits = Need.WIN_TABLE in needs_of(bot)
    return _stand_in if waits and solve_meanwhile(state) is not None else bot


def _stand_in(state: State, rng: Random) -> Move:
    return advise(state)[0][1]


def basis(state: State, exact: bool) -> str:
    """Words for whether chances of winning are exact, and if not, why not."""
    if exact:
        return "exact, with perfect play"
    if not is_solvable(state.rules, state.players):
        return (
            f"estimates: {'this game' if state.rules.changes else state.rules} for {state.players} players "
            "is not solved"
        )
    if progress := how_far(state):
        return f"estimates, until the solve ends: {progress}"
    return f"estimates, until you run `primeclimb solve --rules {state.rules}`"
