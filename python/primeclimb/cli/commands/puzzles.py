"""`primeclimb puzzles`."""

import json
from typing import Annotated

import typer

from primeclimb.cli._options import RulesOption
from primeclimb.cli._puzzle_sets import FactsOption, KindOption, LevelOption, PuzzleSeedOption


def command(
    count: Annotated[int, typer.Option("--count", metavar="N", min=1, help="How many puzzles.")] = 10,
    kind: KindOption = None,
    level: LevelOption = None,
    facts: FactsOption = None,
    rules: RulesOption = "classic-nocards",
    seed: PuzzleSeedOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print them, with their answers, as JSON.")] = False,
) -> None:
    """Solve puzzles, with a reason after each try."""
    from primeclimb.learn import puzzle_set

    puzzles, options = puzzle_set(count, kind, level, facts, rules, seed)
    if as_json:
        print(json.dumps([puzzle.to_dict() for puzzle in puzzles], indent=2))
        return
    from primeclimb.terminal import Screen, play_puzzles

    screen = Screen()
    play_puzzles(puzzles, screen)
    screen.say_whole(f"The same set again: primeclimb puzzles {options}")
