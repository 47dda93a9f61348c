"""Moves and steps are listed, spelled and sorted as they were, in real and in crowded positions.

A mover with keepers or a restriction has the same moves as in the second release, in another order. The
sample `release-v2/moves.json` was written once, by that release, with `second_release` below.
"""

import json
import random

import numpy as np
import pytest

import primeclimb as pc
from tests.release.pinned import RULES, SAMPLES, digest, sample

POSITIONS = sample("positions")
SHORT_LIMITS = (0, 40, 400)
SECOND_RELEASE = SAMPLES.parent / "release-v2" / "moves.json"


def spread(moves, most):
    return moves[:: len(moves) // most + 1]


def has_only_dice(state):
    return state.card is not None or not (state.hands[state.player] or state.player in state.restricted)


def listing(state):
    """The digests of all that the generator says of a state. Long lists are sampled, but for their pawns."""
    steps = {"steps": digest(describe(step) for step in state.steps())}
    if not has_only_dice(state):
        return steps
    moves = state.moves()
    some = spread(moves, 300)
    cut = [state.moves(limit) for limit in SHORT_LIMITS]
    return steps | {
        "count": len(moves),
        "order": digest([moves.complete, moves.pawns.astype("<i2").tobytes(), *(m.after for m in some)]),
        "spelling": digest(f"{move} {move.bumps}" for move in some),
        "sorted": digest(move.after for move in sorted(some)),
        "limits": digest(f"{len(each)} {each.complete} {each[-1]} {each[-1].after}" for each in cut),
    }


def describe(step):
    parts = step.kind, step.player, step.source, step.op, step.operand, step.target, step.seats, step.card
    return f"{step} {parts} {step.bumps} {step.after}"


def chances(state):
    listed = (f"{chance:.9f} {outcome} {after}" for chance, outcome, after in state.chances())
    return {"chances": digest([*listed, *(state.outcome(u / 37) for u in range(37))])}


def facts(state):
    names = "players pawns player phase dice winner hands deck discard restricted landed card magic began"
    told = {"attributes": digest(getattr(state, name) for name in names.split())}
    if state.phase == "over":
        return told
    return told | (listing(state) if state.phase == "move" else chances(state))


def batch(rules, players):
    states = [pc.State.parse(text) for text in POSITIONS[rules]]
    rows = [s.pawns for s in states if s.phase == "roll" and s.players == players]
    dice = [(a, b) for a in range(1, 11) for b in range(1, 11, 3)]
    after, offsets = pc.batch.successors(np.repeat(rows, len(dice), 0), dice * len(rows), rules=rules)
    return digest([after.dtype, offsets.dtype, after.astype("<i2").tobytes(), offsets.tolist()])


def rolls(rules, share):
    """The state after each roll, or after this share of them, in the positions before a roll."""
    rng = random.Random(0)
    for state in map(pc.State.parse, POSITIONS[rules]):
        for _, _, rolled in state.chances() if state.phase == "roll" else ():
            if rng.random() < share:
                yield rolled


def spelled(states):
    return digest(f"{move} {move.after}" for state in states for move in state.moves())


def in_any_order(moves):
    """The length and a checksum of a list, which its order does not change."""
    hashes = np.zeros(len(moves), np.uint64)
    for array in (moves.pawns, moves.hands[:, moves[0].player], moves.restricted, moves.draws):
        for column in array.reshape(len(moves), -1).T:
            hashes = (hashes ^ hashes >> np.uint64(29) ^ column.astype(np.uint64)) * np.uint64(
                0x9E3779B97F4A7C15
            )
    return f"{len(moves)} {hashes.sum():x}"


def with_keepers(states):
    """Each whole list, and how many moves other than wins each of some limits keeps."""
    for state in states:
        if state.phase == "move" and not has_only_dice(state) and len(state.hands[state.player]) <= 7:
            cut = [state.moves(limit) for limit in SHORT_LIMITS]
            kept = [(int((each.pawns[:, state.player, 0] < 101).sum()), each.complete) for each in cut]
            yield f"{in_any_order(state.moves(None))} {kept}"


def classic(share):
    states = list(rolls("classic", share))
    positions = map(pc.State.parse, POSITIONS["classic"])
    return [spelled(filter(has_only_dice, states)), digest(with_keepers([*positions, *states]))]


def second_release(big_hands):
    lists = {text: in_any_order(pc.State.parse(text).moves(None)) for text in big_hands}
    return {"classic": {str(share): classic(share) for share in (0.02, 1)}, "big hands": lists}


@pytest.mark.parametrize("rules", RULES)
def test_a_position_offers_what_it_did_in_the_same_order(rules):
    for text, pinned in POSITIONS[rules].items():
        state, then = pc.State.parse(text), dict(fact.split("=") for fact in pinned.split())
        assert str(state) == text
        now = {name: str(value) for name, value in facts(state).items()}
        assert now == {name: then[name] for name in now}, text


@pytest.mark.parametrize(("rules", "players", "then"), sample("batches"))
def test_a_batch_lists_the_same_rows(rules, players, then):
    assert batch(rules, players) == then


@pytest.mark.parametrize("rules", [rules for rules in RULES if rules != "classic"])
def test_every_roll_lists_the_same_moves_with_the_same_steps(rules):
    assert spelled(rolls(rules, 1)) == sample("rolls")[f"{rules} 1"]


@pytest.mark.parametrize("share", [0.02, pytest.param(1, marks=pytest.mark.slow)])
def test_every_roll_in_classic_lists_the_same_moves(share):
    assert classic(share) == json.loads(SECOND_RELEASE.read_text())["classic"][str(share)]


def test_a_big_hand_has_the_moves_that_it_had_without_a_limit_and_its_win_is_never_cut():
    for text, then in json.loads(SECOND_RELEASE.read_text())["big hands"].items():
        state = pc.State.parse(text)
        assert in_any_order(state.moves()) == then, text
        assert state.moves(50_000)[-1].after.winner == state.winning_move().after.winner == state.player
