"""The one win table that a process keeps for each rule set. It is loaded, or solved on first use."""

import atexit
import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import Any

from primeclimb import _core
from primeclimb._progress import progress_bar
from primeclimb._rules import Rules, RuleSet
from primeclimb.tables import _cache
from primeclimb.tables._cache import FOLDER_VARIABLE, path_for
from primeclimb.tables._value import waiting_for_table
from primeclimb.tables._win import (
    TOLERANCE,
    OnSweep,
    WinTable,
    is_solvable,
    once_a_sweep,
    require_solvable,
    solve_watched,
    takes_time,
)


class SolveProgress:
    """How far a solve has come. The residual falls from 1 by a fairly steady factor with each sweep."""

    def __init__(self, tolerance: float = TOLERANCE) -> None:
        self._tolerance = tolerance
        self._marks: list[tuple[float, float]] = []

    def record(self, sweep: int, residual: float) -> None:
        if sweep > len(self._marks):
            done = 1.0 if residual <= self._tolerance else math.log(residual) / math.log(self._tolerance)
            self._marks.append((time.monotonic(), max(self.share, done)))

    @property
    def share(self) -> float:
        """From 0 to 1, and never falling."""
        return self._marks[-1][1] if self._marks else 0.0

    @property
    def seconds_left(self) -> float | None:
        """Estimated from the pace of the later half of the sweeps so far, or `None` at first."""
        marks = self._marks[max(len(self._marks) // 2 - 1, 0) :]
        if not marks or marks[0][1] == marks[-1][1]:
            return None
        (began, before), (ended, share) = marks[0], marks[-1]
        return max(0.0, ended + (1 - share) * (ended - began) / (share - before) - time.monotonic())


def time_left(seconds: float) -> str:
    """Put an estimate in round words."""
    if seconds < 5:
        return "a few seconds left"
    return (
        f"about {5 * round(seconds / 5)} seconds left"
        if seconds < 90
        else f"about {round(seconds / 60)} minutes left"
    )


@contextmanager
def sweep_bar(rules: str, tolerance: float = TOLERANCE) -> Iterator[OnSweep]:
    """Yield a `progress` function for a solve that draws a bar."""
    title = f"Solving {rules.partition(':')[0]}"  # house rules in full would leave no room for the bar
    solve = SolveProgress(tolerance)
    with progress_bar(title) as bar:

        def draw(sweep: int, residual: float) -> None:
            solve.record(sweep, residual)
            bar.show(solve.share, f"{title}, sweep {sweep}")

        bar.show(0, f"{title}, endgames")
        yield draw


_NOT_BEGUN = (0, 1.0)
_KEPT = 8
"""How many tables stay in memory, so that a server does not grow with each new set of house rules."""


class _SharedTable(WinTable):
    """Pickled by name, so that a bot which holds one does not send 110 MB to each worker."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return win_table, (str(self.rules),)


class _Exiting(Exception):
    """Stops a solve in the background."""


class _Slot:
    """One rule set's table, and the work on it."""

    def __init__(self, rules: Rules | RuleSet, folder: str | None) -> None:
        self.rules, self.folder, self.path = rules, folder, path_for(rules)
        self.table: WinTable | None = None
        self.used = 0
        self.forget_work()

    def forget_work(self) -> None:
        self.solving = threading.Lock()
        self.latest, self.progress = _NOT_BEGUN, SolveProgress()
        self.background: threading.Thread | None = None

    def ready(self) -> WinTable | None:
        if self.table is None and not takes_time(self.rules):
            return self._share(solve_watched(self.rules, lambda *_: None, threads=1))
        if self.table is None and (loaded := _cache.load(self.rules, self.path)):
            return self._share(loaded)
        return self.table

    def obtain(self, watch: OnSweep) -> WinTable:
        """Solve and save the table, unless another thread or process turns out to be doing so."""

        def record(sweep: int, residual: float) -> None:
            self.latest = (sweep, residual)
            self.progress.record(sweep, residual)
            watch(sweep, residual)

        while not self.solving.acquire(timeout=0.05):
            watch(*self.latest)
        try:
            with _cache.write_lock(self.path, lambda: watch(*_NOT_BEGUN)):
                if (table := self.ready()) is None:
                    self.progress = SolveProgress()
                    table = self._share(solve_watched(self.rules, record))
                    _cache.save(table, self.path)
                return table
        finally:
            self.solving.release()

    def _share(self, table: WinTable) -> WinTable:
        self.table = self.table or _SharedTable(table.rules, table.array, table.residual)
        _forget_old_tables()
        return self.table


_slots: dict[Rules | RuleSet, _Slot] = {}
_uses = count(1)
_threads: list[threading.Thread] = []
_exiting = threading.Event()


def _slot(rules: str) -> _Slot:
    known, folder = require_solvable(rules), os.environ.get(FOLDER_VARIABLE)
    slot = _slots.get(known) or _slots.setdefault(known, _Slot(known, folder))
    if slot.folder != folder:
        slot = _slots[known] = _Slot(known, folder)
    slot.used = next(_uses)
    return slot


def _forget_old_tables() -> None:
    held = sorted((slot for slot in list(_slots.values()) if slot.table), key=lambda slot: slot.used)
    for slot in held[:-_KEPT]:
        _slots.pop(slot.rules, None)


def win_table(rules: str = "duel", *, progress: OnSweep | None = None) -> WinTable:
    """Return the solution of a two-player game without cards, from the user's cache folder.

    The first call says so on standard error, solves the game and saves it. Meanwhile it calls
    `progress(sweep, residual)`, or else draws a bar. `PRIMECLIMB_CACHE` names another folder. A game with one
    pawn each is solved at once, in silence, and needs no file.
    """
    slot = _slot(rules)
    watch = None if progress is None else once_a_sweep(progress)
    if slot.table:
        return slot.table
    with waiting_for_table():
        return _load_or_solve(slot, watch)


def _load_or_solve(slot: _Slot, watch: OnSweep | None) -> WinTable:
    if table := slot.ready():
        return table
    if sys.stderr is not None:
        with suppress(OSError):
            print(
                f"Solving two-player {slot.rules}, which takes a little while, once.",
                file=sys.stderr,
                flush=True,
            )
    with ExitStack() as stack:
        return slot.obtain(watch or once_a_sweep(stack.enter_context(sweep_bar(slot.rules))))


def ready_win_table(rules: str) -> WinTable | None:
    """The table, if it can be had at once. This never waits for a long solve."""
    return _slot(rules).ready() if is_solvable(rules) else None


def solve_in_background(rules: str) -> None:
    """Start getting the table ready, silently, unless that has been done. Leaving Python abandons it."""
    slot = _slot(rules)
    if slot.table is None and slot.background is None and takes_time(slot.rules):
        slot.background = threading.Thread(
            target=_work, args=(slot,), name=f"solve {slot.rules}", daemon=True
        )
        slot.background.start()
        _threads.append(slot.background)


def background_progress(rules: str) -> float | None:
    """From 0 to 1 while `solve_in_background` is at work on these rules, and otherwise `None`."""
    return solve.share if (solve := _background_solve(rules)) else None


def background_seconds_left(rules: str) -> float | None:
    """An estimate while `solve_in_background` is at work on these rules, once there is one."""
    return solve.seconds_left if (solve := _background_solve(rules)) else None


def _background_solve(rules: str) -> SolveProgress | None:
    slot = _slots.get(_core.rules_named(rules))
    if slot is None or slot.table is not None or slot.background is None or not slot.background.is_alive():
        return None
    return slot.progress


def _work(slot: _Slot) -> None:
    def watch(_sweep: int, _residual: float) -> None:
        if _exiting.is_set():
            raise _Exiting

    with suppress(_Exiting):
        if slot.ready() is None:
            slot.obtain(watch)


@atexit.register
def _stop_threads() -> None:
    _exiting.set()
    for thread in _threads:
        thread.join()


def _forget_threads() -> None:
    """A forked child has its parent's locks, but not the threads that would release them."""
    _threads.clear()
    for slot in _slots.values():
        slot.forget_work()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_threads)
