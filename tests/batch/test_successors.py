import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, strategies as st
from hypothesis.extra import numpy as arrays

import primeclimb as pc
from tests.engine.positions import crowded

PAWNS, DICE = np.array([[[14, 30], [3, 50]]]), np.array([[3, 9]])


def listed(pawns, dice, rules="duel"):
    return [
        pc.State(row, rules=rules).roll(*roll).moves().pawns for row, roll in zip(pawns, dice, strict=True)
    ]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("rules", "players"), [("duel", 2), ("classic-nocards", 3), ("junior", 4), ("junior-instant", 2)]
)
def test_rows_are_the_pawns_of_moves(rules, players, threads):
    rng = random.Random(0)
    pawns = [state.pawns for _ in range(400) if (state := crowded(rng, rules)).players == players] * 25
    dice = [(rng.randint(1, 10), rng.randint(1, 10)) for _ in pawns]
    after, offsets = pc.batch.successors(pawns, dice, rules=rules, threads=threads)
    expected = listed(pawns, dice, rules)
    assert (after.dtype, offsets.dtype) == (np.int16, np.int64)
    assert np.array_equal(after, np.concatenate(expected))
    assert offsets.tolist() == [0, *np.cumsum([len(rows) for rows in expected])]


def test_no_rows_give_no_moves():
    after, offsets = pc.batch.successors(PAWNS[:0], DICE[:0])
    assert (after.shape, offsets.tolist()) == ((0, 2, 2), [0])


@pytest.mark.parametrize(
    ("pawns", "dice", "options", "error", "cause"),
    [
        (PAWNS * 1.0, DICE, {}, TypeError, "integers"),
        ([[[1, 2], [3]]], DICE, {}, pc.InvalidArgument, "ragged"),
        (PAWNS[0], DICE, {}, pc.InvalidArgument, "shape"),
        (PAWNS, [[1, 2]] * 2, {}, pc.InvalidArgument, "same number of rows"),
        (PAWNS + 256, DICE, {}, pc.InvalidState, "row 0: 270 is off the board"),
        ([*PAWNS, [[5, 6], [6, 7]]], [[1, 2]] * 2, {}, pc.InvalidState, "row 1: two pawns cannot share 6"),
        (PAWNS, -DICE, {}, pc.IllegalMove, "no die shows -3"),
        (PAWNS, DICE, {"rules": "classic"}, pc.InvalidArgument, "without cards"),
        (PAWNS, DICE, {"threads": 0}, pc.InvalidArgument, "threads"),
        (np.broadcast_to(PAWNS, (10**9, 2, 2)), DICE, {}, pc.InvalidArgument, "at most 10,000,000 rows"),
    ],
)
def test_a_bad_batch_is_refused_with_its_cause(pawns, dice, options, error, cause):
    with pytest.raises(error, match=cause):
        pc.batch.successors(pawns, dice, **options)


@given(st.data(), arrays.integer_dtypes() | arrays.unsigned_integer_dtypes(), st.sampled_from("CF"))
def test_any_integer_array_gives_the_right_moves_or_the_same_error_as_a_state(data, dtype, order):
    spaces = st.integers(0, 101) | st.just(np.iinfo(dtype).max) | st.just(np.iinfo(dtype).min)
    pawns = data.draw(arrays.arrays(dtype, (2, 2, 2), elements=spaces)).copy(order)[::-2, :, ::-1]
    try:
        (expected,) = listed(pawns, DICE)
    except pc.InvalidState:
        with pytest.raises(pc.InvalidState):
            pc.batch.successors(pawns, DICE)
    else:
        assert np.array_equal(pc.batch.successors(pawns, DICE.astype(dtype))[0], expected)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_batch_too_big_for_memory_raises_instead_of_aborting():
    program = """
import resource, numpy as np, psutil, primeclimb as pc
pawns, dice = np.tile([[12, 24], [3, 50], [7, 9], [70, 80]], (200_000, 1, 1)), np.full((200_000, 2), 2)
successors = pc.batch.successors
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 50 * 2**20,) * 2)
successors(pawns, dice, rules="classic-nocards")
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert run.returncode == 1
    assert "MemoryError: there is not enough memory" in run.stderr
