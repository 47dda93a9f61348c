"""How moves look in a list."""

from collections.abc import Iterable

from primeclimb._core import GOAL, Move, Moves, Step
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.show._cards import card_title
from primeclimb.show._narrate import SIGNS


def effects(move: Move) -> str:
    """Where a move leaves its player, and what else it does: `30, 99; bumps B on 30`."""
    after = move.after
    notes = [", ".join(map(str, after.pawns[move.player][: after.rules.pawns]))]
    if move.bumps:
        notes.append(f"bumps {_bumped(move.player, move.bumps)}")
    notes += ["card"] * (after.phase == "draw") + ["wins"] * (after.winner is not None)
    return "; ".join(notes)


def in_brief(step: Step) -> str:
    """A step in a few characters, for a reminder: `14×3`, `Sweep`, `97→101`; nothing for `end`."""
    if step.op is not None and step.kind in ("die", "shift"):
        words = f"{step.source}{SIGNS[step.op]}{step.operand}"
    elif step.card is not None:
        words = card_title(step.card)
    else:
        words = "" if step.source is None else f"{step.source}→{step.target}"
    return f"{words} (bumped {_bumped(step.player, step.bumps)})".lstrip() if step.bumps else words


def _bumped(mover: int, bumps: Iterable[tuple[int, int, int]]) -> str:
    whom = (f"{'own pawn' if seat == mover else seat_letter(seat)} on {space}" for seat, space, _ in bumps)
    return listed(dict.fromkeys(whom))


def reading_order(moves: Moves, player: int, space: int | None = None) -> list[int]:
    """Indices of the moves, or of those that leave a pawn on `space`, in the order for reading.

    A win comes first, then the moves that spend the fewest keepers, and among those the furthest.
    """
    import numpy as np

    mine = moves.pawns[:, player]
    keepers_left = moves.hands[:, player].sum(axis=1)
    order = np.lexsort((-mine.sum(axis=1), -keepers_left, mine[:, 0] != GOAL))
    if space is not None:
        order = order[(mine[order] == space).any(axis=1)]
    return [int(index) for index in order]
