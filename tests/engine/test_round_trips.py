import copy
import hashlib
import pickle
from pathlib import Path

import pytest
from hypothesis import given

import primeclimb as pc
from tests.engine.positions import walks

SAMPLES = Path(__file__).parents[1] / "samples"


@given(walks)
def test_a_state_survives_text_and_pickling_in_every_phase(walk):
    for state in walk:
        for twin in pc.State.parse(str(state)), pickle.loads(pickle.dumps(state)), copy.deepcopy(state):
            assert (twin, hash(twin)) == (state, hash(state))


@given(walks)
def test_a_move_its_text_and_its_steps_lead_to_one_state(walk):
    for state in [state for state in walk if state.phase == "move"]:
        moves = state.moves(300)
        for move in moves[:: len(moves) // 4 + 1]:
            stepped = state
            for step in move.steps:
                stepped = stepped.play(step)
            assert state.play(move) == state.play(str(move)) == stepped == move.after
            assert state.move(str(move)) == pickle.loads(pickle.dumps(move)) == move
            assert str(move).split() == [str(step) for step in move.steps]


@given(walks)
def test_a_step_survives_text_and_pickling(walk):
    for state in [state for state in walk if state.phase == "move"]:
        for step in state.steps():
            assert state.step(str(step)) == pickle.loads(pickle.dumps(step)) == step
            assert state.play(str(step)) == step.after


def test_state_text_of_format_1_still_opens():
    lines = (SAMPLES / "states-v1.txt").read_text().splitlines()
    assert [str(pc.State.parse(line)) for line in lines] == lines


def test_pickles_of_format_1_still_open():
    state, move, step, moves, rules = pickle.loads((SAMPLES / "objects-v1.pickle").read_bytes())
    assert state == pc.State([(14, 30), (3, 50)], rules="classic", hands=[["shift-3"], []]).roll(3, 9)
    assert (move, step) == (state.move("14-3 shift:11+3 30+9"), state.step("14*3"))
    assert (moves, rules) == (state.moves(), pc.Rules.CLASSIC)


@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        ("duel", "04d4032636d3af24"),
        ("classic", "05fc70e99ef026ac"),
        ("classic-nocards", "0b21537ad22ecc5c"),
        ("junior", "249bbc2f9f73ef30"),
        ("junior-instant", "83535e19b6214b63"),
    ],
)
def test_the_order_of_moves_never_changes(rules, digest):
    """Seeded games depend on the listed order, and on the sorted one."""
    assert order_digest(rules) == digest


def order_digest(rules):
    digest = hashlib.sha256()
    for line in (SAMPLES / "states-v1.txt").read_text().splitlines():
        state = pc.State.parse(line)
        if state.rules == rules and state.phase == "move":
            moves = state.moves()
            digest.update(" ".join(str(move.after) for move in [*moves, *sorted(moves)]).encode())
    return digest.hexdigest()[:16]
