import numpy as np
import pytest

import primeclimb as pc
from primeclimb.show import plots


def grids(figure):
    return [image.get_array() for axes in figure.axes for image in axes.images]


def test_the_board_prints_each_spaces_expected_turns():
    words = [text.get_text() for text in plots.one_pawn("duel").axes[0].texts]
    turns = dict(zip(words[::2], words[1::2], strict=True))
    assert (len(turns), turns["Start"], turns["100"]) == (101, "6.17", "3.12")


def test_pairs_are_blank_only_where_the_rules_forbid_them():
    (duel,), (classic,) = grids(plots.pawn_pairs("duel")), grids(plots.pawn_pairs("classic"))
    assert np.array_equal(duel.filled(np.nan), pc.value_table().array[:101, :101])
    assert np.argwhere(classic.mask).tolist() == [[space, space] for space in range(1, 101)]


def test_the_mover_runs_across_and_the_rival_up():
    (grid,) = grids(plots.last_pawns("duel"))
    assert grid[99, 100] == pytest.approx(0.57477, abs=1e-5)


def test_both_views_from_start_meet_at_the_opening():
    each, both = grids(plots.from_start("duel"))
    assert each[0, 0] == both[0, 0] == pytest.approx(0.525906, abs=1e-5)
    assert each[0, 97] > 0.6 > 0.4 > each[97, 0]
