"""The rule book: the one copy that the terminal, the browser and docs/rules.md all print."""

import re
import textwrap
from typing import NamedTuple

from primeclimb import _core
from primeclimb._rules import Rules
from primeclimb._text import listed

CREDITS = (
    "Daniel Finkel and Katherine Cook, of Math for Love, designed Prime Climb and its junior rules. "
    "The variant that we call duel comes from Tim Cao's browser game. "
    "We are affiliated with neither."
)

RULINGS = "A point marked Ruling is our own decision, where the rules that we could read leave it open."

ANY_SHIFT = "Add or subtract the card's number with one of your pawns."
CARD_TEXT = {
    **{f"shift-{n}": f"Add or subtract {n} with one of your pawns." for n in range(1, 10)},
    "sweep": "Send every pawn within two spaces of one of yours to Start.",
    "restrict": "A rival may only subtract or divide on their next turn.",
    "roll-again": "Take another turn.",
    "fifty": "Below 50, the pawn goes forward 50; otherwise back 50.",
    "double-or-back": "Below 50, the pawn doubles; otherwise it goes back 10.",
    "reverse-digits": "The pawn's two digits trade places.",
    "advance": "The pawn goes forward to the nearest pawn, and bumps it.",
    "retreat": "The pawn goes back to the nearest pawn, and bumps it.",
    "swap": "Any two pawns trade places.",
    "sixty-four": "Send any pawn to 64.",
    "steal": "Take a keeper from a rival's hand.",
}

_SMALL_PRINT = {
    "shift-1": "Likewise up to shift-9. It is a step like any other: it can bump, land, finish and win.",
    "sweep": "Choose an unfinished pawn of yours; it stays, but your other one is swept like a rival's. "
    "Finished pawns are safe. Ruling: you can play it only if some pawn would move.",
    "restrict": "Ruling: you can't choose someone who is already restricted.",
    "roll-again": "It is a whole turn, and can earn another card.",
    "reverse-digits": "17 becomes 71, and 11 stays put.",
    "advance": "Your own pawn counts, and a finished one doesn't. If there is none ahead, it stays.",
    "retreat": "Your own pawn counts. Ruling: so does a pawn on Start. If there is none behind, it stays.",
    "swap": "Both must be unfinished, and nobody is bumped. "
    "Ruling: you may choose two of one player's, which leaves the board as it is.",
    "sixty-four": "It can be anyone's, if it is unfinished. One already on 64 stays there.",
    "steal": "You choose which. If no rival holds one, nothing happens.",
}

_SUMMARIES = {
    Rules.DUEL: "Two to four players, all four operations, no cards, and a bump after each die.",
    Rules.CLASSIC: "The boxed game: two to four players, four uses of a double, and cards on red spaces.",
    Rules.CLASSIC_NOCARDS: "The boxed game without its cards, for two to four players.",
    Rules.JUNIOR: "For young players: add or subtract, bumps go back 10, and red spaces give a magic move.",
    Rules.JUNIOR_INSTANT: "Like junior, but the bump and the magic move come after each die.",
}


class Section(NamedTuple):
    heading: str
    rule_sets: tuple[Rules, ...]
    paragraphs: list[str]


def _cards(keepers: bool) -> list[str]:
    """A paragraph for each kind of card; `shift-1` stands for all nine."""
    return [
        f"{name} ({copies} in the deck): {CARD_TEXT[name]} {_SMALL_PRINT.get(name, '')}".rstrip()
        for name, _, _, copies, is_keeper in Rules.CLASSIC.cards
        if is_keeper == keepers and (name == "shift-1" or not name.startswith("shift"))
    ]


_ALL = tuple(Rules)
_CLASSIC = (Rules.CLASSIC, Rules.CLASSIC_NOCARDS)
_JUNIOR = (Rules.JUNIOR, Rules.JUNIOR_INSTANT)
_CARDS = (Rules.CLASSIC,)


def book() -> list[Section]:
    """Every section, in reading order."""
    # fmt: off
    return [
        Section("The race", _ALL, [
            "The board runs from Start, which is 0, to 101. Your two pawns look alike and begin on Start. "
            "Bring both to exactly 101 to win; the game stops at that step, even with a die unused.",
            "A pawn that reaches 101 is finished, and is out of play: no die, card or bump touches it. "
            "Start has room for any number of pawns, and nobody is bumped there.",
            "The dice choose who goes first, and play then follows the seats. "
            "Ruling: everyone rolls one die, the highest starts, and those who tie for it roll again.",
        ]),
        Section("Your turn", _ALL, [
            "Roll two ten-sided dice; the face 0 counts as 10. Spend them one at a time, in either order, "
            "on one pawn or on both. Each use is a step. You must use every die, and you can't combine "
            "two into one number: 3 and 9 make neither 12 nor 27.",
            "A step has to end on a whole number from 0 to 101. There is no rounding, and no bouncing "
            "or stopping short at either end.",
        ]),
        Section("Steps", (Rules.DUEL, *_CLASSIC), [
            "Add the die to your pawn's space, subtract it, multiply by it or divide by it. "
            "From 14 with a 3 and a 9, you could play 14 − 3 = 11 and then 11 × 9 = 99.",
            "Ruling: a step may go nowhere, as when you multiply or divide by 1, or do so from Start.",
        ]),
        Section("Doubles and bumps in a duel", (Rules.DUEL,), [
            "Doubles are just two dice, and red spaces do nothing.",
            "Each step that ends on your rival's space sends their pawns there to Start, straight away, "
            "so one turn can bump twice. Your own two may share a space.",
        ]),
        Section("Doubles and bumps in the boxed game", _CLASSIC, [
            "Doubles give you the number four times, and you must use all four.",
            "Bumps wait for the end of your move, so a pawn that you only visit on the way is safe. "
            "Then every rival on a space with one of your pawns goes to Start, whether you like it or not. "
            "If your own two end up together, one of them goes to Start too.",
        ]),
        Section("Junior steps and bumps", _JUNIOR, [
            "Add the die to your pawn's space, or subtract it. There are no cards. "
            "Ruling: doubles are just two dice.",
            "A pawn on the same space as one of yours is bumped back 10. If your own two are together, "
            "one of them is. A bumped pawn earns nothing where it stops.",
            "Ruling: if any pawn is already there, it goes back another 10, and so on, but never past Start. "
            "If several are bumped, take them all off, and return them from the lowest space up; "
            "a rival's goes before yours from the same space.",
        ]),
        Section("Landing on red", (Rules.CLASSIC, Rules.JUNIOR), [
            "The red spaces are the primes from 11 to 97. Once the bumps are done, your pawn has landed if "
            "it is on a red space other than the one where it began the turn. Leaving 29 and coming back "
            "to it doesn't count, but your other pawn may land there.",
            "Ruling: once your two pawns have been on one space during a turn, even Start, they can't be "
            "told apart, and either may land on any red space.",
        ]),
        Section("Magic moves", _JUNIOR, [
            "Landing on a red space (a prime from 11 to 97) earns a magic move, which you must make. "
            "Either jump that pawn to the next red space, or double your other pawn if it is on 1 to 50.",
            "Ruling: the jump from 97 goes to 101, and can win. Ruling: a pawn on Start can't be doubled.",
            "Ruling: a magic move bumps like any other, and never earns more magic. Nor does reaching 101.",
        ]),
        Section("The order of a junior turn", (Rules.JUNIOR,), [
            "Roll, move, bump, magic. If both pawns land, you still get just one magic move.",
            "Ruling: as in the boxed game, bumps and landings count only once both dice are spent.",
        ]),
        Section("The order of an instant turn", (Rules.JUNIOR_INSTANT,), [
            "Ruling: each die is played out in full before the next: the step, any bump, and then a magic "
            "move if the pawn that stepped is on red. So a turn can hold two magic moves.",
        ]),
        Section("Drawing a card", _CARDS, [
            "A turn goes roll, move, bump, draw. If you landed, with one pawn or both, draw one of the "
            "24 cards at random; that ends your turn. When you need a card and the deck is empty, "
            "the discards are shuffled to make a new one.",
            "A keeper waits face up in your hand for a later turn, and can't be traded. "
            "An action happens at once. Both are discarded after use.",
        ]),
        Section("Keepers", _CARDS, [
            "Play as many as you like, or none, before, between or after your dice.",
            *_cards(keepers=True),
        ]),
        Section("A restricted turn", _CARDS, [
            "Ruling: your dice and shift cards may only subtract or divide; other cards work as usual. "
            "You may stop with dice unused only if none of them has a legal step. You are free to steer "
            "into that, and need never spend a keeper to avoid it. The restriction ends with that move, "
            "so a roll-again is free of it.",
        ]),
        Section("Actions", _CARDS, [
            "You must carry out an action, even a harmful one. \"The pawn\" means your landed pawn; with "
            "two, look at the card and then choose. A pawn that is moved onto another, yours included, "
            "sends it to Start. No action earns another card.",
            *_cards(keepers=False),
        ]),
        Section("Where the deck comes from", _CARDS, [
            "We have not seen the printed cards, and the names are ours. We rebuilt the deck from reviews "
            "of the game and from two public programs, ProfDNash/Prime-Climb and chan-cee/primeclimb. "
            "Their counts match, though they may have one source. We leave out the four blank cards.",
            "Ruling: sweep and swap work as written here; the two programs disagree about them. "
            "Ruling: steal and sixty-four let you choose, which neither program does.",
        ]),
        Section("Colours", _ALL, [
            "A space has one patch of colour for each of its prime factors: orange for 2, green for 3, "
            "blue for 5, purple for 7, and red for any larger prime. 0 and 1 are grey.",
            "To multiply, put the colours together: 14 (orange-purple) × 3 (green) = 42 "
            "(orange-green-purple). To divide, take colours away: 84 ÷ 4 loses two oranges, which leaves 21.",
        ]),
    ]
    # fmt: on


def summary(rules: str) -> str:
    """A rule set in one line."""
    return _SUMMARIES[Rules(rules)]


def sections(rules: str) -> list[tuple[str, list[str]]]:
    """The headings and paragraphs of one rule set, in plain text."""
    chosen = Rules(rules)
    return [(heading, paragraphs) for heading, rule_sets, paragraphs in book() if chosen in rule_sets]


def rules_page() -> str:
    """The whole book, which is docs/rules.md."""
    table = [
        "| Rule set | Players | In short |",
        "|---|---|---|",
        *(f"| `{r}` | {_seats(r)} | {summary(r)} |" for r in Rules),
    ]
    blocks = [
        "# The rules",
        "<!-- Made by `primeclimb rules --markdown`. Edit python/primeclimb/show/_rulebook.py. -->",
        _wrapped(f"There are five rule sets; `primeclimb rules NAME` prints just one. {RULINGS}"),
        "\n".join(table),
        _wrapped(CREDITS),
    ]
    for heading, rule_sets, paragraphs in book():
        scope = "every rule set" if rule_sets == _ALL else listed(f"`{rules}`" for rules in rule_sets)
        blocks += [f"## {heading}", f"*In {scope}.*", *map(_wrapped, paragraphs)]
    return "\n\n".join(blocks) + "\n"


def _seats(rules: Rules) -> str:
    most = _core.MAX_PLAYERS
    return "2" if most == 2 else f"2 to {most}"


def _wrapped(paragraph: str) -> str:
    marked = re.sub(r"^(\S+)(?= \(\d+ in the deck)", r"`\1`", paragraph).replace("Ruling:", "**Ruling:**")
    return textwrap.fill(marked, 110, break_on_hyphens=False)
