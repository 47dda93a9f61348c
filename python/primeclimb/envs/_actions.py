"""Action ids, which the core numbers, as the adapters use them."""

import operator
from functools import cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import State, Step, action_id, action_mask, action_names, rules_named
from primeclimb.errors import IllegalMove


def actions(rules: str = "duel") -> tuple[str, ...]:
    """The name of each action id: `ACTIONS`, and then whatever this rule set's blanks append."""
    return _names(rules_named(rules))


@cache
def _names(rules: str) -> tuple[str, ...]:
    return tuple(action_names(rules))


ACTIONS: tuple[str, ...] = actions()
END = ACTIONS.index("end")


def legal_steps(state: State) -> dict[int, Step]:
    """Each legal step under its id, in ascending order; none unless a decision is due."""
    if state.phase != "move":
        return {}
    steps = {action_id(step): step for step in state.steps()}
    return {action: steps[action] for action in sorted(steps)}


def ended_mask(state: State) -> NDArray[np.int8]:
    """The mask once an episode has ended. It allows `end`, since an empty one cannot be sampled."""
    mask = np.zeros_like(action_mask(state))
    mask[END] = 1
    return mask


def checked_id(action: SupportsIndex, rules: str) -> int:
    """The action as a plain int, if it is an id at all."""
    number, count = operator.index(action), len(_names(rules))
    if not 0 <= number < count:
        raise IllegalMove(f"there is no action {number}: the ids are 0 to {count - 1}")
    return number
