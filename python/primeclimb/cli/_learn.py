"""The commands `puzzles` and `worksheet`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from primeclimb._extras import require
from primeclimb._files import check_output, save_output
from primeclimb._text import printable
from primeclimb.cli._options import OptionalRulesOption, RulesOption
from primeclimb.errors import InvalidArgument

_USUAL_COUNT = 10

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


def puzzles_command(
    count: Annotated[
        int | None,
        typer.Option(
            "--count", metavar="N", min=1, help="How many. [default: endless, or 10 with --json or --facts]"
        ),
    ] = None,
    kind: KindOption = None,
    level: LevelOption = None,
    facts: FactsOption = None,
    rules: RulesOption = "classic-nocards",
    seed: PuzzleSeedOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print them, with their answers, as JSON.")] = False,
) -> None:
    """Solve puzzles, with a reason after each try."""
    from primeclimb.learn import endless_puzzles, puzzle_set, short_seed

    seed = short_seed() if seed is None else seed
    unending = count is None and facts is None and not as_json
    chosen = puzzle_set(0 if unending else count or _USUAL_COUNT, kind, level, facts, rules, seed)
    if as_json:
        print(json.dumps([puzzle.to_dict() for puzzle in chosen.puzzles], indent=2))
        return
    from primeclimb.terminal import Screen, play_puzzles

    screen = Screen()
    if chosen.practising:
        screen.say(f"{chosen.practising}.")
    stream = (
        endless_puzzles(kind=kind and kind.lower(), level=level, rules=rules, seed=seed)
        if unending
        else chosen.puzzles
    )
    with suppress(KeyboardInterrupt):
        play_puzzles(stream, screen)
    options = chosen.options + f" --count {count}" * bool(count)
    screen.say_whole(f"The same set again: primeclimb puzzles {options}")


def worksheet_command(
    file: Annotated[Path, typer.Argument(metavar="FILE.pdf", dir_okay=False, help="Where to save it.")],
    count: Annotated[
        int, typer.Option("--count", metavar="N", min=0, help="How many puzzles.")
    ] = _USUAL_COUNT,
    kind: KindOption = None,
    level: LevelOption = None,
    facts: FactsOption = None,
    rules: OptionalRulesOption = None,
    seed: PuzzleSeedOption = None,
    paper: Annotated[str, typer.Option("--paper", metavar="SIZE", help="a4 or letter.")] = "a4",
    board: Annotated[bool, typer.Option("--board", help="Add a board to play on.")] = False,
    table: Annotated[bool, typer.Option("--table", help="Add the multiplication table in colour.")] = False,
    cards: Annotated[bool, typer.Option("--cards", help="Add the rule set's cards, to cut out.")] = False,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="Print this name at the top.")] = "",
) -> None:
    """Print puzzles with an answer key, the board and the cards.

    The rules are classic-nocards, or with --cards, classic.
    """
    require("print", "reportlab")
    from primeclimb.learn import MAX_PRINTED, puzzle_set, worksheet

    check_output(file, ".pdf")
    if count > MAX_PRINTED:
        raise InvalidArgument(f"a worksheet holds at most {MAX_PRINTED} puzzles")
    rules = rules or ("classic" if cards else "classic-nocards")
    chosen = puzzle_set(count, kind, level, facts, rules, seed)
    save_output(
        file,
        worksheet(
            chosen.puzzles,
            paper=paper,
            board=board,
            table=table,
            cards=rules if cards else None,
            note=chosen.note,
            name=name,
        ),
    )
    print(printable(str(file)))
