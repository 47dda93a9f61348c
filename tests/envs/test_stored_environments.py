"""The environments that the second release pickled play on as they did in that release."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import primeclimb as pc

STORED = pickle.loads((Path(__file__).parents[1] / "samples/release-v2/environments.pickle").read_bytes())

pytestmark = pytest.mark.skipif(np.__version__ < "2", reason="numpy 1 cannot open numpy 2's generators")


def play_on(env):
    own = env.unwrapped
    for _ in range(25):
        if hasattr(own, "agents"):
            env.step(env.last()[0]["action_mask"].argmax())
            yield str(own.position)
            continue
        _, reward, terminated, truncated, _ = env.step(own.action_masks().argmax(axis=-1))
        if terminated is True or truncated is True:
            env.reset()
        yield [np.array(reward).tolist(), [*map(str, getattr(own, "positions", None) or [own.position])]]


@pytest.mark.parametrize("name", ["single", "vector", "pettingzoo"])
def test_one_in_mid_episode_plays_on_and_can_be_pickled_again(name):
    opened = pickle.loads(STORED[name]["pickle"])
    if record := STORED[name]["record"]:
        assert opened.unwrapped.game() == pc.Game.loads(record)
    for env in pickle.loads(pickle.dumps(opened)), opened:
        assert list(play_on(env)) == STORED[name]["then"]


def test_one_that_was_never_reset_can_be():
    for env in pickle.loads(STORED["not reset"]["pickle"]):
        env.reset(seed=1)
        assert len(list(play_on(env))) == 25


def test_an_openspiel_game_keeps_its_tensor():
    pytest.importorskip("pyspiel")
    game, state = pickle.loads(STORED["openspiel"]["pickle"])
    assert game.observation_tensor_shape() == [523] == [len(state.observation_tensor(0))]
