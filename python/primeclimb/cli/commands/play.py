"""`primeclimb play`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from primeclimb.cli._options import OptionalRulesOption, SeedOption


class Dice(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


def command(
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAYER",
            help="Two to four of: human, human:NAME, a built-in bot, FILE.py, FILE.py:FUNCTION "
            "or MODULE:FUNCTION. [default: human vtable]",
        ),
    ] = None,
    rules: OptionalRulesOption = None,
    seed: SeedOption = None,
    dice: Annotated[
        Dice | None,
        typer.Option(
            case_sensitive=False,
            help="With manual, you type in real dice and cards. [default: auto, or as in the resumed game]",
        ),
    ] = None,
    first: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Who starts, A to D. [default: the dice decide]")
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="STATE", help="Begin from this position.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game here as it goes.")] = None,
    odds: Annotated[bool, typer.Option("--odds", help="Show everyone's chance of winning.")] = False,
    sums: Annotated[
        str, typer.Option(metavar="SEATS", help="Who does their own sums: names, seats like A,C, or all.")
    ] = "",
    max_turns: Annotated[
        int, typer.Option(metavar="N", min=1, help="Stop a game among bots after so many turns.")
    ] = 5000,
) -> None:
    """Play in the terminal, with any mix of people and bots."""
    from primeclimb.terminal import Wishes, play

    real_dice = None if dice is None else dice is Dice.MANUAL
    play(Wishes(players or [], rules, seed, real_dice, first, start, resume, save, odds, max_turns, sums))
