"""A position as any page shows it, with each legal step as things to point at: a tool, a pawn, a space."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from primeclimb._core import State, Step, rules_named
from primeclimb._rules import Card
from primeclimb.learn import Fact
from primeclimb.show import (
    SIGNS,
    card_text,
    card_title,
    describe_step,
    explain_colors,
    narrate_step,
    rules_title,
)
from primeclimb.web._endpoints import Json
from primeclimb.web._frames import position

_EMBLEMS = {
    "shift": "±{}",
    "sweep": "←→",
    "restrict": "− ÷",
    "roll-again": "Go!",
    "fifty": "±50",
    "double-or-back": "×2",
    "reverse-digits": "13→31",
    "advance": "→",
    "retreat": "←",
    "swap": "A→B",
    "sixty-four": "→64",
    "steal": "?",
    "forward": "+{}",
    "back": "−{}",
    "times": "×{}",
    "goto": "→{}",
}
"""By family. A card that has none shows the first letter of its name."""


def situation(
    state: State, names: Sequence[str], rolled: tuple[int, ...] | None = None, *, choosing: bool = True
) -> Json:
    """The `view` that the page's `Picker` takes. `rolled` is the turn's dice, if some are spent."""
    return {
        "state": str(state),
        "rules": rule_facts(state.rules),
        "cards": {card.name: _face(card) for card in state.rules.cards},
        "names": names,
        "phase": state.phase,
        "player": state.player,
        "position": position(state, state.dice and (rolled or state.dice)),
        "card": state.card,
        "magic": bool(state.magic),
        "choices": choices(state, names) if choosing and state.phase == "move" else [],
    }


def rule_facts(word: str) -> Json:
    """What a page must know to draw a game."""
    rules = rules_named(word)
    return {
        "word": rules,
        "title": rules_title(rules),
        "pawns": rules.pawns,
        "die": rules.die,
        "ops": rules.ops,
    }


def _face(card: Card) -> Json:
    emblem = _EMBLEMS.get(card.family, card.name[0].upper()).format(card.number)
    return {"title": card_title(card.name), "text": card_text(card.name), "emblem": emblem}


def choices(state: State, names: Sequence[str]) -> list[Json]:
    return [_words(step, names) | pointing for step in state.steps() for pointing in _pointing(step)]


def _words(step: Step, names: Sequence[str]) -> Json:
    return {
        "text": str(step),
        "op": step.op if step.kind in ("die", "shift") else None,
        "operand": step.operand,
        "doubling": (fact := Fact.doubling(step)) and asdict(fact),
        "mark": mark(step),
        "words": describe_step(step, names),
        "effects": narrate_step(step, names)[1:],
        "colors": explain_colors(step),
        "bumps": bool(step.bumps),
    }


def mark(step: Step) -> str:
    """What is written on the space that lights up."""
    if step.op and step.kind in ("die", "shift"):
        return f"{SIGNS[step.op]}{step.operand}"
    if step.magic:
        return "jump" if step.magic == "next-red" else "×2"
    return step.kind if step.kind == "swap" else f"{step.source}→"


def _pointing(step: Step) -> Iterator[Json]:
    """Each way to point at the step: a `tool` to pick, perhaps a `pawn`, and perhaps a `target` to light."""
    pawn = {"seat": step.seats[0] if step.seats else step.player, "space": step.source}
    match step.kind:
        case "die":
            yield {"tool": f"die:{step.operand}", "pawn": pawn, "target": step.target}
        case "shift":
            yield {"tool": f"card:{step.card}", "pawn": pawn, "target": step.target}
        case "sweep":
            yield {"tool": "card:sweep", "pawn": pawn, "target": None}
        case "restrict":
            yield {"tool": "card:restrict", "pawn": None, "target": None}
        case "end":
            yield {"tool": "end", "pawn": None, "target": None}
        case "sixty-four":
            yield {"tool": "choice", "pawn": pawn, "target": step.target}
        case "swap":
            other = {"seat": step.seats[1], "space": step.target}
            yield {"tool": "choice", "pawn": pawn, "target": step.target, "partner": other}
            if other != pawn:
                yield {"tool": "choice", "pawn": other, "target": step.source, "partner": pawn}
        case _:
            yield {"tool": "choice", "pawn": None, "target": step.target}
