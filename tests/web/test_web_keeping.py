"""Keeping games, opening files, and following a real table."""

import pytest
from starlette.testclient import TestClient

import primeclimb as pc
from primeclimb.web._app import create_app
from primeclimb.web._visit import ServerConfig
from tests.web.positions import post, ticket, underway, upload

THREE = [(10, 30), (12, 45), (0, 60)]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def client(folder):
    with TestClient(create_app(ServerConfig(folder=folder)), base_url="http://127.0.0.1:8101") as client:
        yield client


def deal(client, **more):
    seats = [{"name": "expert"}, {"bot": "vtable"}, {"name": "Mia", "sums": True}]
    return post(client, "new", {"rules": "classic", "seats": seats} | more)


def test_each_game_is_kept_in_one_file_after_every_action(client, folder):
    first, second = deal(client, seed="1"), deal(client, seed="2")
    assert post(client, "recent", {})["games"] == []
    post(client, "play", second["ticket"], action="chance")
    for _ in range(8):
        view = first["view"]
        action = {"action": "bot" if view["phase"] == "move" else "chance"}
        if view["choices"]:
            action = {"action": "step", "step": view["choices"][0]["text"]}
        first = post(client, "play", first["ticket"] | action)
        assert first["ticket"]["record"] in [path.read_text() for path in folder.iterdir()]
    assert len(list(folder.iterdir())) == 2

    latest = post(client, "recent", {})["games"][0]
    assert (latest["names"], latest["title"]) == (first["view"]["names"], "The boxed game")
    resumed = post(client, "resume", {"kept": latest["kept"]})
    assert resumed["ticket"] == first["ticket"]
    assert resumed["ticket"]["bots"] == [None, "vtable", None]
    opened = post(client, "open", upload(first["ticket"]["record"]))
    assert opened["ticket"]["sums"] == resumed["ticket"]["sums"] == [False, False, True]
    unticked = post(client, "reseat", first["ticket"], seats=[{}, {"bot": "vtable"}, {}])
    assert pc.Game.loads(unticked["ticket"]["record"]).sums == frozenset()


def test_a_game_with_real_dice_resumes_as_one(client):
    rolled = post(client, "play", deal(client, real=True, first=2)["ticket"], action="chance", dice=[3, 9])
    assert (rolled["view"]["player"], pc.Game.loads(rolled["ticket"]["record"]).seed) == (2, None)
    assert post(client, "resume", {"kept": rolled["ticket"]["kept"]})["ticket"]["real"]


def test_a_request_can_name_no_file_but_a_kept_game(client, folder):
    (folder.parent / "other.txt").write_text(underway(THREE).dumps())
    assert client.post("/api/resume", json={"kept": "../other.txt"}).status_code == 400


def test_play_goes_on_with_a_warning_where_nothing_can_be_kept(client, folder):
    folder.write_text("a file is in the folder's way")
    view = post(client, "play", deal(client)["ticket"], action="chance")["view"]
    assert (view["phase"], "cannot be kept" in view["unkept"]) == ("move", True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_open_reads_a_file_in_any_usual_encoding_and_keeps_its_comments(client, encoding):
    record = underway(THREE, (3, 9), "10*3 30+9", names=["Zoë", "André", "greedy"]).dumps()
    record = record.replace("10*3", "10×3").replace("result", "# a fine move\nresult")
    opened = post(client, "open", upload(record.encode(encoding)))
    assert opened["view"]["names"] == ["Zoë", "André", "greedy"]
    assert "# a fine move" in post(client, "play", opened["ticket"], action="chance")["ticket"]["record"]


@pytest.mark.parametrize(
    ("header", "ticked", "real"), [("seed: 7", False, False), ("seed: 7", True, True), ("", False, True)]
)
def test_open_takes_a_record_without_a_seed_for_one_of_real_dice(client, header, ticked, real):
    file = upload(f"rules: duel\n{header}\nA 3,9: 0+3 0+9\n")
    assert post(client, "open", file, real=ticked)["ticket"]["real"] is real


@pytest.mark.parametrize("path", ["open", "read"])
def test_a_typed_record_that_names_no_game_is_asked_about_and_never_guessed(client, path):
    file = upload("A 3,9: 0+3 0+9\n")
    assert list(post(client, path, file)) == ["needs_rules"]
    answer = post(client, path, file, rules="classic")
    assert pc.Game.loads(answer.get("ticket", answer)["record"]).rules == "classic"


def test_open_seats_whom_the_user_chose_and_the_records_players_in_the_other_seats(client):
    file = upload(underway(THREE, names=["Mia", "expert", "greedy"]).dumps())
    opened = post(client, "open", file, seats=[{"sums": True}, {"name": "Dad"}])
    assert opened["view"]["names"] == ["Mia", "Dad", "greedy"]
    assert (opened["ticket"]["bots"], opened["ticket"]["sums"]) == (
        [None, None, "greedy"],
        [True, False, False],
    )


def test_the_corrections_of_a_real_table_are_told_kept_and_taken_back(client):
    landed = ticket(underway(THREE, (1, 2), "10+1 11+2", rules="classic")) | {"real": True}
    for correction, told, player in [
        ({"action": "skip"}, "skips the draw", 1),
        ({"action": "chance", "card": "Dance"}, "Dance, which our deck lacks", 1),
        ({"action": "chance", "card": "go again"}, "draws Go again", 0),
        ({"action": "by-hand", "pawn": [1, 45, 47]}, "by hand from 45 to 47", 0),
    ]:
        reply = post(client, "play", landed | correction)
        assert (told in reply["frames"][-1]["lines"][0], reply["view"]["player"]) == (True, player)
        assert str(pc.Game.loads(reply["ticket"]["record"]).final) == reply["view"]["state"]
        assert told in post(client, "review", {"record": reply["ticket"]["record"]})["stops"][-1]["news"][0]
        assert post(client, "play", reply["ticket"], action="undo")["view"]["phase"] == "draw"


@pytest.mark.parametrize(
    ("real", "action"),
    [
        (False, {"action": "chance", "dice": [1, 2]}),
        (False, {"action": "skip"}),
        (True, {"action": "chance"}),
    ],
)
def test_real_dice_and_the_seeds_are_never_mixed(client, real, action):
    refused = client.post("/api/play", json=ticket(underway(THREE)) | {"real": real} | action)
    assert (refused.status_code, "real dice" in refused.text) == (400, True)
