"""Each house rule, on a board small enough to check by hand."""

import pytest

import primeclimb as pc
from tests.reference import ACTIONS, KEEPERS

EVERY_CARD = "+".join(sorted({*KEEPERS, *ACTIONS}))


def rolled(rules, mover, rival, dice, **cards):
    return pc.State([mover, rival], rules=rules, **cards).roll(*dice)


def on_13(rules, other=101, rival=(0, 101), **cards):
    """A pawn has landed on 13."""
    return rolled(rules, (10, other), rival, (1, 2), **cards).play("10+1 11+2")


def texts(steps):
    return sorted(str(step) for step in steps)


def test_with_one_pawn_the_second_begins_finished():
    assert pc.State(rules="duel:pawns=1", players=3).pawns == ((0, 101),) * 3
    assert rolled("duel:pawns=1", (100, 101), (0, 101), (1, 5)).play("100+1").winner == 0


def test_duel_seats_four():
    state = pc.State([(0, 31), (33, 50), (37, 37), (2, 4)]).roll(2, 4)
    assert state.play("31+2 33+4").pawns == ((0, 37), (0, 50), (0, 0), (2, 4))


def test_doubles_give_as_many_uses_as_the_setting():
    assert pc.State(rules="duel:doubles=4").roll(3, 3).dice == (3, 3, 3, 3)
    assert pc.State(rules="classic:doubles=2").roll(3, 3).dice == (3, 3)


@pytest.mark.parametrize(
    ("rules", "restricted", "ops"),
    [
        ("classic:multiply=no", [], "+-/"),
        ("classic:divide=no", [], "+-*"),
        ("classic:multiply=no", [0], "-/"),
        ("classic:divide=no", [0], "-"),
    ],
)
def test_a_die_uses_only_the_operations_allowed(rules, restricted, ops):
    steps = rolled(rules, (12, 101), (0, 0), (2, 3), restricted=restricted).steps()
    assert {step.op for step in steps} == set(ops)


def test_cards_and_magic_multiply_when_dice_may_not():
    assert on_13("classic:multiply=no,blanks=times-3").draw("times-3").pawns[0] == (39, 101)
    assert texts(on_13("junior:die=6", other=20).steps()) == ["magic:13>17", "magic:20>40"]


def test_standing_still_on_red_earns_magic_after_each_die():
    assert rolled("junior-instant:multiply=yes", (97, 101), (0, 0), (1, 9)).move("97*1").after.winner == 0


def test_after_each_die_the_pawn_that_stepped_is_never_the_one_bumped():
    after = rolled("junior-instant", (20, 23), (0, 0), (3, 9)).play("20+3")
    assert (after.pawns[0], after.magic) == ((13, 23), (23,))


def test_without_bumping_rivals_share_a_space():
    move = rolled("duel:bump=none", (0, 31), (33, 37), (2, 4)).move("31+2 33+4")
    assert (move.after.pawns, move.bumps) == (((0, 37), (33, 37)), ())


def test_a_card_bumps_to_where_the_setting_says():
    assert on_13("classic:bump=back-10", rival=(20, 30)).draw("advance").pawns == ((20, 101), (10, 30))


@pytest.mark.parametrize("bump", ["back-10", "none"])
def test_a_sweep_sends_pawns_to_start_whatever_a_bump_does(bump):
    state = rolled(f"classic:bump={bump},bump_own=no", (40, 40), (42, 43), (1, 2), hands=[["sweep"], []])
    assert state.play("sweep:40").pawns == ((0, 40), (0, 43))


def test_two_pawns_bumped_from_one_space_part_and_skip_their_own():
    state = pc.State([(35, 101), (40, 40), (20, 101)], rules="duel:bump=back-10").roll(5, 1)
    assert state.play("35+5").pawns == ((40, 101), (10, 30), (20, 101))


def test_a_pawn_spares_its_owners_other_whoever_moved_it():
    state = on_13("classic:bump_own=no", rival=(20, 64)).draw("sixty-four")
    assert state.play("sixty-four:B20").pawns[1] == (64, 64)


@pytest.mark.parametrize(
    ("mover", "dice", "text", "pawns", "landed"),
    [
        ((13, 13), (1, 2), "13+1 14+2", (13, 16), ()),
        ((13, 13), (2, 2), "13+2 15-2 13+2 15-2", (13, 13), ()),
        ((13, 13), (4, 1), "13+4 17*1", (13, 17), (17,)),
        ((10, 11), (2, 3), "10+3 11+2", (13, 13), (13, 13)),
        ((10, 13), (3, 1), "10+3 13+1", (13, 14), (13,)),
    ],
)
def test_pawns_that_began_together_began_there_for_the_whole_turn(mover, dice, text, pawns, landed):
    after = rolled("classic:bump_own=no", mover, (0, 0), dice).play(text)
    assert (after.pawns[0], after.landed, after.phase) == (pawns, landed, "draw" if landed else "roll")


def test_two_pawns_on_one_red_space_earn_one_card_which_moves_one_of_them():
    after = rolled("classic:bump_own=no", (10, 11), (0, 0), (2, 3)).play("10+3 11+2").draw("fifty")
    assert (after.pawns[0], after.phase, after.player) == ((13, 63), "roll", 1)


def test_two_pawns_on_one_red_space_earn_one_magic_move():
    moves = rolled("junior:bump_own=no", (10, 11), (0, 0), (2, 3)).play("10+3 11+2").moves()
    assert sorted(move.after.pawns[0] for move in moves) == [(13, 17), (13, 26)]


def test_a_pawn_on_the_same_space_is_neither_ahead_nor_behind():
    state = on_13("classic:bump=none", other=5, rival=(13, 20))
    assert state.draw("advance").pawns == ((5, 20), (13, 20))
    assert state.draw("retreat").pawns == ((5, 5), (13, 20))


def test_a_swap_leaves_rivals_together_only_where_nothing_bumps():
    sharing = on_13("classic:bump_own=no", rival=(20, 20)).draw("swap")
    assert (sharing.pawns, sharing.phase) == (((13, 101), (20, 20)), "roll")
    state = on_13("classic:bump_own=no", other=30, rival=(20, 20)).draw("swap")
    assert state.pawns == ((13, 30), (20, 20))
    state = on_13("classic:bump=none", rival=(20, 20)).draw("swap")
    assert state.play("swap:A13/B20").pawns == ((20, 101), (13, 20))


def test_a_refused_swap_cannot_be_typed():
    state = pc.State([(10, 101), (20, 20), (30, 101)], rules="classic:bump_own=no").roll(1, 2)
    with pytest.raises(pc.IllegalMove):
        state.play("10+1 11+2").draw("swap").play("swap:A13/B20")


def test_without_takes_out_every_copy_and_a_blank_may_repeat():
    deck = pc.State(rules="classic:without=roll-again+sweep,blanks=back-5+back-5").deck
    assert (len(deck), deck.count("back-5"), "roll-again" in deck, "sweep" in deck) == (21, 2, False, False)


def test_the_turn_ends_when_there_is_no_card_to_draw():
    assert on_13(f"classic:without={EVERY_CARD}").phase == "roll"
    state = rolled(
        f"classic:without={EVERY_CARD},blanks=shift-10", (10, 101), (0, 0), (1, 2), hands=[["shift-10"], []]
    )
    assert state.move("10+1 11+2").after.phase == "roll"
    assert state.move("10+1 11+2 shift:13+10").after.deck == ("shift-10",)


@pytest.mark.parametrize(
    ("card", "space"),
    [
        ("forward-20", 33),
        ("forward-88", 101),
        ("forward-89", 13),
        ("back-13", 0),
        ("back-14", 13),
        ("times-7", 91),
        ("times-8", 13),
        ("goto-0", 0),
        ("goto-100", 100),
    ],
)
def test_a_blank_moves_the_pawn_that_landed_unless_off_the_board(card, space):
    after = on_13(f"classic:blanks={card}", other=50).draw(card)
    assert (after.pawns[0], after.discard, after.player) == (tuple(sorted([space, 50])), (card,), 1)


def test_a_blank_can_win():
    after = on_13("classic:pawns=1,blanks=goto-101").draw("goto-101")
    assert (after.phase, after.winner) == ("over", 0)


def test_four_blank_keepers_fit_in_a_hand_with_all_the_others():
    hand = [*KEEPERS, "shift-10", "shift-25", "shift-25", "shift-50"]
    rules = "classic:blanks=shift-10+shift-25+shift-25+shift-50"
    state = rolled(rules, (1, 101), (0, 0), (1, 2), hands=[hand, []])
    assert state.hands[0] == tuple(sorted(hand))
    assert state.play("shift:1+50 shift:51+25 shift:76+25").winner == 0
