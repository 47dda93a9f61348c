"""What the commands that measure bots share: options, a progress bar, and a clean standard output."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO, TypeVar

import typer

if TYPE_CHECKING:
    from rich.progress import TaskID

    from primeclimb.show import Report

_R = TypeVar("_R", bound="Report")

_BAR_STEPS = 10**9
_KILLED_BY = 128  # plus the signal's number is the status, as in a shell

BOT_HELP = "A built-in bot's name, file.py, file.py:function or module:function."

TimeoutOption = Annotated[
    float,
    typer.Option(
        "--timeout",
        metavar="SECONDS",
        help="The limit for one decision, or 0 for none. Under a limit, what bots print is dropped.",
    ),
]
MaxTurnsOption = Annotated[
    int, typer.Option("--max-turns", metavar="N", help="Stop a game after so many turns, and share its win.")
]
StartOption = Annotated[
    str | None, typer.Option("--start", metavar="POSITION", help="Begin each game here: 'duel 14,30/3,50'.")
]
JournalOption = Annotated[
    Path | None,
    typer.Option(
        "--journal",
        metavar="FILE",
        help="Keep each finished game in this SQLite file. The same command goes on from there.",
    ),
]
NamesOption = Annotated[
    str | None, typer.Option("--names", metavar="A,B,...", help="What to call the bots, in order.")
]


def split_names(names: str | None) -> list[str] | None:
    return None if names is None else [name.strip() for name in names.split(",")]


def check_bots(*specs: str) -> None:
    """A misspelt name or a missing file is the user's mistake, not a fault of the bot's."""
    from primeclimb.bots import find_bot

    for spec in specs:
        find_bot(spec)


class Bar:
    """Shown while standard error is a terminal. It appears when first used, since a solve may come before."""

    def __init__(self, description: str) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

        screen = Console(stderr=True)
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(),
            console=screen,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not screen.is_interactive,
        )
        self._description = description
        self._task: TaskID | None = None
        self._next_update = 0.0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() > self._next_update:  # an update costs as much as a fast game
            self._next_update = time.monotonic() + 0.05
            self.show(done / max(total, 1), self._description)

    def show(self, share: float, description: str) -> None:
        steps = int(share * _BAR_STEPS)
        if self._task is None:
            self._task = self._bar.add_task(description, total=_BAR_STEPS, completed=steps)
            self._bar.start()
        self._bar.update(self._task, completed=steps, description=description)

    def close(self) -> None:
        if self._task is not None:
            with suppress(OSError):  # the terminal may have hung up, and the result still has to be kept
                self._bar.stop()


def progress_bar(description: str) -> "closing[Bar]":
    return closing(Bar(description))


def report(
    description: str,
    work: Callable[[Bar], _R],
    as_json: bool,
    then: Callable[[_R], object] = lambda result: None,
) -> None:
    """Work under a progress bar, then print the result (or what there is of it) and pass it on."""
    import json

    from primeclimb.arena import Aborted, Interrupted, Signalled, orderly_signals

    def show(result: _R) -> None:
        try:
            print(json.dumps(result.to_dict(), indent=2) if as_json else result, file=stdout, flush=True)
        finally:
            then(result)

    with _sole_stdout() as stdout, orderly_signals():
        try:
            with progress_bar(description) as progress:
                result = work(progress)
        except (Interrupted, Signalled, Aborted) as early:
            if not isinstance(early, Signalled) and early.result is not None:
                show(early.result)
            if isinstance(early, Aborted):
                raise
            raise typer.Exit(_KILLED_BY + early.signal) from None
        show(result)


@contextmanager
def _sole_stdout() -> Iterator[TextIO]:
    """Standard output for us alone: what anyone else writes there goes to standard error."""
    stdout = sys.stdout
    with ExitStack() as stack:
        if sys.stdout is sys.__stdout__:
            # Never undone, because a bot's threads, exit hooks and C buffers can write after the result.
            stdout.flush()
            private = os.fdopen(os.dup(1), "w", encoding=stdout.encoding, errors=stdout.errors)
            stdout = stack.enter_context(private)
            os.dup2(2, 1)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield stdout
