"""Moves, rolls and cards in plain words.

A move or a step is worded in one of three ways:

- `as_short`, for a line of a list: `14−3 11×9`
- `as_choice`, for something to pick: `14 − 3 = 11, then 11 × 9 = 99`
- `as_sentences`, for something that has happened: `Mia plays 14 − 3 = 11, then 11 × 9 = 99.`

`names` is always by seat, and the name `You` takes the second person.
"""

from collections.abc import Sequence
from typing import NamedTuple

from primeclimb._core import GOAL, Move, Moves, State, Step, colors
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.show._cards import card_text, card_title, restricted_to

YOU = "You"
NOTHING_HAPPENS = "Nothing happens."
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def does(name: str, verb: str) -> str:
    """`You roll`, `Parent rolls`."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def _whom(name: str) -> str:
    return "you" if name == YOU else name


def as_rivals(names: Sequence[str]) -> list[str]:
    """Replace `You` by its seat's letter, for a sentence in which "you" means the mover."""
    return [seat_letter(seat) if name == YOU else name for seat, name in enumerate(names)]


def whose(name: str) -> str:
    """`your`, `Parent's`."""
    return "your" if name == YOU else f"{name}'s"


def _space(space: int | None) -> str:
    return "Start" if space == 0 else str(space)


class Sum(NamedTuple):
    source: int
    op: str
    operand: int

    def __str__(self) -> str:
        return f"{self.source} {SIGNS[self.op]} {self.operand}"


def sum_in(step: Step) -> Sum | None:
    """The arithmetic that a player does to take this step: for a die, a Shift, an action card or magic.

    A step that only picks something, such as a Swap or a jump to the next red space, has none.
    """
    source, target = step.source, step.target
    if source is None or target is None:
        return None
    if step.op is not None and step.operand is not None:
        return Sum(source, step.op, step.operand)
    if source == target:
        return None
    kind = "times" if step.magic == "double" else step.kind.rstrip("-0123456789")
    if kind == "times" or (kind == "double-or-back" and target > source):
        return Sum(source, "*", target // source)
    if kind in ("fifty", "double-or-back", "forward", "back"):
        return Sum(source, "+" if target > source else "-", abs(target - source))
    return None


def _steps(what: Move | Step | Sequence[Step]) -> Sequence[Step]:
    return [what] if isinstance(what, Step) else what.steps if isinstance(what, Move) else what


def _steps_worth_telling(what: Move | Step | Sequence[Step]) -> Sequence[Step]:
    """Ending a move goes without saying, unless the move has no other step."""
    return [step for step in _steps(what) if step.kind != "end"] or _steps(what)


def _verb_and_rest(step: Step, names: Sequence[str]) -> tuple[str, str]:
    source, target = _space(step.source), _space(step.target)
    named = [names[seat] for seat in step.seats]
    card = card_title(step.card) if step.card else ""
    match step.kind:
        case "die":
            return "play", f"{sum_in(step)} = {step.target}"
        case "shift":
            return "play", f"{card}: {sum_in(step)} = {step.target}"
        case "sweep":
            return "play", f"{card} around {source}"
        case "restrict":
            return "play", f"{card} on {_whom(named[0])}"
        case "end":
            return "end", "the move"
        case "steal":
            return "take", f"{card} from {_whom(named[0])}"
        case "swap":
            return "swap", f"{whose(named[0])} pawn on {source} with {whose(named[1])} pawn on {target}"
        case "magic":
            return "jump" if step.magic == "next-red" else "double", f"from {source} to {target} by magic"
    pawn = f"{whose(named[0])} pawn" if named else "the pawn"
    if step.source == step.target:
        return "leave", f"{pawn} on {source}"
    return "move", f"{pawn} from {source} to {target}"


def as_short(what: Move | Step | Sequence[Step], names: Sequence[str]) -> str:
    """The steps in few characters: `14−3 11×9`, or `14+3 (Shift 3), Sweep around 17`."""
    steps = _steps_worth_telling(what)
    separator = " " if all(step.kind == "die" for step in steps) else ", "
    return separator.join(_short_step(step, names) for step in steps)


def _short_step(step: Step, names: Sequence[str]) -> str:
    if step.op is not None:
        return str(sum_in(step)).replace(" ", "") + (f" ({card_title(step.card)})" if step.card else "")
    verb, rest = _verb_and_rest(step, names)
    if verb == "move" and not step.seats:
        return rest.removeprefix("the pawn from ")
    return rest if verb == "play" else f"{verb} {rest}".replace(" pawn on ", " ").replace(" pawn from ", " ")


def as_choice(what: Move | Step | Sequence[Step], names: Sequence[str], *, answers: bool = True) -> str:
    """The steps as something to pick: `14 − 3 = 11, then take Sweep from Parent`.

    Pass `answers=False` for a player who does the sums. A single step then gives no answer away.
    """
    first, *rest = (_choice_step(step, names, answers) for step in _steps_worth_telling(what))
    return ", then ".join([first[0].upper() + first[1:], *rest])


def _choice_step(step: Step, names: Sequence[str], answers: bool) -> str:
    verb, rest = _verb_and_rest(step, names)
    words = rest if step.kind == "die" else f"{verb} {rest}"
    asked = sum_in(step)
    if answers or asked is None:
        return words
    if step.op is not None:
        return words.removesuffix(f" = {step.target}")
    return f"{'double by magic' if step.magic else 'move the pawn'}: {asked}"


def as_sentences(what: Move | Step | Sequence[Step], names: Sequence[str]) -> list[str]:
    """A sentence for each step that was played, followed by its `consequences`.

    Dice in a row share one sentence, as long as nothing comes of them.
    """
    lines: list[str] = []
    can_extend = False
    for step in _steps(what):
        verb, rest = _verb_and_rest(step, names)
        if can_extend and step.kind == "die":
            lines[-1] = f"{lines[-1].removesuffix('.')}, then {rest}."
        elif step.kind != "end" or not lines:
            lines.append(f"{does(names[step.player], verb)} {rest}.")
        results = consequences(step, names)
        lines += results
        can_extend = step.kind == "die" and not results
    return lines


def consequences(what: Move | Step, names: Sequence[str]) -> list[str]:
    """A sentence for each thing that came of a move or a step, such as a bump, a card or the win."""
    if isinstance(what, Move):
        return [line for step in what.steps for line in consequences(step, names)]
    name, after = names[what.player], what.after
    lines = []
    if what.target == GOAL and after.winner is None:
        lines.append("That pawn is finished!")
    if after.winner is None and not after.dice and (unused := _dice_left_after(what)):
        lines.append(f"There is no step for the {listed(sorted(set(unused)))}.")
    for seat, source, target in what.bumps:
        owner = "Your" if names[seat] == YOU else whose(names[seat])
        lines.append(f"Bump! {owner} pawn on {source} goes back to {_space(target)}.")
    if after.magic:
        lines.append(f"Red space! {does(name, 'earn')} a magic move on {listed(dict.fromkeys(after.magic))}.")
    if after.phase == "draw":
        lines.append(f"Red space! {does(name, 'earn')} a card on {listed(dict.fromkeys(after.landed))}.")
        if not what.before.deck:
            lines.append("The discards are shuffled into a new deck.")
    if after.winner is not None:
        lines.append(f"{does(name, 'win')}!")
    return lines


def _dice_left_after(step: Step) -> list[int]:
    dice = list(step.before.dice)
    if step.kind == "die" and step.operand is not None:
        dice.remove(step.operand)
    return dice


def narrate_chance(before: State, outcome: tuple[int, int] | str, names: Sequence[str]) -> list[str]:
    """Sentences for a roll, or for a drawn card and whatever it does at once.

    For a card, the first sentence names it and gives its text, and the others tell its effect.
    """
    name = names[before.player]
    if isinstance(outcome, str):
        lines = [f"{does(name, 'draw')} {card_title(outcome)}. {card_text(outcome, before.rules)}"]
        after = before.draw(outcome)
        if forced := before._forced(outcome):
            lines += as_sentences(forced, names)
        elif after.hands != before.hands:
            lines.append(f"{does(name, 'keep')} it for a later turn.")
        elif after.phase == "roll" and after.player != before.player:
            lines.append(NOTHING_HAPPENS)
        return lines
    lines = [f"{does(name, 'roll')} {listed(outcome)}."]
    uses = len(before.roll(*outcome).dice)
    if uses > len(outcome):
        lines.append(f"Doubles! The {outcome[0]} is used {uses} times.")
    if before.player in before.restricted:
        lines.append(f"Restricted: {_whom(name)} may only {restricted_to(before.rules)} this turn.")
    return lines


def effects(move: Move) -> str:
    """Where a move leaves its player, and what else it does, for a list: `30, 99; bumps B on 30`."""
    after = move.after
    notes = [", ".join(map(str, after.pawns[move.player][: after.rules.pawns]))]
    bumped = (
        f"{'own pawn' if seat == move.player else seat_letter(seat)} on {space}"
        for seat, space, _ in move.bumps
    )
    if move.bumps:
        notes.append(f"bumps {listed(dict.fromkeys(bumped))}")
    notes += ["card"] * (after.phase == "draw") + ["wins"] * (after.winner is not None)
    return "; ".join(notes)


MOST_LISTED = 50_000
"""A list for people to read is made from `state.moves(MOST_LISTED)`, since a big hand has millions."""


def reading_order(moves: Moves, player: int, space: int | None = None) -> list[int]:
    """The indices of the moves, or of those that leave a pawn on `space`, in the order for reading.

    A win comes first, then the moves that spend the fewest keepers, and among those the furthest.
    """
    import numpy as np

    mine = moves.pawns[:, player]
    keepers_left = moves.hands[:, player].sum(axis=1)
    order = np.lexsort((-mine.sum(axis=1), -keepers_left, mine[:, 0] != GOAL))
    if space is not None:
        order = order[(mine[order] == space).any(axis=1)]
    return [int(index) for index in order]


def in_colors(number: int) -> str:
    """`14 (orange-purple)`."""
    return f"{number} ({'-'.join(colors(number))})"


def explain_colors(step: Step) -> str | None:
    """What a multiplication or a division does to the colours; `None` for any other step."""
    source, op, operand, target = step.source, step.op, step.operand, step.target
    if op not in ("*", "/") or source is None or operand is None or target is None:
        return None
    if source == 0:
        reason = "Start has no colours, and the pawn stays there"
    elif operand == 1:
        reason = "1 has no colours, so nothing changes"
    elif op == "*":
        reason = "multiplying joins the colours"
    else:
        reason = f"dividing takes away {listed(colors(operand))}"
    return f"{in_colors(source)} {SIGNS[op]} {in_colors(operand)} = {in_colors(target)}: {reason}."
