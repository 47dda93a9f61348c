from pathlib import Path
from random import Random

import pytest

import primeclimb as pc
from primeclimb import _core
from primeclimb.show import SETTINGS, card_named, card_text, card_title, rule_book, sections
from tests.cli.running import run
from tests.engine.positions import house


def test_the_docs_page_is_the_rule_book():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert page == run("rules", "--markdown").out, "run: primeclimb rules --markdown > docs/rules.md"


def test_every_card_is_described():
    for family, least, _ in _core.BLANK_FAMILIES:
        rules = pc.RuleSet("classic", blanks=[f"{family}-{least}"])
        assert str(least) in card_text(rules.blanks[0], rules)
        assert all(card_named(card_title(card.name).upper(), rules) == card.name for card in rules.cards)


def test_every_setting_and_value_has_its_words():
    assert list(SETTINGS) == list(pc.Rules.DUEL.settings)
    assert all(set(SETTINGS[name].answers) == set(words) for name, words in _core.SETTINGS)


def test_the_book_of_house_rules_marks_what_they_change_and_drops_what_is_gone():
    rules = "classic:pawns=1,without=sweep,blanks=forward-20"
    paragraphs = [paragraph for _, paragraphs in rule_book(rules) for paragraph in paragraphs]
    pawn, deck, blank = (text for text, changed in paragraphs if changed)
    assert pawn.startswith("You have one pawn")
    assert deck == "The deck has 23 cards. Left in the box: Sweep. Written on blanks: Forward 20."
    assert blank.startswith("Forward 20 (1 in the deck)")
    assert not any(text.startswith("Sweep") or "your own two" in text.lower() for text, _ in paragraphs)
    assert run("rules", rules).out.count("House rule:") == 3


def test_every_setting_that_has_an_effect_changes_the_book():
    rng = Random(1)
    for _ in range(30):
        rules = pc.RuleSet(str(house(rng)), pawns=2, bump="start")
        for name, words in _core.SETTINGS:
            if rules.red != "card" or name not in ("red", "timing"):
                values = [word for word in words if word != "card"]
                books = {str(sections(pc.RuleSet(rules, **{name: word}))) for word in values}
                assert len(books) == len(values), (rules, name)


@pytest.mark.parametrize("rules", pc.Rules)
def test_a_rule_set_prints_its_own_rules_with_rulings_and_credits(rules):
    out = " ".join(run("rules", "--rules", rules.upper()).out.split())
    assert out.startswith(f"The rules of {rules}.")
    assert all(part in out for part in ("Ruling:", "Math for Love", "Tim Cao", "affiliated with neither"))
    headings = [heading for heading, _ in sections(rules)]
    assert ("Where the deck comes from" in headings) == (rules == "classic")
    assert ("Magic moves" in headings) == rules.startswith("junior")
