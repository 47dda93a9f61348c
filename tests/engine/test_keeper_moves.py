"""The moves of a player who holds keepers or is restricted: all of them, in order, with their steps."""

import copy
import random
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

import primeclimb as pc
from tests.engine.positions import crowded, house
from tests.reference import ACTIONS, KEEPERS, RED, Position, Referee

SIZES = [1, pytest.param(8, marks=pytest.mark.slow)]
SHIFTS = [f"shift-{number}" for number in range(1, 10)]


def decisions(count, seed, most_keepers=3):
    """Crowded decisions with keepers or a restriction, under random house rules: `(rules, before, dice)`."""
    rng = random.Random(seed)
    while count:
        rules = house(rng, "card") if rng.random() < 0.7 else "classic"
        state = crowded(rng, rules, most_keepers)
        if state.hands[state.player] or state.player in state.restricted:
            count -= 1
            yield rules, state, [rng.randint(1, state.rules.die) for _ in range(2)]


def holding(hand, dice=(3, 9)):
    pawns = [(21, 30), (20, 31), (0, 40), (10, 33)]
    return pc.State(pawns, rules="classic", hands=[hand, [], [], []]).roll(*dice)


def documented_order(move):
    before, after, me = move.before, move.after, move.player
    spent = list(before.hands[me])
    for card in after.hands[me]:
        spent.remove(card)
    ranks = [*SHIFTS, "sweep", "restrict", *(f"shift-{number}" for number in range(10, 51))]
    low, high = after.pawns[me]
    return (
        len(spent),
        sorted(map(ranks.index, spent), reverse=True),
        after.restricted[::-1],
        [pair[::-1] for seat, pair in enumerate(after.pawns) if seat != me][::-1],
        [space in RED and space not in after.landed for space in (low, high)],
        (high, low),
    )


@pytest.mark.parametrize("size", SIZES)
def test_they_are_the_slow_references_under_any_house_rules(size):
    for rules, state, dice in decisions(120 * size, size):
        listed = [Position.of(move.after) for move in state.roll(*dice).moves()]
        assert len(listed) == len(set(listed)), (state, dice)
        assert set(listed) == Referee(rules, Position.of(state)).results(*dice), (state, dice)


@pytest.mark.parametrize("size", SIZES)
def test_each_is_in_order_is_found_at_its_index_and_is_spelled_by_its_steps(size):
    for _, state, dice in decisions(200 * size, -size):
        rolled = state.roll(*dice)
        moves = rolled.moves()
        stride = len(moves) // 60 + 1
        some = list(moves)[::stride]
        assert some == moves[::stride]
        assert all(a < b for a, b in pairwise(map(documented_order, some))), rolled
        assert [moves.index(move) for move in some] == list(range(0, len(moves), stride))
        assert [rolled.play(str(move)) for move in some] == [move.after for move in some]


def test_the_arrays_say_what_each_move_leaves():
    for _, state, dice in decisions(20, 0, most_keepers=2):
        moves = state.roll(*dice).moves()
        afters = [move.after for move in moves]
        assert [move.pawns for move in moves] == [after.pawns for after in afters]
        assert np.array_equal(moves.pawns, [after.pawns for after in afters])
        assert moves.draws.tolist() == [after.phase == "draw" for after in afters]
        seats = range(state.players)
        assert moves.restricted.tolist() == [[seat in after.restricted for seat in seats] for after in afters]
        counts = [[[hand.count(card) for card in moves.keepers] for hand in after.hands] for after in afters]
        assert moves.hands.tolist() == counts


def test_a_mover_who_holds_every_card_lands_only_after_spending_one():
    rules = "classic:without=" + "+".join(sorted({*KEEPERS, *ACTIONS} - {"restrict"}))
    moves = pc.State([(11, 13), (0, 0)], rules=rules, hands=[["restrict"] * 2, []]).roll(2, 7).moves()
    spends = moves.restricted[:, 1]
    assert not moves.draws[~spends].any()
    assert moves.draws[spends].any()
    assert len({move.after for move in moves}) == len(moves)


@pytest.mark.parametrize("hand", [["shift-1", "shift-5", "sweep"], ["shift-1", "restrict", "restrict"]])
def test_past_the_limit_only_the_moves_with_the_fewest_keepers_are_listed(hand):
    state = holding(hand)
    everything = state.moves()
    spent = 3 - everything.hands[:, 0].sum(axis=1)
    none, up_to_one = (spent == 0).sum(), (spent <= 1).sum()
    for limit, size in [(0, none), (up_to_one - 1, none), (up_to_one, up_to_one)]:
        moves = state.moves(limit)
        assert (list(moves), moves.complete) == (everything[:size], False)
        assert everything[size] not in moves
    assert everything.complete
    assert state.moves(len(everything)).complete
    assert holding([]).moves(0).complete


def test_a_list_that_is_cut_ends_with_a_win_if_it_would_have_none():
    state = pc.State.parse(
        "classic 64,72/98,101 dice=4,4,4,4 hands=shift-1,shift-3,shift-4,shift-7,shift-9/-"
    )
    moves = state.moves(50_000)
    assert (moves.complete, np.flatnonzero(moves.pawns[:, 0, 0] == 101).tolist()) == (False, [len(moves) - 1])
    assert moves.index(state.winning_move()) == len(moves) - 1
    assert state.play(str(moves[-1])).winner == 0


@pytest.mark.parametrize("size", SIZES)
def test_a_winning_move_is_found_whenever_one_is_listed(size):
    rng, found = random.Random(size), []
    while len(found) < 600 * size:
        state = crowded(rng, rng.choice(["classic", house(rng)]), most_keepers=4)
        if state.pawns[state.player][0] > 55:
            state = state.sample(rng)
            win, moves = state.winning_move(), state.moves()
            assert (win is not None) == (moves.pawns[:, state.player, 0] == 101).any(), state
            assert win is None or (win in moves and state.play(str(win)).winner == state.player)
            found.append(win is not None)
    assert 0.1 < np.mean(found) < 0.9


def test_a_win_may_need_the_movers_own_pawn_swept_to_start():
    state = pc.State.parse("classic 92,93/3,50 dice=9,9,9,9 hands=shift-2,shift-9,sweep/-")
    assert [step.kind for step in state.winning_move().steps].count("sweep") == 1
    assert state.replace(hands=[["shift-2", "shift-9"], []]).winning_move() is None


def test_a_list_too_long_to_write_out_can_still_be_counted_indexed_and_searched():
    state = holding(KEEPERS, (3, 9))
    moves = state.moves()
    assert moves.complete
    assert len(moves) > 20_000_000
    for index in (0, len(moves) // 3, len(moves) - 1):
        assert moves.index(str(moves[index])) == index
    assert moves[np.array([-1, 0])] == [moves[-1], next(iter(moves))]
    for write_out in (lambda: moves.pawns, lambda: moves.hands, lambda: moves[:]):
        with pytest.raises(pc.InvalidArgument, match="limit="):
            write_out()


def test_a_copy_of_a_move_lets_go_of_a_big_list():
    moves = holding(SHIFTS[:4]).moves()
    users = sys.getrefcount(moves)
    kept = copy.copy(moves[-1])
    assert sys.getrefcount(moves) == users
    assert (kept, str(kept)) == (moves[-1], str(moves[-1]))


def test_blank_shifts_on_top_of_every_keeper_need_a_limit():
    blanks = ["shift-10", "shift-11", "shift-20", "shift-50"]
    state = holding([]).replace(
        rules="classic:blanks=" + "+".join(blanks), hands=[KEEPERS + blanks, [], [], []]
    )
    with pytest.raises(pc.InvalidArgument, match="limit="):
        state.moves()
    assert state.moves(1000)[-1] == state.winning_move()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")
@pytest.mark.parametrize("call", ["state.moves()", "shorter.hands"])
def test_running_out_of_memory_is_a_memory_error(call):
    program = f"""
import resource, numpy, primeclimb as pc
state = pc.State.parse("{holding(KEEPERS, (2, 2))}")
shorter = state.moves(3_000_000)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 20_000_000, resource.RLIM_INFINITY))
try:
    {call}
except MemoryError:
    print(len(state.moves(0)) > 0)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (0, "True\n"), run.stderr
