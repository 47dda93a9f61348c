"""What runs cost: games a second, a verdict, a journal, a large field, and ten times the work."""

import os
import sys
import time
import tracemalloc
from contextlib import suppress

import numpy as np
import psutil
import pytest

import primeclimb as pc
from primeclimb.arena._compare import luck_free_score
from tests.arena.players import dawdler
from tests.arena.simulating import simulate

COUNTED_GAMES = 9604  # for an even chance that counting wins shows 51% to be over a half


def seconds(call, clock=time.process_time, rounds=3):
    def once():
        began = clock()
        call()
        return clock() - began

    return min(once() for _ in range(rounds))


def time_ratio(long, short):
    """Ten short calls are timed as one, in turn with the long one, so that both meet the same noise."""

    def ten_short():
        for _ in range(10):
            short()

    pairs = [(seconds(long, rounds=1), seconds(ten_short, rounds=1)) for _ in range(3)]
    return 10 * min(pair[0] for pair in pairs) / min(pair[1] for pair in pairs)


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def match(games, **options):
    return lambda: pc.match("vtable", "greedy", games=games, seed=1, **options)


def test_games_a_second(benchmark):
    result = benchmark.pedantic(match(5000), rounds=3, warmup_rounds=1)
    benchmark.extra_info["games a second"] = round(5000 / seconds(match(5000)))
    assert result.win_rate > 0.7


def test_games_a_second_of_a_plain_function(benchmark):
    def furthest(state, rng):
        moves = state.moves()
        return moves[moves.pawns[:, state.player].sum(axis=1).argmax()]

    def run():
        return pc.match(furthest, "vtable", games=2000, seed=1)

    assert benchmark.pedantic(run).win_rate < 0.3
    benchmark.extra_info["games a second"] = round(2000 / seconds(run))


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
def test_two_workers_against_one(benchmark):
    games = 1_000_000
    results = []
    one = seconds(lambda: results.append(match(games)()), time.perf_counter, rounds=1)
    two = seconds(
        lambda: results.append(benchmark.pedantic(match(games, workers=2))), time.perf_counter, rounds=1
    )
    benchmark.extra_info["speed-up"] = round(one / two, 2)
    assert results[0] == results[1]


def lapsing(share):
    """`expert`, but for this share of its moves."""
    return lambda state, rng: (pc.bots.vtable if rng.random() < share else pc.bots.expert)(state, rng)


def test_games_to_find_a_lead_of_one_point_in_a_solved_game(benchmark):
    rival = lapsing(0.29)
    lead = pc.grade(rival, games=3000, seed=0).win_rate
    results = benchmark.pedantic(lambda: [pc.compare("expert", rival, seed=seed) for seed in range(1, 16)])
    median = int(np.median([result.games for result in results]))
    benchmark.extra_info.update({"true win rate": round(1 - lead, 4), "median games": median})
    assert {result.verdict for result in results} == {"a"}
    assert median <= 1000


def test_games_and_time_to_find_a_lead_of_one_point_in_classic(benchmark):
    """Real pairs are moved to a mean of 51%, and drawn from again and again."""
    bots, games, luck_seconds = ["expert", lapsing(0.1)], 1000, 0.0

    def score(index):
        nonlocal luck_seconds
        seed, seat = divmod(index, 2)
        game = pc.play(bots[:: 1 - 2 * seat], rules="classic", seed=seed)
        began = time.process_time()
        fair = luck_free_score(game, (seat, 1 - seat))
        luck_seconds += time.process_time() - began
        return fair

    score(0)
    began, luck_seconds = time.process_time(), 0.0
    pairs = benchmark.pedantic(lambda: np.reshape(list(map(score, range(games))), (-1, 2)).mean(axis=1))
    dearer = 1 / (1 - luck_seconds / (time.process_time() - began))

    def draw(rng, count, mean):
        return rng.choice(pairs - pairs.mean() + mean, count)

    verdicts, _, lengths = zip(*simulate(draw, 0.51, 200, 0.005, 20_000), strict=True)
    wrong = np.mean([verdict in ("a", "b") for verdict, _, _ in simulate(draw, 0.5, 200, 0.005, 20_000)])
    median = int(np.median(lengths))
    benchmark.extra_info.update(
        {
            "mean of the real pairs": round(pairs.mean(), 3),
            "median games": median,
            "found": verdicts.count("a") / len(verdicts),
            "wrong between equals": wrong,
            "cost of a game against match": round(dearer, 2),
            "speed-up on counting": round(COUNTED_GAMES / median / dearer, 1),
        }
    )
    assert median <= 5000


def test_a_journals_cost(benchmark, tmp_path):
    """Games of one turn, so that the noise of playing does not hide it."""
    games, journals = 50_000, (tmp_path / f"{number}.sqlite" for number in range(9))

    def kept():
        return match(games, max_turns=1, journal=next(journals))()

    assert benchmark.pedantic(kept) == match(games, max_turns=1)()
    pairs = [(seconds(kept, rounds=1), seconds(match(games, max_turns=1), rounds=1)) for _ in range(5)]
    with_it, without = np.min(pairs, axis=0)
    benchmark.extra_info["microseconds a game"] = round(1e6 * (with_it - without) / games, 1)
    benchmark.extra_info["bytes a game"] = (tmp_path / "0.sqlite").stat().st_size // games


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can share a page's size among its users")
def test_the_memory_of_256_entries(benchmark, tmp_path):
    entries = [tmp_path / f"entry{number}.py" for number in range(256)]
    for entry in entries:
        entry.write_text("import numpy\nbot = lambda state, rng: state.moves()[0]")
    peak, next_look = (0, 0), 0.0

    def progress(done, total):
        nonlocal peak, next_look
        if time.monotonic() > next_look:
            sizes = []
            for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    sizes.append(process.memory_full_info().pss)
            peak, next_look = max(peak, (sum(sizes), len(sizes))), time.monotonic() + 2

    options = {"games": 1, "seed": 1, "max_turns": 2, "timeout": 2, "progress": progress}
    result = benchmark.pedantic(pc.tournament, (entries,), options)
    benchmark.extra_info.update({"MB": peak[0] // 10**6, "processes": peak[1]})
    assert (result.games, result.faults) == (32_640, [])


def test_ten_times_the_games_take_ten_times_as_long_in_the_same_memory(benchmark):
    short, long = match(10_000), match(100_000)
    assert sum(benchmark.pedantic(long).wins) == 100_000
    slower, larger = time_ratio(long, short), peak_bytes(long) / peak_bytes(short)
    benchmark.extra_info.update({"time ratio": round(slower, 2), "memory ratio": round(larger, 2)})


def test_ten_times_the_record_takes_ten_times_as_long(benchmark):
    def round_trip(turns):
        game = pc.play([dawdler, dawdler], seed=1, max_turns=turns)
        assert game.turns == turns
        return lambda: pc.Game.loads(game.dumps())

    short, long = round_trip(5000), round_trip(50_000)
    assert benchmark.pedantic(long).turns == 50_000
    slower = time_ratio(long, short)
    larger = peak_bytes(long) / peak_bytes(short)
    benchmark.extra_info.update({"time ratio": round(slower, 2), "memory ratio": round(larger, 2)})
