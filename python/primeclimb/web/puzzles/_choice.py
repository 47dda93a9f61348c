"""A set of puzzles as a page names it. The same words always give the same set, so none is stored."""

from functools import lru_cache

from primeclimb import games, learn
from primeclimb._core import State
from primeclimb.errors import InvalidArgument
from primeclimb.show import rules_title
from primeclimb.tables import is_solvable
from primeclimb.web._endpoints import Body, Seed, Word


class Choice(Body):
    rules: Word
    seed: Seed | None = None
    kind: Word | None = None
    level: int | None = None
    facts: Word | None = None

    def seeded(self) -> "Choice":
        return self if self.seed else self.model_copy(update={"seed": str(learn.short_seed())})

    def solving(self) -> float | None:
        """How far the solve has got, if these puzzles must wait for one."""
        if self.kind != "best":
            return None
        if not is_solvable(self.rules):
            title = rules_title(self.rules)
            raise InvalidArgument(f"{title} has cards, so nobody can be sure of the best move in it.")
        return games.solve_meanwhile(State(rules=self.rules))


@lru_cache(maxsize=64)
def first_puzzles(choice: Choice, count: int) -> learn.PuzzleSet:
    """Each step of each child in a class asks for the same set again. The choice must be `seeded`."""
    assert choice.seed is not None
    return learn.puzzle_set(count, choice.kind, choice.level, choice.facts, choice.rules, int(choice.seed))
