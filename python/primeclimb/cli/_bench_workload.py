"""The positions on which move generation is measured, and the ways to generate their moves."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import GOAL, Move, State
from primeclimb.batch import successors
from primeclimb.errors import InvalidArgument, PrimeClimbError
from primeclimb.tables import value_table

POSITIONS = 10_000
HEADLINE = "state.moves().pawns"

# Some house rules never finish.
_MAX_DECISIONS = 200


@cache
def _hundredths_of_turns(rules: str) -> NDArray[np.int64]:
    return np.rint(100 * value_table(rules).array).astype(np.int64)


def _choose(state: State) -> Move:
    """Play for the best lead in expected turns, with a bonus for a draw and for up to four keepers held.

    These numbers define the workload, so changing one makes old results incomparable. No built-in bot
    plays here, and ties go by the resulting state, so that neither a bot nor the order of moves has a say.
    """
    moves, me = state.moves(limit=2000), state.player
    pawns = moves.pawns
    turns = _hundredths_of_turns(state.rules)[pawns[..., 0], pawns[..., 1]]
    keepers = np.minimum(moves.hands[:, me].sum(axis=1, dtype=np.int64), 4)
    scores = turns[:, 1 - me] - turns[:, me] + 100 * moves.draws + 150 * keepers
    scores[pawns[:, me, 0] == GOAL] = np.iinfo(np.int64).max
    best: list[Move] = moves[scores == scores.max()]
    return min(best)


def _decisions(rules: str, rng: Random) -> Iterator[State]:
    while True:
        state = State(rules=rules)
        for _ in range(_MAX_DECISIONS):
            while state.phase in ("roll", "draw"):
                state = state.sample(rng)
            if state.phase == "over":
                break
            if state.card is None:
                yield state
            state = _choose(state).after


def workload(rules: str = "duel", seed: int = 0, positions: int | None = None) -> list[State]:
    """Return the state after each roll of seeded two-player games. They are the same in every release."""
    return list(islice(_decisions(rules, Random(seed)), positions or POSITIONS))


def as_text(states: list[State]) -> bytes:
    """Return the states as a file holds them, one a line."""
    return "".join(f"{state}\n" for state in states).encode()


def sha256(states: list[State]) -> str:
    """Return the name of these positions, which is the checksum of the file that `--dump` writes."""
    return hashlib.sha256(as_text(states)).hexdigest()


def read_positions(path: Path) -> list[State]:
    """Read one state from each line of a file, skipping blank lines and those that begin with `#`."""
    data = path.read_bytes()
    # PowerShell's `>` writes UTF-16.
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    states = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                states.append(State.parse(line))
                states[-1].steps()  # This refuses a state in which there is nothing to play.
            except PrimeClimbError as error:
                raise InvalidArgument(f"{path}, line {number}: {error}") from None
    if not states:
        raise InvalidArgument(f"{path} holds no position")
    return states


def batch_rows(states: list[State]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the pawns, with the mover's first, and the dice."""
    pawns = [state.pawns[state.player :] + state.pawns[: state.player] for state in states]
    return np.array(pawns), np.array([state.dice[:2] for state in states])


def _fits_a_batch(states: list[State]) -> bool:
    """Whether the states are of one game without cards, and each is just after its roll."""
    rules, players = states[0].rules, states[0].players
    try:
        return rules.red != "card" and all(
            state
            == State(state.pawns, rules=rules, players=players, player=state.player).roll(*state.dice[:2])
            for state in states
        )
    except (PrimeClimbError, TypeError):  # There is a pawn in the middle of its move, or only one die.
        return False


def runners(states: list[State]) -> dict[str, Callable[[], int]]:
    """Return, by name, each way to generate the states' moves. Each returns how many moves there were."""

    def read_each() -> int:
        read = 0
        for state in states:
            for move in state.moves():
                move.after.pawns  # noqa: B018
                read += 1
        return read

    ways: dict[str, Callable[[], int]] = {
        HEADLINE: lambda: sum(len(state.moves().pawns) for state in states),
        "move.after.pawns": read_each,
        "len(state.moves())": lambda: sum(len(state.moves()) for state in states),
    }
    if _fits_a_batch(states):
        rules, rows = states[0].rules, batch_rows(states)
        ways["batch, 1 thread"] = lambda: len(successors(*rows, rules=rules)[0])
        ways["batch, 2 threads"] = lambda: len(successors(*rows, rules=rules, threads=2)[0])
    return ways
