"""The built-in bots by name."""

import inspect
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeAlias

from primeclimb._core import Move, State, Step
from primeclimb.bots._basic import aggressive, greedy, positional, random, vtable
from primeclimb.bots._learners import easy, hard, medium
from primeclimb.bots._strong import expert, perfect

Bot: TypeAlias = Callable[[State, Random], Move | Step | str]

FIELD: dict[str, Bot] = {
    bot.__name__: bot for bot in (random, greedy, positional, vtable, aggressive, perfect, expert)
}
"""Who plays a tournament when nobody is named. Seeded results depend on it, so it never grows."""

BUILT_IN: dict[str, Bot] = FIELD | {bot.__name__: bot for bot in (easy, medium, hard)}


def describe(bot: Bot) -> str:
    """The first line of the bot's docstring, or nothing if it has none."""
    if isinstance(bot, partial):
        return describe(bot.func)
    return (inspect.getdoc(bot) or "").partition("\n")[0]
