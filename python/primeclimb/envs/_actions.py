"""Action ids, which the core numbers, as the adapters use them."""

import operator
from functools import cache
from typing import SupportsIndex

from primeclimb._checks import checked_state
from primeclimb._core import State, Step, action_id, action_names, rules_named
from primeclimb.errors import IllegalMove


def actions(rules: str = "duel") -> tuple[str, ...]:
    """Return the name of each action id: `ACTIONS`, and then the ids of this rule set's blank cards."""
    return _names(rules_named(rules))


@cache
def _names(rules: str) -> tuple[str, ...]:
    return tuple(action_names(rules))


ACTIONS: tuple[str, ...] = actions()
"""The names of the 205 action ids, which are the same in every state, rule set and release."""
END = ACTIONS.index("end")


def legal_steps(state: State) -> dict[int, Step]:
    """Return each legal step under its id, in ascending order. There are none unless a decision is due."""
    checked_state(state)
    if state.phase != "move":
        return {}
    steps = {action_id(step): step for step in state.steps()}
    return {action: steps[action] for action in sorted(steps)}


def checked_id(action: SupportsIndex, rules: str) -> int:
    """Return the action as a plain int, or raise `IllegalMove` if it is no id at all."""
    number, count = operator.index(action), len(_names(rules))
    if not 0 <= number < count:
        raise IllegalMove(f"there is no action {number}: the ids are 0 to {count - 1}")
    return number
