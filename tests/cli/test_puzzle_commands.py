"""`puzzles` and `worksheet`, run as a user runs them."""

import json
import sys

import pytest
from pypdf import PdfReader

import primeclimb as pc
from tests.cli.running import run


def solve(options, *lines):
    result = run("puzzles", *options.split(), typed="".join(f"{line}\n" for line in lines))
    assert result.status == 0, result.err
    return result.out


def test_json_has_the_puzzles_of_the_same_seed():
    printed = json.loads(solve("--json --count 3 --kind BUMP --level 4 --rules duel --seed 9"))
    for entry, puzzle in zip(printed, pc.puzzles(3, kind="bump", level=4, rules="duel", seed=9), strict=True):
        state = pc.State.parse(entry["state"])
        assert (state, entry["question"]) == (puzzle.state, puzzle.question)
        assert tuple(map(state.move, entry["answers"])) == puzzle.answers


def test_each_try_gets_a_reason_and_a_wrong_one_costs_nothing():
    out = solve(
        "--count 2 --seed 3", "3*7 21+1", "what?", "3-7", "hint", "+7", "undo", "+1", "4+7=11", "answer"
    )
    assert "Not yet. 3 × 7 = 21, then 21 + 1 = 22. That ends on 22, not on 11." in out
    assert "Try adding first." in out
    assert "Yes! 3 + 1 = 4, then 4 + 7 = 11." in out
    assert "15 + 1 = 16, then 16 + 8 = 24." in out
    assert "You solved 1 puzzle." in out


@pytest.mark.parametrize("rules", ["classic", "junior", "junior-instant"])
def test_a_whole_set_can_be_solved_from_its_answers(rules):
    answers = [str(puzzle.answers[-1]) for puzzle in pc.puzzles(10, rules=rules, seed=2)]
    assert "You solved 10 puzzles." in solve(f"--rules {rules} --seed 2", *answers)


def test_without_a_seed_the_set_can_be_had_again():
    first = solve("--facts 7x8,84÷4", "quit")
    assert "Your last pawn is on 7." in first
    assert solve(first.rpartition("primeclimb puzzles")[2], "quit") == first


def test_a_worksheet_has_the_pages_that_were_asked_for(tmp_path):
    file = tmp_path / "kit.pdf"
    assert run("worksheet", str(file), "--count", "0", "--board", "--cards", "--paper", "letter").status == 0
    board, *cards = (page.extract_text() for page in PdfReader(file).pages)
    assert "Finish" in board and len(cards) == 2 and "Shift 9" in "".join(cards)


def test_a_worksheet_keeps_a_copy_of_the_file_that_it_replaces(tmp_path):
    file = tmp_path / "homework.pdf"
    file.write_bytes(b"last week's")
    result = run("worksheet", str(file), "--facts", "28+5", "--count", "2", "--name", "Łucja")
    assert (tmp_path / "homework.1.pdf").read_bytes() == b"last week's" and "homework.1.pdf" in result.err
    page = PdfReader(file).pages[0].extract_text()
    assert "Łucja" in page and "Practising crossing a ten" in page


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("puzzles --level 9", "from 1 to 5"),
        ("puzzles --facts 7x80", "past 101"),
        ("puzzles --facts 7x8 --rules junior", "no puzzle of junior"),
        ("puzzles --facts 7x8 --level 2", "leave those out"),
        ("worksheet game.txt", "must end in .pdf"),
        ("worksheet a.pdf --count 9999", "at most 500"),
        ("worksheet nowhere/a.pdf --count 1", "nowhere"),
    ],
)
def test_a_mistake_is_named(line, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*line.split())
    assert result.status == 2 and reason in result.err
    assert list(tmp_path.iterdir()) == []


def test_a_worksheet_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab", None)
    assert "primeclimb[print]" in run("worksheet", "a.pdf").err


def test_without_a_count_they_go_on_until_the_solver_leaves():
    twelfth = pc.puzzles(12, seed=2)[-1]
    assert f"Puzzle 12, level 1. {twelfth.question}" in solve("--seed 2", *["skip"] * 11)
    assert len(json.loads(solve("--json"))) == 10
