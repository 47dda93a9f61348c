"""Moves and steps are listed, spelled and sorted as they were, in real and in crowded positions."""

import random

import numpy as np
import pytest

import primeclimb as pc
from tests.release.pinned import RULES, digest, sample

POSITIONS = sample("positions")
SHORT_LIMITS = (0, 40, 400)


def spread(moves, most):
    return moves[:: len(moves) // most + 1]


def listing(state):
    """The digests of all that the generator says of a state. Long lists are sampled, but for their pawns."""
    moves = state.moves()
    some = spread(moves, 300)
    cut = [state.moves(limit) for limit in SHORT_LIMITS]
    return {
        "count": len(moves),
        "order": digest([moves.complete, moves.pawns.astype("<i2").tobytes(), *(m.after for m in some)]),
        "spelling": digest(f"{move} {move.bumps}" for move in some),
        "sorted": digest(move.after for move in sorted(some)),
        "limits": digest(f"{len(each)} {each.complete} {each[-1]} {each[-1].after}" for each in cut),
        "steps": digest(describe(step) for step in state.steps()),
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


def every_roll(rules, share):
    """Each whole move after each roll, or after this share of them, in the positions before a roll."""
    rng = random.Random(0)
    for state in map(pc.State.parse, POSITIONS[rules]):
        for _, _, rolled in state.chances() if state.phase == "roll" else ():
            if rng.random() < share:
                yield from (f"{move} {move.after}" for move in rolled.moves(5000))


@pytest.mark.parametrize("rules", RULES)
def test_a_position_offers_what_it_did_in_the_same_order(rules):
    for text, then in POSITIONS[rules].items():
        state = pc.State.parse(text)
        assert str(state) == text
        assert " ".join(f"{name}={value}" for name, value in facts(state).items()) == then, text


@pytest.mark.parametrize(("rules", "players", "then"), sample("batches"))
def test_a_batch_lists_the_same_rows(rules, players, then):
    assert batch(rules, players) == then


@pytest.mark.parametrize(
    ("rules", "share"),
    [
        *((rules, 0.02 if rules == "classic" else 1) for rules in RULES),
        pytest.param("classic", 1, marks=pytest.mark.slow),
    ],
)
def test_every_roll_lists_the_same_moves_with_the_same_steps(rules, share):
    assert digest(every_roll(rules, share)) == sample("rolls")[f"{rules} {share}"]
