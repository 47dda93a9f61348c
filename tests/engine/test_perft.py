import re
from pathlib import Path

import pytest

import primeclimb as pc
from tests.reference import Position, perft

# The published table. Its counts were first made by brute force, by generators written apart from this one.
PAGE = (Path(__file__).parents[2] / "docs" / "perft.md").read_text(encoding="utf-8")
COUNTS = {
    state: [int(count.replace(",", "")) for count in re.findall(r"[\d,]+", counts)]
    for state, counts in re.findall(r"^\| `(.+)` (.+)", PAGE, re.MULTILINE)
}


def test_the_page_has_counts_for_every_preset():
    assert {pc.State.parse(text).rules for text in COUNTS} > set(pc.Rules)


@pytest.mark.parametrize(("text", "counts"), COUNTS.items())
def test_counts_match_independent_generators(text, counts):
    assert [pc.perft(pc.State.parse(text), depth) for depth in range(len(counts) + 1)] == [1, *counts]


@pytest.mark.slow
@pytest.mark.parametrize(("text", "counts"), COUNTS.items())
def test_the_slow_reference_counts_the_same(text, counts):
    state = pc.State.parse(text)
    assert perft(str(state.rules), Position.of(state)) == counts[0]


def test_a_won_game_is_a_leaf():
    assert pc.perft(pc.State([(100, 101), (0, 0)]).roll(1, 5).play("100+1"), 3) == 1


@pytest.mark.parametrize("depth", [-1, 11, 10**30])
def test_a_depth_past_the_limit_is_refused(depth):
    with pytest.raises(pc.InvalidArgument, match="depth"):
        pc.perft(pc.State(), depth)


@pytest.mark.parametrize("depth", [1, 2])
def test_the_counts_after_each_roll_add_up_to_the_count_before(depth):
    state = pc.State([(30, 101), (29, 60)], rules="classic:die=4", hands=[["shift-3"], []])
    assert sum(pc.perft(rolled, depth) for _, _, rolled in state.chances()) == pc.perft(state, depth)
