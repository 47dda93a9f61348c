"""The built-in bots by name, and what each needs before it plays."""

import inspect
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeAlias

from primeclimb import tables
from primeclimb._core import Move, State, Step
from primeclimb.bots._basic import aggressive, greedy, positional, random, vtable
from primeclimb.bots._strong import expert, perfect
from primeclimb.judge import waiting_judge
from primeclimb.tables import require_solvable

Bot: TypeAlias = Callable[[State, Random], Move | Step | str]

BUILT_IN: dict[str, Bot] = {
    bot.__name__: bot for bot in (random, greedy, positional, vtable, aggressive, perfect, expert)
}


def describe(bot: Bot) -> str:
    """The first line of the bot's docstring, or nothing if it has none."""
    if isinstance(bot, partial):
        return describe(bot.func)
    return (inspect.getdoc(bot) or "").partition("\n")[0]


def prepare(bot: Bot, rules: str, players: int) -> None:
    """Load or solve a built-in bot's tables, so that no worker solves them again and no clock runs meanwhile.

    Raises `Unsolved` for `perfect` in a game that is not solved.
    """
    if bot is perfect:
        require_solvable(rules, players)
        tables.win_table(rules)
    elif bot is expert:
        waiting_judge(rules, players)
    elif bot is vtable or bot is aggressive:
        tables.value_table(rules)
