"""`pc.RuleSet`: a rule set as a value, and as one word."""

import copy
import pickle
import random
import unicodedata

import pytest
from hypothesis import given, strategies as st

import primeclimb as pc
from tests.engine.positions import house
from tests.reference_rules import PRESETS, House

WORD = "classic:pawns=1,without=sweep+steal,blanks=forward-20"


@pytest.fixture
def short():
    return pc.RuleSet("classic", pawns=1, without=["sweep", "steal"], blanks=["forward-20"])


def settings(rules):
    return House(*(getattr(rules, name) for name in House._fields))


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_has_the_settings_of_the_rule_book_and_prints_as_its_name(name):
    for rules in pc.RuleSet(name), pc.RuleSet(pc.Rules(name)), pc.RuleSet(str(PRESETS[name])):
        assert (settings(rules), str(rules), hash(rules)) == (PRESETS[name], name, hash(name))
        assert rules == name == rules == pc.Rules(name) == rules
        assert pc.State(rules=rules).rules is pc.Rules(name)


def test_the_base_is_duel_unless_it_is_given_as_a_set_a_member_or_text(short):
    assert pc.RuleSet() == "duel"
    assert pc.RuleSet(die=6) == pc.RuleSet(base=pc.Rules.DUEL, die=6) == pc.RuleSet("duel:die=6")
    assert pc.RuleSet(short) == pc.RuleSet(WORD) == short
    assert pc.RuleSet(short, pawns=2, without=[], blanks=()) == "classic"
    assert pc.RuleSet(WORD, pawns=2) == pc.RuleSet(short, pawns=2) != short
    assert pc.RuleSet("classic", red="nothing") == "classic-nocards"


def test_yes_and_no_are_bools_and_cards_are_sorted_tuples():
    rules = pc.RuleSet(
        "classic", without={"sweep", "fifty"}, blanks=["times-2", "back-9", "back-10", "back-9"]
    )
    assert (rules.without, rules.blanks) == (("fifty", "sweep"), ("back-10", "back-9", "back-9", "times-2"))
    assert {type(flag) for flag in (rules.multiply, rules.divide, rules.bump_own)} == {bool}


@pytest.mark.parametrize("name", [*House._fields, "colour"])
def test_it_is_immutable(short, name):
    with pytest.raises(AttributeError):
        setattr(short, name, 2)


def test_equal_settings_make_one_value_and_one_word_however_they_were_spelt():
    rng, words = random.Random(0), {}
    for wanted in [house(rng) for _ in range(400)]:
        shuffled = wanted._replace(without=wanted.without[::-1] * 2, blanks=wanted.blanks[::-1])
        rules = pc.RuleSet(rng.choice(list(PRESETS)), **shuffled._asdict())
        word = str(rules)
        assert settings(rules) == wanted == House.of(word) == words.setdefault(word, wanted)
        assert word.split() == [word]
        for twin in pc.RuleSet(word), pc.RuleSet(str(shuffled)), pickle.loads(pickle.dumps(rules)):
            assert (twin, str(twin), hash(twin)) == (rules, word, hash(word))


def test_a_setting_counts_even_where_it_has_no_effect():
    assert pc.RuleSet(bump="none", bump_own=True) != pc.RuleSet(bump="none", bump_own=False)
    assert pc.RuleSet(bump="none", timing="die") != pc.RuleSet(bump="none", timing="move")
    assert pc.RuleSet(pawns=1, bump_own=True) != pc.RuleSet(pawns=1, bump_own=False)


def test_it_equals_its_own_word_and_no_other_text(short):
    word = str(short)
    assert (short == word, word == short, short != word) == (True, True, False)
    assert {word: 1}[short] == {short: 1}[word] == {copy.deepcopy(short): 1}[short]
    for other in word.upper(), f" {word}", str(House.of(WORD)), "classic", "nonsense", "", None, 3:
        assert (short == other, short != other) == (False, True)
    assert pc.RuleSet("classic-nocards") != "classic:red=nothing"


def test_a_pickle_names_only_the_public_class(short):
    assert type(short).__module__ == "primeclimb"
    assert b"primeclimb._" not in pickle.dumps([short, pc.State(rules=short)])


def test_a_state_gives_the_set_back_and_the_enum_keeps_five_members(short):
    for given_as in short, WORD:
        rules = pc.State(rules=given_as).rules
        assert (type(rules), rules) == (pc.RuleSet, short)
    assert list(pc.Rules) == list(PRESETS)


def test_its_word_stands_where_a_name_does(short):
    assert str(pc.State(rules=short)).split()[0] == str(short)
    assert pc.State.parse(f"{WORD} 0,101/0,101") == pc.State(rules=short)
    game = pc.play(["greedy", "random"], rules=short, seed=1)
    assert f"\nrules: {short}\n" in game.dumps()
    assert pc.Game.loads(game.dumps()) == pickle.loads(pickle.dumps(game)) == game
    result = pc.match("greedy", "vtable", rules=short, games=2, seed=1)
    assert (result.rules, type(result.to_dict()["rules"]), game.rules) == (short, str, short)
    assert result.to_dict()["rules"] == str(short)


@pytest.mark.parametrize(
    "call",
    [
        lambda rules: pc.State(rules=rules),
        lambda rules: pc.value_table(rules),
        lambda rules: pc.ValueTable(rules),
        lambda rules: pc.play(["vtable", "expert"], rules=rules, seed=1, max_turns=4),
        lambda rules: pc.match("greedy", "aggressive", rules=rules, games=2, seed=1),
        lambda rules: pc.tournament(["greedy", "positional"], rules=rules, games=2, seed=1),
    ],
)
@pytest.mark.parametrize("spelling", [str, lambda word: pc.RuleSet(word)])
def test_a_set_or_its_text_works_wherever_rules_are_taken(call, spelling):
    assert call(spelling("junior:die=6,pawns=1")).rules == pc.RuleSet("junior", pawns=1, die=6)


@pytest.mark.parametrize(
    ("base", "name", "value", "told"),
    [
        ("duel", "pawns", 0, ["1", "2"]),
        ("duel", "pawns", 3, ["1", "2"]),
        ("duel", "die", 3, ["4", "10"]),
        ("duel", "die", 11, ["4", "10"]),
        ("duel", "die", -6, ["4", "10"]),
        ("duel", "die", 262, ["4", "10"]),
        ("duel", "die", 10**30, ["4", "10"]),
        ("duel", "doubles", 3, ["2", "4"]),
        ("duel", "bump", "back-5", ["start", "back-10", "none"]),
        ("duel", "timing", "turn", ["die", "move"]),
        ("duel", "red", "blue", ["nothing", "card", "magic"]),
        ("duel", "red", "card", ["timing", "move"]),
        ("classic", "timing", "die", ["red", "card"]),
        ("junior", "without", ("sweep",), ["red", "card"]),
        ("junior", "blanks", ("goto-5",), ["red", "card"]),
        ("classic", "without", ("swep",), ["sweep"]),
        ("classic", "without", ("goto-5",), ["goto-5"]),
        ("classic", "blanks", ("sweep",), ["forward"]),
        ("classic", "blanks", ("shift-9",), ["10", "50"]),
        ("classic", "blanks", ("shift-51",), ["10", "50"]),
        ("classic", "blanks", ("forward-0",), ["100"]),
        ("classic", "blanks", ("back-101",), ["100"]),
        ("classic", "blanks", ("times-1",), ["2", "10"]),
        ("classic", "blanks", ("times-11",), ["2", "10"]),
        ("classic", "blanks", ("goto-102",), ["101"]),
        ("classic", "blanks", ("goto-261",), ["101"]),
        ("classic", "blanks", ("goto-5",) * 5, []),
    ],
)
def test_a_setting_that_cannot_be_is_refused_with_what_it_may_be(base, name, value, told):
    text = f"{base}:{name}={'+'.join(value) if isinstance(value, tuple) else value}"
    for make in lambda: pc.RuleSet(base, **{name: value}), lambda: pc.RuleSet(text):
        with pytest.raises(pc.InvalidState) as refusal:
            make()
        assert [word for word in [name, *told] if word not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("duel:pawn=1", "pawns"),
        ("duel:dice=6", "die"),
        ("classic:blank=goto-5", "blanks"),
        ("clasic:pawns=1", "classic"),
        ("duel:multiply=maybe", "yes"),
    ],
)
def test_a_misspelling_is_refused_with_the_nearest_name(text, nearest):
    with pytest.raises(pc.InvalidState, match=rf"\b{nearest}\b"):
        pc.RuleSet(text)


def test_a_misspelt_keyword_is_refused_with_the_nearest_name():
    with pytest.raises((pc.InvalidState, TypeError), match=r"\bdoubles\b"):
        pc.RuleSet(dobles=4)


@pytest.mark.parametrize(
    "changes",
    [
        {"base": 3},
        {"die": 6.5},
        {"multiply": None},
        {"blanks": [20]},
        {"bump": "none,pawns=1"},
        {"blanks": ["goto-5,pawns=1"]},
    ],
)
def test_a_value_of_the_wrong_kind_is_refused(changes):
    with pytest.raises((pc.InvalidState, TypeError)):
        pc.RuleSet(**{"base": "classic"} | changes)


PIECES = [
    *PRESETS,
    *House._fields,
    *":,=+- \n\x00\x1b",
    "yes",
    "no",
    "none",
    "card",
    "sweep",
    "goto-",
    "shift-",
]
pieces = st.sampled_from(PIECES) | st.integers(-1, 300).map(str) | st.text(max_size=2)


@st.composite
def damaged(draw):
    word = str(house(random.Random(draw(st.integers(0, 2**32)))))
    cut = draw(st.integers(0, len(word)))
    return word[:cut] + "".join(draw(st.lists(pieces, max_size=2))) + word[cut + draw(st.integers(0, 8)) :]


@pytest.mark.parametrize("texts", [st.text(), st.lists(pieces).map("".join), damaged()])
@given(data=st.data())
def test_any_text_is_a_rule_set_that_reads_back_or_a_printable_refusal(texts, data):
    try:
        rules = pc.RuleSet(data.draw(texts))
    except (pc.InvalidState, pc.ParseError) as refusal:
        assert not {unicodedata.category(letter) for letter in str(refusal)} & {"Cc", "Cf"}
    else:
        assert pc.RuleSet(str(rules)) == rules == pc.State(rules=rules).roll(1, 2).moves()[0].after.rules


def test_endless_text_is_refused_in_a_short_message():
    with pytest.raises((pc.InvalidState, pc.ParseError)) as refusal:
        pc.RuleSet("classic:" + "x" * 1_000_000 + "=1")
    assert len(str(refusal.value)) < 500
