"""The words for rule sets and their settings, for people who never see the code."""

from typing import NamedTuple

from primeclimb._core import rules_named
from primeclimb._rules import Rules
from primeclimb._text import listed
from primeclimb.show._cards import card_title

_RULES_TITLES = {
    Rules.DUEL: "Duel",
    Rules.CLASSIC: "The boxed game",
    Rules.CLASSIC_NOCARDS: "The boxed game without cards",
    Rules.JUNIOR: "Junior",
    Rules.JUNIOR_INSTANT: "Junior with instant magic",
}


class Setting(NamedTuple):
    question: str
    answers: dict[str, str]
    """The answer for each value, keyed as a rule set's text spells it. Empty for a list of cards."""
    change: str = "{}"
    """How the answer reads among a game's house rules."""


SETTINGS = {
    "pawns": Setting("How many pawns?", {"1": "One pawn each", "2": "Two pawns each"}),
    "die": Setting("Which dice?", {str(faces): f"Dice from 1 to {faces}" for faces in range(4, 11)}),
    "multiply": Setting("May you multiply?", {"yes": "Multiplying allowed", "no": "No multiplying"}),
    "divide": Setting("May you divide?", {"yes": "Dividing allowed", "no": "No dividing"}),
    "doubles": Setting(
        "What do doubles give?", {"2": "Doubles are just two dice", "4": "Doubles count four times"}
    ),
    "bump": Setting(
        "Where does a bumped pawn go?",
        {"start": "Bumps go to Start", "back-10": "Bumps go back 10", "none": "No bumping"},
    ),
    "bump_own": Setting(
        "Can you bump your own pawn?",
        {"yes": "You can bump your own pawn", "no": "You never bump your own pawn"},
    ),
    "timing": Setting(
        "When do bumps and magic happen?",
        {"die": "Bumps and magic after each die", "move": "Bumps and magic when the move ends"},
    ),
    "red": Setting(
        "What does a red space give?",
        {
            "nothing": "Red spaces do nothing",
            "card": "Red spaces give a card",
            "magic": "Red spaces give a magic move",
        },
    ),
    "without": Setting("Which cards stay in the box?", {}, "Left in the box: {}"),
    "blanks": Setting("What is written on the blank cards?", {}, "Written on blanks: {}"),
}


def rules_title(rules: str) -> str:
    """`Junior`, or `Junior, with house rules`."""
    known = rules_named(rules)
    return _RULES_TITLES[known.preset] + ", with house rules" * bool(known.changes)


def house_rules(rules: str, *only: str) -> list[str]:
    """A phrase, such as `One pawn each`, for each change from the nearest preset, or `only` for some."""
    changes = rules_named(rules).changes
    return [_change(setting, changes[setting]) for setting in only or changes if setting in changes]


def _change(setting: str, value: object) -> str:
    words = SETTINGS[setting]
    if isinstance(value, tuple):
        return words.change.format(listed(map(card_title, value)))
    return words.answers[setting_word(value)]


def setting_word(value: object) -> str:
    """A setting's value as a rule set's text spells it."""
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)
