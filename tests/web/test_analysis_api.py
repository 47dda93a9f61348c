"""What the analysis board is told, against what the library says."""

import json

import pytest
from hypothesis import given, settings, strategies as st

import primeclimb as pc
from primeclimb import judge
from primeclimb.web import _analysis
from tests.web.positions import post, ticket, underway, upload

DUEL = "duel 14,30/3,50 dice=3,9"
CLASSIC = "classic 14,30/3,50/0,9 dice=3,9 hands=sweep/-/-"
SLIPS = underway([(14, 30), (3, 50)], (1, 2), "30+1 31+2", (1, 2), "50-1 49-2", (3, 9), "33/3 11-9")


def refusal(client, topic, **body):
    response = client.post(f"/api/{topic}", json=body)
    assert response.status_code == 400
    return response.text


@pytest.mark.parametrize(("state", "depth"), [(DUEL, None), (CLASSIC, None), (CLASSIC, 1)])
def test_the_pages_of_moves_are_the_hints_with_their_reasons(client, state, depth):
    hints = pc.hint(pc.State.parse(state), depth=depth)
    pages = [post(client, "search", {"state": state, "depth": depth, "skip": skip}) for skip in (0, 10)]
    rows = [(row["chance"], row["text"], row["reason"]) for page in pages for row in page["moves"]]
    assert rows == [(chance, str(move), hints.why(move)) for chance, move in hints[:20]]
    assert pages[1]["count"] == len(hints)


def test_each_space_in_reach_has_its_best_chance_and_its_moves(client):
    hints = pc.hint(pc.State.parse(DUEL))
    best = {space: chance for chance, move in reversed(hints) for space in move.after.pawns[0]}
    reach = post(client, "position", {"state": DUEL})["look"]["reach"]
    assert {each["space"]: each["chance"] for each in reach} | {14: best[14], 30: best[30]} == best
    through = [(rank, str(move)) for rank, (_, move) in enumerate(hints, 1) if 23 in move.after.pawns[0]]
    rows = post(client, "search", {"state": DUEL, "space": 23})["moves"]
    assert [(row["rank"], row["text"]) for row in rows] == through


def test_a_hand_with_a_great_many_moves_gets_one_page_of_them(client):
    text = "classic 14,30/3,50 dice=3,9 hands=shift-1,shift-2,shift-3,shift-4,shift-5,sweep/-"
    state = pc.State.parse(text)
    look = post(client, "position", {"state": text, "played": "14+3 30+9 end"})["look"]
    assert (len(look["moves"]), look["count"], look["complete"]) == (10, len(state.moves()), True)
    last = post(client, "search", {"state": text, "skip": look["played"]["rank"] - 1})["moves"][0]
    assert last == look["played"]


def test_the_move_that_was_played_is_ranked_however_it_was_spelt(client):
    state = pc.State.parse(DUEL)
    hints, played = pc.hint(state), state.move("30-9 14-3")
    row = post(client, "position", {"state": DUEL, "played": "30-9 14-3"})["look"]["played"]
    assert hints[row["rank"] - 1] == (row["chance"], played)
    assert row["reason"] == hints.why(played)


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({}, "classic 14,30/3,50/0,9 turn=C dice=3,9 hands=sweep/-/- discard=fifty restricted=B"),
        (
            {"roll": [4, 4], "player": 0},
            "classic 14,30/3,50/0,9 dice=4,4,4,4 hands=sweep/-/- discard=fifty restricted=B",
        ),
        ({"rules": "duel"}, "duel 14,30/3,50/0,9 turn=C dice=3,9"),
        ({"rules": "duel:pawns=1,die=6"}, "duel:pawns=1,die=6 14/3/0 turn=C"),
        (
            {"seats": [{"hand": ["sweep"] * 3}, {}]},
            "classic 0,0/0,0 dice=3,9 hands=sweep,sweep/- discard=fifty",
        ),
    ],
)
def test_a_change_keeps_all_of_the_position_that_still_fits(client, change, state):
    start = "classic 14,30/3,50/0,9 turn=C dice=3,9 hands=sweep/-/- discard=fifty restricted=B"
    arrangement = post(client, "position", {"state": start})["arrangement"]
    assert post(client, "arrange", arrangement | change)["view"]["state"] == str(pc.State.parse(state))


def test_every_position_of_a_game_with_cards_can_be_studied(client):
    game = pc.play(["greedy"] * 3, rules="classic", seed=56)
    states = {(after.phase, bool(after.card)): after for _, _, after in game.history}
    assert len(states) >= 4
    for state in states.values():
        reply = post(client, "position", {"state": str(state)})
        assert reply["chances"] == list(judge.odds(state).chances)
        assert ("moves" in reply["look"]) == (state.phase == "move")
    due = states["draw", False]
    drawn = post(client, "position", {"state": str(due), "card": due.deck[0]})
    assert drawn["view"]["state"] == str(due.draw(due.deck[0]))


def test_what_cannot_be_done_says_why(client):
    assert "cannot share 14" in refusal(client, "arrange", rules="duel", seats=[{"pawns": [14]}] * 2)
    assert "has won" in refusal(client, "arrange", rules="duel", seats=[{"pawns": [101, 101]}, {}])
    assert "not a state" in refusal(client, "position", state="hello")
    assert "depth" in refusal(client, "search", state=CLASSIC, depth=3)
    assert "needs no rollout" in refusal(client, "rollout", state=DUEL)
    assert "nothing to read" in refusal(client, "read", text=" \n")
    assert "off the board" in refusal(client, "try", state=DUEL, steps=["30*9"])


@pytest.mark.parametrize("moves", [[], ["94+3 97+4", "94-3 91-4"]])
def test_a_rollout_reports_as_it_goes_and_its_seed_replays_it(client, monkeypatch, moves):
    monkeypatch.setattr(_analysis, "_MAX_GAMES", 15)
    monkeypatch.setattr(_analysis, "_REPORT_SECONDS", 0)
    state = pc.State.parse(f"classic 94,101/96,101{' dice=3,4' * bool(moves)}")
    lines = client.post("/api/rollout", json={"state": str(state), "moves": moves[::-1]}).text.split("\n")
    reports = list(map(json.loads, lines))
    assert [report["games"] for report in reports] == [5, 10, 15]
    last = reports[-1]
    ends = [state.play(move) for move in moves] or [state]
    results = judge.rollouts(ends, games=15, seed=int(last["seed"]), threads=1)
    expected = [result.win_probability[0] for result in results] if moves else results[0].win_probability
    assert [row["chance"] for row in last["moves" if moves else "seats"]] == pytest.approx(expected)


def test_a_review_stops_before_each_move_and_tells_luck_from_skill(client):
    analysis = pc.analyze(SLIPS.game())
    review = post(client, "review", {"record": SLIPS.dumps()})
    first, *stops, last = review["stops"]
    assert (first["state"], last["state"]) == (str(SLIPS.start), str(SLIPS.state))
    assert [(stop["state"], stop["move"]["loss"], stop["move"]["mark"]) for stop in stops] == [
        (str(entry.state), entry.loss, entry.mark) for entry in analysis
    ]
    assert (stops[2]["news"], stops[2]["turn"]) == (["Player A rolls 3 and 9."], 3)
    assert review["chances"] == [list(moment.chances) for moment in analysis.moments]
    assert review["accounts"] == [account.to_dict() for account in analysis.accounts]


def test_a_retry_is_judged_as_the_review_judges(client):
    slip = pc.analyze(SLIPS.game())[2]
    body = {"state": str(slip.state)}
    assert post(client, "try", body, steps=["33/3"])["verdict"] is None
    again = post(client, "try", body, steps=["33/3", "11-9"])["verdict"]
    for_a_child = {"found": False, "words": "33 ÷ 3 = 11, then 11 − 9 = 2"}
    assert again == {"loss": slip.loss, "mark": slip.mark, "reason": slip.reason, **for_a_child}
    assert post(client, "try", body, steps=list(map(str, slip.best.steps)))["verdict"]["reason"] is None


def test_a_game_is_read_from_a_file_the_clipboard_or_the_shelf(client):
    record = SLIPS.dumps()
    for source in (upload(record.encode("utf-16")), {"text": f"\n{record}"}):
        assert post(client, "read", source) == {"record": record}
    assert post(client, "read", {"text": f" {DUEL}\n"}) == {"state": str(pc.State.parse(DUEL))}
    last_step = ticket(underway([(100, 101), (3, 50)], (1, 2))) | {"action": "step", "step": "100+1"}
    won = post(client, "play", last_step)["ticket"]
    assert post(client, "recent", {"finished": None})["games"][0]["kept"] == won["kept"]
    assert post(client, "read", {"kept": won["kept"]}) == {"record": won["record"]}


numbers = st.integers(-1, 11) | st.sampled_from([101, 102, 2**70])
cards = st.lists(st.sampled_from(["sweep", "fifty", "restrict", "shift-3", "nothing"]), max_size=3)
places = st.fixed_dictionaries(
    {}, optional={"pawns": st.lists(numbers, max_size=2), "hand": cards, "restricted": st.booleans()}
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    body=st.fixed_dictionaries(
        {"rules": st.sampled_from(["classic", "duel", "classic:pawns=1", ""])},
        optional={"player": numbers, "discard": cards, "roll": st.tuples(numbers, numbers)},
    ),
    seats=st.lists(places, max_size=4),
)
def test_any_arrangement_is_refused_plainly_or_comes_back_as_itself(client, body, seats):
    response = client.post("/api/arrange", json=body | {"seats": seats})
    assert response.status_code in (200, 400)
    if response.status_code == 200:
        reply = response.json()
        assert post(client, "arrange", reply["arrangement"])["view"] == reply["view"]
