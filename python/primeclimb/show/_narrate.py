"""Steps, rolls and cards in plain words. `names` is by seat, and the name `You` takes the second person."""

from collections.abc import Sequence

from primeclimb._core import GOAL, Move, State, Step, colors
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.show._cards import card_text, card_title

YOU = "You"
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def does(name: str, verb: str) -> str:
    """`You roll`, `Parent rolls`."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def as_rivals(names: Sequence[str]) -> list[str]:
    """The names for a reason, in which "you" is the mover, whoever is reading."""
    return [seat_letter(seat) if name == YOU else name for seat, name in enumerate(names)]


def _whose(name: str) -> str:
    return "your" if name == YOU else f"{name}'s"


def _whom(name: str) -> str:
    return "you" if name == YOU else name


def _space(space: int | None) -> str:
    return "Start" if space == 0 else str(space)


def _sum(step: Step) -> str:
    assert step.op is not None
    return f"{step.source} {SIGNS[step.op]} {step.operand} = {step.target}"


def _action(step: Step, names: Sequence[str]) -> tuple[str, str]:
    """What a step does, as a verb and the rest of its sentence."""
    source, target = _space(step.source), _space(step.target)
    named = [names[seat] for seat in step.seats]
    card = card_title(step.card) if step.card else ""
    match step.kind:
        case "die":
            return "play", _sum(step)
        case "shift":
            return "play", f"{card}: {_sum(step)}"
        case "sweep":
            return "play", f"{card} around {source}"
        case "restrict":
            return "play", f"{card} on {_whom(named[0])}"
        case "end":
            return "end", "the move"
        case "steal":
            return "take", f"{card} from {_whom(named[0])}"
        case "swap":
            return "swap", f"{_whose(named[0])} pawn on {source} with {_whose(named[1])} pawn on {target}"
        case "magic":
            return "jump" if step.magic == "next-red" else "double", f"from {source} to {target} by magic"
    pawn = f"{_whose(named[0])} pawn" if named else "the pawn"
    if step.source == step.target:
        return "leave", f"{pawn} on {source}"
    return "move", f"{pawn} from {source} to {target}"


def describe_step(step: Step, names: Sequence[str]) -> str:
    """A step as a choice to offer: `14 − 3 = 11`, `Take Sweep from Parent`."""
    verb, rest = _action(step, names)
    return _sum(step) if step.kind == "die" else f"{verb.capitalize()} {rest}"


def telling_steps(move: Move) -> Sequence[Step]:
    """Ending a move goes without saying, unless that is all of it."""
    return [step for step in move.steps if step.kind != "end"] or move.steps


def describe_move(move: Move, names: Sequence[str]) -> str:
    """`14 − 3 = 11, then 11 × 9 = 99`."""
    first, *rest = (describe_step(step, names) for step in telling_steps(move))
    return ", then ".join([first, *(words[0].lower() + words[1:] for words in rest)])


def _describe_bump(bump: tuple[int, int, int], names: Sequence[str]) -> str:
    """`Parent's pawn on 14 goes back to Start`."""
    seat, source, target = bump
    return f"{_whose(names[seat])} pawn on {source} goes back to {_space(target)}"


def narrate_step(step: Step, names: Sequence[str]) -> list[str]:
    """A sentence for a step that was played, then one for each thing that came of it."""
    name, before, after = names[step.player], step.before, step.after
    verb, rest = _action(step, names)
    lines = [f"{does(name, verb)} {rest}."]
    if step.target == GOAL and after.winner is None:
        lines.append("That pawn is finished!")
    if after.winner is None and not after.dice and (dropped := _unspent(step)):
        lines.append(f"There is no step for the {listed(sorted(set(dropped)))}.")
    lines += [f"Bump! {_sentence(_describe_bump(bump, names))}" for bump in step.bumps]
    if after.magic:
        lines.append(f"Red space! {does(name, 'earn')} a magic move on {listed(dict.fromkeys(after.magic))}.")
    if after.phase == "draw":
        lines.append(f"Red space! {does(name, 'earn')} a card on {listed(dict.fromkeys(after.landed))}.")
        if not before.deck:
            lines.append("The discards are shuffled into a new deck.")
    if after.winner is not None:
        lines.append(f"{does(name, 'win')}!")
    return lines


def narrate_steps(steps: Sequence[Step], names: Sequence[str]) -> list[str]:
    """Like `narrate_step` for each, but dice in a row share a sentence while nothing comes of them."""
    lines: list[str] = []
    can_go_on = False
    for step in steps:
        played, *results = narrate_step(step, names)
        if can_go_on and step.kind == "die":
            played = f"{lines.pop().removesuffix('.')}, then {_sum(step)}."
        lines += [played, *results]
        can_go_on = step.kind == "die" and not results
    return lines


def _sentence(text: str) -> str:
    """Names keep their letter case, so only `your` gains a capital."""
    return f"Y{text[1:]}." if text.startswith("your ") else f"{text}."


def _unspent(step: Step) -> list[int]:
    dice = list(step.before.dice)
    if step.kind == "die" and step.operand is not None:
        dice.remove(step.operand)
    return dice


def narrate_chance(before: State, outcome: tuple[int, int] | str, names: Sequence[str]) -> list[str]:
    """Sentences for a roll, or for a drawn card and whatever it does at once."""
    name = names[before.player]
    if isinstance(outcome, str):
        lines = [f"{does(name, 'draw')} {card_title(outcome)}. {card_text(outcome)}"]
        after = before.draw(outcome)
        if forced := before._forced(outcome):
            lines += narrate_step(forced, names)
        elif after.hands != before.hands:
            lines.append(f"{does(name, 'keep')} it for a later turn.")
        elif after.phase == "roll" and after.player != before.player:
            lines.append("Nothing happens.")
        return lines
    lines = [f"{does(name, 'roll')} {listed(outcome)}."]
    uses = len(before.roll(*outcome).dice)
    if uses > len(outcome):
        lines.append(f"Doubles! The {outcome[0]} is used {uses} times.")
    if before.player in before.restricted:
        allowed = "subtract or divide" if before.rules.divide else "subtract"
        lines.append(f"Restricted: {_whom(name)} may only {allowed} this turn.")
    return lines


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
