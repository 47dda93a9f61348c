import subprocess
import sys
from collections.abc import Sequence

import numpy as np
import pytest

import primeclimb as pc

STATE = pc.State([(14, 30), (3, 50)]).roll(3, 9)


def holding(hand, dice=(3, 9)):
    return pc.State([(21, 30), (20, 31), (0, 40), (10, 33)], rules="classic", hands=[hand, [], [], []]).roll(
        *dice
    )


def test_moves_are_a_sequence():
    moves = STATE.moves()
    listed = list(moves)
    assert isinstance(moves, Sequence)
    assert (moves[-1], moves[np.int64(2)], moves[7:1:-2]) == (listed[-1], listed[2], listed[7:1:-2])
    assert moves[np.array([3, 0])] == [listed[3], listed[0]]
    assert moves[np.arange(len(moves)) < 2] == listed[:2]
    assert list(reversed(moves)) == listed[::-1]
    assert (moves.index(listed[4]), moves.count(listed[4]), listed[4] in moves, "14+3" in moves) == (
        4,
        1,
        True,
        False,
    )


@pytest.mark.parametrize("index", [1000, -1000, 10**30, np.array([1000])])
def test_an_index_past_the_end_is_an_index_error(index):
    with pytest.raises(IndexError):
        STATE.moves()[index]


def test_pawns_holds_every_result_as_int16():
    moves = holding(["sweep"]).moves()
    assert (moves.pawns.dtype, moves.pawns.shape) == (np.int16, (len(moves), 4, 2))
    assert np.array_equal(moves.pawns, [move.after.pawns for move in moves])


def test_moves_that_join_the_same_states_are_equal_and_all_of_them_sort():
    one, other = STATE.move("14+3 30+9"), STATE.move("30+9 14+3")
    assert (one, hash(one)) == (other, hash(other))
    assert one != "14+3 30+9"
    assert max((0, move) for move in STATE.moves())[1] == sorted(STATE.moves())[-1]


def test_a_step_says_what_it_does():
    step = STATE.step("14*3")
    assert (step.kind, step.source, step.op, step.operand, step.target) == ("die", 14, "*", 3, 42)
    step = holding(["restrict"]).step("restrict:C")
    assert (step.kind, step.source, step.op, step.seats, step.card) == (
        "restrict",
        None,
        None,
        (2,),
        "restrict",
    )


@pytest.mark.parametrize("index", [np.ones(3, bool), np.array([0.5]), np.zeros((2, 2), int)])
def test_an_array_that_is_no_mask_or_row_of_indices_is_an_index_error(index):
    with pytest.raises(IndexError):
        STATE.moves()[index]


def test_a_win_is_found_without_cards_too():
    assert str(pc.State([(98, 100), (0, 0)]).roll(1, 3).winning_move()) == "100+1 98+3"
    assert STATE.winning_move() is None
    with pytest.raises(pc.IllegalMove, match="roll first"):
        pc.State().winning_move()


def test_after_a_reloader_drops_the_package_states_use_the_new_classes():
    program = """
import pickle, sys
for attempt in range(2):
    for name in [name for name in sys.modules if name.startswith("primeclimb")]:
        del sys.modules[name]
    import primeclimb as pc
    for rules in ("classic", "classic:die=6"):
        rules = pc.State(rules=rules).rules
        assert isinstance(rules, pc.Rules | pc.RuleSet) and pickle.loads(pickle.dumps(rules)) == rules
    try:
        pc.State().moves()
    except pc.IllegalMove as error:
        pickle.dumps(error)
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)
