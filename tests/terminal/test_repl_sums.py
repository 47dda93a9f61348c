"""Doing the sums at the terminal."""

import re

import pytest

from primeclimb.games import AutosaveStore
from tests.cli.running import play_from, run

DUEL = "duel 14,30/3,50 dice=3,9"


def sums(*lines, state=DUEL, players="human greedy"):
    return play_from(state, *lines, players=players, options="--sums A")


def test_no_list_or_hint_shows_an_answer():
    asked = sums("moves", "hint", "steps", "7x").partition("Pick a sum")[2]
    assert "14 × 3" in asked and "A good move begins with " in asked
    assert not re.search(r"=|42|->", asked)


@pytest.mark.parametrize(
    "lines", [["14*3", "42"], ["14 x 3 = 42"], ["14×3=", " 42 "], ["14*3", "oops", "42"]]
)
def test_the_step_is_played_once_its_answer_is_given(lines):
    assert "You play" not in sums("14*3")
    out = sums(*lines)
    assert "You play 14 × 3 = 42." in out
    assert "every one at the first try" in out


def test_with_one_pawn_in_play_sums_can_be_chained():
    assert "You play 42 − 9 = 33." in sums("14x3=42 -9=33", state="duel 14,101/3,50 dice=3,9")


def test_a_sum_is_picked_by_its_letter():
    letter = re.search(r"(\w)\) 30 ÷ 3", sums())[1]
    assert "You play 30 ÷ 3 = 10." in sums(letter, "10")


def test_wrong_answers_cost_nothing_and_get_colours_then_an_array_then_the_answer():
    _, colours, array, answer, played = sums("14*3", "17", "help", "41", "42").split("14 × 3 = ", 4)
    assert "17 is 14 + 3" in colours and "14●■ × 3▲ = ?●▲■" in colours
    assert array.count("●" * 10 + "   " + "●" * 4) == 3
    assert "42" not in colours + array + answer
    assert "You play 14 × 3 = 42." in played
    assert re.search("Good to practise next: .*14 × 3 = 42", played)


def test_adding_gets_a_number_line():
    assert re.search(r"\|(----\|){9}\n +14 +20 +\?\n", sums("14+9", "help", "help"))


def test_a_step_that_cannot_be_is_explained_without_its_answer_and_one_can_back_out():
    out = sums("14*9", "14/3", "14+3", "back", "state")
    assert "would go past 101" in out and "126" not in out
    assert "leaves some over" in out
    assert "You play" not in out and "14,30/3,50" in out


def test_a_parent_shares_the_game_without_sums_and_resuming_keeps_the_setting():
    out = sums("14+3 30+9", "17", "39", "moves", "1", players="human:Child human:Parent")
    assert "Parent plays" in out
    assert "[A] You worked out 2 sums: 2 adding." in out
    (saved,) = AutosaveStore().recent()
    assert "\nsums: A\n" in saved.path.read_text()
    resumed = run("play", "--resume", str(saved.path)).out
    assert "Pick a sum" in resumed and " = " not in resumed
    assert "Pick a sum" not in run("play", "--resume", str(saved.path), "--sums", "none").out


def test_it_can_be_switched_during_a_game_but_not_for_a_bot():
    assert "Pick a sum" in play_from(DUEL, "sums")
    assert "You play 14 × 3" in sums("sums a", "14*3")
    assert "a bot's" in run("play", "human", "greedy", "--sums", "B").err


@pytest.mark.parametrize(
    ("who", "seats"), [("mia", "A"), ("Ann,MIA", "A,B"), ("Ann Mia", "A,B"), ("b", "B"), ("B Mia", "A,B")]
)
def test_players_may_be_given_by_name(who, seats):
    run("play", "human:Mia", "human:Ann", "--start", DUEL, "--sums", who, typed="14+3=17\n")
    assert f"\nsums: {seats}\n" in AutosaveStore().recent()[0].path.read_text()


def test_a_name_may_have_a_space_and_a_letter_is_always_its_own_seat():
    players = ["human:Mary Ann", "human:a"]
    for who in ("mary ann", "a"):
        assert "Pick a sum" in run("play", *players, "--start", DUEL, "--sums", who).out
    assert "sums is on for B" in play_from(DUEL, "sums dad", players="human:Mia human:Dad")
    assert "there is no seat 'Mai'" in run("play", "human:Mia", "--sums", "Mai").err


def test_a_magic_double_is_asked_too():
    out = sums("17+2=19", "b", "60", state="junior 17,30/3,50/0,0 dice=2", players="human")
    assert "b) Double by magic: 30 × 2\n" in out
    assert "30 × 2 = 60" in out and "You double from 30 to 60" in out


def test_the_end_offers_puzzles_on_the_missed_facts():
    out = sums("x7", "82", "84", "+3", "87", "puzzles", "answer", "quit", state="duel 12,101/3,50 dice=3,7")
    assert re.search(r"Your last pawn is on 12\..*\n> answer\n12 × 7 = 84, then", out)
    command = re.search(r"puzzles on those sums:\n  primeclimb (.*)", out)[1]
    assert command == "puzzles --facts 12x7 --rules duel"
    assert "Your last pawn is on 12." in run(*command.split()).out
    assert "Type puzzles" in sums("+7", "100", "101", state="duel 94,101/3,50 dice=3,7")
    assert "No sum has been missed" in sums("puzzles")


def test_a_wrong_result_typed_with_the_sum_gets_help_and_not_the_answer():
    asked = sums("0+3=4", state="junior 0,0/0,0 dice=3,9").partition("> 0+3=4")[2]
    assert "0 + 3 = \n" in asked and not re.search(r"(is|=) 3\b", asked)


@pytest.mark.parametrize(
    ("card", "asked", "answer"), [("fifty", "13 + 50", 63), ("double-or-back", "13 × 2", 26)]
)
def test_an_action_cards_arithmetic_is_asked_before_it_is_told(card, asked, answer):
    lines = ["10+1=11 11+2=13", card, "back", "1", str(answer)]
    out = play_from("classic 10,101/20,40 dice=1,2", *lines, options="--sums A --dice manual")
    before, _, after = out.partition("type the card>")[2].partition(f"{asked} = {answer}")
    assert "You draw" in before and f"{asked} = 1\n" in before and str(answer) not in before
    assert f"You move the pawn from 13 to {answer}." in after


def test_a_choice_of_pawns_for_an_action_card_is_a_choice_of_sums():
    lines = ["10+3=13 51+2=53", "fifty", "b", "3"]
    out = play_from("classic 10,51/20,40 dice=2,3", *lines, options="--sums A --dice manual")
    assert "b) Move the pawn: 53 − 50\n" in out and "You move the pawn from 53 to 3." in out


def test_the_review_has_no_marks_or_decimals_in_the_game_or_after_it():
    lines = ["40-4=36 36-6=30", "1 2", "10 8", "30+10=40 40+8=48", "analyze"]
    out = play_from("junior:pawns=1 40,101/60,101 dice=4,6", *lines, options="--sums A --dice manual")
    path = str(AutosaveStore().recent()[0].path)
    for review in (out.partition("> analyze")[2].partition("junior |")[0], run("analyze", path).out):
        words = " ".join(review.split())
        assert "Your best move - Turn 3, on 30, rolling 8 and 10" in words
        assert "you played 40−4 36−6. You could have climbed much further." in words
        assert not re.search(r"\d\.\d|%|blunder|mistake|inaccuracy", words)
    assert "blunder" in run("analyze", path, "--all").out


def test_progress_is_kept_by_name_across_games():
    sums("14+3=17", players="human:Mia greedy")
    sums("14+9=23", players="human:Ann greedy")
    assert "2 sums" in sums("30+3=33", "progress", players="human:Mia greedy").partition("> progress")[2]
