"""Checking a win table against the ordinary move generator, which shares no code with the solver's kernel."""

from random import Random
from typing import NamedTuple

import numpy as np

from primeclimb._core import State
from primeclimb.errors import InvalidState
from primeclimb.tables._pairs import HIGH, LOW, PAIR_INDEX, PAIRS
from primeclimb.tables._win import WinTable

_ROUNDING = 2e-7
"""What storing probabilities in 32 bits may add to a difference."""


class Verdict(NamedTuple):
    samples: int
    largest_difference: float
    state: State
    """Where the difference was largest."""
    allowed: float

    @property
    def passed(self) -> bool:
        return self.largest_difference <= self.allowed


def difference(table: WinTable, state: State) -> float:
    """How far an entry is from its look-ahead: the best move's chance, averaged over every roll."""
    mover = state.player
    ahead = sum(chance * table.win_probability(rolled, mover) for chance, _, rolled in state.chances())
    return abs(ahead - table.win_probability(state, mover))


def verify(table: WinTable, samples: int, seed: int, tolerance: float) -> Verdict:
    """Recompute the entries of random legal positions."""
    rng = Random(seed)
    worst, where = -1.0, State(rules=table.rules)
    for _ in range(samples):
        state = _random_state(table, rng)
        if (found := float(np.nan_to_num(difference(table, state), nan=1.0))) > worst:
            worst, where = found, state
    return Verdict(samples, worst, where, 2 * tolerance + _ROUNDING)


def _random_state(table: WinTable, rng: Random) -> State:
    first = PAIR_INDEX[State(rules=table.rules).pawns[0]]
    while True:
        pairs = [first + int(rng.random() * (PAIRS - 1 - first)) for _ in range(2)]  # the last has finished
        try:
            return State([(LOW[pair], HIGH[pair]) for pair in pairs], rules=table.rules)
        except InvalidState:  # pawns that cannot share a space
            continue
