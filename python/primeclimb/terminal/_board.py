"""The board and the players, drawn to fit 80 columns and leave half of 24 lines free."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from primeclimb._core import GOAL, RED, Move, State
from primeclimb._rules import seat_letter
from primeclimb._text import printable
from primeclimb.games import Session
from primeclimb.show import as_short, card_title, columns, rules_title
from primeclimb.terminal._colors import legend, tile
from primeclimb.terminal._screen import Screen

_ROW = 10
_CELL = len("[14 AA]")


def _pawns_on(state: State, space: int, screen: Screen) -> Text | None:
    """`[14 A]`, in the colour of its owner, if there is a pawn on this space."""
    seats = [
        seat for seat, pair in enumerate(state.pawns) for pawn in pair[: state.rules.pawns] if pawn == space
    ]
    if not seats:
        return None
    gap = "*" if space in RED else " " if len(seats) < 3 or space == 0 else ""
    letters = [(seat_letter(seat), screen.seat_style(seat)) for seat in seats]
    return Text.assemble((f"[{space}{gap}", letters[0][1]), *letters, ("]", letters[-1][1]))


def board(state: State, screen: Screen) -> list[Text]:
    """Start is at the bottom and 101 at the top, so that ten back is one row down."""

    def cell(space: int) -> Text:
        empty = Text(" ") + tile(space, screen.ascii)
        shown = _pawns_on(state, space, screen) or empty
        # A pawn takes at least the room of its tile, so that the columns stay put from turn to turn.
        return Text(" " * (space < _ROW)) + shown + " " * (len(empty) - len(shown))

    def end(space: int, name: str) -> Text:
        return Text.assemble(_pawns_on(state, space, screen) or f" {space:>2}", " ", (name, "bold"))

    def between(left: Text, right: Text) -> Text:
        return left + " " * max(2, width - len(left) - len(right)) + right

    spaces = [range(first, first + _ROW) for first in reversed(range(1, GOAL, _ROW))]
    rows = columns([[cell(space) for space in row] for row in spaces], narrowest=_CELL)
    width = len(rows[0])
    top = between(end(GOAL, "Finish"), Text(f"Prime Climb: {rules_title(state.rules)}", "dim"))
    return [top, *rows, between(end(0, "Start"), legend(screen.ascii))]


def players(
    state: State, names: Sequence[str], screen: Screen, notes: Sequence[str], lately: Mapping[int, str]
) -> list[Text]:
    """A line for each seat: its pawns, its note (such as its odds), its cards, and what it did lately."""
    rows = []
    for seat, name in enumerate(names):
        pawns = Text(" and ").join(
            Text(f"{GOAL} (done)") if space == GOAL else tile(space, screen.ascii)
            for space in state.pawns[seat][: state.rules.pawns]
        )
        about = [notes[seat]] if notes else []
        about += ["restricted"] * (seat in state.restricted)
        about += [f"holds {', '.join(map(card_title, state.hands[seat]))}"] * bool(state.hands[seat])
        remarks = [Text("; ".join(about)), Text(lately.get(seat, ""), "dim")]
        rows.append(
            [screen.badge(seat) + f" {printable(name)}", pawns, Text("; ").join(filter(None, remarks))]
        )
    return columns(rows, gap=2)


def last_turns(session: Session) -> dict[int, str]:
    """By seat, its latest turn in brief: `last 14−3 11×9, drew Sweep`."""
    turns: dict[int, str] = {}
    deeds: list[str] = []
    for index, (before, what, _) in reversed(list(enumerate(session.history))):
        if isinstance(what, Move):
            deeds.insert(0, as_short(what, session.names))
        elif isinstance(what, str):
            deeds.insert(0, f"drew {card_title(what)}")
        if deeds and (isinstance(what, tuple) or index == 0):  # `--start` may begin after the roll
            turns.setdefault(before.player, f"last {', '.join(filter(None, deeds))}")
            deeds = []
        if len(turns) == session.start.players:
            break
    return turns
