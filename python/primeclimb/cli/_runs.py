"""What the commands that measure bots share: options, a progress bar, and a clean standard output."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Annotated, TextIO, TypeVar

import typer

if TYPE_CHECKING:
    from primeclimb.games import Progress
    from primeclimb.show import Report

_R = TypeVar("_R", bound="Report")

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


def check_bots(*specs: str) -> None:
    """A misspelt name or a missing file is the user's mistake, not a fault of the bot's."""
    from primeclimb.bots import find_bot

    for spec in specs:
        find_bot(spec)


def report(
    description: str,
    work: Callable[["Progress"], _R],
    as_json: bool,
    then: Callable[[_R], object] = lambda result: None,
) -> None:
    """Work under a progress bar, then print the result (after Ctrl-C, the result so far) and pass it on."""
    import json

    from primeclimb.arena import Interrupted

    def show(result: _R) -> None:
        try:
            print(json.dumps(result.to_dict(), indent=2) if as_json else result, file=stdout, flush=True)
        finally:
            then(result)

    with _sole_stdout() as stdout:
        try:
            with progress_bar(description) as progress:
                result = work(progress)
        except Interrupted as stop:
            show(stop.result)
            raise
        show(result)


@contextmanager
def progress_bar(description: str) -> Iterator["Progress"]:
    """The bar appears at the first call, since a solve may need the screen before that."""
    with ExitStack() as stack:
        update: Callable[[float], None] | None = None

        def progress(done: int, total: int) -> None:
            nonlocal update
            update = update or stack.enter_context(_bar(description, total))
            update(done)

        yield progress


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


@contextmanager
def _bar(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Show a bar while standard error is a terminal, and yield the function that says how much is done."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    screen = Console(stderr=True)
    bar = Progress(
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
    task = bar.add_task(description, total=total)
    with bar:
        yield lambda completed: bar.update(task, completed=completed)
