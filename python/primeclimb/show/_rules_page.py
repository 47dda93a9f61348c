"""docs/rules.md: the presets' rule books in one, and the house rules."""

import re
import textwrap
from collections.abc import Iterator

from primeclimb import _core
from primeclimb._rules import Rules
from primeclimb._text import listed
from primeclimb.show._cards import card_kinds, card_text
from primeclimb.show._names import SETTINGS, setting_word
from primeclimb.show._rulebook import CHAPTERS, CREDITS, RULINGS, summary


def rules_page() -> str:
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
    for heading in CHAPTERS:
        blocks += [f"## {heading}", *_chapter(heading)]
    return "\n\n".join([*blocks, *_house_rules()]) + "\n"


def _chapter(heading: str) -> Iterator[str]:
    """Each preset's paragraphs in their order, with those that they share said once."""
    order: list[str] = []
    holds_in: dict[str, list[Rules]] = {}
    for rules in Rules:
        place = len(order)
        for text in reversed(list(CHAPTERS[heading](rules))):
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
    """A card's paragraph gains the name that is typed for it."""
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
        [f"`{family}-N`", f"{least} to {most}", card_text(family)]
        for family, least, most in _core.BLANK_FAMILIES
    ]
    return [
        "## House rules",
        _wrapped(
            "Write a preset, a colon, and the settings to change, wherever a rule set is taken. In Python "
            "there is also [`pc.RuleSet`](api.md#rule-sets). All of this section is our own ruling."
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
