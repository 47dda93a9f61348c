"""`primeclimb rules`."""

from typing import Annotated

import typer

from primeclimb._core import rules_named
from primeclimb._rules import Rules
from primeclimb._text import listed
from primeclimb.cli._options import OptionalRulesOption
from primeclimb.errors import InvalidArgument


def command(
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
        screen.say(f"The presets are {listed(Rules)}.")
        screen.say(
            "House rules are written like classic:pawns=1,without=sweep. The settings are "
            f"{listed(chosen.settings)}."
        )
