"""How moves look in a list."""

from primeclimb._core import Move, Moves
from primeclimb._rules import seat_letter
from primeclimb.show._narrate import FINISH


def effects(move: Move) -> str:
    """Where a move leaves its player, and what else it does: `30, 99; bumps B`."""
    after = move.after
    notes = ["{}, {}".format(*after.pawns[move.player])]
    if bumped := sorted({seat_letter(seat) for seat, _, _ in move.bumps}):
        notes.append(f"bumps {''.join(bumped)}")
    notes += ["card"] * (after.phase == "draw") + ["wins"] * (after.winner is not None)
    return "; ".join(notes)


def reading_order(moves: Moves, player: int, space: int | None = None) -> list[int]:
    """Indices of the moves, or of those that leave a pawn on `space`, in the order for reading.

    A win comes first, then the moves that spend the fewest keepers, and among those the furthest.
    """
    import numpy as np

    mine = moves.pawns[:, player]
    keepers_left = moves.hands[:, player].sum(axis=1)
    order = np.lexsort((-mine.sum(axis=1), -keepers_left, mine[:, 0] != FINISH))
    if space is not None:
        order = order[(mine[order] == space).any(axis=1)]
    return [int(index) for index in order]
