"""The commands `play`, `analyze` and `rules`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from primeclimb._core import rules_named
from primeclimb._rules import Rules
from primeclimb._text import listed
from primeclimb.cli._options import JsonOption, OptionalRulesOption, SeedOption
from primeclimb.errors import InvalidArgument


class Dice(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


def play(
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
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the game to this .txt as it goes.")
    ] = None,
    odds: Annotated[bool, typer.Option("--odds", help="Show everyone's chance of winning.")] = False,
    sums: Annotated[
        str | None,
        typer.Option(
            metavar="SEATS",
            help="Who does their own sums: names, seats like A,C, all or none. "
            "[default: as in the resumed game]",
        ),
    ] = None,
    max_turns: Annotated[
        int, typer.Option(metavar="N", min=1, help="Stop a game among bots after so many turns.")
    ] = 5000,
) -> None:
    """Play in the terminal, with any mix of people and bots."""
    from primeclimb import terminal

    real_dice = None if dice is None else dice is Dice.MANUAL
    options = terminal.PlayOptions(
        players or [], rules, seed, real_dice, first, start, resume, save, odds, sums, max_turns
    )
    terminal.play(options)


def analyze(
    record: Annotated[Path, typer.Argument(metavar="RECORD", help="A saved game.")],
    rules: OptionalRulesOption = None,
    in_full: Annotated[
        bool, typer.Option("--all", help="List and mark every move, even if a player does the sums.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Review a saved game: its mistakes, their reasons, and luck."""
    from primeclimb import games, terminal
    from primeclimb._progress import progress_bar

    game = terminal.load_record(record, rules)
    with progress_bar("Analyzing") as progress:
        analysis = games.analyze(game, progress=progress)
    if as_json:
        print(json.dumps(analysis.to_dict(), indent=2))
    elif game.sums and not in_full:
        screen = terminal.Screen()
        names = games.seat_names(games.seats_in_record(game.names, game.start))
        terminal.show_highlights(analysis, game.sums, names, screen)
        screen.say("Add --all for every move.", "dim")
    else:
        print(analysis)


def rule_book(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="The same as --rules.")] = None,
    rules: OptionalRulesOption = None,
    colors: Annotated[
        bool, typer.Option("--colors", "--colours", help="Print the colour multiplication table.")
    ] = False,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the presets and house rules as Markdown.")
    ] = False,
) -> None:
    """Print the rules of a rule set."""
    from primeclimb.show import rules_page
    from primeclimb.terminal import Screen, show_colors, show_rules

    chosen = rules_named(name or rules or Rules.DUEL)
    if rules not in (None, chosen):
        raise InvalidArgument(f"name one rule set, not both {chosen} and {rules}")
    screen = Screen()
    if markdown:
        print(rules_page(), end="")
    elif colors:
        show_colors("", screen)
    else:
        show_rules(chosen, screen)
        screen.say()
        screen.say(f"The presets are {listed(Rules)}.")
        screen.say(
            "House rules are written like classic:pawns=1,without=sweep. The settings are "
            f"{listed(chosen.settings)}."
        )
