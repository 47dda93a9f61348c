"""Which games have an exact table."""

from primeclimb import _core
from primeclimb._rules import Rules, RuleSet
from primeclimb.errors import Unsolved


def is_solvable(rules: str, players: int = 2) -> bool:
    """Whether there is an exact table for this game."""
    known = _core.rules_named(rules)
    return known.red != "card" and players == 2


def require_solvable(rules: str, players: int = 2) -> Rules | RuleSet:
    """The rule set of this name, if there is an exact table for this game; else raise `Unsolved`."""
    known = _core.rules_named(rules)
    if not is_solvable(known, players):
        raise Unsolved(
            f"{known} for {players} players is not solved, only two-player games without cards, such as "
            f"{known.card_free}; the bot `expert` plays every game"
        )
    return known


def takes_time(rules: Rules | RuleSet) -> bool:
    """With one pawn each, a game is solved in less time than a file would take to read."""
    return rules.pawns > 1
