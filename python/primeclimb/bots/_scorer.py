"""Bots that are one function over arrays, so that they can decide for thousands of games at once."""

import functools
from collections.abc import Callable
from random import Random
from typing import Any, SupportsIndex, TypeAlias, overload

from numpy.typing import ArrayLike

from primeclimb._core import Move, Options, State
from primeclimb.batch import checked_limit

Scores: TypeAlias = ArrayLike | tuple[ArrayLike, ...]
"""What a scorer's function returns: a number for each option, or a tuple of such arrays."""

Scoring: TypeAlias = Callable[[Options], Scores]
_Bot: TypeAlias = Callable[[State, Random], Move]

_MARK = "_primeclimb_scoring"
_LIMIT = "_primeclimb_limit"
_NO_FUNCTION: Any = object()


@overload
def scorer(function: Scoring, *, limit: SupportsIndex | None = None) -> _Bot: ...
@overload
def scorer(*, limit: SupportsIndex | None = None) -> Callable[[Scoring], _Bot]: ...
def scorer(
    function: Scoring = _NO_FUNCTION, *, limit: SupportsIndex | None = None
) -> _Bot | Callable[[Scoring], _Bot]:
    """Make a bot of a function that scores all moves at once. Write `@scorer` or `@scorer(limit=500)`.

    The function gets an `Options`, whose arrays have the mover first, and returns a number for each row, in a
    numpy or torch array. The highest is played, and the first of equals. A tuple of arrays is compared in
    order.

    The rows may come from many games, so a row's score must depend on that row alone. Then the bot plays the
    same moves in a batch as alone, unless its arithmetic differs: a matrix product can round differently with
    the number of rows.

    Args:
        function: The function of the options.
        limit: Show the function `state.moves(limit)`, and not every move. A hand of keepers can give millions
            of moves, so this makes a bot that saves its keepers many times faster. A winning move is always
            among the rows.
    """
    most = checked_limit(limit)
    if function is _NO_FUNCTION:
        return functools.partial(scorer, limit=most)
    if not callable(function):
        raise TypeError(f"scorer takes a function of the options, not {type(function).__name__}")

    # The bot is a plain function, because both pickle and cloudpickle know how to send one.
    def bot(state: State, rng: Random) -> Move:
        options = Options(state, most)
        return options._best(function(options))

    named: Any = function.func if isinstance(function, functools.partial) else function
    named = named if hasattr(named, "__qualname__") else type(named)
    for attribute in ("__module__", "__name__", "__qualname__", "__doc__"):
        setattr(bot, attribute, getattr(named, attribute, None))
    setattr(bot, _MARK, (bot, function))
    setattr(bot, _LIMIT, most)
    return bot


def scoring_of(bot: object) -> Scoring | None:
    """Return the function that `scorer` made this bot of, if it did. This runs none of the bot's code."""
    # `functools.wraps` copies the mark to a wrapper, which may choose other moves, so the mark names its bot.
    marked, function = vars(bot).get(_MARK, (None, None)) if type(bot) is type(scorer) else (None, None)
    return function if marked is bot else None


def limit_of(bot: object) -> int | None:
    """Return the `limit` that a scorer was made with."""
    limit: int | None = vars(bot).get(_LIMIT)
    return limit


def is_scorer(bot: object) -> bool:
    return scoring_of(bot) is not None
