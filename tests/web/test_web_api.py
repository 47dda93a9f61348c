import pytest

import primeclimb as pc
from primeclimb.games._dice import roll_for_start
from primeclimb.games._session import Session
from primeclimb.web._visit import ServerConfig
from tests.web.positions import post, ticket, underway, upload


def deal(client, rules="duel", seats=(None, "vtable"), seed="1"):
    return post(client, "new", {"rules": rules, "seats": [{"bot": bot} for bot in seats], "seed": seed})


def test_the_catalog_describes_every_bot_and_colours_every_space(client):
    catalog = client.get("/api/catalog").json()
    assert [preset["rules"] for preset in catalog["presets"]] == list(pc.Rules)
    assert {bot["name"] for bot in catalog["bots"] if bot["description"]} >= {"perfect", "expert", "crasher"}
    assert [bot["name"] for bot in catalog["bots"][:4]] == ["easy", "medium", "hard", "expert"]
    assert "vtable" not in str([(bot["title"], bot["description"]) for bot in catalog["bots"]])
    assert len(catalog["spaces"]) == 102
    assert catalog["spaces"][26] == [{"prime": 2, "color": "orange"}, {"prime": 13, "color": "red"}]


def test_the_dice_decide_who_starts(client):
    starters = set()
    for seed in range(12):
        reply = deal(client, "junior", [None] * 3, str(seed))
        last_round = reply["opening"][-1]["position"]["dice"]
        starter = max(last_round, key=lambda die: die["value"])["seat"]
        assert reply["view"]["player"] == starter == roll_for_start(seed, 3)[0]
        starters.add(starter)
    assert starters == {0, 1, 2}


@pytest.mark.parametrize("rules", pc.Rules)
def test_bots_play_the_same_game_as_in_python_and_the_frames_add_up_to_it(client, rules):
    bots = ["vtable", "greedy", "vtable"][: 2 if rules == "duel" else 3]
    reply = deal(client, rules, bots, "3")
    start, frames = Session.loads(reply["ticket"]["record"]).start, []
    while (phase := reply["view"]["phase"]) != "over":
        reply = post(client, "play", reply["ticket"], action="bot" if phase == "move" else "chance")
        assert reply["keep"] == len(frames)
        frames += reply["frames"]
    assert Session.loads(reply["ticket"]["record"]).state == pc.play(bots, seed=3, start=start).final
    assert post(client, "play", reply["ticket"], action="look")["frames"] == frames

    pawns = [list(pair) for pair in start.pawns]
    for frame in frames:
        for seat, source, target in [*(hop.values() for hop in frame["hops"]), *frame["bumps"]]:
            pawns[seat][pawns[seat].index(source)] = target
        assert [sorted(pair) for pair in pawns] == frame["position"]["pawns"]


def test_the_server_keeps_no_game(client):
    first = deal(client, seats=[None, None])["ticket"]
    rolled = post(client, "play", first, action="chance")
    post(client, "play", deal(client, seed="2")["ticket"], action="chance")
    again = post(client, "play", first, action="chance")
    assert (again["ticket"]["record"], again["view"]) == (rolled["ticket"]["record"], rolled["view"])


def test_a_long_seed_keeps_every_digit(client):
    seed = str(2**100 + 1)
    assert post(client, "play", deal(client, seed=seed)["ticket"], action="chance")["ticket"]["seed"] == seed


def test_the_choices_are_exactly_the_engines_steps(client):
    hands = [["shift-3", "sweep", "restrict"], []]
    session = underway([(14, 30), (15, 50)], (3, 3), "14*3", rules="classic", hands=hands)
    view = post(client, "play", ticket(session), action="look")["view"]
    assert [choice["text"] for choice in view["choices"]] == [str(step) for step in session.state.steps()]
    assert [die["spent"] for die in view["position"]["dice"]] == [True, False, False, False]


def test_undo_goes_back_past_the_bots_reply_and_keeps_the_dice(client):
    rolled = underway([(14, 30), (3, 50)], (3, 9))
    later = underway([(14, 30), (3, 50)], (3, 9), "14-3 11*9", (1, 2), "3+1 4+2")
    reply = post(client, "play", ticket(later, [None, "greedy"]), action="undo")
    assert (reply["ticket"]["record"], reply["keep"], reply["frames"]) == (rolled.dumps(), 1, [])
    assert not reply["view"]["can_undo"]


def test_a_saved_game_seats_only_the_bots_that_can_play_it(client):
    names = ["random#2", "greedy 2", "perfect", "os:getcwd"]
    session = underway([(0, 0)] * 4, rules="junior", names=names)
    bots = post(client, "open", upload(session.dumps()))["ticket"]["bots"]
    assert bots == ["random", "greedy", None, None]


def test_bots_of_the_same_name_are_all_offered():
    mine, other = (lambda state, rng: state.moves()[0]), (lambda state, rng: state.moves()[-1])
    assert ServerConfig({"greedy": mine}).bots["greedy#2"] is mine
    assert list(ServerConfig([mine, other]).bots.values())[-2:] == [mine, other]
    assert ServerConfig(["expert"]).lesson.rival == "expert"


def test_odds_hints_and_spaces_are_the_tables_own_figures(client):
    session, table = underway([(14, 30), (3, 50)], (3, 9)), pc.win_table("duel")
    odds, hint, spaces = (post(client, topic, ticket(session)) for topic in ("odds", "hint", "spaces"))
    assert odds["exact"] and hint["exact"] and spaces["exact"]
    assert odds["chances"][0] == pytest.approx(table.win_probability(session.state, 0))
    assert [move["chance"] for move in hint["moves"]] == pytest.approx(
        [p for p, _ in table.rank(session.state)[:3]]
    )
    chances = spaces["pawns"][0]["chances"]
    assert chances[97] == pytest.approx(table.win_probability(pc.State([(97, 30), (3, 50)], player=1), 0))
    assert [space for space, chance in enumerate(chances) if chance is None] == []


@pytest.mark.parametrize(
    ("rules", "there", "pawns"),
    [
        ("duel", 96, [(8, 96), (0, 10)]),
        ("duel", 8, [(8, 8), (10, 96)]),
        ("classic-nocards", 8, [(0, 8), (10, 96)]),
        ("classic-nocards", 10, [(8, 10), (0, 96)]),
    ],
)
def test_the_overlay_counts_the_bump_that_a_space_makes(client, rules, there, pawns):
    session = underway([(8, 12), (10, 96)], rules=rules)
    chances = post(client, "spaces", ticket(session))["pawns"][1]["chances"]
    after = pc.State(pawns, rules=rules, player=1)
    assert chances[there] == pytest.approx(pc.win_table(rules).win_probability(after, 0))


def test_the_overlay_gives_a_space_that_the_roll_reaches_the_worth_of_the_best_move_there(client):
    game = ticket(underway([(8, 12), (10, 96)], (8, 1)))
    low, high = post(client, "spaces", game)["pawns"]
    assert f"{high['chances'][96]:.1%}" == f"{low['chances'][9]:.1%}" == "57.8%"
    assert {13, 20, 96, 97} < set(high["reached"]) and 96 not in low["reached"]
    assert [pawn["reached"] for pawn in post(client, "spaces", game, sums=[True, False])["pawns"]] == [[], []]


@pytest.mark.parametrize("rules", ["classic", "junior-instant:die=4", "junior:pawns=1", "classic:bump=none"])
def test_the_overlay_leaves_no_space_blank(client, rules):
    last = 101 if "pawns" in rules else 98
    session = underway([(5, last), (2, last + (last < 101)), (100, 101)], rules=rules)
    for pawn in post(client, "spaces", ticket(session))["pawns"]:
        assert None not in pawn["chances"]


def test_a_hint_says_whom_it_bumps_and_why_it_beats_the_next(client):
    session = underway([(8, 12), (10, 96)], (8, 1))
    best, second, _ = post(client, "hint", ticket(session))["moves"]
    assert "Bump! Player B's pawn on 96 goes back to Start." in best["effects"]
    assert best["reason"] == pc.hint(session.state).why(names=["Player A", "Player B"]) != second["reason"]
    nudge = post(client, "hint", ticket(session), sums=[True, False])
    assert nudge == {"nudge": "A good move begins with 12 × 8. It can bump Player B."}


def test_the_overlay_works_for_a_last_pawn_and_in_the_middle_of_a_crowded_move(client):
    (last,) = post(client, "spaces", ticket(underway([(40, 101), (3, 50)])))["pawns"]
    assert last["chances"][101] == 1
    crowded = underway([(14, 30), (17, 50)], (3, 9), "14+3", rules="classic")
    pawns = post(client, "spaces", ticket(crowded))["pawns"]
    assert [len(pawn["best"]) for pawn in pawns] == [3, 3]


@pytest.mark.parametrize("topic", ["odds", "hint", "spaces"])
def test_unsolved_rules_get_estimates(client, topic):
    session = underway([(14, 30), (3, 50)], (2, 6), "14-2 12-6", (1, 4), rules="classic")
    assert post(client, topic, ticket(session))["exact"] is False
