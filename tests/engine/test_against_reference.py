import random
from collections import Counter

import pytest

import primeclimb as pc
from tests.engine.positions import crowded
from tests.reference import ACTIONS, KEEPERS, Position, Referee, after_drawing

SIZES = [1, pytest.param(30, marks=pytest.mark.slow)]


def ends(state):
    listed = [Position.of(move.after) for move in state.moves(None)]
    assert len(listed) == len(set(listed)), state
    return set(listed)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rules", pc.Rules)
def test_moves_are_the_slow_generators(rules, size):
    rng = random.Random(f"{rules} {size}")
    for _ in range(size * (150 if rules == "classic" else 1000)):
        state, dice = crowded(rng, rules), (rng.randint(1, 10), rng.randint(1, 10))
        assert ends(state.roll(*dice)) == Referee(rules, Position.of(state)).results(*dice), (state, dice)


@pytest.mark.parametrize("size", SIZES)
def test_cards_do_what_the_slow_generator_says(size):
    rng, drawn = random.Random(size), set()
    for _ in range(400 * size):
        moves = crowded(rng, "classic").sample(rng).moves(0)
        for state in [move.after for move in moves if move.after.phase == "draw"][:2]:
            for probability, card, after in state.chances():
                expected = after_drawing("classic", Position.of(state), card)
                assert (after.phase == "move") == (len(expected) > 1), (state, card)
                assert (ends(after) if after.phase == "move" else {Position.of(after)}) == expected, (
                    state,
                    card,
                )
                assert probability == state.deck.count(card) / len(state.deck)
                drawn.add(card)
    assert drawn == {*KEEPERS, *ACTIONS}


@pytest.mark.parametrize("rules", pc.Rules)
def test_moves_are_where_steps_lead_from_the_middle_of_a_move_too(rules):
    def reachable(state):
        afters = {step.after for step in state.steps()}
        found = set().union(*(reachable(after) if after.phase == "move" else {after} for after in afters))
        assert {move.after for move in state.moves()} == found, state
        return found

    rng = random.Random(1)
    for _ in range(15 if rules == "classic" else 100):
        assert reachable(crowded(rng, rules, most_keepers=1).sample(rng))


@pytest.mark.parametrize("games", [400, pytest.param(5000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", pc.Rules)
def test_games_keep_24_cards_never_share_a_space_and_always_have_a_move(rules, games):
    rng, deck = random.Random(2), Counter(KEEPERS + ACTIONS if rules == "classic" else [])
    for game in range(games):
        state = pc.State(rules=rules, players=2 + game % 3)
        while state.phase != "over":
            if deck:
                assert (
                    Counter(sum(state.hands, state.deck + state.discard) + (state.card,) * bool(state.card))
                    == deck
                )
            if state.phase == "move":
                moves = state.moves(100)
                best = moves.pawns[:, state.player].sum(axis=1).argmax()
                state = (moves[best] if rng.random() < 0.9 else rng.choice(moves)).after
                spaces = [
                    n for pair in state.pawns for n in (set(pair) if rules == "duel" else pair) if 0 < n < 101
                ]
                assert len(spaces) == len(set(spaces)), state
            else:
                state = state.sample(rng)
        assert state.pawns[state.winner] == (101, 101)
