"""`primeclimb grade`."""

from typing import Annotated

import typer

from primeclimb.cli._options import GamesOption, JsonOption, RulesOption, SeedOption, WorkersOption
from primeclimb.cli._runs import BOT_HELP, JournalOption, MaxTurnsOption, TimeoutOption, check_bots, report


def command(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    games: GamesOption = 1000,
    rules: RulesOption = "duel",
    seed: SeedOption = None,
    workers: WorkersOption = 1,
    timeout: TimeoutOption = 0,
    max_turns: MaxTurnsOption = 100_000,
    journal: JournalOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure a bot against the best play, and list its blunders."""
    from primeclimb.arena import grade

    check_bots(bot)
    limit = timeout or None
    report(
        "Grading",
        lambda progress: grade(
            bot,
            games=games,
            rules=rules,
            seed=seed,
            max_turns=max_turns,
            workers=workers,
            timeout=limit,
            progress=progress,
            journal=journal,
        ),
        as_json,
    )
