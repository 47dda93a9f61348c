"""`primeclimb match`."""

from typing import Annotated

import typer

from primeclimb._core import State
from primeclimb.cli._options import GamesOption, JsonOption, OptionalRulesOption, SeedOption, WorkersOption
from primeclimb.cli._runs import (
    BOT_HELP,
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
    games: GamesOption = 1000,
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
    as_json: JsonOption = False,
) -> None:
    """Play two bots against each other, with seats alternating."""
    from primeclimb.arena import match

    check_bots(a, b)
    report(
        "Playing",
        lambda progress: match(
            a,
            b,
            games=games,
            start=None if start is None else State.parse(start),
            on_error="forfeit" if forfeit else "raise",
            rules=rules,
            seed=seed,
            max_turns=max_turns,
            workers=workers,
            timeout=timeout or None,
            progress=progress,
            journal=journal,
            names=split_names(names),
        ),
        as_json,
    )
