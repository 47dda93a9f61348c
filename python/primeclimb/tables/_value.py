"""The value table: how many turns one player alone needs to finish. It also numbers the pairs of spaces."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar, final

import numpy as np
from numpy.typing import NDArray

from primeclimb import _core
from primeclimb._rules import Rules, RuleSet

_Array = TypeVar("_Array", bound=NDArray[Any])

LOW, HIGH = _core.pairs().astype(np.intp).T
"""The two spaces of the pair at each index."""

SPACES = _core.GOAL + 1
PAIRS = len(LOW)


def read_only(array: _Array) -> _Array:
    """A view of the array that cannot be made writable again."""
    array.flags.writeable = False
    return array.view()


def _index() -> NDArray[np.intp]:
    index = np.empty((SPACES, SPACES), np.intp)
    index[LOW, HIGH] = index[HIGH, LOW] = np.arange(PAIRS)
    return read_only(index)


PAIR_INDEX = _index()
"""`PAIR_INDEX[a, b]` is the index of the pair on these spaces, in either order."""


_waits: dict[object, float] = {}
"""When each wait for a table that is still going on began."""
_waited = 0.0


@contextmanager
def waiting_for_table() -> Iterator[None]:
    """Count the time inside towards `solving_seconds`."""
    global _waited
    wait = object()
    _waits[wait] = time.monotonic()
    try:
        yield
    finally:
        _waited += time.monotonic() - _waits[wait]
        del _waits[wait]


def solving_seconds() -> float:
    """Return how long this process has waited for tables so far, which a bot's clock leaves out."""
    return _waited + sum(time.monotonic() - began for began in list(_waits.values()))


@final
class ValueTable(_core.ExpectedTurns):
    """The turns that one player alone needs to finish, on average, with the best play. See `value_table`.

    `expected_turns(a, b)` gives them for pawns on those two spaces. One pawn alone is `(a, 101)`.
    """

    __module__ = "primeclimb"
    __slots__ = ("_array", "_rules")

    def __init__(self, rules: str = "duel") -> None:
        self._rules = _core.rules_named(rules)
        self._array = read_only(self._by_pair()[PAIR_INDEX])

    @property
    def rules(self) -> Rules | RuleSet:
        """The rule set that the table is for."""
        return self._rules

    @property
    def array(self) -> NDArray[np.float64]:
        """The expected turns as `[a, b]`, for pawns on those spaces: 102 × 102, symmetric and read-only."""
        return self._array

    def __repr__(self) -> str:
        return f"<ValueTable for {self._rules}: {self.expected_turns(0, 0):.3f} turns from Start>"

    def __reduce__(self) -> tuple[Callable[[str], "ValueTable"], tuple[str]]:
        return value_table, (str(self._rules),)


def value_table(rules: str = "duel") -> ValueTable:
    """Return the value table of a rule set, leaving out any cards. It is solved on first use."""
    return _value_table(rules)


@lru_cache(maxsize=64)  # a bot may ask for its table at every decision
def _value_table(name: str) -> ValueTable:
    return _solved(_core.rules_named(name).card_free)


@lru_cache(maxsize=64)
def _solved(rules: Rules | RuleSet) -> ValueTable:
    with waiting_for_table():
        return ValueTable(rules)
