"""The commands that measure bots: `match`, `compare`, `tournament`, `grade` and `report`."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO, TypeVar

import typer

from primeclimb._core import State
from primeclimb._files import check_output, save_output
from primeclimb._progress import ProgressBar, progress_bar
from primeclimb.cli._options import (
    GamesOption,
    JsonOption,
    OptionalRulesOption,
    RulesOption,
    SeedOption,
    WorkersOption,
)
from primeclimb.errors import InvalidArgument

if TYPE_CHECKING:
    from primeclimb.show import Report

_R = TypeVar("_R", bound="Report")

_KILLED_BY = 128  # the exit status is this plus the signal's number, as in a shell
_BOT_HELP = "A built-in bot's name, file.py, file.py:function or module:function."


def _checked_journal(path: Path | None) -> Path | None:
    """Check a new journal's name. A file that holds anything is judged by that, and is never replaced."""
    if path and path.suffix and not (path.exists() and path.stat().st_size):
        check_output(path, ".sqlite", ".sqlite3", ".db", ".journal")
    return path


def _checked_csv(path: Path | None) -> Path | None:
    return path and check_output(path, ".csv").absolute()  # a bot may change the current folder


BotArgument = Annotated[str, typer.Argument(metavar="BOT", help=_BOT_HELP)]
RivalArgument = Annotated[str, typer.Argument(metavar="RIVAL", help="Another, which takes every other seat.")]
PlayersOption = Annotated[int, typer.Option("--players", metavar="N", help="Seats in each game, 2 to 4.")]
TimeoutOption = Annotated[
    float,
    typer.Option(
        "--timeout",
        metavar="SECONDS",
        help="The limit for one decision, or 0 for none. Under a limit, what bots print is dropped.",
    ),
]
MaxTurnsOption = Annotated[
    int | None,
    typer.Option("--max-turns", metavar="N", help="Stop a game after so many turns, and share its win."),
]
StartOption = Annotated[
    str | None, typer.Option("--start", metavar="POSITION", help="Begin each game here: 'duel 14,30/3,50'.")
]
NamesOption = Annotated[
    str | None, typer.Option("--names", metavar="A,B,...", help="What to call the bots, in order.")
]
JournalOption = Annotated[
    Path | None,
    typer.Option(
        "--journal",
        metavar="FILE",
        callback=_checked_journal,
        help="Keep each finished game in this SQLite file. The same command goes on from there.",
    ),
]
TrustOption = Annotated[
    bool, typer.Option("--trust-journal", help="Go on with the journal without replaying any of its games.")
]
CsvOption = Annotated[
    Path | None,
    typer.Option(
        "--csv", metavar="FILE", callback=_checked_csv, help="Also write the standings to this .csv file."
    ),
]


def match_command(
    a: BotArgument,
    b: RivalArgument,
    games: GamesOption = 1000,
    players: PlayersOption = 2,
    rules: OptionalRulesOption = None,
    seed: SeedOption = None,
    start: StartOption = None,
    forfeit: Annotated[
        bool, typer.Option("--forfeit", help="A bot's fault loses that game instead of ending the match.")
    ] = False,
    workers: WorkersOption = 1,
    timeout: TimeoutOption = 0,
    max_turns: MaxTurnsOption = 100_000,
    names: NamesOption = None,
    journal: JournalOption = None,
    trust_journal: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Play two bots against each other, from each seat in turn."""
    from primeclimb.arena import match

    _check_bots(a, b)
    report(
        "Playing",
        lambda progress: match(
            a,
            b,
            games=games,
            players=players,
            start=None if start is None else State.parse(start),
            on_error="forfeit" if forfeit else "raise",
            names=_split_names(names),
            rules=rules,
            seed=seed,
            max_turns=max_turns,
            workers=workers,
            timeout=timeout or None,
            progress=progress,
            journal=journal,
            trust_journal=trust_journal,
        ),
        as_json,
    )


def compare_command(
    a: BotArgument,
    b: RivalArgument,
    margin: Annotated[
        float, typer.Option("--margin", metavar="RATE", help="A win rate this close to even counts as even.")
    ] = 0.005,
    max_games: Annotated[
        int, typer.Option("--max-games", metavar="N", help="Give up after so many games.")
    ] = 1_000_000,
    players: PlayersOption = 2,
    rules: OptionalRulesOption = None,
    seed: SeedOption = None,
    start: StartOption = None,
    workers: WorkersOption = 1,
    timeout: TimeoutOption = 0,
    max_turns: MaxTurnsOption = 100_000,
    names: NamesOption = None,
    journal: JournalOption = None,
    trust_journal: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Play two bots until it is clear which is stronger."""
    from primeclimb.arena import compare
    from primeclimb.show import span

    def watch(bar: ProgressBar, games: int, interval: tuple[float, float]) -> None:
        low, high = interval
        lead = abs((low + high) / 2 - 1 / players)
        # The interval narrows with the square root of the games, and must get this narrow for a verdict.
        share = (max(lead, margin - lead) / max((high - low) / 2, 1e-9)) ** 2
        bar.show(min(max(share, games / max_games), 1), f"{games:,} games: {span(interval, 2)}")

    _check_bots(a, b)
    report(
        "Playing",
        lambda bar: compare(
            a,
            b,
            margin=margin,
            max_games=max_games,
            players=players,
            start=None if start is None else State.parse(start),
            names=_split_names(names),
            watch=lambda games, interval: watch(bar, games, interval),
            rules=rules,
            seed=seed,
            max_turns=max_turns,
            workers=workers,
            timeout=timeout or None,
            journal=journal,
            trust_journal=trust_journal,
        ),
        as_json,
    )


def tournament_command(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT...", help=f"{_BOT_HELP} A folder enters each .py file in it."),
    ] = None,
    games: GamesOption = 1000,
    players: PlayersOption = 2,
    rules: RulesOption = "duel",
    seed: SeedOption = None,
    workers: WorkersOption = 1,
    timeout: TimeoutOption = 2,
    max_turns: MaxTurnsOption = None,
    csv: CsvOption = None,
    names: NamesOption = None,
    journal: JournalOption = None,
    trust_journal: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Rank bots by playing them all against each other.

    --games is for each pairing, or with more than two seats, for each bot. A bot's fault forfeits that game.
    The default for --max-turns suits the rules, and is 1,000 in duel.
    With no bots named, the built-in ones play.
    """
    from primeclimb.arena import tournament
    from primeclimb.bots import BUILT_IN, can_play

    specs = [spec for word in bots or () for spec in _expand(word)]
    specs = specs or [name for name, bot in BUILT_IN.items() if can_play(bot, rules, players)]
    _check_bots(*specs)
    report(
        "Playing",
        lambda progress: tournament(
            specs,
            games=games,
            players=players,
            names=_split_names(names),
            rules=rules,
            seed=seed,
            max_turns=max_turns,
            workers=workers,
            timeout=timeout or None,
            progress=progress,
            journal=journal,
            trust_journal=trust_journal,
        ),
        as_json,
        then=lambda result: _save_csv(csv, result.to_csv()) if csv else None,
    )


def grade_command(
    context: typer.Context,
    bot: BotArgument,
    against: Annotated[
        str | None,
        typer.Option(
            "--against", metavar="BOT", help="The rival, if not perfect (or expert, where unsolved)."
        ),
    ] = None,
    suite: Annotated[
        int | None,
        typer.Option(
            "--suite", metavar="N", min=1, help="Play no games, but grade its moves in N positions."
        ),
    ] = None,
    games: GamesOption = 1000,
    players: PlayersOption = 2,
    rules: RulesOption = "duel",
    seed: SeedOption = None,
    workers: WorkersOption = 1,
    timeout: TimeoutOption = 0,
    max_turns: MaxTurnsOption = 100_000,
    journal: JournalOption = None,
    trust_journal: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Measure a bot against the best play, and list its blunders."""
    from primeclimb.arena import grade

    _check_bots(*filter(None, [bot, against]))
    if suite is not None:
        from primeclimb.suite import Suite

        for option in context.command.params:
            for_games = option.name not in ("bot", "suite", "players", "rules", "seed", "as_json")
            if for_games and context.params[str(option.name)] != option.default:
                raise InvalidArgument(f"--suite plays no games, so it cannot be used with {option.opts[0]}")
        report(
            "Judging",
            lambda bar: Suite.sample(suite, rules=rules, players=players, seed=seed, progress=bar).grade(bot),
            as_json,
        )
        return
    report(
        "Grading",
        lambda progress: grade(
            bot,
            against=against,
            games=games,
            players=players,
            rules=rules,
            seed=seed,
            max_turns=max_turns,
            workers=workers,
            timeout=timeout or None,
            progress=progress,
            journal=journal,
            trust_journal=trust_journal,
        ),
        as_json,
    )


def report_command(
    journal: Annotated[
        Path, typer.Argument(metavar="FILE", help="The journal of any run, from any release.")
    ],
    csv: CsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the wins that a journal holds, without playing a game."""
    from primeclimb.arena import TournamentResult, read_journal

    result = read_journal(journal)
    if csv and not isinstance(result, TournamentResult):
        raise InvalidArgument("--csv writes a tournament's standings, and this journal is not a tournament's")
    _print_result(result, as_json, sys.stdout)
    if csv and isinstance(result, TournamentResult):
        _save_csv(csv, result.to_csv())


def _split_names(names: str | None) -> list[str] | None:
    return None if names is None else [name.strip() for name in names.split(",")]


def _check_bots(*specs: str) -> None:
    """Refuse a misspelt name or a missing file, which is the user's mistake and not a bot's fault."""
    from primeclimb.bots import find_bot

    for spec in specs:
        find_bot(spec)


def _expand(word: str) -> list[str]:
    """Return a folder's bot files, or a pattern's. Windows shells leave patterns to the program."""
    from glob import glob

    from primeclimb.bots import BUILT_IN

    path = Path(word)
    if word.lower() not in BUILT_IN and path.is_dir():
        files = [str(file) for file in sorted(path.glob("[!_.]*.[pP][yY]"))]
        if not files:
            raise InvalidArgument(f"there are no .py files in {word}")
        return files
    if word.endswith(("/", "\\")) and not glob(word):  # noqa: PTH207
        raise InvalidArgument(f"there is no folder {word}")
    return (not path.exists() and sorted(glob(word))) or [word]  # noqa: PTH207


def _save_csv(path: Path, text: str) -> None:
    from primeclimb.arena import encode_csv

    save_output(path, encode_csv(text))


def report(
    description: str,
    work: Callable[[ProgressBar], _R],
    as_json: bool,
    then: Callable[[_R], object] = lambda result: None,
) -> None:
    """Work under a progress bar. Print the result, or what there is of it, and pass that to `then`."""
    from primeclimb.arena import Aborted, orderly_signals

    def show(result: _R | None) -> None:
        if result is not None:
            try:
                _print_result(result, as_json, stdout)
            finally:
                then(result)

    with _private_stdout() as stdout, orderly_signals():
        try:
            with progress_bar(description) as progress:
                result = work(progress)
        except Aborted as failure:
            show(failure.result)
            raise
        except KeyboardInterrupt as stop:
            show(getattr(stop, "result", None))
            for note in getattr(stop, "__notes__", ()):
                print(note, file=sys.stderr)
            raise typer.Exit(_KILLED_BY + getattr(stop, "signal", signal.SIGINT)) from None
        show(result)


def _print_result(result: "Report", as_json: bool, stream: TextIO) -> None:
    import json

    print(json.dumps(result.to_dict(), indent=2) if as_json else result, file=stream, flush=True)


@contextmanager
def _private_stdout() -> Iterator[TextIO]:
    """Yield the real standard output. Whatever else is written there goes to standard error instead."""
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
