"""A seed decides the dice and the cards, and nothing else does."""

import pickle
from collections import Counter

import numpy as np

import primeclimb as pc
from primeclimb._seeds import game_seed, new_seed
from primeclimb.games._dice import leaders, roll_for_start
from tests.arena.players import dawdler, first


def chances(game, kind):
    return [event.what for event in game.history if isinstance(event.what, kind)]


def wanderer(state, rng):
    """Uses only what is promised to be stable: `rng.random()` and the order of moves."""
    moves = state.moves()
    return moves[int(rng.random() * len(moves))]


def test_the_dice_and_cards_of_a_seed_never_change():
    game = pc.play([wanderer, wanderer], rules="classic", seed=1, max_turns=100)
    assert chances(game, tuple)[:6] == [(1, 4), (3, 9), (4, 9), (2, 5), (9, 10), (7, 9)]
    assert chances(game, str)[:3] == ["sweep", "shift-8", "double-or-back"]


def test_the_seeds_of_a_run_never_change():
    assert [game_seed(1, index) for index in range(3)] == [1, 5566755282872654, 2126311311004319]


def test_the_nth_roll_does_not_depend_on_bots_rules_or_draws():
    def spendthrift(state, rng):
        rng.seed(rng.random())
        return first(state, rng)

    plain = chances(pc.play([first, first], seed=3, max_turns=40), tuple)
    assert len(plain) == 40
    for bots, rules in [([spendthrift] * 2, "duel"), (["random"] * 3, "classic")]:
        assert chances(pc.play(bots, rules=rules, seed=3, max_turns=40), tuple) == plain


def test_the_dice_are_fair():
    rolls = Counter(map(frozenset, chances(pc.play([dawdler, dawdler], seed=5, max_turns=10_000), tuple)))
    expected = {roll: rolls.total() * len(roll) / 100 for roll in rolls}
    assert len(rolls) == 55
    assert sum((rolls[roll] - mean) ** 2 / mean for roll, mean in expected.items()) < 92  # chi-squared, 99.9%


def test_each_seat_has_a_generator_of_its_own():
    def uniforms(seed):
        seen = {}

        def note(state, rng):
            seen.setdefault(state.player, []).append(rng.random())
            return first(state, rng)

        pc.play([note, note], seed=seed, max_turns=4)
        return seen[0] + seen[1]

    assert uniforms(1) == uniforms(np.int64(1))
    assert len({*uniforms(1), *uniforms(2), *uniforms(-1)}) == 12


def test_a_game_without_a_seed_reports_the_one_that_replays_it():
    game = pc.play(["random", "greedy"])
    assert pc.play(["random", "greedy"], seed=game.seed) == game == pickle.loads(pickle.dumps(game))
    assert 0 <= new_seed() < 2**53


def test_the_highest_die_starts_and_ties_roll_again():
    results = [roll_for_start(seed, 4) for seed in range(400)]
    for starter, rounds in results:
        assert [list(later) for later in rounds[1:]] == [leaders(earlier) for earlier in rounds[:-1]]
        assert leaders(rounds[-1]) == [starter]
    assert any(len(rounds) > 1 for _, rounds in results)
    assert min(Counter(starter for starter, _ in results).values()) > 70
