"""A game as the page acts it out: one frame for each roll, card, step and correction."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from primeclimb._core import Move, State, Step
from primeclimb.games import Correction, Session, narrate_correction
from primeclimb.show import describe_move, does, narrate_chance, narrate_step
from primeclimb.web._endpoints import Json


class Scene(NamedTuple):
    before: State
    what: tuple[int, int] | str | Step | Correction
    after: State
    rolled: tuple[int, ...]
    """The uses that this turn's roll gave, spent or not."""


def scenes(session: Session) -> list[Scene]:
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
    before, what, after, rolled = scene
    step: Step | None
    if isinstance(what, Step):
        kind, step, lines = what.kind, what, narrate_step(what, names)
    elif isinstance(what, Correction):
        kind, step, lines = "correction", None, [narrate_correction(what, before, names)]
    elif isinstance(what, str):
        kind, step, lines = "draw", before._forced(what), narrate_chance(before, what, names)
    else:
        kind, step, lines = "roll", None, narrate_chance(before, what, names)
    return {
        "kind": kind,
        "seat": before.player,
        "lines": lines,
        "card": what if isinstance(what, str) else None,
        "hops": hops([step] if step else []),
        "bumps": step.bumps if step else [],
        "position": position(after, rolled),
    }


def opening(session: Session, rounds: list[dict[int, int]]) -> list[Json]:
    """The frames of rolling for who starts."""
    names, start = session.names, session.start
    frames = []
    for dice in rounds:
        verdict = f"{does(names[start.player], 'start')}." if dice is rounds[-1] else "A tie: roll again."
        lines = [*(f"{does(names[seat], 'roll')} {die}." for seat, die in dice.items()), verdict]
        shown = position(start, ()) | {"dice": [{"value": die, "seat": seat} for seat, die in dice.items()]}
        frames.append(
            {"kind": "opening", "seat": None, "lines": lines, "hops": [], "bumps": [], "position": shown}
        )
    return frames


def route(move: Move, names: Sequence[str]) -> Json:
    """A move in text, in words (its steps, and then their effects), and as arrows."""
    words = describe_move(move, names)
    results = [line for step in move.steps for line in narrate_step(step, names)[1:]]
    return {
        "text": str(move),
        "words": ". ".join([words, " ".join(results)]) if results else words,
        "steps": words,
        "effects": " ".join(results),
        "hops": hops(move.steps),
    }


def hops(steps: Iterable[Step]) -> list[Json]:
    """The pawns that these steps move on purpose, as against those that they bump."""
    moved = []
    for step in steps:
        if step.source is not None and step.target is not None:
            owner, *partner = step.seats or (step.player,)
            moved.append({"seat": owner, "source": step.source, "target": step.target})
            moved += [{"seat": seat, "source": step.target, "target": step.source} for seat in partner]
    return moved


def position(state: State, rolled: tuple[int, ...]) -> Json:
    """What lies on the table."""
    spent = Counter(rolled) - Counter(state.dice)
    return {
        "pawns": state.pawns,
        "dice": [{"value": die, "spent": rolled[:i].count(die) < spent[die]} for i, die in enumerate(rolled)],
        "hands": state.hands,
        "restricted": state.restricted,
        "deck": len(state.deck),
    }
