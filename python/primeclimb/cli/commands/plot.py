"""`primeclimb plot`: heatmaps of the tables."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from primeclimb._extras import require
from primeclimb._rules import RuleSet
from primeclimb._text import printable
from primeclimb.cli._options import RulesOption
from primeclimb.errors import InvalidArgument


class _Heatmap(StrEnum):
    """Each is drawn by the function of its name in `show.plots`."""

    one_pawn = "one-pawn"
    pawn_pairs = "pawn-pairs"
    last_pawns = "last-pawns"
    from_start = "from-start"


class _Format(StrEnum):
    png = "png"
    svg = "svg"
    pdf = "pdf"


_EXPECTED_TURNS = (_Heatmap.one_pawn, _Heatmap.pawn_pairs)
_TWO_PAWNS = (_Heatmap.pawn_pairs, _Heatmap.from_start)


def command(
    figures: Annotated[
        list[_Heatmap] | None,
        typer.Argument(
            metavar="FIGURE",
            case_sensitive=False,
            show_default=False,
            help="one-pawn and pawn-pairs show expected turns; last-pawns and from-start show win "
            "probability, for rules without cards. By default, all that the rules have.",
        ),
    ] = None,
    rules: RulesOption = "duel",
    out: Annotated[
        Path, typer.Option("--out", metavar="FOLDER", file_okay=False, help="Where to save them.")
    ] = Path(),
    file_format: Annotated[
        _Format, typer.Option("--format", case_sensitive=False, help="The kind of file.")
    ] = _Format.png,
) -> None:
    """Draw heatmaps of expected turns and win probability."""
    require("plot", "matplotlib")
    from primeclimb.show import plots
    from primeclimb.tables import is_solvable, require_solvable

    possible = [figure for figure in _Heatmap if figure not in _TWO_PAWNS or RuleSet(rules).pawns == 2]
    for figure in figures or ():
        if figure not in possible:
            raise InvalidArgument(f"{figure} needs two pawns each, and {rules} has one")
        if figure not in _EXPECTED_TURNS:
            require_solvable(rules)
    if not figures:
        figures = [figure for figure in possible if figure in _EXPECTED_TURNS or is_solvable(rules)]
        if not is_solvable(rules):
            print(f"{rules} is not solved, so it has no plots of win probability.", file=sys.stderr)
    out.mkdir(parents=True, exist_ok=True)
    for figure in dict.fromkeys(figures):
        path = out / f"{rules.replace(':', '_')}-{figure}.{file_format}"  # Windows forbids a colon
        getattr(plots, figure.name)(rules).savefig(path, dpi=150)
        print(printable(str(path)))
