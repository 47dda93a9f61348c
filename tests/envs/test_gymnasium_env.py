import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import primeclimb as pc
from primeclimb.envs import ACTIONS, action_id
from tests.envs.seatings import SEATINGS


def make(**options):
    return gymnasium.make("primeclimb.envs.gymnasium:PrimeClimb-v0", **options).unwrapped


@pytest.mark.filterwarnings("error", "ignore:an illegal action")
@pytest.mark.parametrize(("rules", "players"), SEATINGS)
def test_passes_gymnasiums_own_check(rules, players):
    check_env(make(rules=rules, players=players))


@pytest.mark.parametrize("seat", range(3))
def test_a_seed_deals_the_game_that_play_deals(seat):
    bots = ["greedy", "random", "vtable"]
    game = pc.play(bots, rules="classic", seed=3)
    env = make(opponent=bots[seat + 1 :] + bots[:seat], rules="classic", seat=seat)
    _, info = env.reset(seed=3)
    told = []
    for step in (step for _, move in game.decisions if move.player == seat for step in move.steps):
        assert np.array_equal(info["action_mask"], env.action_masks())
        _, reward, terminated, _, info = env.step(action_id(step))
        told.append((reward, terminated))
    assert env.game().final == game.final
    assert told.pop() == (1 if game.winner == seat else -0.5, True)
    assert set(told) == {(0, False)}


def test_the_seat_is_drawn_afresh_for_each_episode():
    env = make()
    env.reset(seed=1)
    assert {env.reset()[1]["seat"] for _ in range(20)} == {0, 1}


def test_an_illegal_action_ends_the_episode_and_the_first_says_how_to_avoid_it():
    env = make(seat=0)
    with pytest.warns(UserWarning, match=r"an illegal action .*sample\(mask=") as warned:
        for _ in range(2):
            env.reset(seed=1)
            _, reward, terminated, truncated, info = env.step(ACTIONS.index("low-1"))
            assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)
    assert len(warned) == 1


def test_a_game_lost_before_the_agent_moves_ends_on_the_first_step():
    env = make(seat=1)
    with pytest.warns(UserWarning, match="always won before"):
        _, info = env.reset(options={"start": pc.State([(100, 101), (0, 0)]).roll(1, 5)})
    assert list(np.flatnonzero(info["action_mask"])) == [ACTIONS.index("end")]
    assert env.step(0)[1:3] == (-1, True)


def test_the_opponent_may_be_a_file(tmp_path):
    path = tmp_path / "first.py"
    path.write_text("def bot(state, rng):\n    return state.moves()[0]\n")
    env = make(opponent=str(path), seat=1)
    env.reset(seed=1)
    ((state, move),) = env.game().decisions
    assert move == state.moves()[0]


def test_a_faulty_opponent_is_reported():
    env = make(opponent=lambda state, rng: 1 / 0, seat=1)
    with pytest.raises(pc.BotError):
        env.reset(seed=1)
    assert env.game().final == env.position
    with pytest.raises(pc.IllegalMove, match="reset"):
        env.step(0)


def test_runs_in_a_vector():
    envs = gymnasium.make_vec("primeclimb.envs.gymnasium:PrimeClimb-v0", num_envs=2, opponent="greedy")
    _, info = envs.reset(seed=1)
    finished = 0
    for _ in range(200):
        _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert not info["illegal_action"].any()
        finished += terminated.sum()
    assert finished > 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "chess"}, "chess"),
        ({"players": 5}, "2 to 4"),
        ({"seat": 2}, "no seat 2"),
        ({"max_steps": 0}, "max_steps"),
        ({"opponent": "nobody"}, "nobody"),
        ({"opponent": "perfect", "rules": "classic"}, "expert"),
        ({"opponent": ["greedy"], "rules": "junior", "players": 3}, "need 2 opponents"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, cause):
    with pytest.raises(pc.PrimeClimbError, match=cause):
        make(**options)


def test_a_start_from_another_game_is_refused():
    with pytest.raises(pc.InvalidArgument, match="junior"):
        make().reset(options={"start": pc.State(rules="junior")})


def test_a_late_start_is_dealt_again_until_the_agent_has_a_move():
    env, late = make(seat=1), pc.State([(100, 101), (0, 0)])
    for seed in range(50):
        _, info = env.reset(seed=seed, options={"start": late})
        assert (env.position.phase, env.position.player) == ("move", 1)
        assert not info["action_mask"][ACTIONS.index("end")]
        assert env.game().decisions == pc.play(["vtable"] * 2, start=late, seed=env.game().seed).decisions[:1]
