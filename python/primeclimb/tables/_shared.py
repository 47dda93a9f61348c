"""The one table for each rule set that a process shares: loaded, or solved by whoever needs it first."""

import atexit
import os
import sys
import threading
from contextlib import ExitStack, suppress
from itertools import count
from typing import Any

from primeclimb import _core
from primeclimb._rules import Rules, RuleSet
from primeclimb.tables import _cache
from primeclimb.tables._folder import FOLDER_VARIABLE, path_for
from primeclimb.tables._progress import Gauge, sweep_bar
from primeclimb.tables._solvable import is_solvable, require_solvable, takes_time
from primeclimb.tables._solver import Progress, once_a_sweep, solve_watched
from primeclimb.tables._win import WinTable

_NOT_BEGUN = (0, 1.0)
_KEPT = 8
"""How many rule sets' tables stay in memory, so that a server does not grow with each whim."""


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
        self.latest, self.gauge = _NOT_BEGUN, Gauge()
        self.background: threading.Thread | None = None

    def ready(self) -> WinTable | None:
        if self.table is None and not takes_time(self.rules):
            return self._share(solve_watched(self.rules, lambda *_: None, threads=1))
        if self.table is None and (loaded := _cache.load(self.rules, self.path)):
            return self._share(loaded)
        return self.table

    def obtain(self, watch: Progress) -> WinTable:
        """Solve and save the table, unless another thread or process turns out to be doing so."""

        def record(sweep: int, residual: float) -> None:
            self.latest = (sweep, residual)
            self.gauge.record(sweep, residual)
            watch(sweep, residual)

        while not self.solving.acquire(timeout=0.05):
            watch(*self.latest)
        try:
            with _cache.turn_to_write(self.path, lambda: watch(*_NOT_BEGUN)):
                if (table := self.ready()) is None:
                    self.gauge = Gauge()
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


def win_table(rules: str = "duel", *, progress: Progress | None = None) -> WinTable:
    """The solution of a two-player game without cards, from the user's cache folder.

    The first time, it says so on standard error, solves the game and saves it, calling
    `progress(sweep, residual)` or else drawing a bar. `PRIMECLIMB_CACHE` overrides the folder.
    A game with one pawn each is solved at once, in silence, and needs no file.
    """
    slot = _slot(rules)
    watch = None if progress is None else once_a_sweep(progress)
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
    return gauge.share if (gauge := _background_gauge(rules)) else None


def background_seconds_left(rules: str) -> float | None:
    """An estimate while `solve_in_background` is at work on these rules, once there is one."""
    return gauge.seconds_left if (gauge := _background_gauge(rules)) else None


def _background_gauge(rules: str) -> Gauge | None:
    slot = _slots.get(_core.rules_named(rules))
    if slot is None or slot.table is not None or slot.background is None or not slot.background.is_alive():
        return None
    return slot.gauge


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
