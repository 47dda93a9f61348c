"""Choosing a set of puzzles, which means the same in the terminal, in the browser and on paper."""

from typing import NamedTuple

from primeclimb._seeds import chosen_seed
from primeclimb.errors import InvalidArgument
from primeclimb.learn._facts import read_facts, write_facts
from primeclimb.learn._puzzle import Puzzle
from primeclimb.learn._setter import practice, puzzles

_SHORT_SEEDS = 100_000


class PuzzleSet(NamedTuple):
    puzzles: list[Puzzle]
    options: str
    """What to type for the same set."""


def short_seed() -> int:
    """A new seed that a teacher can write on the wall."""
    return chosen_seed(None) % _SHORT_SEEDS


def puzzle_set(
    count: int, kind: str | None, level: int | None, facts: str | None, rules: str, seed: int | None
) -> PuzzleSet:
    seed = short_seed() if seed is None else seed
    if facts is None:
        chosen = puzzles(count, kind=kind and kind.lower(), level=level, rules=rules, seed=seed)
    elif kind or level:
        raise InvalidArgument("the facts decide the kind and the level, so leave those out")
    else:
        sums = read_facts(facts)
        facts = write_facts(sums)
        chosen = practice(sums, count, rules=rules, seed=seed)
        if count and not chosen:
            raise InvalidArgument(f"no puzzle of {rules} can turn on {facts}")
    given = {"seed": seed, "rules": rules, "kind": kind, "level": level, "facts": facts}
    return PuzzleSet(
        chosen, " ".join(f"--{name} {value}" for name, value in given.items() if value is not None)
    )
