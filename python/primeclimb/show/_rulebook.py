"""The rule book of any game, which the terminal, the browser and docs/rules.md all print."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from primeclimb import _core
from primeclimb._core import rules_named
from primeclimb._rules import Rules, RuleSet
from primeclimb._text import counted, listed
from primeclimb.show._cards import card_kinds, card_text, restricted_to
from primeclimb.show._settings import SETTINGS, house_rules, setting_word

CREDITS = (
    "Daniel Finkel and Katherine Cook, of Math for Love, designed Prime Climb and its junior rules. "
    "The variant that we call duel comes from Tim Cao's browser game. "
    "We are affiliated with neither."
)

RULINGS = "A point marked Ruling is our own decision, where the rules that we could read leave it open."
HOUSE_RULE = "House rule:"

_SUMMARIES = {
    Rules.DUEL: "All four operations, no cards, and a bump after each die.",
    Rules.CLASSIC: "The boxed game: four uses of a double, and cards on red spaces.",
    Rules.CLASSIC_NOCARDS: "The boxed game without its cards.",
    Rules.JUNIOR: "For young players: add or subtract, bumps go back 10, and red spaces give a magic move.",
    Rules.JUNIOR_INSTANT: "Like junior, but the bump and the magic move come after each die.",
}

_Rules: TypeAlias = Rules | RuleSet
_Text: TypeAlias = Iterator[str]


class Paragraph(NamedTuple):
    text: str
    changed: bool
    """Whether a house rule makes it differ from the book of the nearest preset."""


class Section(NamedTuple):
    heading: str
    paragraphs: list[Paragraph]


def summary(rules: str) -> str:
    """A rule set in one line."""
    known = rules_named(rules)
    if not known.changes:
        return _SUMMARIES[known.preset]
    return f"Like {known.preset}, with house rules. {'. '.join(house_rules(known))}."


def rule_book(rules: str) -> list[Section]:
    """Every rule of this game, in reading order."""
    known = rules_named(rules)
    book = []
    for heading, write in _CHAPTERS.items():
        usual = set(write(known.preset))
        if paragraphs := [Paragraph(text, text not in usual) for text in write(known)]:
            book.append(Section(heading, paragraphs))
    return book


def sections(rules: str) -> list[tuple[str, list[str]]]:
    """The rule book in plain text, in which a changed paragraph says so."""
    return [
        (heading, [f"{HOUSE_RULE} {text}" if changed else text for text, changed in paragraphs])
        for heading, paragraphs in rule_book(rules)
    ]


def _race(rules: _Rules) -> _Text:
    yield "The board runs from Start, which is 0, to 101. Two to four can play."
    if rules.pawns == 1:
        yield "You have one pawn, which begins on Start. Bring it to exactly 101 to win."
    else:
        yield "Your two pawns look alike and begin on Start. Bring both to exactly 101 to win."
    yield (
        "The game stops at the winning step, even with a die unused. A pawn that reaches 101 is finished, "
        "and is out of play: no die, card or bump touches it. Start has room for any number of pawns, and "
        "nobody is bumped there."
    )
    yield (
        "The dice choose who goes first, and play then follows the seats. "
        "Ruling: everyone rolls one die, the highest starts, and those who tie for it roll again."
    )


def _turn(rules: _Rules) -> _Text:
    if rules.die == 10:
        yield "Roll two ten-sided dice; the face 0 counts as 10."
    else:
        yield f"Roll two dice that show 1 to {rules.die}."
    yield (
        "Spend the dice one at a time, in either order, each on any pawn of yours. Each use is a step. You "
        "must use every die, and you can't combine two into one number: 3 and 4 make neither 7 nor 12."
    )
    ways = ["Add the die to your pawn's space", "subtract it"]
    ways += ["multiply by it"] * rules.multiply + ["divide by it"] * rules.divide
    example = "11 × 4 = 44" if rules.multiply else "11 + 4 = 15"
    yield f"{listed(ways, 'or')}. From 14 with a 3 and a 4, you could play 14 − 3 = 11 and then {example}."
    yield (
        "A step has to end on a whole number from 0 to 101. There is no rounding, and no bouncing "
        "or stopping short at either end."
    )
    if scaling := ["multiply"] * rules.multiply + ["divide"] * rules.divide:
        yield f"Ruling: a step may go nowhere, as when you {listed(scaling, 'or')} by 1, or do so from Start."
    if rules.doubles == 4:
        yield "Doubles give you the number four times, and you must use all four."
    else:
        yield (
            "Ruling: doubles are just two dice."
            if rules.preset.red == "magic"
            else "Doubles are just two dice."
        )
    if rules.red == "nothing":
        yield "Red spaces do nothing."


def _bumps(rules: _Rules) -> _Text:
    if rules.bump == "none":
        yield "Nobody is bumped: any pawns may share a space."
        return
    if rules.timing == "die":
        yield (
            "Each step that ends on a rival's space bumps their pawns there straight away, "
            "so one turn can bump more than once."
        )
    else:
        yield (
            "Bumps wait for the end of your move, so a pawn that you only visit on the way is safe. "
            "Then every rival on a space with one of your pawns is bumped, whether you like it or not."
        )
    if rules.pawns == 2 and not rules.bump_own:
        yield "A pawn never bumps its owner's other pawn, so your own two may share a space."
    elif rules.pawns == 2 and rules.timing == "die":
        yield "A step onto your own other pawn bumps that one."
    elif rules.pawns == 2:
        yield "If your own two end up together, one of them is bumped."
    if rules.bump == "start":
        yield "A bumped pawn goes to Start."
    else:
        yield (
            "A bumped pawn goes back 10, and earns nothing where it stops. Ruling: if any pawn is already "
            "there, it goes back another 10, and so on, but never past Start. If several are bumped, take "
            "them all off, and return them from the lowest space up; a rival's goes before yours from the "
            "same space."
        )


def _landing(rules: _Rules) -> _Text:
    if rules.red == "nothing":
        return
    yield "The red spaces are the primes from 11 to 97."
    if rules.timing == "die":
        yield "A pawn lands whenever its step ends on a red space, even if it was there already."
        return
    yield (
        "Once the bumps are done, your pawn has landed if it is on a red space other than the one where it "
        "began the turn. Leaving 29 and coming back to it doesn't count."
    )
    if rules.pawns == 2:
        yield (
            "One of your pawns may land where the other began. Ruling: once your two pawns have been on "
            "one space during a turn, even Start, they can't be told apart, and either may land on any red "
            "space."
        )
        if rules.bump == "none" or not rules.bump_own:
            yield "But two that began the turn on one space count as having begun there for the whole turn."


def _magic(rules: _Rules) -> _Text:
    if rules.red != "magic":
        return
    if rules.pawns == 1:
        yield "Landing earns a magic move, which you must make: jump to the next red space."
    else:
        yield (
            "Landing earns a magic move, which you must make. Either jump that pawn to the next red space, "
            "or double your other pawn if it is on 1 to 50. Ruling: a pawn on Start can't be doubled."
        )
    yield (
        "Ruling: the jump from 97 goes to 101, and can win. A magic move bumps as a step would, and never "
        "earns more magic. Nor does reaching 101."
    )
    if rules.timing == "die":
        yield (
            "Ruling: each die is played out in full before the next: the step, any bump, and then any "
            "magic move. So a turn can hold a magic move for each die."
        )
    else:
        yield (
            "A turn goes roll, move, bump, magic, and holds one magic move at most. "
            "Ruling: as in the boxed game, bumps and landings count only once the dice are spent."
        )


def _drawing(rules: _Rules) -> _Text:
    if rules.red != "card":
        return
    yield (
        "A turn goes roll, move, bump, draw. If you landed, draw just one card at random; that ends your "
        "turn. When you need a card and the deck is empty, the discards are shuffled to make a new one."
    )
    size = sum(card.copies for card in rules.cards)
    yield f"The deck has {counted(size, 'card')}." + "".join(
        f" {phrase}." for phrase in house_rules(rules, "without", "blanks")
    )
    if all(card.keeper for card in rules.cards):
        yield "If neither the deck nor the discards hold a card, the turn simply ends."
    yield (
        "A keeper waits face up in your hand for a later turn, and can't be traded. "
        "An action happens at once. Both are discarded after use."
    )


def _cards(rules: _Rules, keepers: bool) -> list[str]:
    return [
        f"{kind.title} ({kind.copies} in the deck): {kind.text} {kind.small_print}".rstrip()
        for kind in card_kinds(rules)
        if kind.keeper == keepers
    ]


def _keepers(rules: _Rules) -> _Text:
    if cards := _cards(rules, keepers=True):
        yield "Play as many as you like, or none, before, between or after your dice."
        yield from cards


def _restricted(rules: _Rules) -> _Text:
    if any(card.family == "restrict" for card in rules.cards):
        yield (
            f"Ruling: your dice and Shift cards may only {restricted_to(rules)}; other cards "
            "work as usual. You may stop with dice unused only if none of them has a legal step. You are "
            "free to steer into that, and need never spend a keeper to avoid it. The restriction ends with "
            "that move, so a Go again is free of it."
        )


def _actions(rules: _Rules) -> _Text:
    if cards := _cards(rules, keepers=False):
        yield (
            'You must carry out an action, even a harmful one. "The pawn" means your landed pawn; '
            "if two landed, look at the card and then choose. No action earns another card."
        )
        if rules.bump != "none":
            whose = "another, yours included," if rules.bump_own else "another player's"
            yield f"A pawn that is moved onto {whose} bumps it."
        if rules.bump != "none" and not rules.bump_own and any(card.family == "swap" for card in rules.cards):
            yield "A Swap may not leave two players' pawns together on a space from 1 to 100."
        yield from cards


def _sources(rules: _Rules) -> _Text:
    if rules.red == "card":
        yield (
            "We have not seen the printed cards, and the names are ours. We rebuilt the deck from reviews "
            "of the game and from two public programs, ProfDNash/Prime-Climb and chan-cee/primeclimb. "
            "Their counts match, though they may have one source. The box's four blank cards are a house "
            "rule."
        )
        yield (
            "Ruling: Sweep and Swap work as written here; the two programs disagree about them. "
            "Ruling: Steal and Sixty-four let you choose, which neither program does."
        )


def _colours(rules: _Rules) -> _Text:
    yield (
        "A space has one patch of colour for each of its prime factors: orange for 2, green for 3, "
        "blue for 5, purple for 7, and red for any larger prime. 0 and 1 are grey."
    )
    yield (
        "To multiply, put the colours together: 14 (orange-purple) × 3 (green) = 42 "
        "(orange-green-purple). To divide, take colours away: 84 ÷ 4 loses two oranges, which leaves 21."
    )


_CHAPTERS = {
    "The race": _race,
    "Your turn": _turn,
    "Bumps": _bumps,
    "Landing on red": _landing,
    "Magic moves": _magic,
    "Drawing a card": _drawing,
    "Keepers": _keepers,
    "A restricted turn": _restricted,
    "Actions": _actions,
    "Where the deck comes from": _sources,
    "Colours": _colours,
}


def rules_page() -> str:
    """The text of docs/rules.md: the rule books of the presets merged into one, and the house rules."""
    blocks = [
        "# The rules",
        "<!-- Made by `primeclimb rules --markdown`. Edit the words in python/primeclimb/show/. -->",
        _wrapped(
            "There are five presets, and [house rules](#house-rules) vary them. "
            "`primeclimb rules NAME` prints the rules of just one game. Here, a point that holds in only "
            f"some presets begins with their names. {RULINGS}"
        ),
        _table(["Preset", "In short"], [[f"`{rules}`", summary(rules)] for rules in Rules]),
        _wrapped(CREDITS),
    ]
    for heading in _CHAPTERS:
        blocks += [f"## {heading}", *_chapter(heading)]
    return "\n\n".join([*blocks, *_house_rules()]) + "\n"


def _chapter(heading: str) -> Iterator[str]:
    """Each preset's paragraphs in their order, with those that they share said once."""
    order: list[str] = []
    holds_in: dict[str, list[Rules]] = {}
    for rules in Rules:
        place = len(order)
        for text in reversed(list(_CHAPTERS[heading](rules))):
            if text in order:
                place = order.index(text)
            else:
                order.insert(place, text)
            holds_in.setdefault(text, []).append(rules)
    everywhere = [rules for rules in Rules if any(rules in presets for presets in holds_in.values())]
    if everywhere != list(Rules):
        yield f"*In {listed(f'`{rules}`' for rules in everywhere)}.*"
    scopes = {
        text: f"*({', '.join(presets)})* " * (presets != everywhere) for text, presets in holds_in.items()
    }
    yield "\n".join(_wrapped(scopes[text] + _with_names(text), "- ") for text in order)


def _with_names(text: str) -> str:
    """Add the name that is typed for a card to the paragraph about it."""
    for kind in card_kinds(Rules.CLASSIC):
        names = " to ".join(f"`{name}`" for name in dict.fromkeys([kind.names[0], kind.names[-1]]))
        text = re.sub(rf"^{kind.title} \(", f"**{kind.title}** ({names}, ", text)
    return text


def _house_rules() -> list[str]:
    settings = [
        [
            f"`{name}`",
            SETTINGS[name].question,
            _values(values),
            *(setting_word(rules.settings[name]) for rules in Rules),
        ]
        for name, values in _core.SETTINGS
    ]
    blanks = [
        [f"`{family}-N`", f"{least} to {most}", card_text(family, Rules.CLASSIC)]
        for family, least, most in _core.BLANK_FAMILIES
    ]
    return [
        "## House rules",
        _wrapped(
            "Write a preset, a colon, and the settings to change, wherever a rule set is taken. In Python "
            "there is also `pc.RuleSet`. All of this section is our own ruling."
        ),
        "```\nprimeclimb play human expert --rules classic:pawns=1,without=sweep+steal,blanks=forward-20\n"
        "primeclimb rules junior:die=6,multiply=yes      # that game's own rule book, with the changes "
        "marked\n```",
        _table(["Setting", "Question", "Values", *(f"`{rules}`" for rules in Rules)], settings),
        _wrapped(
            "`without` leaves every copy of the cards that it names in the box. `blanks` writes in up to "
            f"{_core.MAX_BLANKS} cards, and a name may repeat. Join names with `+`. A blank is one of these; "
            "a Shift is a keeper and the rest are actions. A result off the board leaves the pawn where it "
            "is, and 101 finishes it."
        ),
        _table(["Blank", "N", "Effect"], blanks),
        "\n".join(_wrapped(point, "- ") for point in _FINE_POINTS),
    ]


_FINE_POINTS = [
    "Any settings go together, except that `red=card` needs `timing=move`, and `without` and `blanks` need "
    "`red=card`.",
    "With `pawns=1`, each player's second pawn is on 101 from the beginning.",
    "`multiply` and `divide` bind the dice only, never a card or a magic move.",
    "`bump` also governs a bump by a card or a magic move. Sweep is no bump, and always sends pawns to "
    "Start.",
    "Where a player's two pawns may share a space, two that began the turn together count as having begun "
    "there all turn. A pawn on the same space is neither ahead nor behind. Unless `bump=none`, a Swap may "
    "not leave two players' pawns together on a space from 1 to 100.",
    "When a draw is due and neither the deck nor the discards hold a card, the turn ends.",
    "Some settings make very long games, so games among bots stop at a cap on turns.",
]


def _values(words: list[str]) -> str:
    return f"{words[0]} to {words[-1]}" if len(words) > 3 else ", ".join(words)


def _table(header: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def _wrapped(paragraph: str, bullet: str = "") -> str:
    marked = paragraph.replace("Ruling:", "**Ruling:**")
    indent = " " * len(bullet)
    return textwrap.fill(marked, 110, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False)
