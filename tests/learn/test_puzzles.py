"""Puzzles: their answers are checked against the engine's steps, and not against the setter's own arrays."""

import pickle
from itertools import product
from pathlib import Path
from random import Random

import pytest

import primeclimb as pc
from primeclimb.learn import Fact, practice
from tests.engine.positions import house

PLAIN = ("reach", "bump", "win")


def is_right(puzzle, move):
    return {
        "reach": puzzle.target in move.after.pawns[0],
        "bump": any(seat != 0 for seat, _, _ in move.bumps),
        "win": move.after.winner == 0,
    }[puzzle.kind]


def assert_sound(puzzle):
    moves = puzzle.state.moves()
    assert set(puzzle.answers) == {move for move in moves if is_right(puzzle, move)}
    assert 1 <= len(puzzle.answers) <= min(3, len(moves) / 2)
    assert (puzzle.target is None) == (puzzle.kind != "reach")


def routes(state, so_far=()):
    if state.phase != "move":
        yield so_far, state
        return
    for step in state.steps():
        yield from routes(step.after, (*so_far, step))


@pytest.mark.parametrize("rules", pc.Rules)
def test_the_answers_are_every_right_move_and_few(rules):
    for kind, level in product(PLAIN, range(1, 6)):
        for puzzle in pc.puzzles(2, kind=kind, level=level, rules=rules, seed=level):
            assert (puzzle.kind, puzzle.level, puzzle.state.rules) == (kind, level, rules)
            assert_sound(puzzle)


@pytest.mark.parametrize("count", [8, pytest.param(300, marks=pytest.mark.slow)])
def test_house_rules_have_puzzles_for_any_number_of_seats(count):
    rng = Random(5)
    for seed in range(count):
        rules, players = str(house(rng)), 2 + seed % 3
        for puzzle in pc.puzzles(30 if count > 8 else 10, rules=rules, seed=seed, players=players):
            assert (puzzle.state.rules, puzzle.state.players) == (pc.RuleSet(rules), players)
            assert_sound(puzzle)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_level_with_only_one_winning_sum_still_has_puzzles(players):
    rules = "junior-instant:die=4,multiply=yes,divide=yes"
    made = pc.puzzles(30, rules=rules, seed=1, players=players)
    assert [str(each.answers[0]) for each in made if (each.kind, each.level) == ("win", 1)] == [
        "96+2 98+3"
    ] * 2


def test_bump_puzzles_do_not_run_out_where_each_die_bumps_and_nobody_divides():
    for puzzle in pc.puzzles(20, kind="bump", level=4, rules="duel:die=9,divide=no,doubles=4", seed=1):
        assert_sound(puzzle)


@pytest.mark.parametrize("kind", ["reach", "bump"])
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_each_level_needs_its_own_operation_and_none_harder(kind, level):
    for puzzle in pc.puzzles(15, kind=kind, level=level, seed=2):
        ends = {move.after for move in puzzle.answers}
        ways = [{step.op for step in steps} for steps, end in routes(puzzle.state) if end in ends]
        assert all("+-*/"[level - 1] in ops for ops in ways)
        assert all(step.op in "+-*/"[:level] for move in puzzle.answers for step in move.steps)


def test_the_top_level_has_both_pawns_and_doubles():
    states = [puzzle.state for puzzle in pc.puzzles(20, level=5, kind="reach", seed=1)]
    assert all(101 not in state.pawns[0] for state in states)
    assert {len(state.dice) for state in states} == {2, 4}


def test_the_best_move_is_best_by_a_clear_margin():
    table = pc.win_table("duel")
    for puzzle in pc.puzzles(10, kind="best", rules="duel", seed=4):
        (best, move), (second, other) = table.rank(puzzle.state)[:2]
        assert puzzle.answers == (move,)
        assert best - second >= 0.03
        assert puzzle.check(move).right
        assert not puzzle.check(other).right


def test_a_seed_gives_a_class_one_set_with_no_position_twice():
    many = pc.puzzles(400, kind="reach", level=1, seed=7)
    assert len({puzzle.state for puzzle in many}) == 400
    assert pc.puzzles(5, kind="reach", level=1, seed=7) == many[:5] == pickle.loads(pickle.dumps(many[:5]))
    assert pc.puzzles(5, kind="reach", level=1, seed=-7) != many[:5]


def test_a_set_climbs_through_the_levels_and_is_the_same_on_every_machine():
    ten = pc.puzzles(10, seed=3)
    assert [puzzle.level for puzzle in ten] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert ten[6].question == (
        "Your last pawn is on 26. You rolled 6 and 8. How can you end your move with a pawn on 3?"
    )


def test_every_try_gets_a_reason():
    puzzle = pc.puzzles(10, seed=3)[6]
    assert puzzle.check("26-8 18/6") == (True, "26 − 8 = 18, then 18 ÷ 6 = 3. That leaves a pawn on 3.")
    assert puzzle.check("26-8 18-6") == (False, "26 − 8 = 18, then 18 − 6 = 12. That ends on 12, not on 3.")
    for puzzle in pc.puzzles(10, rules="junior", seed=1):
        for move in puzzle.state.moves():
            assert puzzle.check(move).right == is_right(puzzle, move)
    with pytest.raises(pc.IllegalMove, match="another position"):
        puzzle.check(pc.State().roll(1, 2).moves()[0])


def test_practice_turns_on_the_facts_that_were_missed():
    facts = [Fact(7, "*", 8), Fact(84, "/", 4), Fact(95, "+", 6)]
    set_ = practice([*facts, Fact(3, "+", 40)], 6, seed=1)
    for puzzle, fact in zip(set_, facts * 2, strict=True):
        assert_sound(puzzle)
        assert all(Fact.of(move.steps[0]) == fact for move in puzzle.answers)
    assert practice([], 3) == practice(facts[:2], 3, rules="junior") == []


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"count": -1}, pc.InvalidArgument, "count"),
        ({"count": 10**9}, pc.InvalidArgument, "10,000"),
        ({"count": 2.5}, TypeError, "count"),
        ({"level": 6}, pc.InvalidArgument, "from 1 to 5"),
        ({"kind": "hard"}, pc.InvalidArgument, "reach, bump, win, best"),
        ({"kind": "best", "rules": "classic"}, pc.Unsolved, "classic"),
        ({"kind": "bump", "rules": "duel:bump=none"}, pc.InvalidArgument, "nobody is bumped"),
    ],
)
def test_a_set_that_cannot_be_says_why(arguments, error, words):
    with pytest.raises(error, match=words):
        pc.puzzles(**{"count": 1, **arguments})


@pytest.mark.parametrize("kind", ["bump", "win"])
def test_too_many_are_refused_before_any_is_made_and_as_many_as_we_name_can_be_had(kind):
    choice = {"kind": kind, "level": 1, "rules": "junior:pawns=1,die=4", "seed": 1}
    with pytest.raises(pc.InvalidArgument, match=f"can set only .* {kind} puzzles at level 1") as refusal:
        pc.puzzles(2000, **choice)
    most = int(str(refusal.value).split()[4])
    assert len({puzzle.state for puzzle in pc.puzzles(most, **choice)}) == most


@pytest.mark.slow
def test_the_most_puzzles_that_can_be_asked_for_can_be_had():
    assert len({puzzle.state for puzzle in pc.puzzles(10_000, seed=5)}) == 10_000


@pytest.mark.parametrize(
    ("fact", "rules"),
    [("28+5", "junior:pawns=1"), ("32-5", "junior"), ("14+10", "junior"), ("27+3", "duel"), ("7*2", "duel")],
)
def test_practice_cannot_be_solved_without_the_pattern(fact, rules):
    fact = Fact.parse(fact)
    set_ = practice([fact], rules=rules, seed=1)
    assert len(set_) == 5
    for puzzle in set_:
        for steps, end in routes(puzzle.state):
            if puzzle.target in end.pawns[0]:
                assert fact.pattern in [Fact.of(step).pattern for step in steps if Fact.of(step)]


@pytest.mark.parametrize("rules", ["junior", "junior-instant", "classic"])
def test_rivals_that_the_question_leaves_out_do_not_change_the_answer(rules):
    rng = Random(1)
    for puzzle in pc.puzzles(20, kind="reach", level=5, rules=rules, seed=1):
        if "rival" not in puzzle.question:
            mine = puzzle.state.pawns[0]
            right = {
                tuple(map(str, steps)) for steps, end in routes(puzzle.state) if puzzle.target in end.pawns[0]
            }
            moved = puzzle.state.replace(pawns=[mine, rng.sample(sorted(set(range(1, 101)) - set(mine)), 2)])
            assert right == {
                tuple(map(str, steps)) for steps, end in routes(moved) if puzzle.target in end.pawns[0]
            }
        else:
            assert rules != "classic"


def test_the_last_releases_pickles_open():
    stored = pickle.loads((Path(__file__).parents[1] / "samples/release-v2/learning.pickle").read_bytes())
    puzzle = pc.puzzles(10, seed=3)[6]
    assert stored == {"fact": Fact(7, "*", 8), "puzzle": puzzle, "verdict": puzzle.check("26-8 18/6")}


def test_the_instructions_offer_no_other_pawn_to_a_player_who_has_one():
    assert "double your other pawn" in pc.learn.instructions("junior")
    assert pc.learn.instructions("junior:pawns=1").endswith("on to the next red space.")
