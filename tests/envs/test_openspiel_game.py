import pickle

import numpy as np
import pytest

pytest.importorskip("pyspiel")

import pyspiel
from open_spiel.python.algorithms import evaluate_bots, mcts
from open_spiel.python.bots.uniform_random import UniformRandomBot

import primeclimb as pc
from primeclimb.envs import ACTIONS, observation
from primeclimb.envs.openspiel import PrimeClimbGame
from tests.envs.seatings import SEATINGS


def load(**params):
    return pyspiel.load_game("python_prime_climb", params)


def play(state, *names):
    for name in names:
        state.apply_action(state.string_to_action(name))
    return state


@pytest.mark.parametrize(("rules", "players"), SEATINGS)
def test_passes_openspiels_own_check(rules, players):
    game = load(rules=rules, players=players, max_steps=150)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_openspiels_mcts_bot_plays_a_game_to_a_win():
    class Distance(mcts.RandomRolloutEvaluator):
        """Random steps take hundreds of turns to finish, so judge a leaf by the value table."""

        def evaluate(self, state):
            first, second = (pc.value_table().expected_turns(*pawns) for pawns in state.position.pawns)
            return np.tanh((second - first) / 4) * np.array([1, -1])

    game, rng = load(), np.random.RandomState(1)
    bots = [mcts.MCTSBot(game, 0.5, 40, Distance(), random_state=rng), UniformRandomBot(1, rng)]
    assert evaluate_bots.evaluate_bots(game.new_initial_state(), bots, rng) == [1, -1]


def test_mcts_with_random_rollouts_finds_a_win():
    game, rng = load(max_steps=20), np.random.RandomState(1)
    state = game.new_initial_state(pc.State([(100, 101), (0, 0)]).roll(1, 5))
    bot = mcts.MCTSBot(game, 2, 30, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert ACTIONS[bot.step(state)] == "low+1"


def test_rolls_and_draws_are_chance_nodes_with_the_engines_odds():
    state = load(rules="classic").new_initial_state()
    assert dict(state.chance_outcomes())[state.string_to_action("roll 4,9")] == pytest.approx(0.02)
    play(state, "roll 4,9", "low+4", "high+9")
    assert dict(state.chance_outcomes())[state.string_to_action("draw roll-again")] == pytest.approx(3 / 24)
    assert play(state, "draw fifty").position.pawns[0] == (0, 63)


def test_a_clone_goes_its_own_way():
    state = play(load().new_initial_state(), "roll 3,9")
    clone = play(state.clone(), "low+3")
    assert (state.position.dice, clone.position.dice) == ((3, 9), (9,))
    assert np.array_equal(clone.observation_tensor(1)[:-2], observation(clone.position, 1))


def test_games_and_states_pickle():
    game = PrimeClimbGame({"rules": "Junior", "players": 3})
    state = play(game.new_initial_state(), "roll 3,9", "low+3")
    assert pickle.loads(pickle.dumps(game)).new_initial_state().position == pc.State(
        rules="junior", players=3
    )
    opened = pickle.loads(pickle.dumps(state))
    for each in (state, opened):
        each.apply_action(each.legal_actions()[0])
    assert (opened.position, opened.serialize().split("__dict__")[0]) == (
        state.position,
        state.serialize().split("__dict__")[0],
    )


def test_a_long_game_is_a_draw():
    state = play(load(max_steps=1).new_initial_state(), "roll 3,9", "low+3")
    assert (state.is_terminal(), state.returns()) == (True, [0, 0])


def test_an_illegal_action_is_refused_by_name():
    state = play(load().new_initial_state(), "roll 3,9")
    with pytest.raises(pc.IllegalMove, match="low-3"):
        state.apply_action(ACTIONS.index("low-3"))
    assert len(state.history()) == 1


@pytest.mark.parametrize(("params", "seats"), [({}, 3), ({"observe_seat": False}, 0)])
def test_the_tensor_says_which_seat_observes_unless_told_not_to(params, seats):
    state = load(players=3, **params).new_initial_state()
    state = pickle.loads(pickle.dumps(play(state, "roll 3,9")))
    for seat in range(3):
        assert state.observation_tensor(seat) == [
            *observation(state.position, seat),
            *np.eye(3)[seat, :seats],
        ]


def test_mirrored_positions_with_opposite_returns_look_different():
    game = load()
    a, b = (
        game.new_initial_state(f"duel {pawns} dice=1,5") for pawns in ("100,101/0,0", "0,0/100,101 turn=B")
    )
    assert a.observation_tensor() != b.observation_tensor()


def test_information_states_differ_when_the_starts_do():
    starts = [None, pc.State(), "duel 3,4/5,6", "duel 3,4/5,7"]
    states = [play(load().new_initial_state(start), "roll 1,4").clone() for start in starts]
    texts = [state.information_state_string(0) for state in states]
    assert texts[:2] == ["3", "3"]
    assert len(set(texts)) == 3


def test_the_longest_game_overflows_nothing():
    game = load(max_steps=10**9)
    assert min(game.max_move_number(), game.max_history_length()) > 10**9


def test_house_rules_survive_the_games_text_and_their_blanks_are_chance_outcomes():
    rules = pc.RuleSet("classic", die=6, blanks=["forward-20", "shift-15"])
    game = pyspiel.load_game(str(load(rules=rules)))
    state = play(
        game.new_initial_state(pc.State([(0, 10), (0, 0)], rules=rules)), "roll 1,2", "high+1", "high+2"
    )
    assert (game.num_distinct_actions(), game.max_chance_outcomes()) == (205 + 7 + 2, 55 + 20 + 2)
    assert play(pickle.loads(pickle.dumps(state)), "draw forward-20").position.pawns[0] == (0, 33)
