"""Puzzles on the board, and the Print dialog."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import primeclimb as pc
from tests.web.positions import post

SET = {"rules": "classic-nocards", "seed": "7"}


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def wrong_move(puzzle):
    return next(move for move in puzzle.state.moves() if move not in puzzle.answers)


@pytest.mark.parametrize(
    "choice", [{}, {"level": 4, "kind": "bump"}, {"rules": "junior"}, {"rules": "duel", "kind": "best"}]
)
def test_a_seed_gives_the_packages_own_puzzles_and_each_try_its_reason(client, choice):
    puzzles = pc.puzzles(12, **SET | choice | {"seed": 7})
    for number in (1, 9, 12):
        puzzle, asked = puzzles[number - 1], {"choice": SET | choice, "number": number}
        reply = post(client, "puzzle", asked)
        assert (reply["view"]["state"], reply["verdict"]) == (str(puzzle.state), None)
        for move in (wrong_move(puzzle), puzzle.answers[-1]):
            verdict = post(client, "puzzle", asked, steps=list(map(str, move.steps)))["verdict"]
            assert verdict == {"right": move in puzzle.answers, "reason": puzzle.check(move).reason}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("puzzle", {"choice": SET | {"kind": "best", "rules": "classic"}}, "has cards"),
        ("puzzle", {"choice": SET | {"level": 9}}, "level"),
        ("puzzle", {"choice": SET | {"facts": "7x"}}, "not a sum"),
        ("puzzle", {"choice": SET, "number": 10**6}, "number"),
        ("puzzle", {"choice": SET, "steps": ["100*9"]}, "100"),
        ("print", {"choice": SET, "count": 1, "paper": "a0"}, "a4 or letter"),
        ("print", {"choice": SET, "count": 0, "paper": "a4"}, "nothing"),
    ],
)
def test_a_set_that_cannot_be_is_told_why(client, path, body, cause):
    response = client.post(f"/api/{path}", json=body)
    assert (response.status_code, cause in response.text) == (400, True), response.text


def test_the_cards_that_are_printed_are_those_of_the_rules(client):
    choice = {"rules": "classic:without=sweep,blanks=forward-20"}
    url = post(client, "print", {"choice": choice, "count": 0, "paper": "a4", "cards": True})["url"]
    text = text_of(io.BytesIO(client.get(url).content))
    assert "Forward 20" in text and "Steal" in text and "Sweep" not in text


def test_a_round_is_solved_on_a_phone_and_printed_for_the_class(visit):
    tab, puzzles = visit(size=(360, 640)), pc.puzzles(10, seed=7)
    page = tab.page
    page.locator("#setup").get_by_role("link", name="Puzzles").click()
    tab.settle()
    page.get_by_text("Choose puzzles").click()
    page.get_by_label("Set number").fill("7")
    tab.button("Go").click()
    expect(page.locator("#set-name")).to_have_text("set 7")
    tab.settle()

    tab.play(wrong_move(puzzles[0]), tab.work_out)
    expect(page.locator("#reason")).to_have_text(puzzles[0].check(wrong_move(puzzles[0])).reason)
    tab.button("Clue").click()
    expect(page.get_by_role("log")).to_contain_text(puzzles[0].clue)
    tab.check_access()
    tab.button("Try again").click()
    tab.play(puzzles[0].answers[0], tab.work_out)
    expect(page.locator("#reason.right")).to_be_in_viewport()

    tab.button("Do the sums").click()
    tab.button("Puzzle 9").click()
    tab.play(puzzles[8].answers[0], tab.type)
    expect(page.get_by_role("log")).to_contain_text(puzzles[8].check(puzzles[8].answers[0]).reason)
    tab.button("Next puzzle").click()
    tab.settle()
    page.reload()
    expect(page.locator("#turn-title")).to_contain_text(puzzles[9].task)
    tab.button("Answer").click()
    expect(page.locator("#reason")).to_contain_text(puzzles[9].solutions[0])
    tab.button("Finish the round").click()
    expect(page.locator("#turn")).to_contain_text("You solved 2 of 10.")

    tab.button("Print").click()
    page.get_by_label("Paper").select_option("Letter")
    page.get_by_label("How many").fill("2")
    expect(page.get_by_label("The cards of these rules")).to_be_disabled()
    tab.check_access()
    tab.button("Make the PDF").click()
    link = page.get_by_role("link", name="Open the PDF").evaluate("link => link.href")
    pdf = io.BytesIO(page.request.get(link).body())
    assert PdfReader(pdf).pages[0].mediabox.height == 792
    assert puzzles[1].task in text_of(pdf)

    page.evaluate("location.hash = 'seed=seven'")
    expect(page.locator("#notice")).to_contain_text("the seed must be a whole number, not “seven”")
