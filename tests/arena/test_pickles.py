"""Games and results outlive the release, and the bots, that made them."""

import pickle
import pickletools
import threading
from pathlib import Path

import pytest

import primeclimb as pc
from primeclimb.arena import _result
from primeclimb.show import _report

SAMPLE = Path(__file__).parents[1] / "samples" / "results-v1.pickle"


def examples():
    game = pc.play(["greedy", "greedy"], seed=1, max_turns=3)
    return [
        game,
        pc.analyze(game),
        pc.match("greedy", "vtable", games=2, seed=1),
        pc.tournament(["greedy", "missing.py"], games=1, seed=1),
        pc.grade("greedy", games=1, seed=1),
    ]


def test_pickles_of_format_1_still_open():
    for old, new in zip(pickle.loads(SAMPLE.read_bytes()), examples(), strict=True):
        assert (type(old), old.to_dict().keys()) == (type(new), new.to_dict().keys())
        assert str(old).splitlines()[0] == str(new).splitlines()[0]


def test_a_result_of_format_1_still_replays_its_games(monkeypatch):
    monkeypatch.setattr(_result, "__version__", "0.1.0")
    _, _, match, tournament, grade = pickle.loads(SAMPLE.read_bytes())
    assert match.game(1) == pc.match("greedy", "vtable", games=2, seed=1).game(1)
    assert grade.game(0) == pc.play(["greedy", "perfect"], seed=1)
    with pytest.raises(pc.BotError, match="missing could not be loaded"):
        tournament.game(0)


def test_a_pickle_is_equal_and_names_no_private_module():
    originals = examples()
    data = pickle.dumps(originals)
    assert pickle.loads(data) == originals
    words = [word for _, word, _ in pickletools.genops(data) if isinstance(word, str)]
    assert {word for word in words if word.startswith("primeclimb")} == {"primeclimb", "primeclimb.arena"}


def test_a_pickle_of_a_later_format_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(_report, "_PICKLE_VERSION", 2)
        data = pickle.dumps(pc.play(["greedy", "greedy"], seed=1))
    with pytest.raises(pc.ParseError, match="version 2"):
        pickle.loads(data)


def test_a_loaded_result_replays_a_lambdas_games_in_its_own_release_only(monkeypatch):
    result = pc.match(lambda state, rng: pc.bots.greedy(state, rng), "vtable", games=2, seed=1)
    loaded = pickle.loads(pickle.dumps(result))
    assert loaded.game(1) == pickle.loads(pickle.dumps(loaded)).game(1) == result.game(1)
    monkeypatch.setattr(_result, "__version__", "99.0.0")
    with pytest.raises(pc.PrimeClimbError, match="pickled by release"):
        loaded.game(1)


def test_a_result_keeps_its_figures_when_its_bot_cannot_be_pickled():
    lock = threading.Lock()
    result = pc.match(lambda state, rng: lock and pc.bots.greedy(state, rng), "vtable", games=2, seed=1)
    loaded = pickle.loads(pickle.dumps(result))
    assert loaded == result
    with pytest.raises(pc.PrimeClimbError, match="without its bots"):
        loaded.game(0)
