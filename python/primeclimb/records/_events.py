"""What happens in a game: rolls, draws and moves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from primeclimb._core import Move, State, Step
from primeclimb.records._corrections import Correction


class Event(NamedTuple):
    """A roll, a drawn card, a whole move or a correction, with the states on either side."""

    before: State
    what: tuple[int, int] | str | Move | Correction
    after: State


def chance_event(state: State, outcome: tuple[int, int] | str) -> Event:
    if isinstance(outcome, str):
        after = state.draw(outcome)
        # The engine forgives case and spacing, and the event keeps the card's proper name.
        if outcome not in state.deck:
            outcome = next(card for _, card, result in state.chances() if result == after)
        return Event(state, outcome, after)
    a, b = outcome
    return Event(state, (int(a), int(b)), state.roll(a, b))


def steps_of(state: State, what: Move | Step | str) -> list[Step]:
    """The steps of a move, a step or their text, refused unless they are legal in this state."""
    if isinstance(what, str):
        return state._spell(what)
    state.play(what)
    return list(what.steps) if isinstance(what, Move) else [what]


def spell(steps: Iterable[Step]) -> str:
    return " ".join(map(str, steps))


def whole_move(steps: Sequence[Step]) -> Move:
    return steps[0].before.move(spell(steps))


def turns_begun(start: State) -> int:
    """A game that starts after its first roll is already in its first turn."""
    return int(start.phase in ("move", "draw"))
