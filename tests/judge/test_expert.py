"""What `expert` knows, and why its games replay."""

import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.bots import prepare
from primeclimb.judge import _network, _seats
from primeclimb.judge._hints import odds
from primeclimb.judge._judge import judge_for
from tests.bots.positions import GAMES, decisions

PAWNS = [(20, 45), (24, 50), (30, 38), (14, 66)]


def chance(players, **cards):
    """Seat 0's chance in the middle of a game of `classic`."""
    prepare(pc.bots.expert, "classic", players)
    return odds(pc.State(PAWNS[:players], rules="classic", **cards)).chances[0]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("keeper", ["shift-1", "shift-9", "sweep", "restrict"])
def test_a_keeper_is_worth_something_to_whoever_holds_it(players, keeper):
    others = [[]] * (players - 1)
    assert (
        chance(players, hands=[[keeper], *others])
        > chance(players)
        > chance(players, hands=[*others, [keeper]])
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_restriction_costs_its_victim(players):
    assert chance(players, restricted=[0]) < chance(players) < chance(players, restricted=[1])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_of_two_moves_to_the_same_spaces_the_one_that_draws_is_better(players):
    prepare(pc.bots.expert, "classic", players)
    state = pc.State([(11, 13), *PAWNS[1:players]], rules="classic").roll(2, 7)
    scores = {move: score for score, move in pc.hint(state)}
    assert scores[state.move("13+7 11+2")] > scores[state.move("11+7 18+2")] + 0.02


def test_expert_saves_a_shift_that_vtable_spends_on_a_few_spaces():
    state = pc.State([(0, 0), (0, 0)], rules="classic", hands=[["shift-1"], []]).roll(4, 9)
    assert pc.bots.vtable(state, Random(0)).after.hands[0] == ()
    assert pc.bots.expert(state, Random(0)).after.hands[0] == ("shift-1",)


def test_expert_plays_classic_from_the_table_even_when_hints_would_not_wait_for_it(monkeypatch):
    with_table = judge_for("classic", pc.win_table("classic-nocards"))
    states = decisions("classic", 2, 60)
    assert [judge_for("classic", None).best(state) for state in states] != list(map(with_table.best, states))
    monkeypatch.setattr(pc.tables._shared, "ready_win_table", lambda rules: None)
    assert [pc.bots.expert(state, Random(0)) for state in states] == list(map(with_table.best, states))


@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_the_arrays_of_a_move_list_describe_the_states_after_it(rules, players):
    for state in decisions(rules, players, 150):
        moves = state.moves()
        going_on = [index for index, move in enumerate(moves[:200]) if move.after.winner is None]
        if going_on:
            expected = _seats.of_states([moves[index].after for index in going_on])
            assert np.array_equal(_seats.of_moves(state, moves)[:, :, going_on], expected)


def test_the_networks_sums_are_exact_in_any_order():
    for name in {key.rpartition("/")[0] for key in _network.archive() if key.startswith("network/")}:
        hidden, output = _network.Network(**_network.folder(_network.archive(), name))
        assert np.array_equal(_network.snap(hidden.copy()), hidden)
        assert np.array_equal(_network.snap(output.copy()), output)
        # No input passes 32, and three grids of 12 bits leave 17 of a float's 53 for the whole part.
        largest = 32 * np.abs(hidden).sum(axis=1)
        assert largest[0] + np.abs(output) @ largest[1:] < 2**17


def test_the_script_fits_a_network_and_keeps_the_others(tmp_path):
    script, output = Path(__file__).parents[2] / "scripts" / "fit_expert.py", tmp_path / "fitted.npz"
    command = [sys.executable, script, "duel", "--scale", "0.05", "--output", output]
    subprocess.run(command, check=True, capture_output=True)
    shipped = _network.archive()
    with np.load(output) as fitted:
        assert set(fitted) == set(shipped)
        changed = {key for key in shipped if not np.array_equal(fitted[key], shipped[key])}
        assert changed == {"network/duel/hidden", "network/duel/output"}
        assert np.isfinite(fitted["network/duel/hidden"]).all()
