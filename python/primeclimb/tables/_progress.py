"""How far a solve has come, and how long it has left."""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from primeclimb.tables._solver import TOLERANCE, Progress


class Gauge:
    """Follows a solve's sweeps. The residual falls from 1 by a fairly steady factor."""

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
        """At the pace of the later half of the sweeps so far; `None` until there is one."""
        marks = self._marks[max(len(self._marks) // 2 - 1, 0) :]
        if not marks or marks[0][1] == marks[-1][1]:
            return None
        (began, before), (ended, share) = marks[0], marks[-1]
        return max(0.0, ended + (1 - share) * (ended - began) / (share - before) - time.monotonic())


def time_left(seconds: float) -> str:
    """In words no more exact than the estimate is."""
    if seconds < 5:
        return "a few seconds left"
    return (
        f"about {5 * round(seconds / 5)} seconds left"
        if seconds < 90
        else f"about {round(seconds / 60)} minutes left"
    )


@contextmanager
def sweep_bar(rules: str, tolerance: float = TOLERANCE) -> Iterator[Progress | None]:
    """Yield a `progress` function that draws a bar, if standard error is a terminal."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return

    from rich import progress as rich
    from rich.console import Console

    console, gauge = Console(stderr=True), Gauge(tolerance)
    columns = (*rich.Progress.get_default_columns()[:3], rich.TextColumn("{task.fields[note]}"))
    quiet = not console.is_interactive
    with rich.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=quiet
    ) as bar:
        # House rules in full would leave no room for the bar.
        task = bar.add_task(f"Solving {rules.partition(':')[0]}", total=1, note="endgames")

        def draw(sweep: int, residual: float) -> None:
            gauge.record(sweep, residual)
            left = "" if (seconds := gauge.seconds_left) is None else f", {time_left(seconds)}"
            bar.update(task, completed=gauge.share, note=f"sweep {sweep}{left}")

        yield draw
