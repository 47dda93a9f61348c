"""Choosing a set of puzzles, which means the same to `puzzles` and `worksheet`."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from primeclimb._seeds import chosen_seed
from primeclimb.errors import InvalidArgument

if TYPE_CHECKING:
    from primeclimb.learn import Puzzle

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

_SHORT_SEEDS = 100_000


class PuzzleSet(NamedTuple):
    puzzles: "list[Puzzle]"
    options: str
    """What to type for the same set."""


def puzzle_set(
    count: int, kind: str | None, level: int | None, facts: str | None, rules: str, seed: int | None
) -> PuzzleSet:
    from primeclimb.learn import practice, puzzles, read_facts

    # A teacher may have to write it on the wall.
    seed = chosen_seed(None) % _SHORT_SEEDS if seed is None else seed
    if facts is None:
        chosen = puzzles(count, kind=kind and kind.lower(), level=level, rules=rules, seed=seed)
    elif kind or level:
        raise InvalidArgument("--facts decides the kind and the level, so leave those out")
    else:
        sums = read_facts(facts)
        facts = ",".join(fact.text.replace("*", "x") for fact in sums)
        chosen = practice(sums, count, rules=rules, seed=seed)
        if count and not chosen:
            raise InvalidArgument(f"no puzzle of {rules} can turn on {facts}")
    given = {"seed": seed, "rules": rules, "kind": kind, "level": level, "facts": facts}
    return PuzzleSet(
        chosen, " ".join(f"--{name} {value}" for name, value in given.items() if value is not None)
    )
