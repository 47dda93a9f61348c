"""`primeclimb plot`: heatmaps of the tables."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from primeclimb._extras import require
from primeclimb._text import printable
from primeclimb.cli._options import RulesOption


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


def command(
    figures: Annotated[
        list[_Heatmap] | None,
        typer.Argument(
            metavar="FIGURE",
            case_sensitive=False,
            show_default=False,
            help="one-pawn and pawn-pairs show expected turns; last-pawns and from-start show win "
            "probability, for solved rules. By default, all that the rules have.",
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

    if figures:
        if not set(figures) <= set(_EXPECTED_TURNS):
            require_solvable(rules)
    elif is_solvable(rules):
        figures = list(_Heatmap)
    else:
        figures = list(_EXPECTED_TURNS)
        print(f"{rules} is not solved, so it has no plots of win probability.", file=sys.stderr)
    out.mkdir(parents=True, exist_ok=True)
    for figure in dict.fromkeys(figures):
        path = out / f"{rules}-{figure}.{file_format}"
        getattr(plots, figure.name)(rules).savefig(path, dpi=150)
        print(printable(str(path)))
