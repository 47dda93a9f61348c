"""The games that a family is offered first, and the names of their rivals."""

from typing import NamedTuple

from primeclimb._core import rules_named

_BOT_TITLES = {"easy": "Otter", "medium": "Fox", "hard": "Owl", "vtable": "planner"}
"""No child should lose to "easy". These are not the animals that the browser draws as pawns."""


def bot_title(name: str) -> str:
    """What a bot is called when it plays against people. Everywhere else it keeps its own name."""
    return _BOT_TITLES.get(name, name)


class FamilyGame(NamedTuple):
    title: str
    about: str
    rules: str
    rival: str
    turns: int
    """The mean turns of both seats together, when each plays as `rival` does. A test keeps it true."""
    turn_seconds: int
    """A guess at a person's turn, with a bot's reply."""
    learning: bool = False
    """Whether it begins with the tutorial, and has people do the sums."""

    @property
    def minutes(self) -> int:
        """For one person against a bot."""
        return round(self.turns / 2 * self.turn_seconds / 60)


FAMILY_GAMES = (
    FamilyGame(
        "First game",
        "One pawn each. Add and subtract, with gentle bumps and magic moves. Your first turn shows you how.",
        rules_named("junior:pawns=1"),
        "easy",
        turns=20,
        turn_seconds=60,
        learning=True,
    ),
    FamilyGame(
        "Quick game",
        "One pawn each, with multiplying, dividing and the cards.",
        rules_named("classic:pawns=1"),
        "easy",
        turns=12,
        turn_seconds=50,
    ),
    FamilyGame(
        "The boxed game",
        "The whole game: two pawns each, all four signs, and the cards.",
        rules_named("classic"),
        "medium",
        turns=21,
        turn_seconds=70,
    ),
)
