"""The words for every card. A new card needs a line here, and nothing else in Python."""

import re
from typing import NamedTuple

from primeclimb._core import rules_named
from primeclimb._rules import Card
from primeclimb._text import listed


class _Words(NamedTuple):
    """For a family of cards; `{}` is a card's number."""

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
        "A rival may only subtract or divide on their next turn.",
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
    """A card of a deck, or all those of a family if it has several."""

    names: tuple[str, ...]
    title: str
    text: str
    small_print: str
    copies: int
    keeper: bool


def _words(card: str) -> _Words:
    family, _, number = card.rpartition("-")
    if not number.isdecimal():
        family, number = card, "N"
    return _Words(*(part.format(number) for part in _WORDS[family]))


def card_title(card: str) -> str:
    """`Double or back`, `Shift 3`; for a family of numbered cards, `Shift N`."""
    return _words(card).title


def card_text(card: str) -> str:
    """What a card, or a family of them, does, in one sentence."""
    return _words(card).text


def card_named(text: str, rules: str) -> str:
    """The card with this title, however it is spaced; or else the text itself, for the engine to judge."""

    def letters(words: str) -> str:
        return re.sub(r"[\W_]", "", words.lower())

    cards = rules_named(rules).cards
    return next((card.name for card in cards if letters(card_title(card.name)) == letters(text)), text)


def card_kinds(rules: str) -> list[CardKind]:
    """The deck for reading: the box's numbered cards are one entry, and each blank is its own."""
    known = rules_named(rules)
    groups: dict[str, list[Card]] = {}
    for card in known.cards:
        groups.setdefault(card.name if card.name in known.blanks else card.family, []).append(card)
    return [_kind(cards) for cards in groups.values()]


def _kind(cards: list[Card]) -> CardKind:
    first, numbers = cards[0], [card.number or 0 for card in cards]
    title, text, small_print = _words(first.name)
    if len(cards) > 1:
        unbroken = len(numbers) == numbers[-1] - numbers[0] + 1
        family = _WORDS[first.family]
        title = family.title.format(f"{numbers[0]} to {numbers[-1]}" if unbroken else listed(numbers))
        text = family.text.format("the card's number")
    names = tuple(card.name for card in cards)
    return CardKind(names, title, text, small_print, sum(card.copies for card in cards), first.keeper)
