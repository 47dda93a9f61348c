"""The cooperative table."""

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from primeclimb import _core
from primeclimb._rules import Rules, RuleSet
from primeclimb.errors import InvalidState
from primeclimb.tables._pairs import PAIR_INDEX, SPACES, read_only


@final
class ValueTable:
    """The turns that one player alone needs to finish, on average, with the best play. See `value_table`."""

    __module__ = "primeclimb"
    __slots__ = ("_array", "_rules")

    def __init__(self, rules: str = "duel") -> None:
        self._rules = _core.rules_named(rules)
        self._array = read_only(_core.expected_turns(rules)[PAIR_INDEX])

    @property
    def rules(self) -> Rules | RuleSet:
        return self._rules

    @property
    def array(self) -> NDArray[np.float64]:
        """`[a, b]` for pawns on those spaces: 102 × 102, symmetric and read-only."""
        return self._array

    def expected_turns(self, a: SupportsIndex, b: SupportsIndex) -> float:
        """The expected turns with pawns on these spaces. One pawn alone is `(a, 101)`."""
        return self._array.item(_space(a), _space(b))

    def __repr__(self) -> str:
        return f"<ValueTable for {self._rules}: {self.expected_turns(0, 0):.3f} turns from Start>"

    def __reduce__(self) -> tuple[Callable[[str], "ValueTable"], tuple[str]]:
        return value_table, (str(self._rules),)


def _space(value: SupportsIndex) -> int:
    space = operator.index(value)
    if not 0 <= space < SPACES:
        shown = space if abs(space) < 10**18 else "that space"
        raise InvalidState(f"{shown} is off the board, which runs from 0 to {SPACES - 1}")
    return space


_solved = lru_cache(maxsize=64)(ValueTable)


def value_table(rules: str = "duel") -> ValueTable:
    """The cooperative table, solved on first use. It leaves out any cards."""
    return _solved(_core.rules_named(rules).card_free)
