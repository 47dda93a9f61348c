import random

import pytest

import primeclimb as pc
from primeclimb._text import listed, printable
from primeclimb.show import (
    as_choice,
    as_sentences,
    as_short,
    explain_colors,
    narrate_chance,
    sections,
    sum_in,
)

NAMES = ["Parent", "You", "Guest", "Child"]


def told(state: str, text: str) -> list[str]:
    return [line for step in pc.State.parse(state).move(text).steps for line in as_sentences(step, NAMES)]


def test_a_bump_and_a_landing_follow_the_step_that_ends_the_move():
    assert told("classic 0,31/33,37 phase=move dice=2,4", "31+2 33+4") == [
        "Parent plays 31 + 2 = 33.",
        "Parent plays 33 + 4 = 37.",
        "Bump! Your pawn on 37 goes back to Start.",
        "Red space! Parent earns a card on 37.",
    ]


def test_a_dropped_die_is_mentioned():
    assert "There is no step for the 9." in told("classic 7,101/0,0 phase=move dice=5,9 restricted=A", "7-5")


def test_a_win_leaves_the_other_die_unmentioned():
    assert told("duel 0,0/100,101 turn=B phase=move dice=1,5", "100+1") == [
        "You play 100 + 1 = 101.",
        "You win!",
    ]


def test_a_reshuffle_is_mentioned():
    discard = ",".join(pc.State(rules="classic").deck)
    lines = told(f"classic 10,101/0,0 phase=move dice=1,2 discard={discard}", "10+1 11+2")
    assert "shuffled" in lines[-1]


@pytest.mark.parametrize(
    ("card", "last"),
    [
        ("advance", "Bump! Your pawn on 20 goes back to Start."),
        ("steal", "Nothing happens."),
        ("sweep", "Parent keeps it for a later turn."),
        ("roll-again", "Parent draws Go again. Take another turn."),
    ],
)
def test_a_card_that_needs_no_choice_is_told_with_its_effect(card, last):
    state = pc.State([(10, 101), (20, 40)], rules="classic").roll(1, 2).play("10+1 11+2")
    assert narrate_chance(state, card, NAMES)[-1] == last


@pytest.mark.parametrize("rules", [*pc.Rules, "classic:bump=none,blanks=shift-20+forward-9+times-3+goto-101"])
def test_every_choice_reads_differently_and_every_bump_is_told(rules):
    rng = random.Random(1)
    start = state = pc.State(rules=rules, players=4)
    for _ in range(3000):
        if state.phase == "move":
            steps = state.steps()
            labels = {as_choice(step, NAMES) for step in steps}
            questions = {as_choice(step, NAMES, answers=False) for step in steps}
            assert len(labels) == len(questions) == len(steps)
            step = rng.choice(steps)
            lines = as_sentences(step, NAMES)
            assert sum(line.startswith("Bump!") for line in lines) == len(step.bumps)
            state = step.after
        elif state.phase == "over":
            state = start
        else:
            _, outcome, after = rng.choice(state.chances())
            lines, state = narrate_chance(state, outcome, NAMES), after
        assert "None" not in " ".join(lines)


def test_a_move_has_a_short_form_a_choice_and_sentences():
    move = pc.State.parse("classic 14,30/3,50 dice=3,9 hands=restrict/-").move("14-3 11*9 restrict:B")
    assert as_short(move, NAMES) == "14−3, 11×9, Restrict on you"
    assert as_choice(move, NAMES) == "14 − 3 = 11, then 11 × 9 = 99, then play Restrict on you"
    assert as_sentences(move, NAMES) == [
        "Parent plays 14 − 3 = 11, then 11 × 9 = 99.",
        "Parent plays Restrict on you.",
    ]


@pytest.mark.parametrize(
    ("card", "sums"),
    [
        ("fifty", ["13 + 50", "53 − 50"]),
        ("double-or-back", ["13 × 2", "53 − 10"]),
        ("forward-20", ["13 + 20", "53 + 20"]),
        ("back-20", ["None", "53 − 20"]),
        ("times-3", ["13 × 3", "None"]),
        ("reverse-digits", ["None", "None"]),
    ],
)
def test_the_arithmetic_of_an_action_card_is_a_sum(card, sums):
    state = pc.State([(10, 51), (0, 0)], rules="classic:blanks=forward-20+back-20+times-3")
    steps = state.roll(2, 3).play("10+3 51+2").draw(card).steps()
    assert [str(sum_in(step)) for step in steps] == sums
    for step in filter(sum_in, steps):
        assert as_choice(step, NAMES, answers=False) == f"Move the pawn: {sum_in(step)}"


def test_restrict_speaks_of_dividing_only_where_the_rules_allow_it():
    for rules, allowed in (("classic", "subtract or divide"), ("classic:divide=no", "subtract")):
        state = pc.State([(10, 101), (20, 40)], rules=rules).roll(1, 2).play("10+1 11+2")
        assert f"may only {allowed} on their next turn" in narrate_chance(state, "restrict", NAMES)[0]
        assert f"may only {allowed} on their next turn" in str(sections(rules))


def test_only_multiplying_and_dividing_are_explained_by_colour():
    state = pc.State([(14, 84), (0, 0)]).roll(3, 4)
    assert explain_colors(state.step("84/4")) == (
        "84 (orange-orange-green-purple) ÷ 4 (orange-orange) = 21 (green-purple): "
        "dividing takes away orange and orange."
    )
    assert explain_colors(state.step("14+3")) is None


def test_control_characters_are_spelt_out():
    assert printable("Invité\x1b[2J\n\u202e") == "Invité\\x1b[2J\\n\\u202e"


def test_lists_read_as_english():
    assert [listed(range(n)) for n in range(4)] == ["", "0", "0 and 1", "0, 1 and 2"]
