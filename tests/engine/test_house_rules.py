"""The engine against the slow reference, on random rule sets with crowded boards."""

import pickle
import random
from collections import Counter

import numpy as np
import pytest

import primeclimb as pc
from tests.engine.positions import board, crowded, house, wander
from tests.reference import Position, Referee, after_drawing, deck, perft

pytestmark = pytest.mark.parametrize("size", [1, pytest.param(40, marks=pytest.mark.slow)])
EACH_RED = pytest.mark.parametrize("red", ["nothing", "card", "magic"])


def houses(count, red=None):
    """Rule sets, each with the generator for its positions."""
    rng = random.Random(f"{count} {red}")
    return [(house(rng, red), rng) for _ in range(count)]


def ends(state):
    if state.phase != "move":
        return {Position.of(state)}
    listed = [Position.of(move.after) for move in state.moves(None)]
    assert len(listed) == len(set(listed)), state
    return set(listed)


def roll(rng, rules):
    a = rng.randint(1, rules.die)
    return a, a if rng.random() < 0.15 else rng.randint(1, rules.die)


@EACH_RED
def test_a_roll_leads_where_the_reference_says(red, size):
    for rules, rng in houses(120 * size, red):
        for _ in range(1 if red == "card" else 3):
            state, dice = crowded(rng, rules, most_keepers=2), roll(rng, rules)
            assert ends(state.roll(*dice)) == Referee(rules, Position.of(state)).results(*dice), (state, dice)


@EACH_RED
def test_from_the_middle_of_a_move_its_steps_and_its_moves_agree_with_the_reference(red, size):
    magic_was_due = False
    for rules, rng in houses((60 if red == "card" else 150) * size, red):
        state = crowded(rng, rules, most_keepers=1).roll(*roll(rng, rules))
        while state.phase == "move":
            expected = Referee(rules, Position.of(state)).resume(state.dice, state.began, state.magic)
            steps = state.steps()
            assert ends(state) == set().union(*(ends(step.after) for step in steps)) == expected, state
            magic_was_due |= bool(state.magic)
            state = rng.choice(steps).after
    assert magic_was_due == (red == "magic")


def test_a_card_does_what_the_reference_says(size):
    drawn, phases = set(), set()
    for rules, rng in houses(300 * size, "card"):
        moves = crowded(rng, rules).roll(*roll(rng, rules)).moves(0)
        draws = [move.after for move in moves if move.after.phase == "draw"]
        for state in sorted(draws, key=lambda state: -len(state.landed))[:2]:
            cards = deck(rules, Position.of(state))
            assert list(state.deck) == cards, state
            assert sorted(card for _, card, _ in state.chances()) == sorted(set(cards)), state
            for probability, card, after in state.chances():
                expected = after_drawing(rules, Position.of(state), card)
                assert ends(after) == expected, (state, card)
                assert (after.phase == "move") == (len(expected) > 1), (state, card)
                assert (probability, after) == (cards.count(card) / len(cards), state.draw(card))
                drawn.add(card.rstrip("0123456789"))
                phases.add(after.phase)
    assert {"swap", "steal", "shift-", "forward-", "back-", "times-", "goto-"} <= drawn
    assert phases == {"roll", "move", "over"}


def test_the_rolls_are_those_of_two_fair_dice(size):
    for rules, rng in houses(30 * size):
        state = crowded(rng, rules)
        fair = {(a, b): len({a, b}) / rules.die**2 for a, b in rules.rolls}
        assert {dice: chance for chance, dice, _ in state.chances()} == pytest.approx(fair)
        assert Counter(state.outcome((n + 0.5) / rules.die**2) for n in range(rules.die**2)) == {
            dice: len(set(dice)) for dice in fair
        }
        with pytest.raises(pc.IllegalMove):
            state.roll(1, rules.die + 1)


def test_a_board_is_accepted_exactly_when_the_rules_can_hold_it(size):
    def accepted(pawns, rules):
        try:
            return pc.State(pawns, rules=str(rules)).phase == "roll"
        except pc.InvalidState:
            return False

    for rules, rng in houses(200 * size):
        for pawns in [board(rng, rng.randint(2, 4)) for _ in range(5)]:
            assert accepted(pawns, rules) == rules.may_begin(pawns), (str(rules), pawns)


def test_perft_counts_what_the_reference_does(size):
    for rules, rng in houses(8 * size):
        state = crowded(rng, rules, most_keepers=0)
        assert pc.perft(state, 1) == perft(rules, Position.of(state)), state


@pytest.mark.parametrize("red", ["nothing", "magic"])
def test_a_batch_lists_the_pawns_of_moves(red, size):
    for rules, rng in houses(60 * size, red):
        pawns = crowded(rng, rules).pawns
        after, offsets = pc.batch.successors([pawns] * len(rules.rolls), rules.rolls, rules=str(rules))
        listed = [pc.State(pawns, rules=str(rules)).roll(*dice).moves().pawns for dice in rules.rolls]
        assert np.array_equal(after, np.concatenate(listed)), (str(rules), pawns)
        assert np.diff(offsets).tolist() == list(map(len, listed))


def test_states_steps_and_moves_survive_text_and_pickling(size):
    for rules, rng in houses(150 * size):
        for state in wander(rng, rules, 12):
            for twin in pc.State.parse(str(state)), pickle.loads(pickle.dumps(state)):
                assert (twin, hash(twin)) == (state, hash(state))
            if state.phase == "move":
                step, move = rng.choice(state.steps()), rng.choice(state.moves(100))
                assert state.step(str(step)) == pickle.loads(pickle.dumps(step)) == step
                assert state.move(str(move)) == pickle.loads(pickle.dumps(move)) == move


def test_a_game_keeps_its_cards_and_a_legal_board_and_always_has_a_move(size):
    for rules, rng in houses(100 * size):
        for state in wander(rng, rules, 80):
            held = sum(state.hands, state.deck + state.discard) + (state.card,) * bool(state.card)
            assert sorted(held) == rules.cards, state
            assert state.phase not in ("roll", "draw") or rules.may_begin(state.pawns), state
            assert (state.phase == "over") == ((101, 101) in state.pawns), state
