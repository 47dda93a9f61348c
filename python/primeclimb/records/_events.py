"""What happens in a game (rolls, draws, moves and corrections), and the class that checks and keeps them."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Literal, NamedTuple

from primeclimb import _core
from primeclimb._core import Move, State, Step
from primeclimb._rules import seat_letter
from primeclimb._text import printable
from primeclimb.errors import IllegalMove, ParseError
from primeclimb.show import YOU, card_named, card_title, does

LONGEST_CARD_NAME = 60
SKIPPED = {"roll": "turn", "move": "move", "draw": "draw"}
"""What a player goes without by skipping, in each phase."""


@dataclass(frozen=True)
class Correction:
    """A departure from the rules, made so that the game can follow a real table.

    | `kind` | what `seat` did |
    |---|---|
    | `skip` | went without the rest of the turn |
    | `other-card` | drew `card`, which the deck lacks, so it does nothing |
    | `put-back` | had `card` put back from the discards, to draw it |
    | `by-hand` | had a pawn moved from `source` to `target` |
    """

    kind: Literal["skip", "other-card", "put-back", "by-hand"]
    seat: int
    card: str = ""
    source: int = 0
    target: int = 0


class Event(NamedTuple):
    """An item of a game's `history`, with the states on either side.

    `what` is a roll as a pair of numbers, a drawn card's name, a whole `Move`, or a correction.
    """

    before: State
    what: tuple[int, int] | str | Move | Correction
    after: State


class Recorder:
    """A game as it unfolds. Each event is checked, and a call that fails changes nothing.

    `history` has the events so far, and `pending` has the steps of a move that is not finished.
    """

    def __init__(self, start: State) -> None:
        self.start = start
        self.history: list[Event] = []
        self.pending: list[Step] = []

    @property
    def state(self) -> State:
        """The position now, which may be in the middle of a move."""
        return state_after(self.start, self.history, self.pending)

    def chance(self, outcome: tuple[int, int] | str) -> Event:
        """Take a roll or a drawn card."""
        return self._add(chance_event(self.state, outcome))

    def play(self, what: Move | Step | str) -> list[Step]:
        """Play a move or a part of one, and return the steps that it took."""
        steps = steps_of(self.state, what)
        if steps[-1].after.phase == "move":
            self.pending = [*self.pending, *steps]
        else:
            move = what if isinstance(what, Move) and not self.pending else whole_move(self.pending + steps)
            # A listed move keeps its whole list alive, and its copy does not.
            self._add(Event(move.before, copy(move), move.after))
            self.pending = []
        return steps

    def skip(self) -> Event:
        """Go without the rest of this turn: the draw that is due, the move, or all of it."""
        return self._correct(Correction("skip", self.state.player), _core.skip(self.state))

    def move_by_hand(self, seat: int, source: int, target: int) -> Event:
        """Put a pawn where it stands on the real board. It bumps nobody and earns nothing."""
        after = _core.move_by_hand(self.state, seat, source, target)
        return self._correct(Correction("by-hand", seat, source=source, target=target), after)

    def put_back(self, card: str) -> Event:
        """Return a discard to the deck, when a draw is due."""
        after = _core.put_back(self.state, card)
        return self._correct(Correction("put-back", self.state.player, card), after)

    def draw_other(self, name: str) -> Event:
        """Draw a card that our deck lacks. Its name is noted, and it does nothing."""
        state, name = self.state, _card_label(name)
        if state.phase != "draw":
            raise IllegalMove(what_is_due(state))
        return self._correct(Correction("other-card", state.player, name), _core.skip(state))

    def draw_any(self, name: str) -> list[Event]:
        """Draw the card that turned up at a real table, even if it is a discard or our deck lacks it."""
        state = self.state
        card = card_named(_card_label(name), state.rules)
        if card in state.deck:
            return [self.chance(card)]
        if card in state.discard:
            return [self.put_back(card), self.chance(card)]
        return [self.draw_other(name)]

    def _correct(self, correction: Correction, after: State) -> Event:
        if self.pending:
            raise IllegalMove("finish this move or take it back first")
        return self._add(Event(self.state, correction, after))

    def _add(self, event: Event) -> Event:
        self.history.append(event)
        return event


def state_after(start: State, history: Sequence[Event], pending: Sequence[Step]) -> State:
    if pending:
        return pending[-1].after
    return history[-1].after if history else start


def what_is_due(state: State) -> str:
    """The message for an event that comes at the wrong time."""
    player = seat_letter(state.player)
    if state.phase == "over":
        return f"the game is over: {player} has won"
    return f"{player} is to {state.phase} here"


def chance_event(state: State, outcome: tuple[int, int] | str) -> Event:
    if isinstance(outcome, str):
        after = state.draw(outcome)
        # The core forgives case and spacing, but the event keeps the card's proper name.
        if outcome not in state.deck:
            outcome = next(card for _, card, result in state.chances() if result == after)
        return Event(state, outcome, after)
    a, b = outcome
    return Event(state, (int(a), int(b)), state.roll(a, b))


def read_dice(text: str, count: int = 2, faces: int = 10) -> list[int]:
    """The one or two dice that a person has typed, in any way that a record may write them."""
    from primeclimb.records._grammar import ACTIONS, NUMBERS, number, split_comment  # slow to import

    text, zero = split_comment(text[:100])[0].strip(" .!,"), faces == 10
    roll = ACTIONS["roll"].fullmatch(text) if count == 2 else None
    dice = [roll["both"] or roll[die] for die in "ab"] if roll else text.lower().split()
    if len(dice) != count or not all(die.isdecimal() or die.lower() in NUMBERS for die in dice):
        wanted = "the die, like 3" if count == 1 else f"both dice, like 3 {min(faces, 9)}"
        raise ParseError(f"Type {wanted}.{' The face 0 is 10.' * zero}")
    for die in dice:
        if (number(die) or 10) > faces:
            advice = f"they go from 1 to {faces}{', and the face 0 is 10' * zero}"
            raise ParseError(f"No die shows {die[:20]}: {advice}.")
    return [number(die) or 10 for die in dice]


def steps_of(state: State, what: Move | Step | str) -> list[Step]:
    """The steps of a move, a step or their text. Raise `IllegalMove` unless they are legal in this state."""
    if isinstance(what, str):
        return _core.read_steps(state, what)
    state.play(what)
    return list(what.steps) if isinstance(what, Move) else [what]


def as_text(steps: Iterable[Step]) -> str:
    return " ".join(map(str, steps))


def whole_move(steps: Sequence[Step]) -> Move:
    return steps[0].before.move(as_text(steps))


def turns_begun(start: State) -> int:
    """1 for a game that starts after its first roll, since it is already in its first turn, and else 0."""
    return int(start.phase in ("move", "draw"))


def narrate_correction(correction: Correction, before: State, names: Sequence[str]) -> str:
    name = names[correction.seat]
    match correction.kind:
        case "skip":
            return f"{does(name, 'skip')} the {SKIPPED[before.phase]}."
        case "other-card":
            return f"{does(name, 'draw')} {correction.card}, which our deck lacks. Move any pawn by hand."
        case "put-back":
            return f"{card_title(correction.card)} goes back from the discards to the deck."
        case "by-hand":
            source, target = (space or "Start" for space in (correction.source, correction.target))
            whose = "Your" if name == YOU else f"{name}'s"
            return f"{whose} pawn is moved by hand from {source} to {target}."


def _card_label(text: str) -> str:
    """What a person calls a card, made fit for one line of a record."""
    label = printable(" ".join(text.split()))
    if not 0 < len(label) <= LONGEST_CARD_NAME:
        raise ParseError(f"a card's name has 1 to {LONGEST_CARD_NAME} characters")
    return label
