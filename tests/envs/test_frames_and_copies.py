"""What the frameworks do with every environment: draw it, copy it, and pass it options."""

import copy
import pickle
import subprocess
import sys
import threading

import gymnasium
import numpy as np
import pytest

import primeclimb as pc
from primeclimb.envs import pettingzoo
from primeclimb.show import SEAT_HEX

SINGLE, VECTOR = (f"primeclimb.envs.gymnasium:PrimeClimb{kind}-v0" for kind in ("", "Vector"))
MAKERS = {
    "single": lambda **options: gymnasium.make(SINGLE, **options),
    "vector": lambda **options: gymnasium.make_vec(VECTOR, 2, **options),
}
PLAY_ON = """
def play_on(env):
    seen = []
    for _ in range(30):
        _, reward, ended, _, _ = env.step(env.unwrapped.action_masks().argmax(axis=-1))
        if ended is True:
            env.reset()
        seen.append(str(getattr(env.unwrapped, "positions", None) or env.unwrapped.position))
    return seen
"""
exec(PLAY_ON, PLAYING := {})
play_on = PLAYING["play_on"]


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def __call__(self, state, rng):
        return state.moves()[-1]


def test_an_environment_travels_in_mid_episode_whatever_its_opponents(tmp_path):
    path = tmp_path / "first.py"
    path.write_text("def bot(state, rng):\n    return state.moves()[0]\n")
    lead = 1
    opponents = [
        str(path),
        lambda state, rng: pc.bots.random(state, rng),
        pc.scorer(lambda o: o.pawns[:, 0, lead]),
    ]
    envs = [make(opponent=opponents, rules="classic") for make in MAKERS.values()]
    for env in envs:
        env.reset(seed=1)
        play_on(env)
        assert env.spec.make
    sent, twins = pickle.dumps(envs), copy.deepcopy(envs)
    path.unlink()
    code = f"import pickle, sys{PLAY_ON}print([play_on(env) for env in pickle.load(sys.stdin.buffer)])"
    arrived = subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True, check=True).stdout
    assert arrived.decode().strip() == str([*map(play_on, envs)]) == str([*map(play_on, twins)])


@pytest.mark.parametrize("kind", MAKERS)
def test_an_opponent_that_cannot_be_pickled_is_shared_by_copies_and_says_how_to_travel(kind):
    env = MAKERS[kind](opponent=Locked())
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    assert play_on(twin) == play_on(env)
    with pytest.raises(pc.BotError, match=r"Locked cannot be copied .* put it in a file"):
        pickle.dumps(env)


def test_a_table_of_agents_pickles_in_mid_episode():
    table = pettingzoo.env("classic")
    table.reset(seed=1)
    twin = pickle.loads(pickle.dumps(table))
    for each in (table, twin):
        for _ in range(20):
            each.step(each.last()[0]["action_mask"].argmax())
    assert twin.unwrapped.position == table.unwrapped.position


@pytest.mark.parametrize("make", [*MAKERS.values(), pettingzoo.env])
def test_a_misspelt_option_warns(make):
    with pytest.warns(UserWarning, match="ignores 'strat': its options are 'start'"):
        make().reset(options={"strat": pc.State()})


def test_frames_show_the_pawns_and_keep_their_shape():
    env = gymnasium.make(SINGLE, rules="classic", seat=0, render_mode="rgb_array")
    keepers = [card.name for card in pc.Rules.CLASSIC.cards if card.keeper for _ in range(card.copies)]
    frames = []
    for start in (
        pc.State(rules="classic"),
        pc.State([(91, 100), (0, 0)], rules="classic", hands=[keepers, []]),
    ):
        env.reset(seed=1, options={"start": start})
        frames.append(env.render())
    assert (frames[0].shape, frames[0].dtype) == (frames[1].shape, np.uint8)
    assert [size % 2 for size in frames[0].shape] == [0, 0, 1]  # video codecs want even sides
    own = tuple(bytes.fromhex(SEAT_HEX[0][1:]))
    assert [(frame[:80] == own).all(axis=2).any() for frame in frames] == [False, True]
    vector = gymnasium.make_vec(VECTOR, 2, rules="classic", seat=0, render_mode="rgb_array")
    vector.reset(seed=0)
    assert np.array_equal(vector.render()[1], frames[0])
