"""Checking arguments: numbers, states, and functions to call back."""

import math
import operator
from collections.abc import Callable
from numbers import Real
from typing import SupportsIndex

from primeclimb._core import State
from primeclimb.errors import InvalidArgument


def integer(name: str, value: SupportsIndex) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    return operator.index(value)


def bounded(name: str, value: SupportsIndex, low: int, high: int) -> int:
    number = integer(name, value)
    if not low <= number <= high:
        given = f", not {number:,}" if number.bit_length() < 100 else ""
        raise InvalidArgument(f"{name} must be from {low:,} to {high:,}{given}")
    return number


def real(name: str, value: object) -> float:
    """Return the number as a float. One that is too large becomes infinite, for the caller to refuse."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def checked_state(value: object, name: str = "state") -> State:
    if not isinstance(value, State):
        advice = "; State.parse reads a state's text" if isinstance(value, str) else ""
        raise TypeError(f"{name} must be a State, not {type(value).__name__}{advice}")
    return value


def check_callback(name: str, value: Callable[..., object] | None, arguments: str) -> None:
    """Refuse anything but a function, `None` or `False`."""
    if not callable(value) and value:
        raise TypeError(f"{name} must be a function of ({arguments}), not {type(value).__name__}")
