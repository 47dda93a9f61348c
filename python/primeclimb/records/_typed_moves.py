"""The one move, or the one card, that a record's words can mean in a position."""

import re
from collections.abc import Sequence
from contextlib import suppress

from primeclimb._core import GOAL, Move, State, Step
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.errors import IllegalMove, ParseError, PrimeClimbError
from primeclimb.records._events import as_text as spell, whole_move
from primeclimb.records._fitting import Claim, Journey, fitting
from primeclimb.records._move_words import claims_in
from primeclimb.records._phrases import pattern
from primeclimb.show import card_named

_MOST_CLAIMS = 24
_SHOWN = 3
_NO_PAWN = re.compile(r"(shift:)?([-+*/].*)")
_DIE = re.compile(r"[0-9]*[-+*/]([0-9]+)")
_BUMP = pattern(r"(?:and )?(?:(?P<no>no |without )|)bump(?:s|ed|ing)?\b")
_DRESSING = pattern(r"^(?:(?:an?|the|red|prime|card|keeper|action)\b[ :]*)*|[\"“”]|\B'|'\B| card\b")
_SHIFT_FACE = pattern(r"^(?:±|\+ ?(?:/|or)? ?[-−–]|plus or minus|add or subtract) ?(?=[0-9])")
_STEAL = pattern(r"(?:steals?|stole|takes?|took)?[ :]*(.+) from ([a-d])")


def typed_move(state: State, text: str, remarks: list[str]) -> Move:
    """The move that the text means. Any words after the move are added to `remarks`."""
    if state.card:
        return whole_move([card_choice(state.steps(), state.card, text, remarks)])
    claims, remark = claims_in(text)
    if len(claims) > _MOST_CLAIMS:
        raise IllegalMove("no move has so many steps")
    steps = [claim for claim in claims if isinstance(claim, str)]
    moves = _in_order(state, steps) if steps == claims else _fitted(state, claims)
    for bump in filter(None, map(_BUMP.match, [remark, *remarks])):
        moves = [move for move in moves if bool(move.bumps) != bool(bump["no"])] or moves
    if len(moves) > 1:
        raise IllegalMove(_several([f"{move}{_outcome(move)}" for move in moves]))
    remarks[:0] = filter(None, [remark])
    return moves[0]


def dice_in(text: str) -> tuple[int, int] | None:
    """The roll that a move's sums show."""
    found = (_DIE.match(claim) for claim in claims_in(text)[0] if isinstance(claim, str))
    dice = [int(die[1]) for die in found if die]
    return (dice[0], next((die for die in dice if die != dice[0]), dice[0])) if len(dice) > 1 else None


def typed_card(state: State, text: str) -> tuple[str, str]:
    """The card that the text begins with, and the rest."""
    text = _SHIFT_FACE.sub("shift-", _DRESSING.sub("", text))
    cards = {card.name for card in state.rules.cards}
    for end in reversed([word.end() for word in re.finditer(r"[^\W_]+", text[:40])]):
        name = card_named(text[:end], state.rules)
        name = name if name in cards else re.sub(r"[ _]+", "-", name.lower()).replace("64", "sixty-four")
        if name in cards:
            return name, text[end:].lstrip(" :,;.!")
    with suppress(PrimeClimbError):
        state.draw(name := text.partition(":")[0])
        return name, text.partition(":")[2].strip()
    raise ParseError(
        f"there is no card {text[:40]!r} in {state.rules}: check its name, "
        f"or write '{seat_letter(state.player)} draws another card: NAME'"
    )


def card_choice(steps: Sequence[Step], card: str, text: str, remarks: list[str]) -> Step:
    """Which of an action card's steps the text means: `fifty:13`, `13`, `13 to 63`."""
    text = _STEAL.sub(r"\2/\1", text.rstrip(" .!"))
    for spelling in (text, f"{card}:{text}"):
        for step in steps[:1]:
            with suppress(PrimeClimbError):
                return step.before.step(spelling)
    with suppress(ParseError):
        claims, remark = claims_in(re.sub(r"(?i)^(?:sends? )?([a-d])(?:'s)?\b", "", text))
        owner = re.match(r"(?i)(?:sends? )?([a-d])\b", text)
        fits = [
            step
            for step in steps
            if all(_shows(step, claim) for claim in claims)
            and (not owner or owner[1].upper() in map(seat_letter, step.seats or [step.player]))
        ]
        if len({step.after for step in fits}) > 1:
            raise IllegalMove(_several([str(step) for step in fits]))
        if fits:
            remarks[:0] = filter(None, [remark])
            return fits[0]
    raise IllegalMove(f"{card} cannot do {text[:40]!r}: it allows {_some([str(step) for step in steps])}")


def _shows(step: Step, claim: Claim) -> bool:
    if isinstance(claim, str) and (found := re.fullmatch(r"([0-9]+)[-+*/][0-9]+=([0-9]+)", claim)):
        claim = Journey(int(found[1]), int(found[2]))
    ways = [(step.source, step.target), *[(step.target, step.source)] * (step.kind == "swap")]
    return isinstance(claim, Journey) and any(
        claim.source in (None, source) and claim.target == target for source, target in ways
    )


def _in_order(state: State, steps: list[str]) -> list[Move]:
    """A step that names no pawn is tried on each."""
    ways = {state: ""}
    for count, step in enumerate(steps, 1):
        onward, error = {}, None
        for now, so_far in ways.items():
            spaces = sorted(set(now.pawns[state.player]) - {GOAL}) or [GOAL]
            for spelt in dict.fromkeys(
                _NO_PAWN.sub(rf"\g<1>{at}\2", step) if _NO_PAWN.fullmatch(step) else step for at in spaces
            ):
                text = f"{so_far} {spelt}"
                try:
                    onward[state.play(text) if count < len(steps) else state.move(text).after] = text
                except IllegalMove as refusal:
                    error = refusal
        if error and not onward:
            raise error
        ways = onward
    return [state.move(text) for text in ways.values()]


def _fitted(state: State, claims: list[Claim]) -> list[Move]:
    moves = [state.move(spell(steps)) for steps in fitting(state, claims)]
    if not moves:
        spaces = listed(space for space in state.pawns[state.player] if space != GOAL)
        keepers = ", and each keeper that was played" * bool(state.hands[state.player])
        raise IllegalMove(
            f"no move does that from {spaces} with {listed(state.dice)}: "
            f"say where each pawn that moved ended{keepers}"
        )
    return moves


def _outcome(move: Move) -> str:
    if move.bumps:
        return f" (bumps {listed(space for _, space, _ in move.bumps)})"
    return " (earns a card)" * (move.after.phase == "draw")


def _several(moves: list[str]) -> str:
    return f"more than one move fits, so write its steps: {_some(moves)}"


def _some(moves: list[str]) -> str:
    return listed([*moves[:_SHOWN], *[f"{len(moves) - _SHOWN} more"] * (len(moves) > _SHOWN)], "or")
