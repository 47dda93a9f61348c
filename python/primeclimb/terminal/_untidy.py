"""Following a real table: the card that turned up, a turn cut short, a pawn put right."""

import re
from difflib import get_close_matches

from primeclimb._core import GOAL, State
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.errors import IllegalMove, InvalidArgument, PrimeClimbError
from primeclimb.games import seat_lettered
from primeclimb.show import card_named, card_title
from primeclimb.terminal._table import Table

_ENDS = {"start": 0, "finish": GOAL}
_SPACE = rf"([0-9]{{1,3}}|{'|'.join(_ENDS)})"
_PUT = re.compile(rf"(?:([a-z]):? *)?(?:from +)?{_SPACE}(?: *(?:to|on|->|→|,) *| +){_SPACE}\.?")


def draw_named(table: Table, name: str) -> None:
    """A name that is not in our deck may be a slip, so it takes `other` to insist."""
    state = table.state
    try:
        table.chance(card_named(name, state.rules))
    except PrimeClimbError as error:
        close = get_close_matches(name.capitalize(), map(card_title, set(state.deck)), n=1, cutoff=0.75)
        meant = f" Did you mean {close[0]}?" if close and not name[-1].isdecimal() else ""
        way_out = "If it really came up, type other and its name. To draw none, type skip."
        raise InvalidArgument(f"{name[:60]!r} is not in our deck.{meant}\n{way_out}") from error


def other(table: Table, name: str) -> None:
    """Name a real card that our deck lacks, or has discarded."""
    if table.state.phase != "draw":
        raise IllegalMove("No card is due. To move a pawn by hand, type put.")
    table.happened(*table.session.draw_any(name or "a card"))


def skip(table: Table, _: str) -> None:
    """Go without the draw, the move or the turn that is due."""
    table.happened(table.session.skip())


def put(table: Table, text: str) -> None:
    """Move a pawn by hand, like put A 14 20. It bumps nobody."""
    found = _PUT.fullmatch(text.lower())
    if not found:
        raise InvalidArgument("Type the seat, where its pawn is and where it goes, like put A 14 20.")
    source, target = (int(_ENDS.get(word, word)) for word in found.groups()[1:])
    state = table.state
    seat = seat_lettered(found[1], state.players) if found[1] else _owner(state, source, target)
    table.happened(table.session.move_by_hand(seat, source, target))


def _owner(state: State, source: int, target: int) -> int:
    seats = [seat for seat, pair in enumerate(state.pawns) if source in pair[: state.rules.pawns]]
    if not seats:
        raise IllegalMove(f"There is no pawn on {source}.")
    if len(seats) > 1:
        ways = (f"put {seat_letter(seat)} {source} {target}" for seat in seats)
        raise InvalidArgument(f"Whose pawn? Type {listed(ways, 'or')}.")
    return seats[0]
