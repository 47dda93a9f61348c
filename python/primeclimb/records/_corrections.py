"""What happens at a real table and not in the rules: a turn cut short, a strange card, a pawn put right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from primeclimb._core import GOAL, State
from primeclimb._rules import seat_letter
from primeclimb._text import listed, printable
from primeclimb.errors import IllegalMove, InvalidState, ParseError
from primeclimb.show import YOU, card_title, does

LONGEST_CARD = 60
SKIPPED = {"roll": "turn", "move": "move", "draw": "draw"}
"""What a skip goes without, by phase."""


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


def card_label(text: str) -> str:
    """What a person calls a card, made fit for one line of a record."""
    label = printable(" ".join(text.split()))
    if not 0 < len(label) <= LONGEST_CARD:
        raise ParseError(f"a card's name has 1 to {LONGEST_CARD} characters")
    return label


def corrected(state: State, correction: Correction) -> State:
    if state.phase == "over":
        raise IllegalMove(f"the game is over: {seat_letter(state.player)} has won")
    if correction.kind == "by-hand":
        return _by_hand(state, correction)
    if correction.seat != state.player or (correction.kind != "skip" and state.phase != "draw"):
        raise IllegalMove(f"{seat_letter(state.player)} is to {state.phase} here")
    if correction.kind != "put-back":
        return _turn_ended(state)
    if correction.card not in state.discard:
        raise IllegalMove(f"{correction.card} is not among the discards")
    discard = list(state.discard)
    discard.remove(correction.card)
    return _with(state, _board(state.pawns), discard=",".join(discard))


def _turn_ended(state: State) -> State:
    return State(
        state.pawns,
        rules=state.rules,
        player=(state.player + 1) % state.players,
        hands=state.hands,
        discard=[*state.discard, *filter(None, [state.card])],
        restricted=set(state.restricted) - {state.player},
    )


def _by_hand(state: State, correction: Correction) -> State:
    seat, source, target = correction.seat, correction.source, correction.target
    if seat not in range(state.players):
        raise IllegalMove(f"a game of {state.players} has no such seat")
    pawns = [list(pair) for pair in state.pawns]
    own = pawns[seat][: state.rules.pawns]
    if source not in own:
        raise IllegalMove(f"{seat_letter(seat)} has no pawn on {source}, only on {listed(sorted(set(own)))}")
    if not 0 <= target <= GOAL:
        raise IllegalMove(f"there is no space {target}: they go from 0 to {GOAL}")
    if source == target:
        raise IllegalMove(f"that pawn is on {target} already")
    pawns[seat][own.index(source)] = target
    board = _board(tuple((min(pair), max(pair)) for pair in pawns))
    cleared = dict.fromkeys(["dice", "began", "magic", "landed", "card"], "")
    try:
        if pawns[seat] == [GOAL, GOAL]:
            return _with(state, board, **cleared, turn=seat_letter(seat), phase="over")
        if seat != state.player:
            return _with(state, board)
        if source in state.landed + state.magic:
            # What the pawn earned stays behind with the space that it has left.
            return _with(_turn_ended(state), board)
        return _with(state, board, began="")
    except InvalidState as error:
        raise IllegalMove(f"that pawn cannot go to {target}: {error}") from None


def _board(pawns: tuple[tuple[int, int], ...]) -> str:
    return "/".join(f"{low},{high}" for low, high in pawns)


def _with(state: State, board: str, **changes: str) -> State:
    """Only a state's text can set up the middle of a turn. An empty field is left out."""
    rules, _, *words = str(state).split()
    fields = dict(word.split("=") for word in words if "=" in word) | changes
    return State.parse(" ".join([rules, board, *(f"{key}={text}" for key, text in fields.items() if text)]))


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
