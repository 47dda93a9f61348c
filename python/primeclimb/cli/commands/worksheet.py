"""`primeclimb worksheet`."""

from pathlib import Path
from typing import Annotated

import typer

from primeclimb._extras import require
from primeclimb._files import write_whole
from primeclimb._text import printable
from primeclimb.cli._options import OptionalRulesOption
from primeclimb.cli._puzzle_sets import FactsOption, KindOption, LevelOption, PuzzleSeedOption
from primeclimb.errors import InvalidArgument


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE.pdf", dir_okay=False, help="Where to save it.")],
    count: Annotated[int, typer.Option("--count", metavar="N", min=0, help="How many puzzles.")] = 10,
    kind: KindOption = None,
    level: LevelOption = None,
    facts: FactsOption = None,
    rules: OptionalRulesOption = None,
    seed: PuzzleSeedOption = None,
    paper: Annotated[str, typer.Option("--paper", metavar="SIZE", help="a4 or letter.")] = "a4",
    board: Annotated[bool, typer.Option("--board", help="Add a board to play on.")] = False,
    table: Annotated[bool, typer.Option("--table", help="Add the multiplication table in colour.")] = False,
    cards: Annotated[bool, typer.Option("--cards", help="Add the rule set's cards, to cut out.")] = False,
) -> None:
    """Print puzzles with an answer key, the board and the cards.

    The rules are classic-nocards, or with --cards, classic.
    """
    require("print", "reportlab")
    from primeclimb.learn import MAX_PRINTED, puzzle_set, worksheet

    if file.suffix.lower() != ".pdf":
        raise InvalidArgument(f"a worksheet's name must end in .pdf, and {file.name} does not")
    if count > MAX_PRINTED:
        raise InvalidArgument(f"a worksheet holds at most {MAX_PRINTED} puzzles")
    rules = rules or ("classic" if cards else "classic-nocards")
    puzzles, options = puzzle_set(count, kind, level, facts, rules, seed)
    note = options if puzzles else ""
    write_whole(
        file,
        worksheet(puzzles, paper=paper, board=board, table=table, cards=rules if cards else None, note=note),
    )
    print(printable(str(file)))
