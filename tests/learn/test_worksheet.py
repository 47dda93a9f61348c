"""The printed pages, read back."""

import re
from collections import Counter
from io import BytesIO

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
