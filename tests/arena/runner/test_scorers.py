"""Runs of scorers are played side by side, wherever they are played, to the results of one by one."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import primeclimb as pc
from tests.arena.players import counting

RUNS = {
    "match": lambda bot, **options: pc.match(bot, "vtable", games=64, **options),
    "tournament": lambda bot, **options: pc.tournament(
        [bot, "vtable", "greedy"], games=48, players=3, rules="junior", **options
    ),
    "compare": lambda bot, **options: pc.compare(bot, "greedy", max_games=32, rules="classic", **options),
}


def one_by_one(bot):
    def racer(state, rng):
        return bot(state, rng)

    return racer


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_scorers_are_asked_about_many_games_at_once(run, tmp_path):
    bot = counting(log := tmp_path / "log")
    expected = run(one_by_one(bot), seed=1)
    assert not log.exists()
    result = run(bot, seed=1)
    assert result == expected
    assert max(map(int, log.read_text().split())) >= 8
    assert result.game(-1) == expected.game(-1)


@pytest.mark.parametrize("where", ["workers", "executor"])
def test_so_they_are_elsewhere(where, tmp_path):
    run = partial(pc.match, counting(log := tmp_path / "log"), "vtable", games=200, seed=1)
    with ThreadPoolExecutor(1) as executor:
        result = run(**{where: 2 if where == "workers" else executor})
    assert max(map(int, log.read_text().split())) >= 8
    assert result == run()


def test_a_scorers_fault_in_a_comparison_is_that_of_its_first_game():
    @pc.scorer
    def racer(options):
        if (options.pawns[:, 0, 0] == 97).any():
            raise RuntimeError("unlucky")
        return options.pawns[:, 0].sum(axis=1)

    def error(bot):
        with pytest.raises(pc.BotError, match="unlucky") as caught:
            pc.compare(bot, "greedy", seed=1)
        return str(caught.value)

    assert error(racer) == error(one_by_one(racer))
