"""The seed of a game or a run. Seeded runs replay in every release, so `game_seed` may not change."""

import os
from typing import SupportsIndex

from primeclimb._checks import integer
from primeclimb.errors import InvalidArgument

_SEED_BITS = 53  # JSON readers keep such a number exact
_GOLDEN_STEP = 0x13C6EF372FE94F  # 2**53 over the golden ratio, and odd


def new_seed() -> int:
    return int.from_bytes(os.urandom(8)) >> (64 - _SEED_BITS)


def chosen_seed(seed: SupportsIndex | None) -> int:
    """The seed that the user gave, or else a new one."""
    if seed is None:
        return new_seed()
    number = integer("seed", seed)
    if number.bit_length() > 128:
        raise InvalidArgument("seed must fit in 128 bits")
    return number


def game_seed(seed: int, index: int) -> int:
    """The seed of one game of a run. Game 0 has the run's own, so a run of one game replays any game."""
    return seed ^ (index * _GOLDEN_STEP % (1 << _SEED_BITS))
