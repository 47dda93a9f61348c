"""The progress bar of every long job."""

import sys
import time
from contextlib import closing, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_STEPS = 10**9  # rich rounds the speed to whole steps when it estimates the time left
_SECONDS_BETWEEN_UPDATES = 0.05  # an update costs as much as a fast game


class ProgressBar:
    """Drawn on standard error if that is a terminal, and only once used, since a solve may come first."""

    def __init__(self, description: str) -> None:
        self._description = description
        self._bar: Progress | None = None
        self._next_update = 0.0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() > self._next_update:
            self._next_update = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            self.show(done / max(total, 1), self._description)

    def show(self, share: float, description: str) -> None:
        if sys.stderr is not None and sys.stderr.isatty():
            self._bar = self._bar or _start_bar()
            self._bar.update(self._bar.task_ids[0], completed=share * _STEPS, description=description)

    def close(self) -> None:
        if self._bar is not None:
            with suppress(OSError):  # the terminal may have hung up, and the result must still be kept
                self._bar.stop()


def progress_bar(description: str) -> "closing[ProgressBar]":
    """Use it in a `with` statement, and call what it gives with `(done, total)`."""
    return closing(ProgressBar(description))


def _start_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    console = Console(stderr=True)
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_interactive,
    )
    bar.add_task("", total=_STEPS)
    bar.start()
    return bar
