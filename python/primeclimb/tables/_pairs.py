"""Where a pair of pawns stands in a table."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from primeclimb import _core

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
