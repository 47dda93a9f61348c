"""One id for each step, the same in every state and rule set.

An id names pawns and rivals from the mover's side: the `low` or `high` pawn, and `rival1` for the
next seat. That takes 205 ids, where naming the spaces would take tens of thousands.
"""

import operator
from itertools import combinations
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import State, Step
from primeclimb._rules import Rules
from primeclimb.errors import IllegalMove

_OWNERS = ("own", "rival1", "rival2", "rival3")
_SLOTS = ("low", "high")
_PAWNS = tuple(f"{owner}-{slot}" for owner in _OWNERS for slot in _SLOTS)
_ON_ONE_PAWN = ("sweep", "fifty", "double-or-back", "reverse-digits", "advance", "retreat")

KEEPERS = tuple(sorted(card.name for card in Rules.CLASSIC.cards if card.keeper))
ACTION_CARDS = tuple(sorted(card.name for card in Rules.CLASSIC.cards if not card.keeper))

# Trained policies depend on this order, so it may only ever grow at the end.
ACTIONS: tuple[str, ...] = (
    *(f"{slot}{op}{die}" for slot in _SLOTS for op in "+-*/" for die in range(1, 11)),
    "end",
    *(f"magic:{slot}{how}" for slot in _SLOTS for how in (">red", "*2")),
    *(f"shift:{slot}{op}{size}" for slot in _SLOTS for op in "+-" for size in range(1, 10)),
    *(f"restrict:{rival}" for rival in _OWNERS[1:]),
    *(f"{card}:{slot}" for card in _ON_ONE_PAWN for slot in _SLOTS),
    *(f"sixty-four:{pawn}" for pawn in _PAWNS),
    *(f"swap:{first}/{second}" for first, second in combinations(_PAWNS, 2)),
    *(f"steal:{rival}/{card}" for rival in _OWNERS[1:] for card in KEEPERS),
)
_IDS = {name: action for action, name in enumerate(ACTIONS)}


def action_id(step: Step) -> int:
    """The step's index in `ACTIONS`."""
    return _IDS[_name(step, step.before)]


def legal_steps(state: State) -> dict[int, Step]:
    """Each legal step under its id, in ascending order; none unless a decision is due."""
    if state.phase != "move":
        return {}
    steps = {_IDS[_name(step, state)]: step for step in state.steps()}
    return {action: steps[action] for action in sorted(steps)}


def action_mask(state: State) -> NDArray[np.int8]:
    """1 at the id of each legal step, and 0 elsewhere."""
    return mask_of(legal_steps(state))


def mask_of(steps: dict[int, Step]) -> NDArray[np.int8]:
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[list(steps)] = 1
    return mask


def checked_id(action: SupportsIndex) -> int:
    """The action as a plain int, if it is an id at all."""
    number = operator.index(action)
    if not 0 <= number < len(ACTIONS):
        raise IllegalMove(f"there is no action {number}: the ids are 0 to {len(ACTIONS) - 1}")
    return number


def _name(step: Step, state: State) -> str:
    kind = step.kind
    if step.seats:
        return f"{kind}:{_whom(step, state)}"
    if step.source is None:
        return kind
    slot = _SLOTS[state.pawns[state.player].index(step.source)]
    if kind == "die":
        return f"{slot}{step.op}{step.operand}"
    if kind == "shift":
        return f"shift:{slot}{step.op}{step.operand}"
    if kind == "magic":
        return f"magic:{slot}{'*2' if step.target == 2 * step.source else '>red'}"
    return f"{kind}:{slot}"


def _whom(step: Step, state: State) -> str:
    """The rival or the pawns that a card picks."""

    def place(seat: int) -> int:
        return (seat - state.player) % state.players

    def pawn(seat: int, space: int | None) -> int:
        return 2 * place(seat) + state.pawns[seat].index(space)

    seat = step.seats[0]
    if step.kind == "restrict":
        return _OWNERS[place(seat)]
    if step.kind == "steal":
        return f"{_OWNERS[place(seat)]}/{step.card}"
    if step.kind == "sixty-four":
        return _PAWNS[pawn(seat, step.source)]
    first, second = sorted((pawn(seat, step.source), pawn(step.seats[-1], step.target)))
    # One owner's two pawns on Start both look like the low one.
    return f"{_PAWNS[first]}/{_PAWNS[max(second, first + 1)]}"
