"""Steps and games a second, many at once against one at a time. An agent's own choosing is never timed."""

import os
import time
import tracemalloc

import gymnasium
import numpy as np
import pytest

import primeclimb as pc

RULES = ["duel", "classic"]
SINGLE, VECTOR = (f"primeclimb.envs.gymnasium:PrimeClimb{kind}-v0" for kind in ("", "Vector"))


def at_random(masks, rng):
    """A legal action for each row."""
    rows, ids = masks.nonzero()
    counts = np.bincount(rows, minlength=len(masks))
    return ids[np.cumsum(counts) - counts + rng.integers(counts)]


def steps_a_second(step, masks, rounds):
    """`step(actions)` returns the next masks."""
    rng, seconds = np.random.default_rng(1), 0.0
    for _ in range(rounds):
        actions = at_random(masks, rng)
        began = time.perf_counter()
        masks = step(actions)
        seconds += time.perf_counter() - began
    return rounds * len(masks) / seconds


def single(rules, rounds=3000):
    env = gymnasium.make(SINGLE, rules=rules)

    def step(actions):
        _, _, terminated, truncated, info = env.step(actions[0])
        return (env.reset()[1] if terminated or truncated else info)["action_mask"][None]

    return steps_a_second(step, env.reset(seed=1)[1]["action_mask"][None], rounds)


def vector(rules, rounds=400):
    env = gymnasium.make_vec(VECTOR, 256, rules=rules)
    masks = env.reset(seed=1)[1]["action_mask"]
    return steps_a_second(lambda actions: env.step(actions)[4]["action_mask"], masks, rounds)


def games(rules, count=4096, threads=1, rounds=150):
    batch = pc.batch.Games(count, rules=rules, seed=1, threads=threads)
    seen, masks = batch.observations(), batch.masks()

    def step(actions):
        batch.step(actions)
        batch.reset(batch.done)
        batch.observations(out=seen)
        return batch.masks(out=masks)

    return steps_a_second(step, masks, rounds)


@pytest.mark.parametrize("rules", RULES)
def test_steps_a_second(benchmark, rules):
    benchmark.pedantic(vector, (rules,))
    rates = np.max([[way(rules) for way in (single, vector, games)] for _ in range(3)], axis=0)
    benchmark.extra_info.update(zip(("single", "vector", "Games"), rates.round(-3).tolist(), strict=True))
    assert rates.argmin() == 0


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@pytest.mark.parametrize("rules", RULES)
def test_a_second_thread(benchmark, rules):
    benchmark.pedantic(games, (rules, 8192, 2, 20))
    one, two = np.max([[games(rules, 8192, threads, 60) for threads in (1, 2)] for _ in range(3)], axis=0)
    benchmark.extra_info["speed-up"] = round(two / one, 2)


@pytest.mark.parametrize("rules", RULES)
def test_scorers_side_by_side_against_one_by_one(benchmark, rules):
    def timed(rival, count):
        began = time.process_time()
        result = pc.match("vtable", rival, rules=rules, games=count, seed=1)
        return round(count / (time.process_time() - began)), result.wins

    def plain(state, rng):
        return pc.bots.greedy(state, rng)

    (_, together), (alone, apart) = timed("greedy", 2000), timed(plain, 2000)
    assert together == apart
    side_by_side, _ = benchmark.pedantic(timed, ("greedy", 20_000))
    benchmark.extra_info.update({"side by side": side_by_side, "one by one": alone})


@pytest.mark.parametrize(("limit", "count"), [(None, 400), (500, 4000)])
def test_a_scorer_that_saves_its_keepers(benchmark, limit, count):
    @pc.scorer(limit=limit)
    def collector(options):
        pawns = options.pawns
        turns = pc.value_table(options.rules).array[pawns[..., 0], pawns[..., 1]]
        cards = options.draws + options.hands[:, 0].sum(axis=1)
        return turns[:, 0] == 0, turns[:, 1:].min(axis=1) - turns[:, 0] + 3 * cards

    def games_a_second():
        began = time.process_time()
        assert pc.match(collector, "vtable", rules="classic", games=count, seed=1).win_rate > 0.5
        return round(count / (time.process_time() - began))

    pc.value_table("classic")
    benchmark.extra_info["games a second"] = benchmark.pedantic(games_a_second)


def test_a_scorers_memory_is_bounded_however_large_the_hands(benchmark):
    keepers = [card.name for card in pc.Rules.CLASSIC.cards if card.keeper for _ in range(card.copies)]
    start = pc.State([(30, 50), (3, 4)], rules="classic", hands=[keepers, []])

    def peak(count):
        tracemalloc.start()
        pc.match("vtable", "greedy", start=start, games=count, seed=1, max_turns=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    few, many = peak(64), benchmark.pedantic(peak, (640,))
    benchmark.extra_info["MB of arrays, for 64 and 640 games"] = round(few / 1e6, 1), round(many / 1e6, 1)
    assert many < 2 * few
