import pytest

import primeclimb as pc
from tests.reference import Position, perft

# Counted by brute force, by two generators written apart from this one.
COUNTS = [
    ("duel", [(0, 0), (0, 0)], [364, 137730]),
    ("duel", [(11, 13), (20, 22)], [1764]),
    ("duel", [(94, 101), (89, 97)], [273, 182848]),
    ("classic", [(0, 0), (0, 0)], [988, 1367562]),
    ("classic", [(11, 13), (20, 22)], [15206]),
    ("classic", [(94, 101), (89, 97)], [1314]),
    ("classic", [(21, 30), (20, 31), (0, 40), (10, 101)], [29859]),
    ("classic-nocards", [(0, 0), (0, 0)], [569, 323761]),
    ("classic-nocards", [(11, 13), (20, 22)], [2578]),
    ("classic-nocards", [(94, 101), (89, 97)], [279, 209007]),
    ("classic-nocards", [(21, 30), (20, 31), (0, 40), (10, 101)], [2431]),
    ("junior", [(0, 0), (0, 0)], [165, 27225]),
    ("junior", [(11, 13), (20, 22)], [959]),
    ("junior", [(94, 101), (89, 97)], [174, 90321]),
    ("junior", [(21, 30), (20, 31), (0, 40), (10, 101)], [1101]),
    ("junior-instant", [(0, 0), (0, 0)], [165, 28710]),
    ("junior-instant", [(11, 13), (20, 22)], [1511]),
    ("junior-instant", [(94, 101), (89, 97)], [190, 114579]),
    ("junior-instant", [(21, 30), (20, 31), (0, 40), (10, 101)], [1909]),
    ("classic:pawns=1", [(11, 101), (20, 101)], [2377]),
    ("classic:die=6,without=sweep+steal+swap", [(11, 13), (20, 22)], [6688]),
    ("classic:bump_own=no", [(13, 13), (20, 20), (17, 101)], [7484]),
    ("classic:bump=back-10", [(21, 30), (20, 31), (0, 40), (10, 101)], [29996]),
    ("classic:bump=none,multiply=no", [(11, 13), (11, 22)], [7354]),
    ("duel:doubles=4,bump_own=yes", [(11, 13), (20, 22), (0, 26)], [2904]),
    ("classic-nocards:divide=no,red=magic,bump_own=no", [(11, 13), (20, 22)], [2767]),
    ("junior-instant:multiply=yes,die=6", [(11, 13), (20, 22)], [1262]),
]


@pytest.mark.parametrize(("rules", "pawns", "counts"), COUNTS)
def test_counts_match_independent_generators(rules, pawns, counts):
    state = pc.State(pawns, rules=rules)
    assert [pc.perft(state, depth) for depth in range(len(counts) + 1)] == [1, *counts]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "pawns", "counts"), COUNTS)
def test_the_slow_reference_counts_the_same(rules, pawns, counts):
    assert perft(rules, Position.of(pc.State(pawns, rules=rules))) == counts[0]


def test_counts_cover_blanks_in_the_deck_and_in_a_hand():
    rules = "classic:blanks=forward-20+goto-101+times-3+shift-25"
    state = pc.State([(30, 101), (29, 60)], rules=rules, hands=[["shift-25"], []])
    assert pc.perft(state, 1) == perft(rules, Position.of(state)) == 11161


def test_counts_cover_keepers_and_a_restriction():
    hands = [["shift-3", "sweep"], ["restrict"]]
    assert pc.perft(pc.State([(30, 101), (29, 60)], rules="classic", hands=hands, restricted=[0]), 1) == 2602


def test_a_won_game_is_a_leaf():
    assert pc.perft(pc.State([(100, 101), (0, 0)]).roll(1, 5).play("100+1"), 3) == 1


@pytest.mark.parametrize("depth", [-1, 11, 10**30])
def test_a_depth_past_the_limit_is_refused(depth):
    with pytest.raises(pc.InvalidArgument, match="depth"):
        pc.perft(pc.State(), depth)


def test_the_counts_after_each_roll_and_draw_add_up_to_the_count_before():
    state = pc.State([(30, 101), (29, 60)], rules="classic:die=4", hands=[["shift-3"], []])
    draws = state.roll(1, 2).play("30-1 29+2 end")
    for before, depth in [(state, 1), (draws, 1), (draws, 2)]:
        assert sum(pc.perft(after, depth) for _, _, after in before.chances() if after.phase != "roll") + sum(
            pc.perft(after, depth - 1) for _, _, after in before.chances() if after.phase == "roll"
        ) == pc.perft(before, depth)
    assert pc.perft(draws, 0) == 1
