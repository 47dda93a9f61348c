"""A policy trained on the first release sees the same numbers, and its actions mean the same."""

import numpy as np
import pytest

import primeclimb as pc
from primeclimb import envs
from tests.release.pinned import RULES, digest, sample

SEEN = sample("observations")


def numbers(array):
    return f"{array.dtype} {array.shape} {array.nonzero()[0].tolist()} {array[array != 0].tolist()}"


def views(rules):
    for text in list(sample("positions")[rules])[::2]:
        state = pc.State.parse(text)
        yield from (numbers(envs.observation(state, seat)) for seat in (None, *range(state.players)))
        yield numbers(envs.action_mask(state))
        yield [(key, envs.action_id(step), str(step)) for key, step in envs.legal_steps(state).items()]


def pick(mask, turn):
    legal = np.flatnonzero(mask)
    return int(legal[turn * 7 % len(legal)])


def gymnasium_episode(rules):
    import gymnasium

    env = gymnasium.make("primeclimb.envs.gymnasium:PrimeClimb-v0", rules=rules, max_steps=40)
    seen, info = env.reset(seed=3)
    yield env.action_space, env.observation_space.shape, info["seat"], numbers(seen)
    for turn in range(40):
        seen, reward, terminated, truncated, info = env.step(pick(info["action_mask"], turn))
        yield numbers(seen), reward, terminated, truncated
        if terminated or truncated:
            return


def pettingzoo_episode(rules):
    from primeclimb.envs import pettingzoo

    env = pettingzoo.env(rules, players=2 if rules == "duel" else 3, max_steps=40)
    env.reset(seed=3)
    for turn, agent in enumerate(env.agent_iter()):
        seen, reward, terminated, truncated, _ = env.last()
        yield agent, numbers(seen["observation"]), numbers(seen["action_mask"]), reward, terminated, truncated
        env.step(None if terminated or truncated else pick(seen["action_mask"], turn))


def openspiel_episode(rules):
    pyspiel = pytest.importorskip("pyspiel")
    import primeclimb.envs.openspiel  # noqa: F401

    game = pyspiel.load_game("python_prime_climb", {"rules": rules, "max_steps": 60, "observe_seat": False})
    yield game.num_distinct_actions(), game.max_chance_outcomes(), game.observation_tensor_shape()
    state, turn = game.new_initial_state(), 0
    while not state.is_terminal():
        legal, turn = state.legal_actions(), turn + 1
        yield int(state.current_player()), [(action, state.action_to_string(action)) for action in legal]
        state.apply_action(legal[turn * 7 % len(legal)])
    yield state.returns(), numbers(np.array(state.observation_tensor(0)))


SOURCES = [views, gymnasium_episode, pettingzoo_episode, openspiel_episode]


def test_the_actions_keep_their_ids():
    assert list(envs.ACTIONS) == SEEN["actions"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("source", SOURCES)
def test_an_agent_sees_what_it_saw(source, rules):
    assert digest(source(rules)) == SEEN[source.__name__][rules]
