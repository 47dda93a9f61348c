"""Running the two-player solver."""

from collections.abc import Callable

import numpy as np

from primeclimb import _core
from primeclimb._checks import check_callback, real
from primeclimb._rules import Rules, RuleSet
from primeclimb.tables._pairs import PAIRS
from primeclimb.tables._solvable import require_solvable
from primeclimb.tables._win import WinTable

TOLERANCE = 1e-6

Progress = Callable[[int, float], object]


def solve(
    rules: str = "duel",
    *,
    threads: int | None = None,
    tolerance: float = TOLERANCE,
    progress: Progress | None = None,
) -> WinTable:
    """Solve a two-player game without cards afresh, without touching the cache.

    It stops once a whole sweep finds no entry more than `tolerance` (at least 1e-7) from its look-ahead,
    and calls `progress(sweep, residual)` after each sweep, counting from 1. The table is the same for any
    number of `threads`, which is one for each core by default.
    """
    known = require_solvable(rules)
    return solve_watched(known, once_a_sweep(progress), threads, real("the tolerance", tolerance))


def solve_watched(
    rules: Rules | RuleSet, watch: Progress, threads: int | None = None, tolerance: float = TOLERANCE
) -> WinTable:
    """Solve, telling `watch` the latest sweep many times a second. It can stop the solve by raising."""
    # With one pawn each, most rows are never written, and take no memory.
    array = np.zeros((PAIRS, PAIRS), np.float32)
    return WinTable(rules, array, _core.solve_into(array, rules, threads, tolerance, watch))


def once_a_sweep(progress: Progress | None) -> Progress:
    """A watcher that passes each sweep on once."""
    check_callback("progress", progress, "sweep, residual")
    told = 0

    def watch(sweep: int, residual: float) -> None:
        nonlocal told
        if callable(progress) and sweep > told:
            told = sweep
            progress(sweep, residual)

    return watch
