"""Where a game begins, and how long it may last."""

from primeclimb._core import State
from primeclimb._rules import Rules
from primeclimb.errors import InvalidArgument

MAX_TURNS = 10**9


def starting_state(rules: str | None, start: State | None, players: int) -> State:
    """The state in which games of this many bots begin."""
    if start is None:
        return State(rules=Rules.DUEL if rules is None else rules, players=players)
    if not isinstance(start, State):
        raise TypeError(f"start must be a State, not {type(start).__name__}")
    if rules is not None and State(rules=rules).rules != start.rules:
        raise InvalidArgument(f"rules is {rules}, but start is a {start.rules} position")
    if start.players != players:
        raise InvalidArgument(f"start has {start.players} seats, so it needs as many bots, not {players}")
    return start
