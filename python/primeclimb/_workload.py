"""The standard workload of the move generation benchmarks, and the ways to run through it."""

from collections.abc import Callable
from random import Random

import numpy as np

from primeclimb._core import State
from primeclimb._rules import RuleSet
from primeclimb.batch import successors

Row = tuple[tuple[tuple[int, int], tuple[int, int]], tuple[int, int]]


def workload(size: int = 20_000, seed: int = 0) -> list[Row]:
    """Rows of `(pawns, dice)`: two players on four different spaces below 101, and a roll, all uniform."""
    rng = Random(seed)

    def row() -> Row:
        a, b, x, y = rng.sample(range(101), 4)
        return ((min(a, b), max(a, b)), (min(x, y), max(x, y))), (rng.randint(1, 10), rng.randint(1, 10))

    return [row() for _ in range(size)]


def runners(rows: list[Row], rules: str = "duel") -> dict[str, Callable[[], int]]:
    """By name, each way to generate the rows' moves. Every one returns how many there were."""
    states = [State(pawns, rules=rules).roll(*dice) for pawns, dice in rows]
    pawns, dice = np.array([row[0] for row in rows]), np.array([row[1] for row in rows])

    def read_pawns() -> int:
        count = 0
        for state in states:
            for move in state.moves():
                move.after.pawns  # noqa: B018
                count += 1
        return count

    ways: dict[str, Callable[[], int]] = {
        "move.after.pawns": read_pawns,
        "len(state.moves())": lambda: sum(len(state.moves()) for state in states),
    }
    if RuleSet(rules).red != "card":
        ways["batch, 1 thread"] = lambda: len(successors(pawns, dice, rules=rules)[0])
        ways["batch, 2 threads"] = lambda: len(successors(pawns, dice, rules=rules, threads=2)[0])
    return ways
