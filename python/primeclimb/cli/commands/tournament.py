"""`primeclimb tournament`."""

from pathlib import Path
from typing import Annotated

import typer

from primeclimb._rules import Rules
from primeclimb.cli._options import GamesOption, JsonOption, RulesOption, SeedOption, WorkersOption
from primeclimb.cli._runs import (
    BOT_HELP,
    JournalOption,
    MaxTurnsOption,
    NamesOption,
    TimeoutOption,
    check_bots,
    report,
    split_names,
)
from primeclimb.errors import InvalidArgument


def command(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT...", help=f"{BOT_HELP} A folder enters each .py file in it."),
    ] = None,
    games: GamesOption = 1000,
    players: Annotated[int, typer.Option("--players", metavar="N", help="Seats in each game, 2 to 4.")] = 2,
    rules: RulesOption = "duel",
    seed: SeedOption = None,
    workers: WorkersOption = 1,
    timeout: TimeoutOption = 2,
    max_turns: MaxTurnsOption = 100_000,
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", dir_okay=False, help="Also write the table here.")
    ] = None,
    names: NamesOption = None,
    journal: JournalOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank bots by playing them all against each other.

    --games is for each pairing, or with more than two seats, for each bot. A bot's fault forfeits that game.
    With no bots named, the built-in ones play, but for easy, medium and hard.
    """
    from primeclimb.arena import tournament

    specs = [spec for word in bots for spec in _expand(word)] if bots else _built_in(rules, players)
    check_bots(*specs)
    if csv and not csv.parent.is_dir():
        raise InvalidArgument(f"cannot write {csv}: there is no folder {csv.parent}")
    sheet = csv and csv.absolute()  # whatever becomes of the current folder
    report(
        "Playing",
        lambda progress: tournament(
            specs,
            games=games,
            players=players,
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
        then=lambda result: sheet and result.to_csv(sheet),
    )


def _expand(word: str) -> list[str]:
    """A folder's bot files, or a pattern's, which Windows shells leave to the program."""
    from glob import glob

    from primeclimb.bots import FIELD

    path = Path(word)
    if word.lower() not in FIELD and path.is_dir():
        files = [str(file) for file in sorted(path.glob("[!_.]*.[pP][yY]"))]
        if not files:
            raise InvalidArgument(f"there are no .py files in {word}")
        return files
    if word.endswith(("/", "\\")) and not glob(word):  # noqa: PTH207
        raise InvalidArgument(f"there is no folder {word}")
    return (not path.exists() and sorted(glob(word))) or [word]  # noqa: PTH207


def _built_in(rules: str, players: int) -> list[str]:
    from primeclimb.bots import FIELD, can_play

    # Elsewhere `perfect` is only `expert` again, and would change the field of a seeded tournament.
    left_out = None if rules in (Rules.DUEL, Rules.CLASSIC_NOCARDS) else "perfect"
    return [name for name, bot in FIELD.items() if name != left_out and can_play(bot, rules, players)]
