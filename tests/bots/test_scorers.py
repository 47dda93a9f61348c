"""A scorer sees each move from the mover's side, and plays the highest."""

import functools
import pickle
from random import Random

import cloudpickle
import numpy as np
import pytest

import primeclimb as pc
from primeclimb import envs
from primeclimb.bots import describe, is_scorer
from tests.engine.positions import crowded, house

STATE = pc.State([(14, 30), (3, 50)]).roll(3, 9)
MOVES = STATE.moves()
RICH = pc.State.parse(
    "classic 64,72/98,101 dice=4,4,4,4 "
    "hands=shift-1,shift-3,shift-4,shift-7,shift-9/shift-2,shift-5,shift-6,shift-8"
)


@pc.scorer
def racer(options):
    """Go far."""
    return options.pawns[:, 0].sum(axis=1)


def chosen(scores):
    return MOVES.index(pc.scorer(lambda options: scores)(STATE, Random(0)))


def marked(*rows, dtype=float, high=1, low=0):
    scores = np.full(len(MOVES), low, dtype)
    scores[list(rows)] = high
    return scores


def test_options_are_the_moves_with_the_mover_first():
    rng, choices = Random(1), 0
    for rules in ["classic", "classic:blanks=shift-12+goto-3"] * 60 + [str(house(rng)) for _ in range(60)]:
        state = crowded(rng, rules)
        for _ in range(6):
            while state.phase in ("roll", "draw"):
                state = state.sample(rng)
            if state.phase == "over" or len(moves := state.moves(2000)) > 1000 or not moves.complete:
                break
            options = pc.Options(state)
            for name in ("pawns", "hands", "restricted"):
                ours, by_seat = getattr(options, name), getattr(moves, name)
                assert ours.dtype == by_seat.dtype
                assert np.array_equal(ours, np.roll(by_seat, -state.player, axis=1))
            assert np.array_equal(options.draws, moves.draws)
            assert (len(options), options.rules, options.keepers) == (len(moves), state.rules, moves.keepers)
            for row in rng.randrange(len(moves)), -1:
                assert options.move(row) == moves[row]
                seen = envs.observation(moves[row].after, state.player)
                assert np.array_equal(options.observations()[row], seen)
            choices += state.card == "steal"
            state = moves[moves.draws.argmax()].after
    assert choices


def test_a_scorer_sees_every_move_unless_it_has_a_limit():
    def count(options):
        seen.append(len(options))
        return options.pawns[:, 0, 0]

    seen = []
    for bot in pc.scorer(count), pc.scorer(count, limit=3000), pc.scorer(limit=3000)(count):
        assert bot(RICH, Random(0)).after.winner == 0
    assert seen == [len(RICH.moves(None)), *[len(RICH.moves(3000))] * 2]
    assert seen[0] > 50_000 > seen[1] == len(pc.Options(RICH, limit=3000))


def test_a_huge_hand_is_counted_and_sliced_but_its_arrays_ask_for_a_limit():
    shifts = [f"shift-{number}" for number in range(1, 10)]
    hands = [[*shifts, "sweep", "sweep", "restrict", "restrict"], [], [], []]
    state = pc.State([(30, 50), (3, 41), (8, 62), (25, 77)], rules="classic", hands=hands).roll(2, 3)
    options = pc.Options(state)
    assert options[-3:].pawns[-1].tolist() == [*map(list, options.move(-1).pawns)]
    for read in lambda: options.pawns, options[:1_000_001].observations:
        with pytest.raises(pc.InvalidArgument, match="limit="):
            read()


@pytest.mark.parametrize(
    "rows",
    [
        np.s_[:],
        np.s_[5:-40],
        np.s_[::-7],
        np.s_[9:3],
        [],
        [3, 4, 5, 3, -1, 0],
        np.array([200, 1], np.uint8),
        lambda options: options.draws,
    ],
)
def test_options_are_indexed_as_their_arrays_are(rows):
    games = pc.batch.Games(4, rules="classic", players=3, seed=1)
    hands = [["shift-2"], ["restrict", "sweep"], []]
    games.reset(
        start=[
            pc.State([(9, 30), (4, 50), (8, 27)], rules="classic", hands=hands, player=n % 3)
            for n in range(4)
        ]
    )
    (options,) = games.options()
    rows = rows(options) if callable(rows) else rows
    some = options[rows]
    for name in "pawns", "hands", "restricted", "draws", "game":
        assert np.array_equal(getattr(some, name), getattr(options, name)[rows])
    assert np.array_equal(some[::2].observations(), options.observations()[rows][::2])


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: pc.Options(STATE)[3], TypeError, "a slice, a list of rows or a mask, not int"),
        (lambda: pc.Options(STATE)[[0.5]], TypeError, "a slice"),
        (lambda: pc.Options(STATE)[[0, 1000]], IndexError, "no row 1000"),
        (lambda: pc.Options(STATE)[[True]], IndexError, "the mask has 1 rows"),
        (lambda: pc.Options(STATE).move(-1000), IndexError, "no row -1000"),
        (lambda: pc.Options(str(STATE)), TypeError, "must be a State, not str"),
        (lambda: pc.scorer(limit=-1), pc.InvalidArgument, "limit"),
        (lambda: pc.scorer(500), TypeError, "function"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint16, np.int64, np.float16, np.float32, ">f8"])
def test_the_highest_is_played_and_the_first_of_equals(dtype):
    assert chosen(marked(4, 7, dtype=dtype)) == 4


def test_scores_may_be_lists_views_infinite_or_too_large_for_a_float():
    assert chosen(marked(5).tolist()) == 5
    assert chosen(np.stack([marked(1), marked(2)], axis=1)[:, 1]) == 2
    assert chosen(marked(3)[::-1]) == len(MOVES) - 4
    assert chosen(marked(low=-np.inf)) == 0
    assert chosen(marked(6, 8, high=np.inf)) == 6
    assert chosen(marked(6, dtype=np.int64, high=2**62 + 1, low=2**62)) == 6
    assert chosen(marked(6, dtype=np.uint64, high=2**63, low=2**63 - 1)) == 6


def test_a_tuple_is_compared_in_order():
    assert chosen((marked(2, 4, 6, 8), marked(1, 4, 6, 8, dtype=int), marked(2, 6, 8, dtype=bool))) == 6


@pytest.mark.parametrize(
    ("scores", "cause"),
    [
        (None, "an array of numbers, not NoneType"),
        (MOVES[0], "an array of numbers, not Move"),
        (marked(dtype=complex), "not complex128"),
        (1.0, rf"the shape \(\), but one for each option is \({len(MOVES)},\)"),
        (marked()[:, None], rf"the shape \({len(MOVES)}, 1\)"),
        ((marked(), marked()[1:]), "the shape"),
        ((), "empty tuple"),
        (
            marked(3, high=np.nan),
            f"the score of the move {MOVES[3]} is NaN".replace("+", r"\+").replace("*", r"\*"),
        ),
        ((marked(1), marked(3, high=np.nan)), "NaN"),
    ],
)
def test_bad_scores_name_the_bot_a_seed_and_a_state(scores, cause):
    with pytest.raises(pc.BotError, match=cause) as raised:
        pc.play({"mine": pc.scorer(lambda options: scores), "other": "greedy"}, start=STATE, seed=12)
    assert all(part in str(raised.value) for part in ("mine raised", "seed 12", str(STATE)))


def test_a_scorer_keeps_its_name_and_travels():
    class Model:
        def __call__(self, options):
            return options.pawns[:, 0, 1]

    assert (racer.__name__, describe(racer)) == ("racer", "Go far.")
    assert pickle.loads(pickle.dumps(racer)) is racer
    arrived = pickle.loads(cloudpickle.dumps(pc.scorer(Model())))
    assert (arrived.__name__, is_scorer(arrived)) == ("Model", True)
    assert arrived(STATE, Random(0)).after.pawns[0][1] == 99


def test_a_wrapper_round_a_scorer_is_not_taken_for_it():
    assert all(map(is_scorer, [pc.bots.greedy, pc.bots.positional, pc.bots.vtable, pc.bots.aggressive]))
    assert not is_scorer(functools.wraps(racer)(lambda state, rng: state.moves()[0]))
    with pytest.raises(TypeError, match="function"):
        pc.scorer("racer")
