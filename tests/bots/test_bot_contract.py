"""What every built-in bot promises, in every game that it plays."""

import pickle
from functools import partial
from random import Random

import pytest

import primeclimb as pc
from primeclimb.bots import BUILT_IN, describe, prepare
from tests.bots.positions import CASES, GAMES, SOLVED, big_hand, decisions

WITH_CARDS = [name for name in BUILT_IN if name != "perfect"]


class OnlyRandom:
    """A generator with only the method whose stream Python keeps stable."""

    def __init__(self, seed):
        self.random = Random(seed).random


@pytest.mark.parametrize(("name", "rules", "players"), CASES)
def test_a_bot_answers_with_a_listed_move_that_depends_only_on_state_and_rng(name, rules, players):
    for seed, state in enumerate(decisions(rules, players, 30)):
        move = BUILT_IN[name](state, Random(seed))
        assert move in state.moves()
        assert BUILT_IN[name](pc.State.parse(str(state)), OnlyRandom(seed)) == move


@pytest.mark.parametrize(("name", "rules", "players"), [case for case in CASES if case[0] != "random"])
def test_a_bot_takes_a_win_over_the_best_of_bumps(name, rules, players):
    for seat in range(players):
        pawns = [(97, 101), (0, 50), (0, 60)][: players - 1]
        pawns.insert(seat, (96, 101))
        state = pc.State(pawns, rules=rules, player=seat).roll(2, 3)
        assert any(move.bumps for move in state.moves())
        assert BUILT_IN[name](state, Random(0)).after.winner == seat


@pytest.mark.parametrize("name", [name for name in WITH_CARDS if name != "random"])
def test_a_bot_spends_keepers_to_win(name):
    state = pc.State([(80, 101), (0, 0)], rules="classic", hands=[["shift-9", "shift-5"], []]).roll(3, 4)
    assert BUILT_IN[name](state, Random(0)).after.winner == 0


@pytest.mark.parametrize("name", [name for name in WITH_CARDS if name != "random"])
def test_a_bot_uses_an_action_card_on_the_rival_about_to_win(name):
    state = pc.State([(10, 70), (5, 30), (95, 101)], rules="classic").roll(1, 2).play("10+1 11+2")
    move = BUILT_IN[name](state.draw("swap"), Random(0))
    assert 95 in move.after.pawns[0]


@pytest.mark.parametrize("name", [name for name in WITH_CARDS if name != "random"])
def test_a_bot_takes_a_win_that_needs_most_of_a_big_hand(name):
    hands = "shift-1,shift-3,shift-4,shift-7,shift-9/shift-2,shift-5,shift-6,shift-8"
    state = pc.State.parse(f"classic 64,72/98,101 dice=4,4,4,4 hands={hands}")
    assert BUILT_IN[name](state, Random(0)).after.winner == 0


@pytest.mark.parametrize("name", WITH_CARDS)
def test_a_bot_answers_the_biggest_hand(name):
    state = big_hand()
    move = BUILT_IN[name](state, Random(0))
    assert state.play(str(move)) == move.after


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_bot_refuses_a_state_with_no_decision(name):
    with pytest.raises(pc.IllegalMove, match="roll"):
        BUILT_IN[name](pc.State(), Random(0))


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_bot_is_public_picklable_and_described_in_a_line(name):
    bot = BUILT_IN[name]
    assert getattr(pc.bots, name) is bot
    assert pickle.loads(pickle.dumps(bot)) is bot
    assert describe(bot).endswith(".")
    assert describe(partial(bot)) == describe(bot)


def test_a_bot_without_a_docstring_has_no_description():
    assert describe(lambda state, rng: state.moves()[0]) == ""


@pytest.mark.parametrize(("rules", "players"), [game for game in GAMES if game not in SOLVED])
def test_perfect_names_expert_where_nothing_is_solved(rules, players):
    with pytest.raises(pc.Unsolved, match="expert"):
        pc.bots.perfect(pc.State(rules=rules, players=players).roll(1, 2), Random(0))
    with pytest.raises(pc.Unsolved, match="expert"):
        prepare(pc.bots.perfect, rules, players)
