"""What a bot needs before it can play. Each says so once, with `@needs`."""

import inspect
from collections.abc import Callable
from enum import Flag, auto
from typing import TypeVar

from primeclimb.judge import waiting_judge
from primeclimb.tables import is_solvable, require_solvable, value_table

_Bot = TypeVar("_Bot")
_MARK = "_primeclimb_needs"


class Need(Flag):
    VALUE_TABLE = auto()
    WIN_TABLE = auto()
    """The bot waits for the game's win table, if the game has one."""
    SOLVED_GAME = auto()
    """The bot plays only games that are solved."""


def needs(need: Need) -> Callable[[_Bot], _Bot]:
    def mark(bot: _Bot) -> _Bot:
        setattr(bot, _MARK, need)
        return bot

    return mark


def needs_of(bot: object) -> Need:
    """Return what the bot declares that it needs, without running any of its code."""
    need: Need = inspect.getattr_static(bot, _MARK, Need(0))
    return need


def can_play(bot: object, rules: str, players: int) -> bool:
    return Need.SOLVED_GAME not in needs_of(bot) or is_solvable(rules, players)


def require_playable(bot: object, rules: str, players: int) -> None:
    """Raise `Unsolved` unless the bot `can_play`."""
    if Need.SOLVED_GAME in needs_of(bot):
        require_solvable(rules, players)


def prepare(bot: object, rules: str, players: int) -> None:
    """Load or solve the bot's tables, so that no worker solves them again and no clock runs meanwhile."""
    require_playable(bot, rules, players)
    if Need.WIN_TABLE in needs_of(bot):
        waiting_judge(rules, players)
    if Need.VALUE_TABLE in needs_of(bot):
        value_table(rules)
