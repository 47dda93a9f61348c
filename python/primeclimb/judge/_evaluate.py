"""Each seat's chance of winning, and how much of it was luck."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

import numpy as np

from primeclimb._core import Moves, State
from primeclimb.errors import InvalidArgument
from primeclimb.judge._judge import Floats, checked_depth, waiting_judge


def evaluate(states: State | Moves | Iterable[State], *, depth: SupportsIndex = 0) -> Floats:
    """Each seat's chance of winning, in any phase.

    The shape is `(players,)` for a `State`, and `(n, players)` for several, or for the states after a list of
    `Moves`. `depth` is the rolls to look ahead, at most 3. A draw that is due is averaged over the deck,
    except for `Moves` at depth 0, where it is estimated. Where the game is solved the chances are exact,
    and the first call waits for the table.
    """
    rolls = checked_depth(depth)
    if isinstance(states, State):
        chances: Floats = waiting_judge(states.rules, states.players).evaluate([states], rolls)[0]
        return chances
    if isinstance(states, Moves):
        before = states[0].before
        return waiting_judge(before.rules, before.players).evaluate_moves(states, rolls)
    return _evaluate_each(_listed(states), rolls)


def luck(events: Sequence[tuple[State, State]]) -> Floats:
    """What each roll or draw of one game, given as the states before and after it, was worth to each seat.

    Whoever is playing, it averages exactly zero over the outcomes, so a result less its luck has no bias.
    """
    before = events[0][0]
    return waiting_judge(before.rules, before.players).engine.luck(events)


def _listed(states: Iterable[State]) -> list[State]:
    wanted = "evaluate takes a State, several of them, or state.moves()"
    if isinstance(states, str | bytes) or not isinstance(states, Iterable):
        raise TypeError(f"{wanted}, not {type(states).__name__}")
    listed = list(states)
    for state in listed:
        if not isinstance(state, State):
            raise TypeError(f"{wanted}, not a sequence that holds a {type(state).__name__}")
    return listed


def _evaluate_each(states: list[State], depth: int) -> Floats:
    players = {state.players for state in states}
    if len(players) > 1:
        raise InvalidArgument(
            f"the states must have one number of players, not {min(players)} and {max(players)}"
        )
    rows_by_rules = defaultdict(list)
    for row, state in enumerate(states):
        rows_by_rules[state.rules].append(row)
    chances = np.empty((len(states), max(players, default=0)))
    for rules, rows in rows_by_rules.items():
        chances[rows] = waiting_judge(rules, max(players)).evaluate([states[row] for row in rows], depth)
    return chances
