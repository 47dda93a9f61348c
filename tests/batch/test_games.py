"""`batch.Games` plays the games that `play` does."""

import copy
import pickle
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


def states(games):
    return [games.state(row) for row in range(len(games))]


def wander(games, steps):
    for _ in range(steps):
        games.step(
            [pick(mask, state.key % 1009) for mask, state in zip(games.masks(), states(games), strict=True)]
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
        now = states(games)
        assert np.array_equal(games.observations(), [envs.observation(state) for state in now])
        assert np.array_equal(games.masks(), [envs.action_mask(state) for state in now])
        assert np.array_equal(games.pawns, [state.pawns for state in now])
        assert games.player.tolist() == [state.player for state in now]
        wander(games, 1)
    played = [pc.play([wanderer] * players, rules=rules, seed=seed, max_turns=40) for seed in games.seeds]
    assert states(games) == [game.final for game in played]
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
    assert states(games) == [result.game(index).final for index in range(6)]


def test_options_come_in_bounded_batches_however_large_the_hands():
    games = Games(7, rules="classic", seed=1)
    games.reset(
        start=pc.State([(30, 50), (3, 4)], rules="classic", hands=[[f"shift-{n}" for n in range(1, 6)], []])
    )
    batches = list(games.options(np.arange(7) > 0))
    assert len(batches) > 1
    assert max(map(len, batches)) < 16_384 + 50_000
    counts = np.bincount(np.concatenate([options.game for options in batches]))
    assert counts.tolist() == [0] + [len(state.moves()) for state in states(games)[1:]]


def test_options_that_are_out_of_date_are_refused():
    games = Games(3, seed=1)
    (options,) = games.options()
    games.reset([False, False, True], start=pc.State([(5, 6), (7, 8)]))
    before = states(games)
    with pytest.raises(pc.IllegalMove, match="game 2 is not at"):
        games.play(options, np.zeros(len(options)))
    assert states(games) == before


def test_reset_starts_only_the_marked_rows_and_never_repeats_a_seed():
    games = Games(4, seed=1)
    wander(games, 3)
    before, seeds = states(games), games.seeds
    games.reset(np.array([False, True, False, True]))
    assert states(games)[::2] == before[::2]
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
    before = states(games)
    with pytest.raises(error, match=cause):
        games.step([*games.masks().argmax(axis=1)[:2], last])
    assert states(games) == before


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
    assert states(one) == states(three)
    assert np.array_equal(one.observations(), three.observations())


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda games: pickle.loads(SAMPLE.read_bytes())])
def test_a_copy_and_a_stored_pickle_play_on_alike(twin):
    games = Games(3, rules="classic:blanks=shift-20", players=3, seed=9, max_turns=500)
    random_steps(games, 60)
    other = twin(games)
    for each in (games, other):
        each.reset([True, False, False])
        random_steps(each, 60)
    assert (states(other), other.turns.tolist()) == (states(games), games.turns.tolist())
