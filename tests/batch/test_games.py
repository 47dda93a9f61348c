"""`batch.Games` plays the games that `play` does."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb import _core, envs
from primeclimb.batch import Games
from tests.envs.seatings import SEATINGS

SAMPLE = Path(__file__).parents[1] / "samples/games-v1.pickle"


def pick(mask, key):
    legal = np.flatnonzero(mask)
    return legal[key % len(legal)] if len(legal) else -7


def wanderer(state, rng):
    """Steps at random, as far as the game can tell, but by the state alone."""
    return envs.action_step(state, pick(envs.action_mask(state), state.key % 1009))


def wander(games, steps):
    for _ in range(steps):
        games.step(
            [pick(mask, state.key % 1009) for mask, state in zip(games.masks(), games.states, strict=True)]
        )


def random_steps(games, steps):
    rng = np.random.default_rng(1)
    for _ in range(steps):
        masks = games.masks()
        games.step((masks * (1 + rng.random(masks.shape, np.float32))).argmax(axis=1))


@pytest.mark.parametrize("seed", [0, 1, -1, 2**53 - 1, 2**63, -(2**63), 2**128 - 1, 1 - 2**128, 10**3, 10**6])
def test_the_cores_numbers_are_pythons(seed):
    for purpose in ("roll", "draw", "start"):
        python, core = Random(f"primeclimb {seed} {purpose}"), _core.Stream(seed, purpose)
        assert [core.random() for _ in range(700)] == [python.random() for _ in range(700)]
        assert pickle.loads(pickle.dumps(core)).random() == python.random()


@pytest.mark.parametrize(("rules", "players"), SEATINGS)
def test_each_game_is_the_one_that_play_deals_and_looks_as_its_state_does(rules, players):
    games = Games(4, rules=rules, players=players, seed=5, max_turns=40)
    while not games.done.all():
        now = games.states
        assert np.array_equal(games.observations(), [envs.observation(state) for state in now])
        assert np.array_equal(games.masks(), [envs.action_mask(state) for state in now])
        assert np.array_equal(games.pawns, [state.pawns for state in now])
        assert games.player.tolist() == [state.player for state in now]
        wander(games, 1)
    played = [pc.play([wanderer] * players, rules=rules, seed=seed, max_turns=40) for seed in games.seeds]
    assert games.states == [game.final for game in played]
    assert games.turns.tolist() == [game.turns for game in played]
    assert games.winner.tolist() == [-1 if game.winner is None else game.winner for game in played]


@pytest.mark.parametrize("seed", [7, -7, 2**100])
def test_whole_moves_by_scores_play_a_matchs_games(seed):
    def race(options):
        return options.pawns[:, 0].sum(axis=1)

    games = Games(6, rules="classic", seed=seed)
    while not games.done.all():
        for options in games.options():
            chosen = games.play(options, race(options))
            assert options.game[chosen].tolist() == sorted(set(options.game))
    result = pc.match(pc.scorer(race), pc.scorer(race), rules="classic", games=6, seed=seed)
    assert games.seeds.tolist() == [result.game(index).seed for index in range(6)]
    assert games.states == [result.game(index).final for index in range(6)]


@pytest.mark.parametrize("limit", [None, 5000])
def test_options_come_in_batches_of_whole_lists_however_large_the_hands(limit):
    games = Games(13, rules="classic", seed=1)
    games.reset(
        start=pc.State([(30, 50), (3, 4)], rules="classic", hands=[[f"shift-{n}" for n in range(1, 6)], []])
    )
    batches = list(games.options(np.arange(13) > 0, limit=limit))
    assert len(batches) > 1
    assert all((options.game < options.game[-1]).sum() < 16_384 for options in batches)
    counts = np.bincount(np.concatenate([options.game for options in batches]))
    assert counts.tolist() == [0] + [len(state.moves(limit)) for state in games.states[1:]]


def test_some_rows_of_a_batch_play_the_best_of_them_in_each_of_their_games():
    games = Games(5, rules="classic", seed=1)
    wander(games, 8)
    before, (options,) = games.states, games.options()
    rows = np.random.default_rng(1).permutation(np.flatnonzero(options.game != 2))[:60]
    some = options[rows]
    scores = some.pawns[:, 0, 1] // 20
    played = games.play(some, scores)
    assert some.game[played].tolist() == [0, 1, 3, 4]
    for game, row in zip([0, 1, 3, 4], played, strict=True):
        assert row == np.where(some.game == game, scores, -1).argmax()
        assert games.state(game).pawns == some.move(row).after.pawns or some.draws[row]
    assert games.state(2) == before[2]


def test_each_new_game_may_have_a_start_of_its_own():
    leaves = [move.after for move in pc.State([(14, 30), (3, 50)]).roll(3, 9).moves()[:3]]
    games = Games(4, seed=1)
    untouched = games.state(1)
    games.reset([True, False, True, True], start=iter(leaves))
    assert games.state(1) == untouched
    for row, leaf in zip([0, 2, 3], leaves, strict=True):
        assert games.state(row) == pc.play(["greedy"] * 2, start=leaf, seed=games.seeds[row]).decisions[0][0]


def test_one_thread_may_read_while_another_plays():
    def read():
        while not playing.done():
            assert (games.observations().any(axis=1) & (games.turns > 0)).all()
            assert next(games.options(limit=0)).game[0] == games.masks().any(axis=1).argmax()

    games, alone = (Games(1000, rules="classic", seed=1) for _ in range(2))
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(random_steps, games, 30)
        read()
    playing.result()
    random_steps(alone, 30)
    assert games.states == alone.states


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_too_many_games_for_the_memory_is_a_memory_error():
    code = """
import resource, primeclimb.batch as batch
few = batch.Games(10, rules="classic")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 100_000_000,) * 2)
try:
    batch.Games(100_000, rules="classic")
except MemoryError:
    print(len(batch.Games(1000)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1000\n"


def test_options_that_are_out_of_date_are_refused():
    games = Games(3, seed=1)
    (options,) = games.options()
    games.reset([False, False, True], start=pc.State([(5, 6), (7, 8)]))
    before = games.states
    with pytest.raises(pc.IllegalMove, match="game 2 is not at"):
        games.play(options, np.zeros(len(options)))
    assert games.states == before


def test_reset_starts_only_the_marked_rows_and_never_repeats_a_seed():
    games = Games(4, seed=1)
    wander(games, 3)
    before, seeds = games.states, games.seeds
    games.reset(np.array([False, True, False, True]))
    assert games.states[::2] == before[::2]
    assert (games.seeds == seeds).tolist() == [True, False, True, False]
    assert games.state(-1) == pc.play(["greedy"] * 2, seed=games.seeds[3]).decisions[0][0]
    seen = {*seeds, *games.seeds}
    games.reset()
    assert len(seen | set(games.seeds)) == 10


@pytest.mark.parametrize(
    ("last", "error", "cause"),
    [
        (envs.ACTIONS.index("low-1"), pc.IllegalMove, r"game 2: action 10 \(low-1\) is not legal in duel"),
        (205, pc.IllegalMove, "game 2: there is no action 205"),
        (-1, pc.IllegalMove, "no action -1"),
        (1.0, TypeError, "integers"),
        ([1, 2], pc.InvalidArgument, "ragged"),
    ],
)
def test_a_bad_action_changes_no_game(last, error, cause):
    games = Games(3, seed=1)
    before = games.states
    with pytest.raises(error, match=cause):
        games.step([*games.masks().argmax(axis=1)[:2], last])
    assert games.states == before


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Games(0), pc.InvalidArgument, "n must be from 1"),
        (lambda: Games(10**12), pc.InvalidArgument, "1,000,000"),
        (lambda: Games(2, threads=0), pc.InvalidArgument, "threads"),
        (lambda: Games(2, players=5), pc.InvalidState, "2 to 4"),
        (lambda: Games(2, max_turns=-1), pc.InvalidArgument, "max_turns"),
        (lambda: Games(2).step([1]), pc.InvalidArgument, r"shape \(2,\)"),
        (lambda: Games(2).reset([0, 1]), TypeError, "mask of bools"),
        (lambda: Games(2).reset(start=pc.State(rules="junior")), pc.InvalidArgument, "junior"),
        (lambda: Games(2).reset(start=[pc.State(), pc.State(players=3)]), pc.InvalidArgument, "duel for 3"),
        (lambda: Games(2).reset(start=[pc.State()]), pc.InvalidArgument, "each of 2 new games, not 1"),
        (lambda: Games(2).reset(start="duel 0,0/0,0"), TypeError, "State.parse"),
        (lambda: Games(2).options(limit=-1), pc.InvalidArgument, "limit"),
        (lambda: Games(2).play(Games(2).options(), []), TypeError, "one batch"),
        (lambda: Games(2).state(2), IndexError, "no game 2"),
        (lambda: Games(2).observations(out=np.zeros((2, 523))), TypeError, "float32"),
        (lambda: Games(2).masks(out=np.zeros((3, 205), np.int8)), pc.InvalidArgument, r"\(2, 205\)"),
        (lambda: Games(2).masks(out=np.zeros((205, 2), np.int8).T), pc.InvalidArgument, "contiguous"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_out_is_overwritten_whole():
    games = Games(3, rules="classic", seed=1)
    seen, legal = np.ones((3, 523), np.float32), np.ones((3, 205), bool)
    assert games.observations(out=seen) is seen
    assert games.masks(out=legal) is legal
    assert np.array_equal(seen, games.observations())
    assert np.array_equal(legal, games.masks())


def test_threads_change_nothing():
    one, three = (Games(1600, rules="classic", seed=1, threads=threads) for threads in (1, 3))
    random_steps(one, 12)
    random_steps(three, 12)
    assert one.states == three.states
    assert np.array_equal(one.observations(), three.observations())


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda games: pickle.loads(SAMPLE.read_bytes())])
def test_a_copy_and_a_stored_pickle_play_on_alike(twin):
    games = Games(3, rules="classic:blanks=shift-20", players=3, seed=9, max_turns=500)
    random_steps(games, 60)
    other = twin(games)
    for each in (games, other):
        each.reset([True, False, False])
        random_steps(each, 60)
    assert (other.states, other.turns.tolist()) == (games.states, games.turns.tolist())
