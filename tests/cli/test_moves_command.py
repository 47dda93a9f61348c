import json

import pytest
from hypothesis import given, settings, strategies as st

import primeclimb as pc
from tests.cli.running import run

POSITION = ("--pawns", "14,30/3,50", "--roll", "3,9")
STATE = pc.State([(14, 30), (3, 50)]).roll(3, 9)


def report(*args):
    status, out, err = run("moves", *args, "--json")
    assert status == 0, err
    return json.loads(out)


def test_every_move_is_listed_under_the_name_of_its_rules():
    heading, *lines = run("moves", *POSITION).out.splitlines()
    assert "duel" in heading
    assert sorted(STATE.move(line.partition("->")[0]) for line in lines) == sorted(STATE.moves())


def test_json_holds_moves_that_replay():
    result = report(*POSITION)
    assert (result["rules"], result["complete"], result["count"]) == ("duel", True, len(STATE.moves()))
    for entry in result["moves"]:
        assert pc.State.parse(result["state"]).play(entry["move"]) == pc.State.parse(entry["after"])


def test_a_state_can_be_pasted_with_or_without_quotes():
    assert report(str(STATE)) == report(*str(STATE).split()) == report(*POSITION)


def test_with_no_rival_it_says_what_you_can_reach():
    assert report("--pawns", "14,30", "--roll", "3,9")["count"] == len(
        pc.State([(14, 30), (0, 0)]).roll(3, 9).moves()
    )
    out = run("moves", "--pawns", "14", "--roll", "3,4", "--rules", "junior:pawns=1,red=nothing").out
    assert "a pawn can end on 7, 13, 15 or 21." in out
    assert report("--roll", "3,4", "--rules", "duel:pawns=1")["moves"][0]["pawns"] == [[12, 101], [0, 101]]


def test_a_bump_says_whom_and_where():
    out = run("moves", "classic 31,33/35,37 dice=2,4").out
    assert "-> 33, 37; bumps B on 37" in out
    assert "-> 0, 35; bumps B on 35 and own pawn on 35" in out


def test_the_face_0_is_10():
    assert report("--roll", "0,3") == report("--roll", "10 3")


def test_hands_turn_and_restriction():
    options = "--rules classic --pawns 7,101/9,20/0,0 --roll 5,9 --hands -/shift-3 --turn b --restricted b"
    state = pc.State(
        [(7, 101), (9, 20), (0, 0)], rules="classic", hands=[[], ["shift-3"], []], player=1, restricted=[1]
    )
    assert report(*options.split())["state"] == str(state.roll(5, 9))


def test_best_is_exact_once_the_table_is_there():
    best = pc.win_table("duel").rank(STATE)
    result = report(*POSITION, "--best", "--top", "3")
    assert result["exact"]
    assert [entry["score"] for entry in result["moves"]] == pytest.approx([score for score, _ in best[:3]])


def test_best_says_when_it_estimates():
    assert (
        "estimates: classic for 2 players is not solved"
        in run("moves", *POSITION, "--best", "--rules", "classic").out
    )


def test_a_hand_too_big_to_list_says_so():
    hand = ",".join([f"shift-{n}" for n in range(1, 10)] + ["sweep", "sweep", "restrict", "restrict"])
    options = f"--rules classic --pawns 14,30/3,50/20,60/25,70 --roll 2,2 --top 2 --hands {hand}"
    assert "incomplete" in run("moves", *options.split()).out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--pawns", "14,30/3,50"], "--roll"),
        (["--pawns", "14,300/3,50", "--roll", "3,9"], "300"),
        (["--roll", "3"], "both dice"),
        (["--pawns", "1,2/3,4", "--roll", "3", "9"], "as in --roll 3,9"),
        (["--roll", "3,11"], "11"),
        (["--roll", "9" * 5000 + ",1"], "both dice"),
        ([str(STATE), "--pawns", "1,2/3,4"], "not both"),
        ([str(STATE), "--rules", "junior"], "junior"),
    ],
)
def test_a_bad_position_names_its_fault(args, cause):
    status, out, err = run("moves", *args)
    assert (status, out) == (2, "")
    assert cause in err


@settings(max_examples=60, deadline=None, derandomize=True)
@given(pawns=st.text("0123456789,/ -x²", max_size=14), roll=st.text(max_size=5))
def test_no_position_causes_a_traceback(pawns, roll):
    assert run("moves", f"--pawns={pawns}", f"--roll={roll}").status in (0, 2)


ENDGAME = "classic 90,101/85,101 dice=2,5 hands=shift-2/restrict"


def test_depth_ranks_as_a_hint_at_that_depth_does():
    hints = pc.hint(pc.State.parse(ENDGAME), depth=1)
    assert [entry["score"] for entry in report(ENDGAME, "--depth", "1")["moves"]] == [s for s, _ in hints]
    assert "depth must be from 0 to 3" in run("moves", ENDGAME, "--depth", "9").err


def test_a_rollout_plays_the_best_moves_out_on_the_same_dice():
    result = report(ENDGAME, "--best", "--rollout", "--games", "20", "--seed", "3")
    assert (result["games"], result["seed"], len(result["moves"])) == (20, 3, 3)
    for entry in result["moves"]:
        alone = pc.rollout(pc.State.parse(entry["after"]), games=20, seed=3)
        assert (entry["score"], tuple(entry["interval"])) == (alone.win_probability[0], alone.intervals[0])
    assert "20 games each" in run("moves", ENDGAME, "--rollout", "--games", "20", "--top", "1").out
    assert "add --rollout" in run("moves", ENDGAME, "--games", "20").err


def test_best_says_why_even_of_the_top_move_alone():
    position = ("--pawns", "94,101/0,0", "--roll", "5,10", "--best", "--top", "1")
    pc.win_table("duel")
    reason = pc.hint(pc.State([(94, 101), (0, 0)]).roll(5, 10)).why()
    assert report(*position)["reason"] == reason
    assert reason in " ".join(run("moves", *position).out.split())


def test_a_pawn_that_is_home_already_reaches_nothing():
    assert report("--pawns", "95,101", "--roll", "1,2", "--rules", "junior")["reach"] == [92, 94, 96, 98]


def test_a_position_before_the_roll_is_judged():
    state = pc.State([(90, 101), (85, 101)], rules="classic")
    options = ("--rules", "classic", "--pawns", "90,101/85,101")
    assert report(str(state)) == report(*options, "--best")
    assert report(*options, "--depth", "1")["chances"] == pc.evaluate(state, depth=1).tolist()
    assert f"A {pc.evaluate(state)[0]:7.2%}" in run("moves", str(state)).out
    played = pc.rollout(state, games=10, seed=2)
    assert str(played) in run("moves", *options, "--rollout", "--games", "10", "--seed", "2").out
