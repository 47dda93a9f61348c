"""`replace`, `key`, and moves looked up by their text."""

from random import Random

import pytest

import primeclimb as pc
from tests.engine.positions import house, wander

STATE = pc.State([(14, 17), (3, 50)], rules="classic", hands=[[], ["sweep"]], discard=["fifty"])


def test_a_list_of_moves_takes_any_spelling_of_one():
    state = pc.State([(14, 17), (3, 50)]).roll(3, 9)
    moves = state.moves()
    assert "14+3 17+9" in moves
    assert moves[moves.index("17 + 9, 14 + 3")] == state.move("14+3 17+9")
    assert [moves.count(text) for text in ("14×3 42+9", "14+3", "14+4 17+9", "hello", "", "\ud800", 3)] == [
        1
    ] + [0] * 6
    with pytest.raises(ValueError, match="not in the list"):
        moves.index("14+3")


def test_no_change_gives_the_same_state_and_keys_differ_as_states_do():
    rng = Random(1)
    for rules in [*pc.Rules, *(str(house(rng)) for _ in range(25))]:
        states = {state for _ in range(4) for state in wander(rng, rules, 40)}
        assert all(state.replace() == state == state.replace(pawns=state.pawns) for state in states)
        assert len({state.key for state in states}) == len(states)
        assert all(pc.State.parse(str(state)).key == state.key for state in states)
        assert all(0 <= state.key < 2**64 for state in states if state.players == 2 and not state.rules.cards)


def test_every_part_of_a_state_is_in_its_key():
    moving = STATE.roll(3, 9)
    changes = [
        {},
        {"player": 1},
        {"dice": (3,)},
        {"dice": ()},
        {"hands": [["sweep"], []]},
        {"discard": ["steal"]},
        {"restricted": [1]},
        {"pawns": [(14, 17), (3, 51)]},
    ]
    began = [
        pc.State.parse(f"classic 14,20/0,0 dice=3 began={each}") for each in ("-,-", "-,11", "11,-", "-,13")
    ]
    drawing = STATE.roll(1, 2).play("14-1 17+2")
    states = [
        *(moving.replace(**each) for each in changes),
        *began,
        drawing,
        *map(drawing.draw, ["swap", "advance"]),
    ]
    assert len({state.key for state in states}) == len(states)


@pytest.mark.parametrize(
    ("state", "changes", "text"),
    [
        (STATE, {"player": 1}, "classic 14,17/3,50 turn=B hands=-/sweep discard=fifty"),
        (STATE, {"rules": "duel", "hands": [[], []], "discard": []}, "duel 14,17/3,50"),
        (STATE, {"dice": (9, 3)}, str(STATE.roll(3, 9))),
        (STATE.roll(3, 9), {"dice": ()}, str(STATE)),
        (
            STATE.roll(3, 9),
            {"pawns": [(13, 14), (0, 0)]},
            str(STATE.replace(pawns=[(13, 14), (0, 0)]).roll(3, 9)),
        ),
        (pc.State(), {"pawns": [(1, 2), (3, 4), (5, 6)]}, "duel 1,2/3,4/5,6"),
        (
            pc.State([(100, 101), (0, 0)]).roll(1, 2).play("100+1"),
            {"pawns": [(1, 2), (0, 0)]},
            "duel 1,2/0,0",
        ),
    ],
)
def test_replace_changes_what_it_is_given(state, changes, text):
    assert state.replace(**changes) == pc.State.parse(text)


def test_a_pawn_remembers_where_it_began_while_a_rival_is_moved():
    midway = STATE.roll(3, 3).play("17+3")
    assert midway.replace(pawns=[(14, 20), (0, 0)]).began == midway.began == (None, 17)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"pawns": [(14, 17), (17, 50)]}, "share 17"),
        ({"rules": "duel"}, "no cards"),
        ({"player": 2}, "no seat 2"),
        ({"dice": (3, 11)}, "no die shows 11"),
        ({"dice": (1, 2, 3)}, "cannot be left"),
    ],
)
def test_replace_checks_as_the_constructor_does(changes, cause):
    with pytest.raises(pc.InvalidState, match=cause):
        STATE.replace(**changes)
