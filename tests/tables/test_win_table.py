import pickle

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.tables._value import PAIR_INDEX
from primeclimb.tables._win import verify

# From an independent solver, good to 3e-6.
KNOWN = {
    ((0, 0), (0, 0)): {"duel": 0.525906, "classic-nocards": 0.521566},
    ((14, 30), (3, 50)): {"duel": 0.564074, "classic-nocards": 0.553685},
    ((100, 101), (99, 101)): {"duel": 0.57477, "classic-nocards": 0.591405},
    ((0, 31), (33, 37)): {"duel": 0.531074, "classic-nocards": 0.528466},
}


@pytest.mark.parametrize("pawns", KNOWN, ids=str)
def test_probabilities_match_an_independent_solver(table, pawns):
    state, known = pc.State(pawns, rules=table.rules), KNOWN[pawns][table.rules]
    assert table.win_probability(state, 0) == pytest.approx(known, abs=3e-6)
    assert table.win_probability(state, 1) == pytest.approx(1 - known, abs=3e-6)
    assert table.win_probability(pc.State(pawns[::-1], rules=table.rules, player=1), 1) == pytest.approx(
        known, abs=3e-6
    )


def test_entries_equal_their_look_ahead_by_the_move_generator(table):
    assert table.residual <= 1e-6
    assert verify(table, samples=300, seed=1, tolerance=1e-6).largest_difference <= 1e-6


def test_verifying_catches_the_other_rules_table(duel):
    assert not verify(pc.WinTable("classic-nocards", duel.array, 0.0), 5, seed=1, tolerance=1e-6).passed


def test_the_array_is_indexed_by_mover_and_rival(table):
    array = table.array
    assert (array.shape, array.dtype) == ((5253, 5253), np.float32)
    assert all(PAIR_INDEX[b, a] == b * (b + 1) // 2 + a for b in range(102) for a in range(b + 1))
    state = pc.State([(14, 30), (3, 50)], rules=table.rules)
    assert array[PAIR_INDEX[14, 30], PAIR_INDEX[3, 50]] == table.win_probability(state, 0)
    assert (array[-1] == 1).all() and (array[:-1, -1] == 0).all()
    assert 0 < array[:-1, :-1].min() < array[:-1, :-1].max() < 1
    with pytest.raises(ValueError):
        array.flags.writeable = True


@pytest.mark.parametrize("player", [0, 1])
def test_moves_are_ranked_by_the_movers_chance_after_them(table, player):
    state = pc.State([(14, 30), (3, 50)], rules=table.rules, player=player).roll(3, 9)
    ranked = table.rank(state)
    assert sorted(move for _, move in ranked) == sorted(state.moves())
    chances = [chance for chance, _ in ranked]
    assert chances == [table.win_probability(move.after, player) for _, move in ranked]
    assert chances == sorted(table.scores(state.moves()), reverse=True)
    assert ranked[0] == (table.win_probability(state, player), table.best(state))


def test_the_middle_of_a_move_is_worth_its_best_end(table):
    state = pc.State([(0, 31), (33, 37)], rules=table.rules).roll(2, 2)
    best_step = max(table.win_probability(step.after, 0) for step in state.steps())
    assert best_step == table.win_probability(state, 0)


def test_a_win_is_certain_and_ranks_first(table):
    state = pc.State([(3, 50), (100, 101)], rules=table.rules, player=1).roll(1, 5)
    chance, move = table.rank(state)[0]
    assert (chance, move.after.winner) == (1.0, 1)
    assert [table.win_probability(move.after, seat) for seat in (0, 1)] == [0.0, 1.0]


def test_a_state_of_another_game_is_refused(table):
    for state in (pc.State(rules="junior"), pc.State(rules="classic-nocards", players=3)):
        with pytest.raises(pc.Unsolved, match=f"two-player {table.rules}"):
            table.win_probability(state, 0)
        with pytest.raises(pc.Unsolved):
            table.scores(state.roll(1, 2).moves())


def test_wrong_arguments_are_refused(duel):
    for seat in (-1, 2):
        with pytest.raises(pc.InvalidArgument, match="seat"):
            duel.win_probability(pc.State(), seat)
    with pytest.raises(pc.IllegalMove):
        duel.rank(pc.State())
    for call in (
        lambda: duel.rank("duel"),
        lambda: duel.scores([]),
        lambda: duel.win_probability(pc.State(), 0.0),
    ):
        with pytest.raises(TypeError):
            call()


def test_the_cached_table_pickles_by_name(duel):
    pickled = pickle.dumps(duel)
    assert len(pickled) < 200
    assert pickle.loads(pickled) is pc.win_table("duel")
