"""Games and results outlive the release, and the bots, that made them."""

import csv
import pickle
import pickletools
import threading
from pathlib import Path

import pytest

import primeclimb as pc
from primeclimb.arena import _results
from primeclimb.show import _report
from tests.release.pinned import assert_keeps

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
    monkeypatch.setattr(_results, "__version__", "99.0.0")
    with pytest.raises(pc.PrimeClimbError, match="pickled by release"):
        loaded.game(1)


def test_a_result_keeps_its_figures_when_its_bot_cannot_be_pickled():
    lock = threading.Lock()
    result = pc.match(lambda state, rng: lock and pc.bots.greedy(state, rng), "vtable", games=2, seed=1)
    loaded = pickle.loads(pickle.dumps(result))
    assert loaded == result
    with pytest.raises(pc.PrimeClimbError, match="without its bots"):
        loaded.game(0)


def test_the_second_releases_results_open_whole_but_never_replay_another_game():
    results, as_dicts = pickle.loads((SAMPLE.parent / "release-v2" / "results.pickle").read_bytes())
    for result, then in zip(results, as_dicts, strict=True):
        assert_keeps(result.to_dict(), then)
        assert (result.reused, str(result.seed) in str(result)) == (0, True)
    assert results[-1].against == "expert"
    for result in [*results, *pickle.loads(SAMPLE.read_bytes())[2:]]:
        for copy in (result, pickle.loads(pickle.dumps(result))):
            with pytest.raises(pc.PrimeClimbError, match=r"pickled by release 0\.1\.0"):
                copy.game(0)


def test_a_figure_that_the_second_release_did_not_keep_is_unknown_and_not_zero():
    results, _ = pickle.loads((SAMPLE.parent / "release-v2" / "results.pickle").read_bytes())
    for match, comparison, tournament, grade in (results, pickle.loads(pickle.dumps(results))):
        assert match.wins == (1, 3)
        assert [(each.lost, each.to_dict()["lost"]) for each in (match, comparison, grade)] == [
            (None, None)
        ] * 3
        assert {row.unfinished for row in tournament.standings} == {None}
        assert {row["unfinished"] for row in csv.DictReader(tournament.to_csv().splitlines())} == {""}
    assert pickle.loads(pickle.dumps(pc.match("vtable", "random", games=2, seed=1))).lost == []
