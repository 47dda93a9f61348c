import random

import pytest

import primeclimb as pc
from primeclimb._text import listed, printable
from primeclimb.show._narrate import describe_step, explain_colors, narrate_chance, narrate_step

NAMES = ["Parent", "You", "Guest", "Child"]


def told(state: str, text: str) -> list[str]:
    return [line for step in pc.State.parse(state).move(text).steps for line in narrate_step(step, NAMES)]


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
            labels = {describe_step(step, NAMES) for step in steps}
            assert len(labels) == len(steps)
            step = rng.choice(steps)
            lines = narrate_step(step, NAMES)
            assert sum(line.startswith("Bump!") for line in lines) == len(step.bumps)
            state = step.after
        elif state.phase == "over":
            state = start
        else:
            _, outcome, after = rng.choice(state.chances())
            lines, state = narrate_chance(state, outcome, NAMES), after
        assert "None" not in " ".join(lines)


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
