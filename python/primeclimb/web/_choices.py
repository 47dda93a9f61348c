"""The engine's legal steps, as things to point at: a die or a card, then a pawn, then a space."""

from collections.abc import Iterator, Sequence

from primeclimb._core import State, Step
from primeclimb.show import SIGNS, describe_step, explain_colors, narrate_step
from primeclimb.web._requests import Json


def choices(state: State, names: Sequence[str]) -> list[Json]:
    return [_words(step, names) | pointing for step in state.steps() for pointing in _pointing(step)]


def _words(step: Step, names: Sequence[str]) -> Json:
    return {
        "text": str(step),
        "op": step.op if step.kind in ("die", "shift") else None,
        "label": _label(step),
        "words": describe_step(step, names),
        "effects": narrate_step(step, names)[1:],
        "colors": explain_colors(step),
        "bumps": bool(step.bumps),
    }


def _label(step: Step) -> str:
    """What is written on the space that lights up."""
    if step.op and step.kind in ("die", "shift"):
        return f"{step.source} {SIGNS[step.op]} {step.operand}"
    return step.kind if step.kind in ("sweep", "swap") else f"{step.source} → {step.target}"


def _pointing(step: Step) -> Iterator[Json]:
    """Each way to point at the step: a `tool` to pick, perhaps a `pawn`, and perhaps a `target` to light."""
    pawn = {"seat": step.seats[0] if step.seats else step.player, "space": step.source}
    match step.kind:
        case "die":
            yield {"tool": f"die:{step.operand}", "pawn": pawn, "target": step.target}
        case "shift":
            yield {"tool": f"card:{step.card}", "pawn": pawn, "target": step.target}
        case "sweep":
            yield {"tool": "card:sweep", "pawn": pawn, "target": step.source}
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
