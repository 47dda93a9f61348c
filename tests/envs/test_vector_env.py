"""The vector environment gives what Gymnasium's own loop over single environments gives."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.wrappers.vector import NormalizeReward, RecordEpisodeStatistics

import primeclimb as pc
from primeclimb.envs import ACTIONS

LATE = pc.State([(100, 101), (96, 101)])
TABLES = [
    {},
    {"rules": "classic", "opponent": ["vtable", "random"], "max_steps": 12},
    {"rules": "classic:pawns=1,blanks=shift-30+goto-101", "opponent": "greedy", "players": 4, "seat": 3},
]


def make(count=4, **options):
    return gymnasium.make_vec("primeclimb.envs.gymnasium:PrimeClimbVector-v0", count, **options)


def both(mode=AutoresetMode.NEXT_STEP, count=4, **options):
    looped = make(count, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    return make(count, autoreset_mode=mode, **options), looped


def alike(envs, call):
    native, looped = map(call, envs)
    assert data_equivalence(native, looped, exact=True)
    return native


@pytest.mark.filterwarnings("ignore:an illegal action")
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("table", TABLES)
def test_it_plays_the_episodes_of_single_environments(table, mode):
    envs, rng, endings = both(mode, **table), np.random.default_rng(1), 0
    assert envs[0].metadata == envs[1].metadata
    assert (envs[0].action_space, envs[0].observation_space) == (
        envs[1].action_space,
        envs[1].observation_space,
    )
    masks = alike(envs, lambda env: env.reset(seed=5))[1]["action_mask"]
    for _ in range(70):
        assert masks.any(axis=1).all()
        actions = (masks + rng.random(masks.shape)).argmax(axis=1)
        actions[rng.random(4) < 0.03] = ACTIONS.index("steal:rival3/sweep")
        _, _, terminated, truncated, info = alike(envs, lambda env, actions=actions: env.step(actions))
        ended = terminated | truncated
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            alike(envs, lambda env, ended=ended: env.reset(options={"reset_mask": ended}))
        masks = envs[0].action_masks()
        assert mode == AutoresetMode.DISABLED or np.array_equal(masks, info["action_mask"])
    assert endings > 4


def test_seeds_and_starts_are_dealt_as_single_environments_deal_them():
    envs = both(count=6)
    alike(envs, lambda env: env.reset(seed=[3, 1, 4, 1, 5, 2**70]))
    for _ in range(40):
        alike(envs, lambda env: env.reset(options={"start": LATE}))
        assert all(state.phase == "move" for state in envs[0].positions)
    alike(envs, lambda env: env.reset(seed=[None, 8, None, None, 9, None]))


def test_it_answers_for_its_single_environments():
    envs = both(render_mode="ansi", rules="junior")
    assert all(len(set(env.np_random_seed)) == len(env.np_random) == 4 for env in envs)
    alike(envs, lambda env: env.reset(seed=7))
    assert alike(envs, lambda env: env.np_random_seed) == (7, 8, 9, 10)
    for name in "position", "render_mode", "metadata", "action_space", "observation_space":
        alike(envs, lambda env, name=name: env.get_attr(name))
    for name in "action_masks", "render":
        alike(envs, lambda env, name=name: env.call(name))
    with pytest.raises(AttributeError, match="no 'game'"):
        envs[0].call("game")


def test_a_start_that_is_always_lost_warns_and_ends_on_the_first_step():
    env = make(2, seat=1)
    with pytest.warns(UserWarning, match="always won"):
        _, info = env.reset(options={"start": LATE.roll(1, 5)})
    _, rewards, terminated, _, info = env.step(info["action_mask"].argmax(axis=1))
    assert (rewards.tolist(), terminated.all(), info["illegal_action"].any()) == ([-1, -1], True, False)


def test_a_scorer_decides_for_every_environment_in_one_call():
    sizes = []

    def counted(options):
        sizes.append(len(set(options.game)))
        return options.pawns[:, 0, 1]

    make(50, opponent=pc.scorer(counted), players=3, seat=2).reset(seed=1)
    assert sizes == [50, 50]


def test_it_works_inside_gymnasiums_vector_wrappers():
    env = NormalizeReward(RecordEpisodeStatistics(make(opponent="greedy")))
    assert isinstance(env.unwrapped, VectorEnv)
    _, info = env.reset(seed=1)
    while "episode" not in info:
        seen, *_, info = env.step(env.action_space.sample(tuple(info["action_mask"])))
    assert seen in env.observation_space
    assert set(info["episode"]["r"][info["_episode"]]) <= {1, -1}


def test_a_fault_names_the_bot_and_its_game_and_asks_for_a_reset():
    @pc.scorer
    def wobbly(options):
        return np.where(options.pawns[:, 0, 1] > 60, np.nan, 0)

    env = make(40, opponent=wobbly, seat=1)
    with pytest.raises(
        pc.BotError, match=r"wobbly raised .* NaN\s+in the game wobbly vs agent with seed \d+, at duel"
    ):
        env.reset(seed=1)
    with pytest.raises(pc.IllegalMove, match="reset"):
        env.step(np.zeros(40, int))
    assert env.reset(seed=1, options={"start": pc.State(player=1)})[1]["action_mask"].any(axis=1).all()


def test_what_is_no_action_at_all_raises_and_changes_nothing():
    env = make()
    actions = env.reset(seed=1)[1]["action_mask"].argmax(axis=1)
    before = env.positions
    for bad, error in [
        ([*actions[:3], 205], pc.IllegalMove),
        (actions[:3], pc.InvalidArgument),
        (actions / 1, TypeError),
    ]:
        with pytest.raises(error):
            env.step(bad)
    assert env.positions == before


def test_calls_out_of_order_and_bad_options_say_why():
    env = make(2, autoreset_mode="Disabled", max_episode_steps=1)
    with pytest.raises(pc.IllegalMove, match="call reset"):
        env.step([0, 0])
    with pytest.raises(pc.InvalidArgument, match="as many seeds"):
        env.reset(seed=[1])
    assert env.step(env.reset(seed=1)[1]["action_mask"].argmax(axis=1))[3].all()
    with pytest.raises(pc.IllegalMove, match="reset_mask"):
        env.step([0, 0])
    with pytest.raises(pc.InvalidArgument, match="'SameStep'"):
        make(autoreset_mode="same")
    with pytest.raises(pc.InvalidArgument, match="max_episode_steps"):
        make(max_episode_steps=0)
