"""The printed pages, read back."""

import re
from collections import Counter
from io import BytesIO
from unicodedata import normalize

import pytest
from pypdf import PdfReader

import primeclimb as pc
from primeclimb.learn import worksheet
from primeclimb.show import card_title


def words(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_the_key_has_a_page_of_its_own(paper, size):
    puzzles = pc.puzzles(10, seed=3)
    pdf = worksheet(puzzles, paper=paper, note="<b>Class 3</b>")
    *questions, key = words(pdf)
    assert {
        (round(page.mediabox.width), round(page.mediabox.height)) for page in PdfReader(BytesIO(pdf)).pages
    } == {size}
    assert key.startswith("Page") and "Answer key" in key and "<b>Class 3</b>" in key
    for puzzle in puzzles:
        assert puzzle.question in " ".join(questions)
        assert all(sums in key and sums not in " ".join(questions) for sums in puzzle.solutions)


@pytest.mark.parametrize("rules", ["junior", "junior-instant"])
def test_a_page_with_magic_says_which_spaces_are_red_and_where_each_jump_goes(rules):
    puzzles = pc.puzzles(30, rules=rules, seed=1)
    page = words(worksheet(puzzles))[0]
    red = [*map(int, re.findall(r"\d+", re.search(r"The red spaces are (.*?)\.", page)[1])), 101]
    jumps = [
        step
        for puzzle in puzzles
        for move in puzzle.answers
        for step in move.steps
        if step.magic == "next-red"
    ]
    assert jumps and all(red[red.index(step.source) + 1] == step.target for step in jumps)
    assert "you must jump" in page and "From 97 the jump goes to 101" in page


@pytest.mark.parametrize("text", ["Łukasz Dvořák", "Zoe\N{COMBINING DIAERESIS}", "Nguyễn", "Женя", "Ελένη"])
def test_a_name_or_a_note_is_printed_in_its_own_letters(text):
    page = words(worksheet(pc.puzzles(1, seed=1), name=text, note=f"for {text}"))[0]
    assert page.count(normalize("NFC", text)) == 2


@pytest.mark.parametrize("where", ["name", "note"])
@pytest.mark.parametrize("text", ["李明", "مريم", "प्रिया", "Mia 🦊", "a\0b", "x" * 301])
def test_text_that_cannot_be_printed_whole_is_refused(where, text):
    with pytest.raises(pc.InvalidArgument, match=f"the {where} "):
        worksheet(pc.puzzles(1, seed=1), **{where: text})


def test_the_board_and_the_table_show_each_factor_as_a_figure():
    pages = PdfReader(BytesIO(worksheet(board=True, table=True))).pages
    board, table = (Counter(re.findall(rb"\((\d+)\) Tj", page.get_contents().get_data())) for page in pages)
    assert all(board[b"%d" % space] for space in range(102))
    assert board[b"13"] == 1 + len(range(26, 101, 13))
    assert table[b"56"] == 2


def test_the_cards_are_those_of_the_rule_set():
    rules = pc.RuleSet("classic", without=["sweep"], blanks=["forward-20", "forward-20"])
    printed = " ".join(words(worksheet(cards=rules)))
    assert all(printed.count(card_title(card.name)) >= card.copies for card in rules.cards)
    assert printed.count("Do this now") + printed.count("Keep this for") == 24
    assert "Sweep" not in printed


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({}, "nothing to print"),
        ({"cards": "junior"}, "no cards"),
        ({"board": True, "paper": "a3"}, "a4 or letter"),
    ],
)
def test_what_cannot_be_printed_says_why(arguments, reason):
    with pytest.raises(pc.InvalidArgument, match=reason):
        worksheet(**arguments)
