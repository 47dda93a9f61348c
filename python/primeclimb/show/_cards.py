"""The words for every card. A new card needs a line here, and nothing else in Python."""

import re
from typing import NamedTuple

from primeclimb._core import rules_named
from primeclimb._rules import Card
from primeclimb._text import listed


class _Words(NamedTuple):
    """The words for a family of cards. `{}` stands for a card's number."""

    title: str
    text: str
    small_print: str = ""
    """What the rule book adds."""


_OFF_THE_BOARD = "If that is off the board, it stays."
_WORDS = {
    "shift": _Words(
        "Shift {}",
        "Add or subtract {} with one of your pawns.",
        "It is a step like any other: it can bump, land, finish and win.",
    ),
    "sweep": _Words(
        "Sweep",
        "Send every pawn within two spaces of one of yours to Start.",
        "Choose an unfinished pawn of yours; it stays, but any other of yours is swept like a rival's. "
        "Finished pawns are safe. Ruling: you can play it only if some pawn would move.",
    ),
    "restrict": _Words(
        "Restrict",
        "A rival may only {restricted_to} on their next turn.",
        "Ruling: you can't choose someone who is already restricted.",
    ),
    "roll-again": _Words("Go again", "Take another turn.", "It is a whole turn, and can earn another card."),
    "fifty": _Words("Fifty", "Below 50, the pawn goes forward 50; otherwise back 50."),
    "double-or-back": _Words("Double or back", "Below 50, the pawn doubles; otherwise it goes back 10."),
    "reverse-digits": _Words(
        "Reverse digits", "The pawn's two digits trade places.", "17 becomes 71, and 11 stays put."
    ),
    "advance": _Words(
        "Advance",
        "The pawn goes forward to the nearest pawn.",
        "Your own pawn counts, and a finished one doesn't. If there is none ahead, it stays.",
    ),
    "retreat": _Words(
        "Retreat",
        "The pawn goes back to the nearest pawn.",
        "Your own pawn counts. Ruling: so does a pawn on Start. If there is none behind, it stays.",
    ),
    "swap": _Words(
        "Swap",
        "Any two pawns trade places.",
        "Both must be unfinished, and nobody is bumped. "
        "Ruling: you may choose two of one player's, which leaves the board as it is.",
    ),
    "sixty-four": _Words(
        "Sixty-four",
        "Send any pawn to 64.",
        "It can be anyone's, if it is unfinished. One already on 64 stays there.",
    ),
    "steal": _Words(
        "Steal",
        "Take a keeper from a rival's hand.",
        "You choose which. If no rival holds one, nothing happens.",
    ),
    "forward": _Words(
        "Forward {}", "The pawn goes forward {}.", f"{_OFF_THE_BOARD} Reaching 101 finishes it."
    ),
    "back": _Words("Back {}", "The pawn goes back {}.", _OFF_THE_BOARD),
    "times": _Words("Times {}", "Multiply the pawn's space by {}.", _OFF_THE_BOARD),
    "goto": _Words("Go to {}", "The pawn goes to {}.", "Reaching 101 finishes it."),
}


class CardKind(NamedTuple):
    """One entry in a description of the deck: a card, or a family such as Shift 1 to 9."""

    names: tuple[str, ...]
    title: str
    text: str
    small_print: str
    copies: int
    keeper: bool


def _family_and_number(card: str) -> tuple[_Words, str]:
    family, _, number = card.rpartition("-")
    return (_WORDS[family], number) if number.isdecimal() else (_WORDS[card], "N")


def card_title(card: str) -> str:
    """`Double or back`, `Shift 3`; for a family of numbered cards, `Shift N`."""
    words, number = _family_and_number(card)
    return words.title.format(number)


def card_text(card: str, rules: str) -> str:
    """What a card, or a family of them, does under these rules, in one sentence."""
    words, number = _family_and_number(card)
    return words.text.format(number, restricted_to=restricted_to(rules))


def restricted_to(rules: str) -> str:
    """What a restricted player may still do."""
    return "subtract or divide" if rules_named(rules).divide else "subtract"


def card_named(text: str, rules: str) -> str:
    """The name of the card with this title or name, however it is spaced. Other text is returned as it is."""

    def letters(words: str) -> str:
        return re.sub(r"[\W_]", "", words.lower())

    names = (card.name for card in rules_named(rules).cards)
    return next((name for name in names if letters(text) in (letters(name), letters(card_title(name)))), text)


def card_kinds(rules: str) -> list[CardKind]:
    """The deck for reading: the box's numbered cards are one entry, and each blank is its own."""
    known = rules_named(rules)
    groups: dict[str, list[Card]] = {}
    for card in known.cards:
        groups.setdefault(card.name if card.name in known.blanks else card.family, []).append(card)
    return [_kind(cards, rules) for cards in groups.values()]


def _kind(cards: list[Card], rules: str) -> CardKind:
    first, numbers = cards[0], [card.number or 0 for card in cards]
    family = _WORDS[first.family]
    title, text = card_title(first.name), card_text(first.name, rules)
    if len(cards) > 1:
        unbroken = len(numbers) == numbers[-1] - numbers[0] + 1
        title = family.title.format(f"{numbers[0]} to {numbers[-1]}" if unbroken else listed(numbers))
        text = family.text.format("the card's number")
    names = tuple(card.name for card in cards)
    return CardKind(names, title, text, family.small_print, sum(card.copies for card in cards), first.keeper)
