"""Following a real table, with each correction kept in the record."""

import pytest

import primeclimb as pc
from primeclimb.games import AutosaveStore
from tests.cli.running import play_from

DRAWING = "classic 10,101/20,40 dice=1,2 discard=fifty"


def beside(*lines):
    """What is printed once a card is due on 13, and where the kept record ends."""
    out = play_from(DRAWING, "+1 +2", *lines, options="--dice manual")
    return out.partition("Which card")[2], AutosaveStore().recent()[0].game.final


@pytest.mark.parametrize(
    ("lines", "told", "after"),
    [
        (["skip"], "You skip the draw.", "13,101/20,40 turn=B discard=fifty"),
        (["Go again"], "Take another turn.", "13,101/20,40 turn=A discard=fifty,roll-again"),
        (["other Leap", "put 13 to 33"], "You draw Leap", "33,101/20,40 turn=B discard=fifty"),
        (["other fifty"], "from 13 to 63", "63,101/20,40 turn=B discard=fifty"),
        (["skip", "put B 40 start"], "from 40 to Start", "13,101/0,20 turn=B discard=fifty"),
        (["skip", "put 13 14", "undo"], "Taken back.", "13,101/20,40 turn=B discard=fifty"),
        (["skip", "skip"], "greedy skips the turn.", "13,101/20,40 turn=A discard=fifty"),
    ],
)
def test_the_game_goes_on_and_the_record_follows(lines, told, after):
    out, final = beside(*lines)
    assert told in out
    assert final == pc.State.parse(f"classic {after}")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Leap", "type other and its name"),
        ("fifty", "'fifty' is not in our deck"),
        ("advence", "Did you mean Advance?"),
        ("put 14 20", "no pawn on 14"),
        ("put A 13 200", "no space 200"),
        ("put C 13 14", "no seat"),
        ("put", "like put A 14 20"),
    ],
)
def test_a_slip_changes_nothing(line, reason):
    out, final = beside(line)
    assert reason in out
    assert final.phase == "draw" and final.pawns[0] == (13, 101)


def test_a_shared_space_needs_a_seat():
    assert "Type put A 0 5 or put B 0 5." in play_from("duel 0,0/0,0", "put 0 5", options="--dice manual")
