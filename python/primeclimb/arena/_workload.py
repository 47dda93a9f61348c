"""The workload of the move generation benchmarks: decisions from seeded games, hands and all."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import State
from primeclimb.batch import successors
from primeclimb.bots import expert, vtable
from primeclimb.games import Event, play_out

# Some house rules never finish.
_MAX_TURNS = 200


def _decisions(rules: str, seed: int) -> Iterator[State]:
    start = State(rules=rules)
    # Only `expert` holds keepers as a good player does, and without cards it would wait for a table.
    bot = expert if start.rules.red == "card" else vtable
    for game in count():
        history: list[Event] = []
        play_out(start, [bot, bot], seed + game, _MAX_TURNS, history)
        yield from (event.after for event in history if event.before.phase == "roll")


def workload(rules: str = "duel", seed: int = 0, moves: int = 300_000) -> list[State]:
    """The states after each roll in two-player games, until they have this many moves."""
    states, decisions = [], _decisions(rules, seed)
    while moves > 0:
        states.append(next(decisions))
        moves -= len(states[-1].moves())
    return states


def batch_rows(states: list[State]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The pawns, the mover's first, and the dice."""
    pawns = [state.pawns[state.player :] + state.pawns[: state.player] for state in states]
    return np.array(pawns), np.array([state.dice[:2] for state in states])


def runners(states: list[State]) -> dict[str, Callable[[], int]]:
    """By name, each way to generate the states' moves. Every one returns how many there were."""
    rules, rows = states[0].rules, batch_rows(states)

    def read_each() -> int:
        read = 0
        for state in states:
            for move in state.moves():
                move.after.pawns  # noqa: B018
                read += 1
        return read

    ways: dict[str, Callable[[], int]] = {
        "move.after.pawns": read_each,
        "len(state.moves())": lambda: sum(len(state.moves()) for state in states),
    }
    if rules.red != "card":
        ways["batch, 1 thread"] = lambda: len(successors(*rows, rules=rules)[0])
        ways["batch, 2 threads"] = lambda: len(successors(*rows, rules=rules, threads=2)[0])
    return ways
