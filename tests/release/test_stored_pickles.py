"""What the first release pickled opens whole, under the class paths that it wrote."""

import pickle
import pkgutil

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.envs import gymnasium, pettingzoo
from tests.release.pinned import SAMPLES, assert_keeps, sample

PICKLES = sample("pickles")


@pytest.fixture(scope="module")
def stored():
    """Each object was pickled by itself, so that one which no longer opens names itself."""
    return pickle.loads((SAMPLES / "everything.pickle").read_bytes())


def contents(thing, names):
    """These attributes as JSON would hold them. `names` gives each class's attributes."""
    kind = type(thing).__name__
    if kind in names:
        return {name: contents(getattr(thing, name), names) for name in names[kind]}
    if isinstance(thing, dict):
        return {key: contents(value, names) for key, value in thing.items()}
    if isinstance(thing, list | tuple | pc.Moves):
        return [contents(item, names) for item in thing]
    if callable(thing):
        return thing.__name__
    return thing if thing is None or isinstance(thing, int | float) else str(thing)


@pytest.mark.parametrize("name", PICKLES["objects"])
def test_a_pickle_opens_whole_and_can_be_pickled_again(stored, name):
    then = PICKLES["objects"][name]
    opened = pickle.loads(stored[name])
    for thing in opened, pickle.loads(pickle.dumps(opened)):
        if then["class"]:
            assert type(thing) is pkgutil.resolve_name(then["class"])
        now, before = contents(thing, PICKLES["attributes"]), then["contents"]
        if name == "cut moves":  # moves with keepers have a new order, and may be spelt with other steps
            now, before = (
                sorted((move["before"], move["after"]) for move in moves) for moves in (now, before)
            )
        assert_keeps(now, before, name)
        if "to_dict" in then:
            assert str(thing)
            assert_keeps(contents(thing.to_dict(), {}), then["to_dict"], name)


@pytest.mark.parametrize("path", PICKLES["paths"])
def test_every_path_that_a_pickle_names_can_be_imported(path):
    assert callable(pkgutil.resolve_name(path))


def test_an_openspiel_game_and_state_open_and_play_on():
    pytest.importorskip("pyspiel")
    game, state = pickle.loads((SAMPLES / "openspiel.pickle").read_bytes())
    assert game.new_initial_state().position == pc.State(rules="classic", players=3)
    state.apply_action(state.string_to_action("high*9"))
    assert state.position == pc.State(rules="classic", players=3).roll(3, 9).play("0+3 3*9")


def environment(name):
    """It was pickled one step into an episode with seed 1."""
    if np.__version__.startswith("1."):
        pytest.skip("numpy 1 cannot open the random generator that numpy 2 pickled")
    return pickle.loads(pickle.loads((SAMPLES / "environments.pickle").read_bytes())[name])


def test_a_gymnasium_environment_opens_and_plays_on():
    opened = environment("gymnasium")
    fresh = gymnasium.PrimeClimbEnv(["random", "greedy"], rules="classic", seat=1, max_steps=500)
    fresh.reset(seed=1)
    fresh.step(fresh.action_masks().argmax())
    for _ in range(2):
        for _ in range(30):
            action = fresh.action_masks().nonzero()[0][-1]
            assert opened.step(action)[1:4] == fresh.step(action)[1:4]
        assert pc.Game.loads(opened.game().dumps()) == fresh.game()
        assert (opened.reset()[0] == fresh.reset()[0]).all()


def test_a_pettingzoo_environment_opens_and_plays_on():
    opened, fresh = environment("pettingzoo"), pettingzoo.raw_env("junior")
    fresh.reset(seed=1)
    fresh.step(fresh.last()[0]["action_mask"].argmax())
    for _ in range(30):
        for env in opened, fresh:
            env.step(env.last()[0]["action_mask"].argmax())
    assert pc.Game.loads(opened.game().dumps()) == fresh.game()
