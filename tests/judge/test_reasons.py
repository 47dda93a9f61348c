"""The reasons for a verdict: each figure is counted again here, roll by roll."""

import re
from itertools import product
from random import Random

import pytest

import primeclimb as pc
from primeclimb.judge import why
from tests.bots.positions import big_hand, decisions
from tests.engine.positions import house


def told(state, better, worse, **options):
    state = pc.State.parse(state)
    return why(state.move(better), state.move(worse), **options)


def rolls(move, seat, happens):
    after = move.after
    state = pc.State(
        after.pawns, rules=after.rules, player=seat, hands=after.hands, restricted=after.restricted
    )
    faces = range(1, after.rules.die + 1)
    return sum(any(map(happens, state.roll(*roll).moves())) for roll in product(faces, faces))


def finishes(move):
    return rolls(move, move.player, lambda reply: reply.after.winner == move.player)


def bumped(move, rival):
    return rolls(move, rival, lambda reply: reply.after.pawns[move.player] != move.after.pawns[move.player])


@pytest.mark.parametrize(
    ("state", "better", "worse", "reason"),
    [
        (
            "duel 94,101/0,0 dice=5,10",
            "94-5 89+10",
            "94+5 99-10",
            "From 99 you can finish next turn on 34 rolls in 100; from 89, on 9.",
        ),
        (
            "duel 8,12/10,96 dice=1,8",
            "12*8 8+1",
            "12+8 8+1",
            "Ending on 9 and 96 bumps B's pawn on 96, which costs B about",
        ),
        (
            "classic 10,101/0,0 dice=1,2",
            "10+1 11+2",
            "10*1 10+2",
            "Ending on 13 earns a card; ending on 12 does not.",
        ),
        (
            "classic 10,101/0,0 dice=1,3 hands=shift-1/-",
            "10+1 11+3 end",
            "10+1 11+3 shift:14+1",
            "Ending on 14 leaves you holding Shift 1 for later; ending on 15 does not.",
        ),
        ("duel 98,101/0,0 dice=1,2", "98+1 99+2", "98-1 97+2", "The better move wins the game."),
    ],
)
def test_a_reason_is_a_sentence_of_facts(state, better, worse, reason):
    assert told(state, better, worse).startswith(reason)


def test_facts_that_favour_the_worse_move_are_not_told():
    assert told("duel 94,101/0,0 dice=5,10", "94+5 99-10", "94-5 89+10").startswith("No simple fact explains")


def test_moves_that_cannot_be_told_apart_are_called_equal():
    assert "about as good" in told("duel 94,101/0,0 dice=5,10", "94-5 89+10", "94+5 99-10", gap=0.0001)


def test_a_rival_has_a_name():
    assert "bumps Parent's pawn" in told(
        "duel 8,12/10,96 dice=1,8", "12*8 8+1", "12+8 8+1", names=["You", "Parent"]
    )


@pytest.mark.parametrize(("rules", "players"), [("duel", 2), ("classic", 3), ("junior:die=6", 2)])
def test_every_count_is_true_and_favours_the_better_move(rules, players):
    rng, counted = Random(1), 0
    for state in decisions(rules, players, 40):
        # Any verdict at all, since a rollout may overturn the hints.
        better, worse = rng.choice(state.moves()), rng.choice(state.moves())
        reason = why(better, worse)
        figures = [int(each or 0) for each in re.findall(r"(?:can [a-z ]+|,) on (?:(\d+)|no)", reason)]
        if "finish next turn" in reason:
            assert figures == [finishes(better), finishes(worse)] and figures[0] > figures[1]
        elif rival := re.search(r"(\w) can bump you on", reason):
            seat = "ABCD".index(rival[1])
            assert figures == [bumped(better, seat), bumped(worse, seat)] and figures[0] < figures[1]
        elif "more turns" in reason:
            turns = [
                pc.value_table(rules).expected_turns(*move.after.pawns[move.player])
                for move in (better, worse)
            ]
            assert re.findall(r"\d+\.\d", reason) == [f"{each:.1f}" for each in turns] and turns[0] < turns[1]
        else:
            continue
        counted += 1
    assert counted >= 5


def test_a_bump_by_the_better_move_is_always_mentioned():
    bumping = 0
    for state in decisions("duel", 2, 60):
        moves = state.moves()
        for move in moves:
            if (
                move.bumps
                and move.after.winner is None
                and moves[0] != move
                and moves[0].after.winner is None
            ):
                assert "bumps " in why(move, moves[0])
                bumping += 1
    assert bumping > 5


def test_house_rules_and_big_hands_have_reasons():
    rng = Random(2)
    states = [state for seed in range(6) for state in decisions(str(house(rng)), 2 + seed % 3, 12, seed)]
    for state in [*states, big_hand()]:
        moves = state.moves()
        assert why(moves[-1], moves[0]).endswith(".")
