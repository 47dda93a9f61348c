"""The options that mean the same in every command."""

from typing import Annotated

import typer

from primeclimb import _core
from primeclimb._rules import Rules, RuleSet


def _known_rules(name: str | None) -> Rules | RuleSet | None:
    return None if name is None else _core.rules_named(name)


_RULES = typer.Option(
    "--rules",
    metavar="NAME",
    callback=_known_rules,
    help=f"One of {', '.join(Rules)}; or house rules, like classic:pawns=1,die=6.",
)

RulesOption = Annotated[str, _RULES]
OptionalRulesOption = Annotated[str | None, _RULES]
"""For a command that can also learn the rules from a record or a state."""

SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same dice and cards.")
]
GamesOption = Annotated[int, typer.Option("--games", metavar="N", min=1, help="How many games to play.")]
WorkersOption = Annotated[
    int, typer.Option("--workers", metavar="N", min=1, help="How many processes play them.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
