"""Who is who on a shared server, and what the teacher sees and sets."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from primeclimb import learn
from primeclimb.web import _teacher
from primeclimb.web._app import create_app
from primeclimb.web._visit import ServerConfig
from tests.web.positions import post, ticket, underway
from tests.web.serving import HOME

SAMPLES = Path(__file__).parents[1] / "samples"
ROLL = ticket(underway([(0, 0)] * 3)) | {"action": "chance"}
SUM = {"state": "junior 28,50/0,0/0,0 dice=7,1", "source": 28, "op": "+", "operand": 7}
KIND = learn.Fact.parse("28+7").pattern
FIGURES = ("name", "tried", "right", "puzzles_solved")


def answer(client, *answers, **more):
    for helped, given in enumerate(answers):
        post(client, "answer", SUM, answer=given, helped=helped, **more)


def keep_a_game(client):
    return post(client, "play", ROLL)["ticket"]["kept"]


def offered(client):
    return [game["kept"] for game in post(client, "recent", {})["games"]]


def figures(overview):
    return [tuple(pupil[name] for name in FIGURES) for pupil in overview["pupils"]]


def ids(school):
    return [pupil["id"] for pupil in school.overview()["pupils"]]


def proposed(client):
    defaults = client.get("/api/catalog").json()["defaults"]
    return defaults["rules"], defaults["opponent"], defaults["sums"]


def test_a_browser_is_known_by_its_token_and_never_by_its_address(school):
    clients = [school.teacher(), school.pupil("Mia"), school.pupil("Mia"), school.pupil(address="127.0.0.1")]
    kept = [keep_a_game(client) for client in clients]
    assert [offered(client) for client in clients] == [[own] for own in kept]
    assert clients[1].post("/api/resume", json={"kept": kept[0]}).status_code == 400

    tomorrow = school.restarted()
    assert offered(tomorrow.pupil(cookies=clients[1].cookies, address="192.168.1.99")) == [kept[1]]
    at_her_old_address = tomorrow.pupil()
    assert (offered(at_her_old_address), at_her_old_address.get("/api/catalog").json()["pupil"]) == ([], None)
    assert clients[1].cookies["primeclimb-browser"].encode() not in school.config.progress.path.read_bytes()


def test_children_who_take_turns_with_one_tablet_each_have_their_own_games_and_figures(school):
    tablet = school.pupil()
    hers = keep_a_game(tablet)
    post(tablet, "new", {"rules": "classic", "seats": [{"name": "Mia"}, {"name": "Ben"}]})
    answer(tablet, "35")
    answer(tablet, "34", "35", name="Ben")
    post(tablet, "name", {"name": "Ben"})
    answer(tablet, "35")
    assert offered(tablet) == []
    assert post(tablet, "name", {"name": "mia "}) == {"pupil": "Mia"}
    assert offered(tablet) == [hers]
    assert figures(school.overview()) == [("Ben", 2, 1, 0), ("Mia", 1, 1, 0)]


def test_a_browser_without_cookies_plays_and_is_told_that_nothing_is_kept(school):
    client = school.browser()
    assert "cookies" in post(client, "play", ROLL)["view"]["unkept"]
    answer(client, "35")
    assert (offered(client), school.overview()["pupils"], school.overview()["warnings"]) == ([], [], [])


def test_only_the_teachers_key_opens_the_teachers_page_and_no_pupil_is_sent_it(school):
    mia, key = school.pupil("Mia"), school.sharing.teacher_key
    mia.cookies.set("primeclimb-teacher", school.sharing.class_key)
    for endpoint in _teacher.ENDPOINTS:
        response = mia.request(endpoint.method, f"/api/{endpoint.path}", json={})
        assert (response.status_code == 403) == endpoint.path.startswith("teacher/")
    assert not any(key in mia.get(path).text for path in ("/api/catalog", "/teacher.html", "/share.html"))

    teacher = school.browser()
    assert teacher.get(f"{HOME}/{key.upper()}").url == f"{HOME}/{school.sharing.class_key}/teacher.html"
    assert post(teacher, "teacher/address", {}) == {"address": f"{HOME}/{key}/"}
    post(teacher, "teacher/lock", {})
    assert teacher.post("/api/teacher/overview", json={}).status_code == 403


@pytest.mark.parametrize(
    ("options", "lesson"),
    [
        ({"rules": "junior:pawns=1"}, ("junior:pawns=1", "easy", True)),
        ({"rules": "junior", "sums": False}, ("junior", "easy", False)),
        ({"rules": "classic"}, ("classic", "easy", False)),
        ({"rules": "classic", "sums": True}, ("classic", "easy", True)),
        ({"sums": True}, (None, None, True)),
        ({}, (None, None, None)),
    ],
)
def test_the_commands_options_are_the_lesson(school, options, lesson):
    assert proposed(school.restarted(**options).pupil()) == lesson


def test_pupils_get_the_teachers_lesson_until_it_is_changed(school):
    mia, teacher = school.pupil("Mia"), school.teacher()
    lesson = {"rules": "Junior", "rival": "medium", "sums": False, "puzzles": {"rules": "junior", "level": 2}}
    puzzles = post(teacher, "teacher/lesson", lesson)["lesson"]["puzzles"]
    assert (puzzles["level"], puzzles["seed"].isdigit()) == (2, True)
    for client in (mia, school.restarted().pupil(), school.restarted(rules="junior").pupil()):
        assert proposed(client) == ("junior", "medium", False)
        assert client.get("/api/catalog").json()["defaults"]["puzzles"] == puzzles
    assert mia.get("/api/catalog").json()["puzzles"]["rules"] == "junior"
    assert proposed(school.restarted("greedy", rules="classic").pupil()) == ("classic", "greedy", False)
    post(teacher, "teacher/lesson", {})
    assert proposed(mia) == (None, None, None)


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [
        ({"rules": "chess"}, "chess"),
        ({"rival": "mine.py"}, "on offer"),
        ({"rules": "classic", "rival": "perfect"}, "expert"),
        ({"puzzles": {"rules": "classic", "kind": "best"}}, "has cards"),
        ({"puzzles": {"rules": "junior", "level": 99}}, "level"),
    ],
)
def test_a_lesson_that_cannot_be_played_is_refused(school, lesson, cause):
    response = school.teacher().post("/api/teacher/lesson", json=lesson)
    assert (response.status_code, cause in response.text) == (400, True)


def test_the_teacher_sees_each_answer_and_puzzle_at_once_and_after_a_restart(school):
    mia = school.pupil("Mia")
    answer(mia, "35")
    answer(mia, None, "35")
    answer(mia, "34")
    answer(mia, "thirty")
    for _ in range(2):
        mia.post("/api/answer", json=SUM | {"answer": "35", "helped": 0}, headers={"x-request-id": "resent"})
    for number, puzzle in enumerate(learn.puzzles(10, rules="junior", seed=4)[:2], 1):
        body = {"choice": {"rules": "junior", "seed": "4"}, "number": number, "shown": number == 2}
        assert post(mia, "puzzle", body, steps=list(map(str, puzzle.answers[0].steps)))["verdict"]["right"]
    overview = school.restarted().overview(days=1)
    assert figures(overview) == [("Mia", 4, 2, 1)]
    assert overview["pupils"][0]["kinds"] == [{"kind": KIND, "tried": 4, "missed": 2}]
    assert overview["pupils"][0]["practise"] == ["28 + 7"]


def test_a_family_has_the_same_progress_without_sharing(tmp_path):
    for given in ("35", "34"):
        client = TestClient(create_app(ServerConfig(folder=tmp_path)), base_url="http://127.0.0.1:8101")
        answer(client, given, name="Mia")
    assert figures(post(client, "teacher/overview", {})) == [("Mia", 2, 1, 0)]
    assert not client.cookies


def test_the_csv_has_the_same_figures_and_no_name_becomes_a_formula(school):
    names = ["=1+1", "+1", "-1", "@A1", "\N{FULLWIDTH EQUALS SIGN}1", "3/4", 'a";=1,\x1b', "李", "Zoë"]
    for name in names:
        answer(pupil := school.pupil(f"\t{name}"), "34", "35")
    answer(pupil, "35")
    data = school.teacher().get("/api/teacher/progress.csv").content
    assert data.startswith(b"\xef\xbb\xbf")
    rows = {row["name"]: list(row.values()) for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
    assert set(rows) == {*(f"'{name}" for name in names[:6]), 'a";=1,\\x1b', "李", "Zoë"}
    assert rows["Zoë"][1:7] == ["2", "1", "50", f"{KIND} (1 of 2)", "0", "0"]


def test_the_teacher_gives_a_pupils_games_and_figures_to_a_new_browser(school):
    old, new, teacher = school.pupil("Mia"), school.pupil("Mia B"), school.teacher()
    kept = {keep_a_game(old), keep_a_game(new)}
    answer(old, "35")
    answer(new, "34")
    giver, taker = ids(school)
    assert teacher.post("/api/teacher/give", json={"id": giver, "to": giver}).status_code == 400
    post(teacher, "teacher/give", {"id": giver, "to": taker})
    post(teacher, "teacher/rename", {"id": taker, "name": "Mia"})
    assert figures(school.overview()) == [("Mia", 2, 1, 0)]
    assert (set(offered(new)), offered(old)) == (kept, [])


def test_the_teacher_deletes_a_pupil_or_the_class_and_never_their_own_games(school):
    mia, ben, teacher = school.pupil("Mia"), school.pupil("Ben"), school.teacher()
    kept = [keep_a_game(client) for client in (mia, ben, teacher)]
    answer(teacher, "35", name="Own")
    for name in ("..", ".", "", str(school.folder)):
        assert teacher.post("/api/teacher/delete", json={"id": name}).status_code == 400
    post(teacher, "teacher/delete", {"id": ids(school)[0]})
    assert [row[0] for row in figures(school.overview())] == ["Mia", "Own"]
    assert (offered(mia), offered(ben)) == (kept[:1], [])
    post(teacher, "teacher/delete-class", {})
    assert figures(school.overview()) == [("Own", 1, 1, 0)]
    post(teacher, "teacher/delete", {"id": ids(school)[0]})
    assert (list((school.folder / "guests").iterdir()), offered(teacher)) == ([], kept[2:])


def test_what_version_0_1_kept_by_address_and_in_the_browser_goes_on(school):
    shutil.copytree(SAMPLES / "release-v2" / "guests", school.folder / "guests")
    stored = json.loads((SAMPLES / "release-v2" / "browser-storage.json").read_text(encoding="utf-8"))
    in_the_tab = json.loads(stored["session"]["primeclimb.game.v1"])["ticket"]
    (noted,) = json.loads(stored["local"]["primeclimb.settings.v1"])["learning"]
    mia, teacher = school.pupil("Mia", address="192.168.1.31"), school.teacher()
    assert offered(mia) == []

    (folder,) = post(teacher, "teacher/unclaimed", {})["folders"]
    assert (folder["id"], folder["names"], folder["games"]) == ("192.168.1.31", ["Mia"], 1)
    post(teacher, "teacher/give", {"id": folder["id"], "to": ids(school)[0]})
    assert (offered(mia), post(teacher, "teacher/unclaimed", {})["folders"]) == ([in_the_tab["kept"]], [])
    resumed = post(mia, "resume", {"kept": in_the_tab["kept"], "sums": noted["sums"]})
    assert resumed["view"] == post(mia, "play", in_the_tab, action="look")["view"]
    assert [seat["sums"] for seat in resumed["view"]["seats"]] == [True, False]


def test_a_guest_with_no_room_left_is_refused_a_new_game_and_loses_no_old_one(school, monkeypatch):
    mia = school.pupil("Mia")
    kept = keep_a_game(mia)
    monkeypatch.setattr("primeclimb.games._autosave._BYTES_FOR_A_GUEST", 1)
    refused = mia.post("/api/new", json={"rules": "classic", "seats": [{}, {}]})
    assert (refused.status_code, "no more room" in refused.text, offered(mia)) == (400, True, [kept])


def test_play_goes_on_and_the_teacher_is_told_if_the_progress_file_is_damaged(school, capsys):
    school.config.progress.path.write_text("not a database\n" * 20)
    broken = school.restarted()
    mia = broken.pupil("Mia")
    answer(mia, "34", "35")
    assert "cannot be kept" in post(mia, "play", ROLL)["view"]["unkept"]
    assert "progress file cannot be used" in broken.teacher().post("/api/teacher/overview", json={}).text
    assert capsys.readouterr().err.count("progress could not be kept") == 1
