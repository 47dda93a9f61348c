"""sb3-contrib's MaskablePPO, on environments made as its own docs make them. `make verify` installs it."""

import gymnasium
import numpy as np
import pytest

import primeclimb as pc
import primeclimb.envs.gymnasium
from primeclimb.envs import action_mask, action_step, observation

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def one_thread():
    pytest.importorskip("sb3_contrib", reason="needs the dependency group `learners`")
    pytest.importorskip("torch").set_num_threads(1)


def test_it_learns_to_beat_random_and_becomes_a_bot():
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.maskable.evaluation import evaluate_policy
    from stable_baselines3.common.env_util import make_vec_env

    rules = "duel:pawns=1"
    env = make_vec_env("PrimeClimb-v0", n_envs=16, seed=1, env_kwargs={"opponent": "random", "rules": rules})
    model = MaskablePPO("MlpPolicy", env, n_steps=128, batch_size=256, learning_rate=2e-3, gamma=0.95, seed=1)

    def bot(state, rng):
        action, _ = model.predict(observation(state), action_masks=action_mask(state), deterministic=True)
        return action_step(state, action)

    model.learn(30_000)
    result = pc.match(bot, "random", rules=rules, games=200, seed=1)
    print(result)
    assert result.interval[0] > 0.7
    assert evaluate_policy(model, env, n_eval_episodes=100)[0] > 0.4


def test_it_trains_in_other_processes_and_records_a_video(tmp_path):
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.env_checker import check_env
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import SubprocVecEnv, VecVideoRecorder

    name, options = "primeclimb.envs.gymnasium:PrimeClimb-v0", {"rules": "classic:blanks=shift-20"}
    check_env(gymnasium.make(name, render_mode="rgb_array", **options), skip_render_check=False)
    env = make_vec_env(name, n_envs=2, seed=1, env_kwargs=options, vec_env_cls=SubprocVecEnv)
    env = VecVideoRecorder(env, str(tmp_path), lambda step: step == 0, video_length=5)
    MaskablePPO("MlpPolicy", env, n_steps=32, seed=1).learn(64)
    env.close()
    assert [video.stat().st_size > 10_000 for video in tmp_path.glob("*.mp4")] == [True]


def test_a_torch_network_is_a_scorer():
    import torch

    torch.manual_seed(1)
    worth = torch.nn.Embedding(102, 1)

    @pc.scorer
    def network(options):
        return worth(torch.from_numpy(options.pawns[:, 0]).long()).sum(dim=(1, 2))

    table = worth.weight.detach().numpy()[:, 0]
    same = pc.scorer(lambda options: np.sum(table[options.pawns[:, 0]], axis=1))
    games = [pc.play([bot, "greedy"], seed=1) for bot in (network, same)]
    assert games[0] == games[1]
    assert sum(pc.match(network, "greedy", games=200, seed=1).wins) == 200
