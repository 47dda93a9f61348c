"""A rule set as the rule book and the New game dialog show it.

Each of the dialog's controls comes with the rule set that it leads to, so the page knows no rule.
"""

from contextlib import suppress

from primeclimb import _core, show
from primeclimb._rules import RuleSet
from primeclimb.bots import can_play
from primeclimb.errors import InvalidState
from primeclimb.web._endpoints import Body, Endpoint, Json, Word
from primeclimb.web._visit import Visit


class Named(Body):
    rules: Word


class Change(Named):
    blank: Word | None = None
    """A card to write in."""


def book(visit: Visit, request: Named) -> Json:
    sections = [
        {"heading": heading, "paragraphs": [paragraph._asdict() for paragraph in paragraphs]}
        for heading, paragraphs in show.rule_book(request.rules)
    ]
    return {"summary": show.summary(request.rules), "sections": sections}


def describe(visit: Visit, request: Change) -> Json:
    rules = RuleSet(request.rules)
    if request.blank is not None:
        rules = RuleSet(rules, blanks=[*rules.blanks, request.blank])
    changes = "".join(f" {change}." for change in show.house_rules(rules))
    return {
        "rules": rules,
        "about": f"{show.rules_title(rules.preset)}.{changes}",
        "bots": {
            players: [name for name, bot in visit.config.bots.items() if can_play(bot, rules, players)]
            for players in range(2, _core.MAX_PLAYERS + 1)
        },
        "settings": [_setting(rules, name, words) for name, words in _core.SETTINGS],
        "deck": bool(rules.cards),
        "cards": _boxed_cards(rules),
        "blanks": [
            {
                "title": show.card_title(card),
                "rules": RuleSet(rules, blanks=rules.blanks[:i] + rules.blanks[i + 1 :]),
            }
            for i, card in enumerate(rules.blanks)
        ],
        "families": [
            {
                "family": family,
                "words": show.card_text(family, rules).replace(" N", " …"),
                "least": least,
                "most": most,
            }
            for family, least, most in _core.BLANK_FAMILIES
            if len(rules.blanks) < _core.MAX_BLANKS
        ],
    }


def _setting(rules: RuleSet, name: str, words: list[str]) -> Json:
    question, answers, _ = show.SETTINGS[name]
    chosen = show.setting_word(rules.settings[name])
    options = [
        {"words": answers[word], "rules": _with(rules, name, word), "chosen": word == chosen}
        for word in words
    ]
    return {"name": name, "question": question, "answers": options}


def _with(rules: RuleSet, name: str, word: str) -> RuleSet:
    """Change one setting. If that conflicts with others, reset the deck and change one of them too."""
    no_cards: dict[str, object] = {"without": (), "blanks": ()}
    others = [{other: value} for other, values in _core.SETTINGS if other != name for value in values]
    for also in [{}, no_cards, *(no_cards | other for other in others)]:
        with suppress(InvalidState):
            return RuleSet(rules, **{name: word}, **also)
    raise InvalidState(f"{name}={word} does not fit with {rules}")


def _boxed_cards(rules: RuleSet) -> list[Json]:
    """List each kind of card in the box, with the rule set that takes it out or puts it back."""
    left_out = set(rules.without)
    return [
        {
            "name": kind.names[0],
            "title": kind.title,
            "text": kind.text,
            "kept": (kept := not left_out.issuperset(kind.names)),
            "rules": RuleSet(
                rules, without=left_out | set(kind.names) if kept else left_out - set(kind.names)
            ),
        }
        for kind in show.card_kinds(RuleSet(rules, without=(), blanks=()))
    ]


ENDPOINTS = [Endpoint("rules", Change, describe), Endpoint("rulebook", Named, book)]
