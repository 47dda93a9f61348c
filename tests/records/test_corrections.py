"""Following an untidy table: corrections and their records."""

import pickle
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import primeclimb as pc
from primeclimb.games import Session
from primeclimb.records import Correction, narrate_correction

SAMPLE = Path(__file__).with_name("record_v2.txt")
DRAWING = "classic 13,40/20,50 phase=draw landed=13"


def at(state):
    return Session(pc.State.parse(state), seed=1)


def test_the_version_2_sample_still_replays():
    game = pc.Game.load(SAMPLE)
    assert (game.final.pawns, game.final.player, game.names) == (((0, 25), (0, 20)), 0, ("Parent", "Zoë #1"))
    assert game.dumps() == SAMPLE.read_text(encoding="utf-8")
    told = [
        narrate_correction(what, before, ["You", "Zoë"])
        for before, what, _ in game.history
        if isinstance(what, Correction)
    ]
    assert told == [
        "Go again goes back from the discards to the deck.",
        "Zoë skips the turn.",
        'You draw Hop "3" # spaces, which our deck lacks. Move any pawn by hand.',
        "Your pawn is moved by hand from 11 to 14.",
        "Zoë skips the draw.",
        "Zoë's pawn is moved by hand from 19 to 20.",
        "Zoë skips the move.",
    ]
    assert [moment.kind for moment in pc.analyze(game).moments].count("correction") == len(told)


def test_a_pickled_game_with_corrections_and_remarks_still_opens():
    game = pickle.loads((SAMPLE.parents[1] / "samples/release-v2/corrected-game.pickle").read_bytes())
    assert game.dumps() == SAMPLE.read_text(encoding="utf-8")


def test_only_a_correction_needs_version_2():
    session = at(DRAWING)
    session.skip()
    assert session.dumps().startswith("primeclimb record v2\n")
    assert (session.state.player, session.state.phase, len(session.state.deck)) == (1, "roll", 24)
    assert session.undo([0]) and session.dumps().startswith("primeclimb record v1\n")


@pytest.mark.parametrize("name", ["go again", "Go Again!", "roll-again", "roll again"])
def test_go_again_is_a_card_that_we_have(name):
    assert [event.what for event in at(DRAWING).draw_any(name)] == ["roll-again"]


def test_a_discard_that_turns_up_is_put_back_and_taken_back_with_its_draw():
    session = at(f"{DRAWING} discard=fifty")
    assert [event.what for event in session.draw_any("Fifty")] == [
        Correction("put-back", 0, "fifty"),
        "fifty",
    ]
    assert session.state.pawns[0] == (40, 63)
    assert session.undo([0], chance=True) and session.state == session.start


@pytest.mark.parametrize("card", [card.name for card in pc.Rules.CLASSIC.cards if card.copies == 1])
def test_a_card_that_was_put_back_is_read_back(card):
    session = at(f"{DRAWING} discard={card}")
    assert len(session.draw_any(card)) == 2
    assert pc.Game.loads(session.dumps()) == session.game()


def test_a_pawn_moved_by_hand_bumps_nobody_and_earns_nothing_but_may_win():
    session = at("classic 14,101/20,50")
    session.move_by_hand(0, 14, 17)
    assert (session.state.phase, session.state.player) == ("roll", 0)
    session.move_by_hand(0, 17, 101)
    assert pc.Game.loads(session.dumps()).winner == 0
    assert at("classic 14,50/99,101 restricted=B").move_by_hand(1, 99, 101).after.winner == 1


@pytest.mark.parametrize(
    ("seat", "source", "target", "why"),
    [
        (0, 15, 16, "no pawn on 15"),
        (0, 13, 102, "no space 102"),
        (2, 0, 1, "no such seat"),
        (0, 13, 13, "already"),
    ],
)
def test_a_correction_that_cannot_be_changes_nothing(seat, source, target, why):
    session = at(DRAWING)
    with pytest.raises(pc.IllegalMove, match=why):
        session.move_by_hand(seat, source, target)
    assert session.history == []


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("Parent forgot to draw.", Correction("skip", 0)),
        ("A didn't draw a card", Correction("skip", 0)),
        ("A drew no card", Correction("skip", 0)),
        ("skip", Correction("skip", 0)),
        ("Parent drew another card: Lose a sock", Correction("other-card", 0, "Lose a sock")),
        ("B moves 20 to Start by hand", Correction("by-hand", 1, source=20, target=0)),
        ("3. Parent, by hand: 40 -> 41 (miscounted)", Correction("by-hand", 0, source=40, target=41)),
    ],
)
def test_a_correction_may_be_typed(line, what):
    assert [event.what for event in pc.Game.loads(f"start: {DRAWING}\nname A: Parent\n{line}").history] == [
        what
    ]


@settings(max_examples=80)
@given(
    rules=st.sampled_from(["duel", "classic", "junior", "junior-instant", "classic:pawns=1"]),
    names=st.lists(st.text(max_size=8), min_size=2, max_size=4),
    deeds=st.lists(
        st.tuples(st.integers(0, 9), st.integers(0, 101), st.text(max_size=8)), min_size=10, max_size=40
    ),
)
def test_any_untidy_game_round_trips(rules, names, deeds):
    session = Session(pc.State(rules=rules, players=len(names)), seed=deeds[0][1], names=names)
    for deed, number, label in deeds:
        state, seat = session.state, number % len(names)
        with suppress(pc.IllegalMove, pc.ParseError):
            if deed == 0:
                session.skip()
            elif deed == 1:
                session.move_by_hand(seat, state.pawns[seat][number % 2], number)
            elif state.phase == "draw":
                session.draw_any(label if deed < 6 else "go again")
            elif state.phase == "move":
                moves = state.moves()
                session.play(moves[int(moves.draws.argmax())])
            elif state.phase == "roll":
                session.chance()
    loaded = pc.Game.loads(session.dumps())
    assert (loaded, loaded.names, loaded.dumps()) == (session.game(), tuple(names), session.dumps())
