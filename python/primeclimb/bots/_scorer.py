"""Bots that are one function over arrays, so that they can decide for thousands of games at once."""

import functools
from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from primeclimb._core import Move, Options, State

Scores: TypeAlias = ArrayLike | tuple[ArrayLike, ...]
Scoring: TypeAlias = Callable[[Options], Scores]

_MARK = "_primeclimb_scoring"


def scorer(scoring: Scoring) -> Callable[[State, Random], Move]:
    """Make a bot of a function that gives each row of its `Options` a number, in a numpy or torch array.

    The highest is played, and the first of equals; a tuple of arrays is compared in order. The rows may be
    from many games, so a row's score must depend on that row alone.
    """
    if not callable(scoring):
        raise TypeError(f"scorer takes a function of the options, not {type(scoring).__name__}")

    # A plain function, since pickle and cloudpickle both know how to carry one.
    def bot(state: State, rng: Random) -> Move:
        options = Options(state)
        return options._best(scoring(options))

    named: Any = scoring.func if isinstance(scoring, functools.partial) else scoring
    named = named if hasattr(named, "__qualname__") else type(named)
    for attribute in ("__module__", "__name__", "__qualname__", "__doc__"):
        setattr(bot, attribute, getattr(named, attribute, None))
    setattr(bot, _MARK, (bot, scoring))
    return bot


def scoring_of(bot: object) -> Scoring | None:
    """The function that `scorer` made this bot of, if it did. This runs none of the bot's code."""
    # `functools.wraps` copies the mark to a wrapper, which may well choose otherwise.
    marked, scoring = vars(bot).get(_MARK, (None, None)) if type(bot) is type(scorer) else (None, None)
    return scoring if marked is bot else None


def is_scorer(bot: object) -> bool:
    return scoring_of(bot) is not None
