import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

import primeclimb as pc


def test_the_default_is_a_duel_from_start():
    state = pc.State()
    assert (state.rules, state.pawns, state.player, state.phase) == ("duel", ((0, 0), (0, 0)), 0, "roll")
    assert state.rules is pc.Rules.DUEL
    assert (state.dice, state.winner, state.hands, state.deck, state.card) == ((), None, ((), ()), (), None)


def test_lists_numpy_and_any_letter_case_make_the_same_state():
    plain = pc.State(((3, 14), (0, 101)), rules="classic", player=1, hands=(("shift-2", "sweep"), ()))
    loose = pc.State(
        np.array([[14, 3], [101, 0]], np.uint8),
        rules=" Classic",
        player=np.int64(1),
        hands=[["SWEEP", "shift 2"], []],
    )
    assert plain == loose
    assert {type(space) for pair in loose.pawns for space in pair} == {int}


def test_a_state_is_immutable():
    with pytest.raises(AttributeError):
        pc.State().player = 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rules": "chess"}, "no rule set 'chess'"),
        ({"players": 5}, "duel is for 2 to 4 players"),
        ({"rules": "junior", "players": 10**9}, "2 to 4 players"),
        ({"rules": "junior", "players": 3, "pawns": [(0, 0)] * 2}, "pawns for 2"),
        ({"pawns": [(0, 102), (0, 0)]}, "102 is off the board"),
        ({"pawns": [(0, 10**30), (0, 0)]}, "out of range"),
        ({"pawns": [(0, 1, 2), (0, 0)]}, "two pawns"),
        ({"pawns": itertools.repeat((0, 0))}, "too many"),
        ({"pawns": [(0, 5), (5, 9)]}, "share 5"),
        ({"pawns": [(5, 5), (0, 0)], "rules": "classic"}, "share 5"),
        ({"pawns": [(101, 101), (0, 0)]}, "over"),
        ({"player": 2}, "no seat 2"),
        ({"hands": [["sweep"], []]}, "no cards"),
        ({"restricted": [0]}, "no cards"),
        ({"rules": "classic", "hands": [["sweep"]]}, "2 hands"),
        ({"rules": "classic", "hands": [["swap"], []]}, "only keepers"),
        ({"rules": "classic", "hands": [["sweep"], ["sweep"]], "discard": ["sweep"]}, "only 2 of sweep"),
        ({"rules": "classic", "discard": ["joker"]}, "no card 'joker'"),
    ],
)
def test_what_the_rules_cannot_hold_is_refused(arguments, cause):
    with pytest.raises(pc.InvalidState, match=cause):
        pc.State(**arguments)


@pytest.mark.parametrize(
    "call",
    [
        lambda: pc.State([(0, 1.0), (0, 0)]),
        lambda: pc.State("0,0/0,0"),
        lambda: pc.State(rules=1),
        lambda: pc.State(rules="classic", hands=["sweep", ""]),
        lambda: pc.State().roll(1.5, 2),
        lambda: pc.State().sample(None),
        lambda: pc.State().roll(1, 2).play(7),
        lambda: pc.State().roll(1, 2).moves("all"),
        lambda: pc.State.parse(b"duel"),
    ],
)
def test_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda state: state.roll(0, 1), "no die shows 0"),
        (lambda state: state.roll(1, 11), "no die shows 11"),
        (lambda state: state.roll(1, 2).roll(1, 2), "has to move"),
        (lambda state: state.roll(1, 2).chances(), "has to move"),
        (lambda state: state.moves(), "has to roll"),
        (lambda state: state.draw("sweep"), "has to roll"),
        (lambda state: state.roll(5, 6).play("0+5 5+6").draw("swap"), "no swap left"),
        (lambda state: state.roll(1, 2).play(state.roll(1, 3).moves()[0]), "another state"),
        (lambda state: state.roll(1, 2).play(state.roll(1, 3).steps()[0]), "another state"),
    ],
)
def test_a_call_that_the_phase_does_not_allow_is_illegal(call, cause):
    with pytest.raises(pc.IllegalMove, match=cause):
        call(pc.State(rules="classic", discard=["swap"]))


def test_sampling_follows_the_55_chances():
    chances = pc.State().chances()
    assert (len(chances), math.fsum(probability for probability, _, _ in chances)) == (55, 1)
    ways = Counter(pc.State().outcome((n + 0.5) / 100) for n in range(100))
    assert ways == {roll: round(100 * probability) for probability, roll, _ in chances}
    assert pc.State().sample(random.Random(3)) == pc.State().roll(
        *pc.State().outcome(random.Random(3).random())
    )


SCALARS = (
    st.integers(-3, 110) | st.integers() | st.floats() | st.none() | st.sampled_from(["classic", "sweep", ""])
)
ANYTHING = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=5), max_leaves=10)
NAMES = ["pawns", "rules", "players", "player", "hands", "discard", "restricted"]


@given(st.dictionaries(st.sampled_from(NAMES), ANYTHING, max_size=3))
def test_any_arguments_give_a_sound_state_or_a_clear_error(arguments):
    try:
        state = pc.State(**arguments)
    except (pc.InvalidState, TypeError) as error:
        assert str(error)
    else:
        assert pc.State.parse(str(state)) == state


@given(ANYTHING, ANYTHING)
def test_no_argument_of_a_method_panics(a, b):
    state = pc.State(rules="classic").roll(5, 6)
    calls = [state.moves, state.play, state.move, state.moves().__getitem__, state.play("0+5 5+6").draw]
    for call in [*calls, pc.factors, pc.colors, pc.State().outcome, lambda a: pc.State().roll(a, b)]:
        try:
            call(a)
        except BaseException as error:
            assert isinstance(error, pc.PrimeClimbError | TypeError | IndexError | ValueError | OverflowError)
