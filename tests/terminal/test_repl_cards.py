"""Cards, choices, real dice, colours and the junior game, with the input piped."""

import re

import pytest

from primeclimb.show import card_text
from tests.cli.running import play_from, run

REAL = "--dice manual"


def pick(out: str, label: str) -> str:
    return re.findall(rf"(\w+)\) {re.escape(label)}", out)[-1]


def test_real_dice_decide_who_starts_and_a_tie_rolls_again():
    typed = "0\nlots\n10\n3\n2\n7\n"
    out = run(
        "play", "human:Parent", "human:Child", "greedy", "--rules", "classic", "--dice", "manual", typed=typed
    ).out
    assert "Parent 10, Child 10, greedy 3. A tie" in out
    assert "Parent 2, Child 7. Child starts." in out
    assert out.endswith("classic | B: Child | type the roll> \n")


def test_real_rolls_are_checked_and_serve_the_bots_too():
    out = play_from("duel 0,0/0,0", "3 11", "3", "hint", "0, 4", "0+10 10*4", "5-6", options=REAL)
    for expected in (
        "No die shows 11",
        "both dice",
        "type the roll first",
        "You roll",
        "greedy rolls 5 and 6",
    ):
        assert expected in out
    assert "dice 4 10> " in out


def test_a_mistyped_roll_can_be_taken_back():
    out = play_from("duel 0,0/0,0", "3 4", "undo", "3 5", "0+3 3*5", "1 1", "undo", "2 2", options=REAL)
    assert "dice 3 5> 0+3 3*5" in out
    assert "greedy rolls 2 and 2" in out


def test_the_card_that_was_really_drawn_is_taken_by_name_or_number():
    start = "classic 10,101/20,40 phase=move dice=1,2 discard=fifty"
    out = play_from(start, "10+1 11+2", "fifty", "Reverse Digits", options=REAL)
    assert "You earn a card on 13" in out
    assert "deck" in out.split("type the card> fifty")[1].splitlines()[1]
    assert "You move the pawn from 13 to 31." in out
    assert "You draw Sweep" in play_from(start, "10+1 11+2", pick(out, "Sweep"), options=REAL)


@pytest.mark.parametrize(
    ("card", "label", "told"),
    [
        ("fifty", "Move the pawn from 13 to 63", "You move the pawn from 13 to 63."),
        ("sixty-four", "Move greedy's pawn from 90 to 64", "You move greedy's pawn from 90 to 64."),
        ("swap", "Swap your pawn on 13 with greedy's pawn on 90", "You swap your pawn on 13"),
        ("steal", "Take Sweep from greedy", "You take Sweep from greedy."),
    ],
)
def test_a_cards_choice_is_asked_in_plain_words(card, label, told):
    start, lines = "classic 10,21/50,90 phase=move dice=2,3 hands=-/shift-2,sweep", ["10+3 21+2", card]
    asked = play_from(start, *lines, options=REAL)
    assert card_text(card, "classic") in asked
    assert told in play_from(start, *lines, pick(asked, label), options=REAL)


def test_hands_are_shown_and_explained_and_can_outlast_the_dice():
    out = play_from("classic 14,30/3,50 phase=move dice=2,4 hands=restrict/sweep", "14+2 16+4", "b", "cards")
    assert "holds Restrict" in out
    assert "holds Sweep" in out
    assert " a) End the move" in f" {out}".replace("\n", "\n ")
    assert "You play Restrict on greedy." in out
    assert "Restricted: greedy may only subtract or divide" in out
    assert card_text("double-or-back", "classic") in out


def test_enter_ends_a_move_that_has_only_keepers_left_and_nothing_else():
    out = play_from("classic 14,30/3,50 dice=2,4 hands=sweep,shift-4/-", "", "14+2 16+4", "")
    waiting, _, ended = out.partition("card or end> \n")
    assert "press Enter to end your move" in waiting and "greedy rolls" not in waiting
    assert "greedy rolls" in ended
    assert card_text("sweep", "classic") not in out


def test_naming_a_keeper_lists_what_it_can_do():
    out = play_from("classic 11,30/3,50 dice=2,3 hands=shift-4/-", "shift 4", "a")
    listed = re.findall(r"Play Shift 4: (\d+ . 4)", out)
    assert sorted(listed) == ["11 + 4", "11 − 4", "30 + 4", "30 − 4"]
    assert "You play Shift 4: 11 + 4 = 15." in out


def test_a_child_picks_each_sum_and_the_magic_move_from_a_list():
    start, lines = "junior 20,90/0,0 phase=move dice=3,4", []
    for label in ("90 + 3 = 93", "93 + 4 = 97", "Jump from 97 to 101 by magic"):
        lines.append(pick(play_from(start, *lines, players="human:Child human:Parent"), label))
    out = play_from(start, *lines, players="human:Child human:Parent")
    assert "Double from 20 to 40 by magic" in out
    assert "That pawn is finished!" in out
    assert "junior | B: Parent | dice" in out


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["explain 14*3"], "14 (orange-purple) × 3 (green) = 42 (orange-green-purple)"),
        (["explain 84/4"], "dividing takes away orange and orange"),
        (["explain 14+9"], "count 9 forward"),
        (["explain 35*3"], "off the board"),
        (["explain"], "like explain 14*3"),
        (["14-3 11*9", "explain"], "11 (red) × 9 (green-green) = 99"),
        (["colours 84"], "84 (orange-orange-green-purple) is 2 × 2 × 3 × 7."),
        (["colors"], "42●▲■"),
        (["rules bump"], "one turn can bump"),
    ],
)
def test_colours_and_rules_are_explained_on_request(lines, expected):
    assert expected in play_from("duel 14,101/0,0 phase=move dice=3,9", *lines)


def test_the_multiplication_table_is_right_and_fits():
    rows = run("rules", "--colors").out.splitlines()[1:11]
    assert max(map(len, rows)) <= 80
    for a, row in enumerate(rows, 1):
        assert [int(n) for n in re.findall(r"\d+", row)] == [a, *range(a, 10 * a + 1, a)]
