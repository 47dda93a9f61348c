"""`pc.evaluate`: its shapes, its depths, and what it refuses."""

from functools import partial
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.bots import BUILT_IN
from primeclimb.judge import luck
from tests.bots.positions import decisions, states

GAMES = [("classic", 2), ("classic", 4), ("junior", 3), ("classic:pawns=1,blanks=goto-101+shift-20", 2)]


@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_the_chances_of_every_phase_add_up_and_are_the_same_alone_or_together(rules, players):
    every = list(states(rules, players, 150))
    chances = pc.evaluate(every)
    assert chances.shape == (150, players)
    assert chances.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert ((chances >= 0) & (chances <= 1)).all()
    for state, row in zip(every, chances, strict=True):
        assert np.array_equal(pc.evaluate(state), row)
        assert state.winner is None or row[state.winner] == 1


@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_a_list_of_moves_is_judged_by_the_states_after_them(rules, players):
    for state in decisions(rules, players, 12):
        moves = state.moves(200)
        together, apart = pc.evaluate(moves), pc.evaluate(move.after for move in moves)
        assert np.array_equal(together[~moves.draws], apart[~moves.draws])
        if rules == "classic":
            assert np.abs(together - apart).max() < 0.06


@pytest.mark.parametrize(("rules", "players"), [("duel", 2), ("classic", 3)])
def test_games_are_judged_by_seat_and_their_options_with_the_mover_first(rules, players):
    games = pc.batch.Games(6, rules=rules, players=players, seed=1)
    for _ in range(4):
        assert np.array_equal(pc.evaluate(games), pc.evaluate(games.states))
        by_seat = [(state.player, pc.evaluate(state.moves())) for state in games.states]
        [options] = games.options()
        chances = pc.evaluate(options)
        assert np.array_equal(chances, np.concatenate([np.roll(rows, -mover, 1) for mover, rows in by_seat]))
        assert np.array_equal(pc.evaluate(options[1::3]), chances[1::3])
        assert pc.evaluate(options[:0]).shape == (0, players)
        games.play(options, chances[:, 0])


@pytest.mark.parametrize("depth", [0, 1])
def test_a_draw_is_averaged_over_the_cards_that_are_left(depth):
    start = pc.State([(11, 13), (24, 50)], rules="classic", discard=["roll-again", "steal", "shift-4"])
    state = start.roll(2, 7).play("13+7 11+2")
    mean = sum(share * pc.evaluate(after, depth=depth) for share, _, after in state.chances())
    # A card's choice is made before looking ahead, and `evaluate` would make it after.
    assert pc.evaluate(state, depth=depth) == pytest.approx(mean, abs=0.002 if depth else 1e-5)


def test_the_last_card_in_the_deck_is_known():
    rules = pc.RuleSet("classic", blanks=["goto-101"])
    boxed = [card.name for card in pc.Rules.CLASSIC.cards for _ in range(card.copies)]
    state = pc.State([(10, 101), (98, 101)], rules=rules, discard=boxed).roll(1, 2)
    assert pc.evaluate(state).tolist() == [1, 0]
    assert pc.bots.expert(state, None).after.phase == "draw"


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize(
    "text",
    [
        "classic 100,101/5,9 hands=shift-1,shift-2,shift-3/-",
        "classic:blanks=shift-30 71,101/99,101 hands=shift-30/shift-2",
    ],
)
def test_a_seat_that_wins_on_every_roll_is_certain(text, depth):
    assert pc.evaluate(pc.State.parse(text), depth=depth).tolist() == [1, 0]


@pytest.mark.parametrize(
    "rules", ["classic:blanks=shift-25+shift-25", "junior-instant", "duel:bump=none", "classic:pawns=1,die=6"]
)
def test_no_estimate_is_below_the_chance_of_winning_this_turn(rules):
    rng, rules = Random(1), pc.RuleSet(rules)
    shifts = [card.name for card in rules.cards if card.name.startswith("shift") for _ in range(card.copies)]
    for _ in range(25):
        mine = (rng.randint(70, 94), rng.choice([97, 101]) if rules.pawns == 2 else 101)
        hands = [rng.sample(shifts, 3), [], []] if shifts else None
        state = pc.State([mine, (99, 101), (100, 101)], rules=rules, hands=hands)
        wins = sum(share for share, _, rolled in state.chances() if rolled.winning_move())
        assert pc.evaluate(state)[0] >= wins - 1e-12


def test_each_roll_of_depth_moves_the_estimate_but_little():
    state = pc.State([(20, 45), (24, 50), (0, 90)], rules="duel")
    first, second, third = (pc.evaluate(state, depth=depth) for depth in range(3))
    assert 0 < np.abs(first - second).max() < 0.03
    assert 0 < np.abs(second - third).max() < 0.03


def test_a_solved_game_is_exact_at_any_depth():
    table = pc.win_table("duel")
    for state in states("duel", 2, 30):
        assert pc.evaluate(state, depth=2).tolist() == [table.win_probability(state, seat) for seat in (0, 1)]
        if state.phase == "move":
            assert np.array_equal(pc.evaluate(state.moves())[:, state.player], table.scores(state.moves()))


def test_states_may_mix_rule_sets_but_not_numbers_of_players():
    mixed = [pc.State(rules=rules, players=3) for rules in ("classic", "junior", "classic")]
    assert np.array_equal(pc.evaluate(mixed), [pc.evaluate(state) for state in mixed])
    assert len(pc.evaluate([])) == 0
    with pytest.raises(pc.InvalidArgument, match="one number of players"):
        pc.evaluate([*mixed, pc.State(rules="classic")])


def test_bad_arguments_are_refused():
    state = pc.State(rules="classic")
    for wrong in (None, [state, 3], state.roll(1, 2).moves()[0]):
        with pytest.raises(TypeError, match="each item of states must be a State"):
            pc.evaluate(wrong)
    bots = [partial(bot, rng=Random(0)) for bot in BUILT_IN.values()]
    for call in (pc.evaluate, pc.hint, pc.rollout, lambda text: pc.perft(text, 1), *bots):
        with pytest.raises(TypeError, match=r"not str; State\.parse reads"):
            call(str(state))
    for call in (pc.evaluate, pc.hint):
        with pytest.raises(pc.InvalidArgument, match="depth must be from 0 to 3"):
            call(state.roll(1, 2), depth=4)
        with pytest.raises(TypeError, match="depth"):
            call(state.roll(1, 2), depth=1.5)


@pytest.mark.parametrize("rules", ["duel", "classic"])
def test_luck_averages_zero_and_is_high_for_a_good_roll(rules):
    state = pc.State(rules=rules)
    shares, rolls, afters = zip(*state.chances(), strict=True)
    worth = luck([(state, after) for after in afters])
    assert np.array(shares) @ worth == pytest.approx([0, 0], abs=1e-6)
    assert worth[rolls.index((10, 10)), 0] > 0.02
