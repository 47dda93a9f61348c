"""`primeclimb compare`."""

from typing import Annotated

import typer

from primeclimb._core import State
from primeclimb.cli._options import JsonOption, OptionalRulesOption, SeedOption, WorkersOption
from primeclimb.cli._runs import (
    BOT_HELP,
    Bar,
    JournalOption,
    MaxTurnsOption,
    NamesOption,
    StartOption,
    TimeoutOption,
    check_bots,
    report,
    split_names,
)


def command(
    a: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    b: Annotated[str, typer.Argument(metavar="RIVAL", help="Another.")],
    margin: Annotated[
        float,
        typer.Option("--margin", metavar="RATE", help="A win rate this close to 0.5 counts as even."),
    ] = 0.005,
    max_games: Annotated[
        int, typer.Option("--max-games", metavar="N", help="Give up after so many games.")
    ] = 1_000_000,
    rules: OptionalRulesOption = None,
    seed: SeedOption = None,
    start: StartOption = None,
    workers: WorkersOption = 1,
    timeout: TimeoutOption = 0,
    max_turns: MaxTurnsOption = 100_000,
    names: NamesOption = None,
    journal: JournalOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play two bots until it is clear which is stronger."""
    from primeclimb.arena import compare
    from primeclimb.show import span

    def watch(bar: Bar, games: int, interval: tuple[float, float]) -> None:
        low, high = interval
        lead = abs(low + high - 1) / 2
        # An interval closes as the root of the games, and must get this narrow to give a verdict.
        share = (max(lead, margin - lead) / max((high - low) / 2, 1e-9)) ** 2
        bar.show(min(max(share, games / max_games), 1), f"{games:,} games: {span(interval, 2)}")

    check_bots(a, b)
    report(
        "Playing",
        lambda bar: compare(
            a,
            b,
            margin=margin,
            max_games=max_games,
            start=None if start is None else State.parse(start),
            names=split_names(names),
            watch=lambda games, interval: watch(bar, games, interval),
            rules=rules,
            seed=seed,
            max_turns=max_turns,
            workers=workers,
            timeout=timeout or None,
            journal=journal,
        ),
        as_json,
    )
