import contextlib
import re

import pytest
from hypothesis import given, strategies as st

import primeclimb as pc
from primeclimb.records import read_move, read_sum, steps_of
from tests.engine.positions import walks

STATE = pc.State([(14, 101), (0, 0)]).roll(3, 9)
CARDS = pc.State.parse("classic 14,30/0,31/0,50 dice=3,9 hands=shift-1,shift-4,sweep,restrict/shift-2/-")
DRAW = pc.State.parse("classic 13,17/0,31/0,50 landed=13,17 hands=-/shift-2,sweep/sweep")


@pytest.mark.parametrize(
    "text",
    [
        "14-3 11*9",
        "14 - 3  11 * 9",
        "14-3, 11x9",
        "14-3; 11X9",
        "14 − 3 11 × 9",
        "14–3 11·9",
        "14-3=11 11*9=99",
        "14 - 3 = 11, 11 x 9 = 99",
        "14-3->11 11*9->99",
        "  14-3\xa011*9  ",
        "\uff11\uff14\uff0d\uff13 \uff11\uff11\uff0a\uff19",
        "14 to 99",
        "from 14 → 11 → 99",
        "lands on 99",
        "14-3=11x9=99",
        "14-3x9=99",
        "(14-3)*9",
        "-3 x9",
        "14-3, then ×9",
        "- 3 = 11, times 9 is 99",
        "Pawn 1: 14 minus 3, 11 to 99",
        "\ufeff14-3 then 11*9 END\r\n",
    ],
)
def test_a_move_is_read_however_people_type_it(text):
    assert STATE.move(text).after.pawns[0] == (99, 101)


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("14-3*9", pc.ParseError, "14-3 11*9"),
        ("14-3=12 12*9", pc.IllegalMove, "14 − 3 is 11"),
        ("14+12", pc.IllegalMove, "no die shows 12"),
        ("14+27", pc.IllegalMove, "no die shows 27"),
        ("14*9", pc.IllegalMove, "126 is off the board"),
        ("14/3", pc.IllegalMove, "not a whole number"),
        ("14-9 5-3 2+3", pc.IllegalMove, "the move was over after two steps"),
        ("14-3 11-3", pc.IllegalMove, "the 3 is used"),
        ("15+3", pc.IllegalMove, "no pawn of yours is on 15"),
        ("101-3", pc.IllegalMove, "is finished"),
        ("14/0", pc.IllegalMove, "no die shows 0 (the face 0 is written 10)"),
        ("", pc.ParseError, "14-3 11*9"),
        ("fourteen minus three", pc.ParseError, "14-3 11*9"),
        ("99999999999999999999999+3", pc.ParseError, "cannot read"),
        ("14-3", pc.IllegalMove, "the 9 must still be used"),
        ("end", pc.IllegalMove, "cannot end yet"),
        ("sweep:14", pc.IllegalMove, "you hold no sweep"),
        ("\x1b[2J", pc.ParseError, r"\u{1b}[2j"),
        pytest.param("1+1 " * 10_000, pc.ParseError, "too long", id="oversized"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(text, error, cause):
    with pytest.raises(error, match=re.escape(cause)):
        STATE.move(text)


@pytest.mark.parametrize(
    ("state", "text", "step"),
    [
        (CARDS, "Shift 14 + 4", "shift:14+4"),
        (CARDS, "14+4", "shift:14+4"),
        (CARDS, "shift 14+1", "shift:14+1"),
        (CARDS, "shift-4 14+4", "shift:14+4"),
        (CARDS, "shift-1: 30-1", "shift:30-1"),
        (CARDS, "SWEEP 30", "sweep:30"),
        (CARDS, "restrict c", "restrict:C"),
        (DRAW.draw("fifty"), "fifty 17", "fifty:17"),
        (DRAW.draw("reverse-digits"), "Reverse digits 13", "reverse-digits:13"),
        (DRAW.draw("sixty-four"), "sixty four 50", "sixty-four:C50"),
        (DRAW.draw("swap"), "swap c0 with 13", "swap:A13/C0"),
        (DRAW.draw("steal"), "steal shift 2", "steal:B/shift-2"),
        (pc.State.parse("junior 20,97/0,0 magic=97"), "magic 20 -> 40", "magic:20>40"),
    ],
)
def test_cards_and_magic_may_be_written_loosely(state, text, step):
    assert str(state.step(text)) == step


@pytest.mark.parametrize(
    ("state", "text", "cause"),
    [
        (CARDS, "shift:14+2", "you hold no shift-2"),
        (CARDS, "shift:14*4", "only adds or subtracts"),
        (CARDS, "sweep:14", "would move no pawn"),
        (CARDS, "restrict", "restrict:B or restrict:C"),
        (DRAW.draw("swap"), "swap 13 0", "swap:A13/B0 or swap:A13/C0"),
        (DRAW.draw("fifty"), "13+3", "fifty:13 or fifty:17"),
        (pc.State(rules="junior").roll(2, 3), "0*2", "only adds and subtracts"),
        (pc.State(rules="classic", restricted=[0]).roll(2, 3), "0+2", "restricted"),
    ],
)
def test_a_bad_card_step_is_refused_with_its_cause(state, text, cause):
    with pytest.raises(pc.IllegalMove, match=re.escape(cause)):
        state.play(text)


@pytest.mark.parametrize(
    ("state", "text", "steps"),
    [
        ("duel 0,0/0,0 dice=3,8", "0+3+8", "0+3 3+8"),
        ("duel 0,0/0,0 dice=3,8", "0+3*8", "0+3 3*8"),
        ("duel 0,0/0,0 dice=3,8", "3x8=24", "0+3 3*8"),
        ("duel 0,0/0,0 dice=3,9", "+3 3*9", "0+3 3*9"),
        ("duel 0,3/0,0 dice=3,8", "3x8", "3*8"),
        ("duel 14,101/0,0 dice=3,9", "+3", "14+3"),
        ("duel 14,101/0,0 dice=3,9", "- 3 = 11, + 9 = 20", "14-3 11+9"),
        ("duel 14,30/0,0 dice=3,9", "14 + 3 30 + 9", "14+3 30+9"),
        ("duel 14,30/0,0 dice=3,9", "+3=33", "30+3"),
        ("duel 14,30/0,0 dice=3,9", "/3", "30/3"),
        ("duel 14,30/0,0 dice=3,9", "14 to 17", "14+3"),
        ("duel 14,30/0,0 dice=3,6", "14 to 17", "14-3 11+6"),
        ("classic:pawns=1 14/0 dice=3,9 hands=shift-2/-", "+3 shift +2 +9", "14+3 shift:17+2 19+9"),
        ("classic 11,60/0,0 dice=4,9 hands=shift-4/-", "11+4", "11+4"),
        ("classic 11,60/0,0 dice=4,9 hands=shift-4/-", "11+4 with my Shift 4 card", "shift:11+4"),
        ("classic 11,60/0,0 dice=4,9 hands=shift-4/-", "11+4 15*4", "shift:11+4 15*4"),
        ("classic 11,60/0,0 dice=4,9 hands=shift-4/-", "shift -4=56", "shift:60-4"),
        ("classic 2,101/0,0 dice=4,9 hands=shift-4/-", "shift 4", "shift:2+4"),
        ("classic 13,17/0,20 landed=13,17 card=fifty", "17 to 67", "fifty:17"),
        ("classic 13,17/0,20 landed=13,17 card=sixty-four", "20", "sixty-four:B20"),
    ],
)
def test_text_with_only_one_meaning_is_accepted(state, text, steps):
    assert " ".join(map(str, steps_of(pc.State.parse(state), text))) == steps


@pytest.mark.parametrize("rules", [*pc.Rules, "classic:bump=back-10,bump_own=no"])
def test_where_the_pawns_ended_fits_exactly_the_listed_moves_that_end_there(rules):
    for state, played in pc.play(["random"] * 3, rules=rules, seed=2, max_turns=150).decisions:
        seat = state.player
        if state.card or played.after.hands != state.hands:
            continue
        ending = played.pawns[seat]
        listed = {m for m in state.moves(300) if (m.pawns[seat], m.after.hands) == (ending, state.hands)}
        text = "ends on {} and {}".format(*ending)
        refusal = read_move(state, text).refusal
        assert set(map(state.move, refusal.choices if refusal else [text])) == listed


def test_a_magic_move_is_not_added_after_the_space_where_a_pawn_ended():
    state = pc.State(rules="junior").roll(5, 6)
    assert str(state.move("0+5+6")) == str(state.move("0 to 13")) == "0+5 5+6 magic:11>13"
    with pytest.raises(pc.IllegalMove, match="a magic move is due"):
        state.move("0 to 11")


def test_a_claimed_result_is_reported_apart_from_legality():
    state = pc.State().roll(3, 8)
    for text, steps, claims in [("0+3=4 4+8=12", ["0+3"], (4,)), ("0+3, 3x8=25", ["0+3", "3*8"], (None, 25))]:
        reading = read_move(state, text)
        assert ([*map(str, reading.steps)], reading.claims, reading.refusal) == (steps, claims, None)
    assert read_sum("7 × 8 = 54") == (7, "*", 8, 54)
    with pytest.raises(pc.ParseError, match="not a sum"):
        read_sum("7 to 56")


@pytest.mark.parametrize(
    ("state", "source", "op", "operand", "kind"),
    [
        ("junior 20,97/0,0 magic=97", 20, "+", 3, "choice-due"),
        ("duel 14,101/0,0 dice=3,9", 101, "-", 3, "finished"),
        ("duel 14,101/0,0 dice=3,9", 15, "-", 3, "no-pawn"),
        ("duel 14,101/0,0 dice=3,9", 14, "-", 4, "no-die"),
        ("junior 14,101/0,0 dice=3,9", 14, "*", 3, "operation"),
        ("classic 14,101/0,0 dice=3,9 restricted=A", 14, "+", 3, "restricted"),
        ("classic 14,101/0,0 dice=3,9 hands=shift-2/-", 14, "*", 2, "shift-operation"),
        ("duel 14,101/0,0 dice=3,9", 14, "/", 3, "remainder"),
        ("duel 4,101/0,0 dice=3,9", 4, "-", 9, "past-start"),
        ("duel 14,101/0,0 dice=3,9", 14, "*", 9, "past-goal"),
    ],
)
def test_a_refusal_says_which_sum_and_why(state, source, op, operand, kind):
    refusal = read_move(pc.State.parse(state), f"{source}{op}{operand}").refusal
    assert (refusal.kind, refusal.source, refusal.op, refusal.operand) == (kind, source, op, operand)


def test_text_with_several_meanings_lists_them_and_plays_nothing():
    assert read_move(CARDS, "+3").refusal.choices == ("14+3", "30+3")
    assert read_move(CARDS, "shift 4 on 30").refusal.choices == ("shift:30+4", "shift:30-4")
    assert read_move(CARDS, "+3 99+9").steps == ()
    assert [*map(str, read_move(CARDS, "14+3 99+9").steps)] == ["14+3"]


def test_a_hand_with_millions_of_moves_is_read_without_listing_them():
    shifts = range(1, 10)
    hand = ",".join([*(f"shift-{number}" for number in shifts), "sweep,sweep,restrict,restrict"])
    state = pc.State.parse(f"classic 20,40/5,60/7,70/9,80 dice=2,2,2,2 hands={hand}/-/-/-")
    assert state.move("20+1+2+3+4+5+6+7+8+9+2+2+2").after.pawns[0] == (40, 71)
    assert state.move("20 to 37 with shift 9").after.pawns[0] == (37, 40)
    with pytest.raises(pc.IllegalMove, match="write out the steps"):
        state.move("20 to 71" + "".join(f", shift {number}" for number in shifts))


def test_a_whole_move_may_leave_out_its_end_but_steps_wait_for_keepers():
    assert str(CARDS.move("14+3 17+9")) == "14+3 17+9 end"
    assert CARDS.play("14+3 17+9").phase == "move"


def test_a_state_is_read_however_it_was_saved():
    text = "\ufeff Classic  30, 14 / 3,50  TURN = b  dice=9,3 hands=Sweep/- \r\n"
    expected = pc.State([(14, 30), (3, 50)], rules="classic", player=1, hands=[["sweep"], []]).roll(3, 9)
    assert pc.State.parse(text) == expected


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", pc.ParseError, "not a state"),
        ("chess 0,0/0,0", pc.ParseError, "no rule set"),
        ("duel 0,0/0", pc.ParseError, "two spaces"),
        ("duel 0,0/0,0 v2", pc.ParseError, "format v1"),
        ("duel 0,0/0,0 turn=A turn=B", pc.ParseError, "twice"),
        ("duel 0,0/0,0 dice=3,3,3", pc.InvalidState, "dice"),
        ("duel 0,0/0,0 phase=move", pc.InvalidState, "needs dice"),
        ("duel 0,0/0,0 phase=over", pc.InvalidState, "both pawns on 101"),
        ("duel 0,5/0,5 dice=3", pc.InvalidState, "share 5"),
        ("classic 0,14/0,0 landed=14", pc.InvalidState, "landed on 14"),
        ("classic 0,13/0,0 landed=13 card=sweep", pc.InvalidState, "waiting for a choice"),
        ("classic 0,13/0,0 dice=3 began=4,-", pc.InvalidState, "begun on 4"),
    ],
)
def test_a_bad_state_is_refused_with_its_cause(text, error, cause):
    with pytest.raises(error, match=cause):
        pc.State.parse(text)


WORDS = st.sampled_from(
    [
        *"0123456789+-*/:=>,() ABC",
        " to ",
        "bumps",
        "stays",
        "end",
        "shift",
        "sweep",
        "swap",
        "steal",
        "magic",
        "14",
        "\ud800",
    ]
)


@given(st.sampled_from([STATE, CARDS, DRAW.draw("swap")]), st.text() | st.lists(WORDS).map("".join))
def test_any_text_is_steps_or_a_clear_error(state, text):
    try:
        steps = steps_of(state, text)
    except (pc.ParseError, pc.IllegalMove) as error:
        assert str(error).isprintable()
    else:
        assert all(step in step.before.steps() for step in steps)


@given(walks, st.randoms())
def test_spliced_state_text_is_refused_or_playable(walk, rng):
    words = [str(state).split() for state in walk]
    for _ in range(20):
        fields = dict(
            word.split("=") for line in rng.choices(words, k=2) for word in line[2:-1] if rng.random() < 0.8
        )
        with contextlib.suppress(pc.InvalidState):
            state = pc.State.parse(" ".join([*rng.choice(words)[:2], *map("=".join, fields.items())]))
            assert pc.State.parse(str(state)) == state
            assert state.phase == "over" or (state.moves(100) if state.phase == "move" else state.chances())
