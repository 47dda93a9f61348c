"""Checking whole-number arguments."""

import operator
from typing import SupportsIndex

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
