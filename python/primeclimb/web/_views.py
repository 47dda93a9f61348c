"""What the pages draw: a position with its legal steps, and a game as frames to act out one by one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import NamedTuple

from primeclimb._core import Move, State, Step, rules_named
from primeclimb._rules import Card
from primeclimb.games import Session
from primeclimb.learn import Fact, card_sum
from primeclimb.records import Correction, narrate_correction
from primeclimb.show import (
    FAMILY_GAMES,
    SIGNS,
    as_choice,
    as_sentences,
    card_text,
    card_title,
    consequences,
    does,
    explain_colors,
    narrate_chance,
    rules_title,
)
from primeclimb.web._endpoints import Json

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
"""The picture on each family of cards. A family without one shows its first letter."""


def situation(
    state: State, names: Sequence[str], rolled: tuple[int, ...] | None = None, *, choosing: bool = True
) -> Json:
    """Describe a position for the page's `Picker`. Pass the turn's dice as `rolled` if some are spent."""
    return {
        "state": str(state),
        "rules": rule_facts(state.rules),
        "cards": {card.name: _face(card, state.rules) for card in state.rules.cards},
        "names": names,
        "phase": state.phase,
        "player": state.player,
        "position": _position(state, state.dice and (rolled or state.dice)),
        "card": state.card,
        "magic": bool(state.magic),
        "choices": _choices(state, names) if choosing and state.phase == "move" else [],
    }


def rule_facts(word: str) -> Json:
    """Return what a page must know of the rules to draw a game."""
    rules = rules_named(word)
    return {
        "word": rules,
        "title": next((game.title for game in FAMILY_GAMES if game.rules == rules), rules_title(rules)),
        "pawns": rules.pawns,
        "die": rules.die,
        "ops": rules.ops,
    }


def _face(card: Card, rules: str) -> Json:
    emblem = _EMBLEMS.get(card.family, card.name[0].upper()).format(card.number)
    return {"title": card_title(card.name), "text": card_text(card.name, rules), "emblem": emblem}


def _choices(state: State, names: Sequence[str]) -> list[Json]:
    return [_words(step, names) | pointing for step in state.steps() for pointing in _pointing(step)]


def _words(step: Step, names: Sequence[str]) -> Json:
    return {
        "text": str(step),
        "op": step.op if step.kind in ("die", "shift") else None,
        "operand": step.operand,
        "sum": (fact := Fact.of(step)) and asdict(fact),
        "mark": _label(step),
        "words": as_choice(step, names),
        "effects": consequences(step, names),
        "colors": explain_colors(step),
        "bumps": bool(step.bumps),
    }


def _label(step: Step) -> str:
    """Return the label on the space that the step lights up."""
    if step.op and step.kind in ("die", "shift"):
        return f"{SIGNS[step.op]}{step.operand}"
    if step.magic:
        return "jump" if step.magic == "next-red" else "×2"
    return step.kind if step.kind == "swap" else f"{step.source}→"


def _pointing(step: Step) -> Iterator[Json]:
    """Yield each way to choose the step: a die or card (`tool`), then a `pawn`, then a `target` space."""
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


class Scene(NamedTuple):
    """One roll, card, step or correction, with the states on either side of it."""

    before: State
    what: tuple[int, int] | str | Step | Correction
    after: State
    rolled: tuple[int, ...]
    """This turn's dice, including any that are spent."""


def scenes(session: Session) -> list[Scene]:
    """Return the game so far, with each move split into its steps."""
    story: list[Scene] = []
    rolled = session.start.dice
    for before, what, after in session.history:
        if isinstance(what, Move):
            story += _steps(what.steps, rolled)
        else:
            rolled = rolled if isinstance(what, Correction) and after.dice else after.dice
            story.append(Scene(before, what, after, rolled))
    return story + _steps(session.pending, rolled)


def _steps(steps: Iterable[Step], rolled: tuple[int, ...]) -> list[Scene]:
    return [Scene(step.before, step, step.after, rolled) for step in steps]


def frame(scene: Scene, names: Sequence[str]) -> Json:
    """Describe a scene for the page to act out."""
    before, what, after, rolled = scene
    step: Step | None
    if isinstance(what, Step):
        kind, step, lines = what.kind, what, as_sentences(what, names)
    elif isinstance(what, Correction):
        kind, step, lines = "correction", None, [narrate_correction(what, before, names)]
    elif isinstance(what, str):
        kind, step, lines = "draw", before._forced(what), narrate_chance(before, what, names)
    else:
        kind, step, lines = "roll", None, narrate_chance(before, what, names)
    asked: Json = {}
    if isinstance(what, str) and (fact := card_sum(before, what)):
        # A player who does the sums is asked this one while the table is still as it was `before`.
        asked = {"sum": asdict(fact), "before": _position(before, rolled)}
    return asked | {
        "kind": kind,
        "seat": before.player,
        "lines": lines,
        "card": what if isinstance(what, str) else None,
        "hops": hops([step] if step else []),
        "bumps": step.bumps if step else [],
        "position": _position(after, rolled),
    }


def opening(session: Session, rounds: list[dict[int, int]]) -> list[Json]:
    """Return the frames in which the players roll for who starts."""
    names, start = session.names, session.start
    frames = []
    for dice in rounds:
        verdict = f"{does(names[start.player], 'start')}." if dice is rounds[-1] else "A tie: roll again."
        lines = [*(f"{does(names[seat], 'roll')} {die}." for seat, die in dice.items()), verdict]
        shown = _position(start, ()) | {"dice": [{"value": die, "seat": seat} for seat, die in dice.items()]}
        frames.append(
            {"kind": "opening", "seat": None, "lines": lines, "hops": [], "bumps": [], "position": shown}
        )
    return frames


def route(move: Move, names: Sequence[str]) -> Json:
    """Describe a move as text, in words, and as arrows on the board."""
    words = as_choice(move, names)
    results = consequences(move, names)
    return {
        "text": str(move),
        "words": ". ".join([words, " ".join(results)]) if results else words,
        "steps": words,
        "effects": " ".join(results),
        "hops": hops(move.steps),
    }


def hops(steps: Iterable[Step]) -> list[Json]:
    """Return where these steps take each pawn. Bumps are left out."""
    moved = []
    for step in steps:
        if step.source is not None and step.target is not None:
            owner, *partner = step.seats or (step.player,)
            moved.append({"seat": owner, "source": step.source, "target": step.target})
            moved += [{"seat": seat, "source": step.target, "target": step.source} for seat in partner]
    return moved


def _position(state: State, rolled: tuple[int, ...]) -> Json:
    """Return the pawns, the dice and the cards on the table."""
    spent = Counter(rolled) - Counter(state.dice)
    return {
        "pawns": state.pawns,
        "dice": [{"value": die, "spent": rolled[:i].count(die) < spent[die]} for i, die in enumerate(rolled)],
        "hands": state.hands,
        "restricted": state.restricted,
        "deck": len(state.deck),
    }
