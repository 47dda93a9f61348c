"""The first solve of a win table, which runs in the background while the game goes on."""

from random import Random

from primeclimb._core import Move, State
from primeclimb.bots import Bot, Need, needs_of
from primeclimb.judge import advise, table_rules
from primeclimb.tables import background_progress, ready_win_table, solve_in_background


def progress(state: State) -> float | None:
    """How far the table for this game has got, from 0 to 1, starting it if need be.

    `None` if the table is ready, or if no table helps in this game.
    """
    rules = table_rules(state.rules, state.players)
    if rules is None or ready_win_table(rules) is not None:
        return None
    solve_in_background(rules)
    return background_progress(rules)


def without_waiting(bot: Bot, state: State) -> Bot:
    """The bot, or its stand-in if it would stop the game to wait for the table."""
    waits = Need.WIN_TABLE in needs_of(bot)
    return _best_estimate if waits and progress(state) is not None else bot


def _best_estimate(state: State, rng: Random) -> Move:
    return advise(state).ranked[0][1]
