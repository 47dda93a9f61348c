"""`primeclimb puzzles`."""

import json
from contextlib import suppress
from typing import Annotated

import typer

from primeclimb.cli._options import RulesOption
from primeclimb.cli._puzzle_sets import FactsOption, KindOption, LevelOption, PuzzleSeedOption

_A_SET = 10


def command(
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
    from primeclimb.learn import endless, puzzle_set, short_seed

    seed = short_seed() if seed is None else seed
    unending = count is None and facts is None and not as_json
    puzzles, options = puzzle_set(0 if unending else count or _A_SET, kind, level, facts, rules, seed)
    if as_json:
        print(json.dumps([puzzle.to_dict() for puzzle in puzzles], indent=2))
        return
    from primeclimb.terminal import Screen, play_puzzles

    screen = Screen()
    stream = endless(kind=kind and kind.lower(), level=level, rules=rules, seed=seed) if unending else puzzles
    with suppress(KeyboardInterrupt):
        play_puzzles(stream, screen)
    options += f" --count {count}" if count else ""
    screen.say_whole(f"The same set again: primeclimb puzzles {options}")
