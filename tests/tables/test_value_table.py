import pickle

import numpy as np
import pytest

import primeclimb as pc

# From an independent solver, good to 1e-9.
KNOWN = [
    ("duel", (0, 0), 9.348156446),
    ("duel", (0, 101), 6.17121655),
    ("duel", (100, 101), 3.120911155),
    ("duel", (97, 100), 5.004922749),
    ("classic-nocards", (0, 0), 8.980492907),
    ("classic-nocards", (0, 101), 5.918264925),
    ("classic-nocards", (100, 101), 3.082918928),
    ("classic-nocards", (97, 100), 4.937260609),
]


@pytest.mark.parametrize(("rules", "pawns", "turns"), KNOWN)
def test_expected_turns_match_an_independent_solver(rules, pawns, turns):
    assert pc.value_table(rules).expected_turns(*pawns) == pytest.approx(turns, abs=1e-9)


@pytest.mark.parametrize("rules", pc.Rules)
def test_the_array_is_symmetric_and_read_only(rules):
    array = pc.value_table(rules).array
    assert (array.shape, array.dtype) == ((102, 102), np.float64)
    assert (array == array.T).all()
    assert array[101, 101] == 0 and np.sort(array, axis=None)[1] >= 1
    with pytest.raises(ValueError):
        array.flags.writeable = True


def test_classic_has_the_table_of_classic_without_cards():
    assert pc.value_table("Classic") is pc.value_table(pc.Rules.CLASSIC_NOCARDS)


def test_a_table_is_solved_once_even_through_a_pickle():
    assert pickle.loads(pickle.dumps(pc.value_table())) is pc.value_table("duel")


def test_numpy_integers_are_spaces():
    turns = pc.value_table().expected_turns(np.uint8(30), np.int16(14))
    assert type(turns) is float and turns == pc.value_table().array[14, 30]


@pytest.mark.parametrize("space", [-1, 102, 10**5000], ids=["negative", "past", "huge"])
def test_a_space_off_the_board_is_refused(space):
    with pytest.raises(pc.InvalidState, match=r"off the board|a space is far out of range"):
        pc.value_table().expected_turns(0, space)


def test_wrong_arguments_are_refused():
    with pytest.raises(TypeError):
        pc.value_table().expected_turns(1.0, 2)
    with pytest.raises(pc.InvalidState, match="no rule set"):
        pc.value_table("chess")
