"""The options that choose a set of puzzles, for `puzzles` and `worksheet`."""

from typing import Annotated

import typer

KindOption = Annotated[
    str | None,
    typer.Option(
        "--kind", metavar="KIND", help="reach, bump, win or best. [default: the first three in turn]"
    ),
]
LevelOption = Annotated[
    int | None,
    typer.Option(
        "--level",
        metavar="N",
        help="1 adding, 2 subtracting, 3 multiplying, 4 dividing, 5 both pawns. [default: rising]",
    ),
]
FactsOption = Annotated[
    str | None, typer.Option("--facts", metavar="SUMS", help="Practise these sums, like 7x8,84/4.")
]
PuzzleSeedOption = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="The same seed gives a whole class the same puzzles."),
]
