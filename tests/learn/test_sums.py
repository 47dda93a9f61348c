"""Do the sums: posing a sum, the help that follows a wrong answer, and the summary."""

import json
import math
import re
from contextlib import suppress
from itertools import product
from random import Random

import pytest

import primeclimb as pc
from primeclimb.learn import Fact, SumLog, card_sum, check_answer, read_answer, step_for_sum


def every_fact():
    for source, op, operand in product(range(101), "+-*/", range(1, 11)):
        with suppress(pc.InvalidArgument):
            yield Fact(source, op, operand)


FACTS = list(every_fact())
CARD_FACTS = [Fact(37, "+", 50), Fact(83, "-", 50), Fact(29, "+", 34), Fact(71, "-", 25)]


def help_for(fact):
    return [check_answer(fact, None, helped).help for helped in range(3)]


def test_a_magic_double_is_a_sum_and_a_magic_jump_is_none():
    steps = pc.State([(9, 14), (3, 4)], rules="junior").roll(1, 3).play("9+1 10+3").steps()
    assert {step.target: Fact.of(step) for step in steps} == {17: None, 28: Fact(14, "*", 2)}


@pytest.mark.parametrize(
    ("space", "card", "asked"),
    [
        (13, "fifty", "13 + 50"),
        (53, "fifty", "53 − 50"),
        (13, "double-or-back", "13 × 2"),
        (53, "double-or-back", "53 − 10"),
        (13, "times-3", "13 × 3"),
        (53, "times-3", "None"),
        (13, "reverse-digits", "None"),
        (13, "shift-2", "None"),
    ],
)
def test_an_action_cards_arithmetic_is_a_sum(space, card, asked):
    state = pc.State([(space - 4, 0), (3, 4)], rules="classic:blanks=times-3").roll(1, 3)
    assert str(card_sum(state.play(f"{space - 4}+1 {space - 3}+3"), card)) == asked


def test_a_cards_large_number_is_hopped_in_tens():
    first, second, _ = help_for(Fact(29, "+", 34))
    assert first.words == "Do the tens first. Go forward 30 to 59, and then 4 more."
    assert [tick["space"] for tick in second.picture["ticks"]] == [29, 39, 49, 59, 60, 61, 62, 63]


def test_the_facts_are_exactly_the_steps_of_the_engine():
    steps = [
        step
        for space, die in product(range(101), range(1, 11))
        for step in pc.State([(space, 101), (0, 0)]).roll(die, die).steps()
    ]
    assert {Fact.of(step) for step in steps} == set(FACTS)
    assert all(Fact.of(step).answer == step.target for step in steps)
    assert all(
        Fact.parse(str(fact)) == Fact.parse(fact.text) == Fact.parse(fact.solved) == fact for fact in FACTS
    )


def test_help_comes_in_three_steps_and_ends_with_the_answer():
    for fact, kinds in (Fact(14, "*", 3), "colors array"), (Fact(28, "+", 5), "hops line"):
        replies = [check_answer(fact, 7, helped) for helped in range(5)]
        assert [reply.help.kind for reply in replies] == [*kinds.split(), "answer", "answer", "answer"]
        assert not any(reply.right for reply in replies)
        assert fact.solved in replies[2].help.words
        assert check_answer(fact, fact.answer, 2).right
        assert json.loads(json.dumps(replies[0].to_dict()))["help"]["kind"] == kinds.split()[0]


def test_the_first_two_steps_keep_the_answer_back():
    for fact in FACTS + CARD_FACTS:
        # Small answers turn up by chance, as a die or a part of one; so may a part of a division.
        if fact.answer > 10 and fact.answer != fact.source:
            for step in help_for(fact)[:2]:
                assert str(fact.answer) not in re.findall(r"\d+\b(?! ÷)", step.words), step


def test_each_picture_works_out_to_the_answer():
    for fact in FACTS:
        first, second, _ = (step.picture for step in help_for(fact))
        if fact.op in "+-":
            assert sum(first["hops"]) == fact.operand == len(second["ticks"]) - 1
            assert [tick["space"] for tick in second["ticks"] if tick["label"] == "?"] == [fact.answer]
        elif fact.source:
            staying = [piece for piece in first["left"] if not piece["leaving"]]
            joined = staying + first["right"] * (fact.op == "*")
            assert math.prod(piece["prime"] for piece in joined) == fact.answer
            assert second["rows"] * sum(second["parts"]) == max(fact.source, fact.answer)


def test_the_colours_are_named():
    assert help_for(Fact(84, "/", 4))[0].words == (
        "84 is orange, orange, green and purple. 4 is orange and orange. "
        "Dividing takes those away: find the space with just green and purple."
    )


@pytest.mark.parametrize(
    ("fact", "given", "slip"),
    [
        ("14*3", 17, "Not yet: 17 is 14 + 3, and this time you are multiplying."),
        ("1+7", 7, "count the space you are standing on"),
        ("12-5", 8, "count the space you are standing on"),
        ("3+4", 8, "one hop too many"),
        ("28+5", 23, "Not yet: 23 is 28 − 5"),
        ("28+6", 24, "passed a ten"),
        ("32-5", 33, "Did you work out 5 − 2?"),
        ("23+10", 24, "10 is 1 ten"),
        ("23+4", 63, "Change the ones instead"),
        ("21+4", 52, "order of your digits"),
        ("14*3", 32, "carry them"),
        ("14*3", 22, "Multiply the 10 as well"),
        ("7*8", 49, "one 7 too few"),
        ("36/4", 8, "8 × 4 is 32, and you need 36"),
    ],
)
def test_a_wrong_answer_is_told_its_likely_slip(fact, given, slip):
    assert slip in check_answer(Fact.parse(fact), given).words


def test_a_game_without_multiplying_never_mentions_it():
    for fact in FACTS:
        if fact.op in "+-":
            for given in fact.source * fact.operand, fact.source // fact.operand:
                assert not {"×", "÷"} & set(check_answer(fact, given, rules="junior").words)


def test_adding_ten_is_one_more_ten():
    assert help_for(Fact(23, "+", 10))[0].words == "Adding 10 is one more ten. The ones stay the same."


def test_each_sum_has_a_pattern():
    patterns = {
        "21+3": "adding within a ten",
        "27+3": "making a ten",
        "28+5": "crossing a ten",
        "28+10": "adding ten",
        "28-8": "subtracting within a ten",
        "30-4": "subtracting from a ten",
        "32-5": "crossing back over a ten",
        "83-50": "subtracting tens",
        "14*2": "doubling",
        "84/4": "dividing by 4",
    }
    assert {text: Fact.parse(text).pattern for text in patterns} == patterns


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: pc.learn.practice(["7x8"]),
        lambda: pc.learn.practice("7x8"),
        lambda: Fact("7", "*", 8),
        lambda: Fact.of("7x8"),
        lambda: Fact.parse(56),
    ],
)
def test_text_in_place_of_a_fact_is_named(mistake):
    with pytest.raises(TypeError, match=r"not (str|int)"):
        mistake()


@pytest.mark.parametrize(
    ("state", "choice", "reason"),
    [
        ("duel 26,101/0,0 dice=3,9", (26, "*", 9), "would go past 101"),
        ("duel 2,101/0,0 dice=3,9", (2, "-", 3), "back past Start"),
        ("duel 6,101/0,0 dice=3,9", (6, "/", 9), "not have enough green"),
        ("duel 1,101/0,0 dice=3,6", (1, "/", 6), "not have enough orange and green"),
        ("duel 6,101/0,0 dice=3,9", (101, "-", 9), "finished"),
        ("duel 6,101/0,0 dice=3,9", (7, "+", 9), "no pawn on 7"),
        ("duel 6,101/0,0 dice=3,9", (6, "/", 0), "no 0 to use"),
        ("junior 6,101/0,0 dice=3,9", (6, "*", 3), "no multiplying in this game"),
        ("classic 6,101/0,0 dice=3,9 restricted=A", (6, "+", 3), "restricted"),
        ("classic 6,101/0,0 dice=3,9 hands=shift-2/-", (6, "*", 2), "only adds or subtracts"),
    ],
)
def test_a_sum_that_cannot_be_played_says_why(state, choice, reason):
    with pytest.raises(pc.IllegalMove, match=reason):
        step_for_sum(pc.State.parse(state), *choice)


def test_a_die_is_used_before_a_keeper_unless_that_is_asked_for():
    state = pc.State.parse("classic 6,101/0,0 dice=3,9 hands=shift-3/-")
    assert [step_for_sum(state, 6, "+", 3, shift=shift).kind for shift in (False, True)] == ["die", "shift"]


def test_answers_are_read_as_they_are_typed():
    assert [read_answer(text) for text in (" 42 ", "=42", "42.", "\uff14\uff12", "042", "Start")] == [
        42
    ] * 5 + [0]
    for text in "", "4 2", "forty", "-3", "4.2", "9" * 5000:
        with pytest.raises(pc.ParseError):
            read_answer(text)


def test_any_text_is_a_fact_or_a_clear_error():
    rng = Random(1)
    for _ in range(3000):
        text = "".join(rng.choices("0011459 +-*/x×÷=²٣\0", k=rng.randrange(7)))
        with suppress(pc.ParseError, pc.InvalidArgument):
            assert Fact.parse(text).answer in range(102)


def test_the_summary_names_what_was_practised_and_the_hardest_facts():
    tally = SumLog([(Fact(3, "+", 4), 0), (Fact(7, "*", 8), 1), (Fact(6, "*", 7), 3), (Fact(7, "*", 8), 1)])
    assert tally.summary() == [
        "You worked out 4 sums: 3 multiplying and 1 adding.",
        "You got 1 at the first try, and kept going on the rest.",
        "Good to practise next: multiplying by 7 (6 × 7 = 42) and multiplying by 8 (7 × 8 = 56).",
    ]
    assert SumLog().summary() == []
    assert SumLog([(Fact(3, "+", 4), 0)]).summary()[-1] == "You got every one at the first try!"


def test_an_answer_that_is_too_big_is_not_told_to_keep_going_and_one_hop_is_once():
    reply = json.dumps(check_answer(Fact(0, "+", 1), 4, helped=1).to_dict())
    assert "Not 4. Have another go." in reply
    assert "hop forward once." in reply
