"""What the New game dialog, the rule book and the tutorial are told of a rule set."""

import re
from pathlib import Path
from random import Random

import pytest

import primeclimb as pc
from primeclimb import _core, web
from tests.engine.positions import house
from tests.web.positions import post, ticket, underway

RULE_SETS = [*pc.Rules, *(pc.RuleSet(str(house(Random(seed)))) for seed in range(12))]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_value_of_every_setting_is_offered_and_leads_to_rules_that_have_it(client, rules):
    panel = post(client, "rules", {"rules": rules})
    for setting, (name, words) in zip(panel["settings"], _core.SETTINGS, strict=True):
        for answer, word in zip(setting["answers"], words, strict=True):
            changed = pc.RuleSet(answer["rules"])
            assert pc.RuleSet(changed, **{name: word}) == changed
            assert answer["chosen"] == (changed == rules)
            others = {key for key, value in rules.settings.items() if changed.settings[key] != value} - {name}
            assert others <= ({"red", "timing", "without", "blanks"} if name in ("red", "timing") else set())


def test_cards_are_taken_out_put_back_written_in_and_rubbed_out(client):
    panel = post(client, "rules", {"rules": "classic:without=sweep,blanks=back-5", "blank": "back-5"})
    cards = {card["title"]: card for card in panel["cards"]}
    assert (cards["Sweep"]["kept"], cards["Sweep"]["rules"]) == (False, "classic:blanks=back-5+back-5")
    assert len(pc.RuleSet(cards["Shift 1 to 9"]["rules"]).without) == 10
    assert [pc.RuleSet(blank["rules"]).blanks for blank in panel["blanks"]] == [("back-5",)] * 2
    assert post(client, "rules", {"rules": pc.RuleSet("classic", blanks=["back-1"] * 4)})["families"] == []
    refused = client.post("/api/rules", json={"rules": "classic", "blank": "times-11"})
    assert (refused.status_code, "times-2 to times-10" in refused.text) == (400, True)


def test_only_the_bots_that_can_play_are_offered(client):
    bots = post(client, "rules", {"rules": "duel"})["bots"]
    assert ["perfect" in bots[players] for players in "234"] == [True, False, False]


def test_the_rule_book_is_the_very_games_with_its_changes_marked(client):
    book = post(client, "rulebook", {"rules": "classic:blanks=forward-20"})
    changed = [
        part["text"] for section in book["sections"] for part in section["paragraphs"] if part["changed"]
    ]
    assert any(text.startswith("Forward 20") for text in changed)
    assert not any(text.startswith("Fifty") for text in changed)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_tutorial_teaches_only_what_the_rules_have(client, rules):
    tips = post(client, "tutorial", {"rules": rules, "sums": False})
    assert ("bump" in tips["done"], "magic" in tips["done"]) == (rules.bump != "none", rules.red == "magic")
    assert "sum" not in tips["step"]
    with_sums = post(client, "tutorial", {"rules": rules, "sums": True})["step"]
    assert ("×" in with_sums, "÷" in with_sums) == (rules.multiply, rules.divide)


def test_every_card_has_a_plain_name_and_an_emblem(client):
    rules = "classic:blanks=shift-12+forward-20+times-3+goto-7"
    cards = post(client, "play", ticket(underway([(0, 0)] * 3, rules=rules)), action="look")["view"]["cards"]
    assert not any("-" in card["title"] for name, card in cards.items() if name != "sixty-four")
    assert [cards[name]["emblem"] for name in ("shift-12", "forward-20", "times-3")] == ["±12", "+20", "×3"]


def test_the_pages_name_no_rule_set_and_no_absolute_address():
    static = Path(web.__file__).parent / "static"
    for path in [*static.rglob("*.js"), *static.glob("*.html"), *static.rglob("*.css")]:
        text = path.read_text("utf-8")
        assert not re.search(r"""["'`](duel|classic|junior)\b""", text), path
        assert not re.search(r"""(href=|src=|url\(|fetch\(|import |from )["'`]?/""", text), path


def test_the_pages_use_nothing_that_safari_15_lacks():
    static = Path(web.__file__).parent / "static"
    lacking = {
        "*.js": r"\.(toSorted|toReversed|toSpliced|with\w*|groupBy|requestSubmit)\(|\(\?<[=!]|static \{",
        "*.css": r"@media[^{]*[<>]|color-mix|light-dark|@container|subgrid|^\s*&",
    }
    for files, pattern in lacking.items():
        for path in static.rglob(files):
            assert not re.search(pattern, path.read_text("utf-8"), re.MULTILINE), path
