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


def turns(move, seat):
    return pc.value_table(move.after.rules).expected_turns(*move.after.pawns[seat])


def homes(move):
    return move.after.pawns[move.player].count(101)


def brings_home(move):
    return rolls(move, move.player, lambda reply: homes(reply) > homes(move))


def leader_bumped(move, rival):
    pair = move.after.pawns[move.player]
    leader = max(set(pair) - {101})
    return rolls(move, rival, lambda reply: reply.after.pawns[move.player].count(leader) < pair.count(leader))


def checked(sentence, better, worse):  # noqa: C901
    """The kind of fact that a sentence tells, once that is found true and in favour of `better`."""
    me, both = better.player, (better, worse)
    bare = re.sub(
        r"(?i)(?:from|with you on|ending on) (?:\d+|Start)(?: and (?:\d+|Start))?| in \d+", "", sentence
    )
    counts = [int(each or 0) for each in re.findall(r"\bon (\d+)\b|cannot|on none", bare)]
    tenths = re.findall(r"\d+\.\d", sentence)
    rival = next(map("ABCD".index, re.findall(r"\b[A-D]\b", sentence)), None)
    kind = next(filter(sentence.__contains__, KINDS))
    match kind:
        case "finish next" | "home next":
            count = finishes if kind == "finish next" else brings_home
            assert counts == [count(move) for move in both] and counts[0] > counts[1]
        case "bump your leading" | "bump you":
            count = bumped if kind == "bump you" else leader_bumped
            assert counts == [count(move, rival) for move in both] and counts[0] < counts[1]
        case "more turns":
            assert tenths == [f"{turns(move, me):.1f}" for move in both]
            assert float(tenths[0]) < float(tenths[1])
        case "which costs" | "saves them":
            rival = "ABCD".index(re.search(r"(?:costs|leaves) ([A-D]) (?:about|where)", sentence)[1])
            assert tenths == [f"{turns(better, rival) - turns(worse, rival):.1f}"] and float(tenths[0]) > 0
        case "brings a pawn home":
            assert homes(better) > homes(worse)
        case "earns a card":
            assert [move.after.phase == "draw" for move in both] == [True, False]
        case "for later":
            assert len(better.after.hands[me]) > len(worse.after.hands[me])
        case "only subtract":
            assert rival in better.after.restricted and rival not in worse.after.restricted
        case "bumps":
            assert any(seat == rival for seat, _, _ in better.bumps)
            assert better.after.pawns[rival] != worse.after.pawns[rival] or better.after.players > 2
        case "wins the game":
            assert better.after.winner == me
    return kind


KINDS = [
    *["finish next", "home next", "bump your leading", "bump you", "more turns", "which costs", "saves them"],
    *["brings a pawn home", "earns a card", "for later", "only subtract", "bumps", "wins the game"],
    *["No simple fact", "as good"],
]


@pytest.mark.parametrize(
    ("rules", "players"),
    [("duel", 2), ("classic", 3), ("junior:die=6", 3), ("junior-instant", 4), ("classic:pawns=1", 2)],
)
def test_every_sentence_is_true_and_favours_the_better_move(rules, players):
    rng, kinds = Random(1), set()
    states = [state for state, _ in pc.play(["vtable"] * players, rules=rules, seed=2).decisions]
    for state in states[:6] + states[-18:]:
        # Any verdict at all, since a rollout may overturn the hints; and one that is likely to be right.
        pair = rng.choice(state.moves()), rng.choice(state.moves())
        for better, worse in (pair, (pc.bots.vtable(state, rng), pair[1])):
            kinds |= {checked(each, better, worse) for each in re.split(r"(?<=\.) ", why(better, worse))}
    assert len(kinds) >= 5


def test_a_fact_too_slight_for_the_gap_is_not_given_as_its_reason():
    moves = "junior 0,0/0,0 dice=3,7", "0+3 0+7", "0+3 3+7"
    assert "more turns" in told(*moves, gap=0.014)
    assert told(*moves, gap=0.3).startswith("No simple fact")
    state = pc.State.parse("junior 0,0/5,9 dice=4,6")
    for pair in product(state.moves(), repeat=2):
        for safer, riskier in re.findall(r"bump you on (\d+) .*, on (\d+)", why(*pair)):
            assert int(riskier) - int(safer) >= 0.1 * int(riskier)


def test_two_facts_are_told_where_neither_is_enough():
    reason = told("classic 81,88/80,101 turn=B dice=4,9", "80/4 20-9", "80+4 84+9")
    assert "earns a card" in reason and "can bump you" in reason


def test_a_bump_is_mentioned_unless_both_moves_make_it():
    bumping = 0
    for state in decisions("duel", 2, 60):
        moves = [move for move in state.moves() if move.after.winner is None]
        for quiet in [move for move in moves if not move.bumps][:1]:
            for move in (move for move in moves if move.bumps):
                assert "bumps " in why(move, quiet)
                bumping += 1
    assert bumping > 5
    assert "bumps B" not in told("duel 80,90/0,97 dice=3,7", "90+7 80+3", "90+7 80-3")


def test_house_rules_and_big_hands_have_reasons():
    rng = Random(2)
    states = [state for seed in range(6) for state in decisions(str(house(rng)), 2 + seed % 3, 12, seed)]
    for state in [*states, big_hand()]:
        moves = state.moves()
        assert why(moves[-1], moves[0]).endswith(".")


@pytest.mark.parametrize("wrong", [{"gap": "0.1"}, {"names": 2}], ids=str)
def test_an_option_of_the_wrong_type_is_named(wrong):
    with pytest.raises(TypeError, match=next(iter(wrong))):
        pc.why(*pc.State().roll(3, 9).moves()[:2], **wrong)
