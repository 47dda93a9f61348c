"""A server that other devices can open, and that many pages use at once."""

import io
import json
import mimetypes
import re
import shutil
import signal
import subprocess
import sys

import httpx2
import pytest
import segno

import primeclimb as pc
from primeclimb.games import _solving
from primeclimb.web import _app
from primeclimb.web._server import _print_invitation
from tests.web.positions import ticket, underway
from tests.web.serving import HOME, School, interfaces

ROLL = ticket(underway([(0, 0)] * 3)) | {"action": "chance"}


@pytest.mark.parametrize("start", ["", "/k7m2x9qq", "/{short}", "/{key}x", "/x/{key}", "/é"])
def test_every_request_needs_the_key_even_from_the_teacher(school, start):
    client, key = school.teacher(), school.sharing.class_key
    start = HOME + start.format(key=key, short=key[:-1])
    paths = ["/", "/js/main.js", "/share.html", "/api/catalog", "/api/code.svg", "/nothing"]
    for response in [
        *(client.get(start + path) for path in paths),
        client.post(f"{start}/api/play", json=ROLL),
    ]:
        assert (response.status_code, "needs its key" in response.text) == (403, True)
        assert key not in response.text


@pytest.mark.parametrize("slash", ["", "/"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_the_address_works_as_people_type_it(school, case, slash):
    client = school.browser()
    page = client.get(f"{HOME}/{case(school.sharing.class_key)}{slash}")
    assert "<title>Prime Climb" in page.text
    assert client.get(page.url.join("js/main.js")).status_code == 200
    assert client.post(page.url.join("api/play"), json=ROLL, headers={"origin": HOME}).status_code == 200


@pytest.mark.parametrize(
    "headers", [{"host": "example.test"}, {"origin": "http://example.test"}, {"sec-fetch-site": "cross-site"}]
)
def test_the_key_does_not_let_another_site_in(school, headers):
    assert school.pupil().post("/api/play", json=ROLL, headers=headers).status_code == 403


def test_another_site_can_link_to_the_page(school):
    assert school.browser().get("/", headers={"sec-fetch-site": "cross-site"}).status_code == 200


def test_no_page_has_an_address_that_would_drop_the_key():
    absolute = re.compile(r"""(href|src|action)\s*[=:]\s*["'`]/|(url|fetch|from|import)\s*\(?["'`]/""")
    texts = [path for path in _app._STATIC.rglob("*") if path.suffix in (".html", ".css", ".js")]
    assert [path.name for path in texts if absolute.search(path.read_text(encoding="utf-8"))] == []


def test_the_keys_last_until_the_teacher_renews_them(school, tmp_path):
    mia, teacher = school.pupil("Mia"), school.teacher()
    keys = (school.sharing.class_key, school.sharing.teacher_key)
    assert re.fullmatch("[a-z2-9]{8} [a-z2-9]{16}", " ".join(keys))
    assert School(tmp_path / "elsewhere").sharing.class_key != keys[0]
    restarted = school.restarted().sharing
    assert (restarted.class_key, restarted.teacher_key) == keys

    renewed = teacher.post("/api/teacher/renew", json={}).json()["teacher_key"]
    assert mia.get("/").status_code == teacher.get(f"{HOME}/{keys[1]}/").status_code == 403
    assert school.browser(teacher.cookies).post("/api/teacher/overview", json={}).status_code == 403
    tomorrow = school.restarted()
    assert tomorrow.sharing.teacher_key == renewed != keys[1]
    assert tomorrow.browser(mia.cookies).get("/api/catalog").json()["pupil"] == "Mia"


@pytest.mark.parametrize(
    ("name", "address", "hardware"),
    [
        ("docker0", "172.17.0.1", "02:42:ac:11:00:01"),
        ("utun3", "192.168.200.6", None),
        ("Ethernet 2", "192.168.56.101", "0A-00-27-00-00-0C"),
        ("Ethernet 3", "192.168.77.12", "00-05-9A-3C-7A-00"),
        ("VMware Network Adapter VMnet8", "192.168.137.2", "12-34-56-78-9A-BC"),
        ("Local Area Connection* 2", "192.168.137.1", "12-34-56-78-9A-BC"),
        ("office", "192.168.9.4", None),
    ],
)
def test_the_code_names_no_vpn_or_virtual_machine(school, monkeypatch, name, address, hardware):
    others = {"lo": "127.0.0.1", "idle": "169.254.3.4", "cable": "192.168.0.9", "Wi-Fi": "172.20.4.20"}
    interfaces(monkeypatch, {name: (address, hardware)} | others, down=["cable"])
    assert school.sharing.hosts() == ["172.20.4.20", address]


def test_the_terminal_has_the_code_and_the_teachers_address(school, monkeypatch, capsys):
    interfaces(monkeypatch, {"wifi": "192.168.1.20", "cable": "10.0.0.7"})
    _print_invitation(school.sharing)
    code, printed = io.StringIO(), capsys.readouterr().out
    segno.make_qr(f"{HOME}/{school.sharing.class_key}/").terminal(code, border=2, compact=True)
    assert printed.startswith(f"{code.getvalue()}On another of")
    assert f"http://127.0.0.1:8101/{school.sharing.teacher_key}/" in printed
    assert "changed" not in printed


def test_the_teacher_can_choose_the_address_for_good(school, monkeypatch):
    interfaces(monkeypatch, {"wifi": "192.168.1.20", "cable": "10.0.0.7"})
    teacher = school.teacher()
    assert teacher.post("/api/teacher/host", json={"host": "10.9.9.9"}).status_code == 400
    teacher.post("/api/teacher/host", json={"host": "10.0.0.7"})
    assert school.restarted().sharing.class_addresses()[0].startswith("http://10.0.0.7:8101/")


def test_it_says_when_this_computers_address_has_changed(school, monkeypatch, capsys):
    for address, warnings in [("192.168.1.20", 0), ("10.8.0.6", 1), ("192.168.1.20", 0)]:
        interfaces(monkeypatch, {"wifi": address})
        assert len(school.overview()["warnings"]) == warnings
    interfaces(monkeypatch, {"wifi": "192.168.1.57"})
    tomorrow = school.restarted()
    _print_invitation(tomorrow.sharing)
    (warning,) = tomorrow.overview()["warnings"]
    assert "changed from 192.168.1.20:8101 to 192.168.1.57:8101" in warning
    assert warning in capsys.readouterr().out
    assert tomorrow.restarted().overview()["warnings"] == []


def test_with_no_network_it_says_so(school, monkeypatch, capsys):
    interfaces(monkeypatch, {"lo": "127.0.0.1"})
    _print_invitation(school.sharing)
    assert "on no network" in capsys.readouterr().out


IN_A_LOOP = """import asyncio, primeclimb.web
async def cell():
    primeclimb.web.serve(port=0, browser=False, share=True)
    print("the cell ends")
asyncio.new_event_loop().run_until_complete(cell())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_it_serves_inside_a_running_loop_until_interrupted():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", IN_A_LOOP], **pipes) as program:
        try:
            port, key = re.search(r":(\d+)/(\w+)/", program.stdout.readline()).groups()
            with httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client:
                assert client.get("/").status_code == 403
                assert client.get(f"/{key}/api/code.svg").headers["content-type"] == "image/svg+xml"
            program.send_signal(signal.SIGINT)
            printed, errors = program.communicate(timeout=60)
        finally:
            program.kill()
    assert (printed.splitlines()[-1], errors, program.returncode) == ("the cell ends", "", 0)


def test_files_have_their_types_whatever_the_registry_says(school, monkeypatch):
    files = {path.suffix: path.relative_to(_app._STATIC).as_posix() for path in _app._STATIC.rglob("*.*")}
    mimetypes.init()
    for suffix in files:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-wrong")
    assert mimetypes.guess_type("page.css")[0] == "application/x-wrong"
    responses = {suffix: school.browser().get(f"/{name}") for suffix, name in files.items()}
    assert {response.status_code for response in responses.values()} == {200}
    types = {suffix: response.headers["content-type"] for suffix, response in responses.items()}
    assert "wrong" not in json.dumps(types)
    assert types[".css"].startswith("text/css")
    assert types[".js"].startswith("text/javascript")


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_an_install_made_of_symbolic_links_is_served_and_a_changed_file_is_sent_again(tmp_path, monkeypatch):
    static = tmp_path / "static"
    static.mkdir()
    shutil.copy(_app._STATIC / "index.html", tmp_path)
    (static / "index.html").symlink_to(tmp_path / "index.html")
    (static / "js").symlink_to(_app._STATIC / "js")
    monkeypatch.setattr(_app, "_STATIC", static)
    client = School(tmp_path / "state").browser()
    assert client.get("/js/main.js").status_code == 200
    known = {"if-none-match": client.get("/").headers["etag"]}
    assert client.get("/", headers=known).status_code == 304
    (tmp_path / "index.html").write_text("upgraded")
    assert client.get("/", headers=known).text == "upgraded"


def test_a_pdf_is_shown_at_an_address_of_its_own_and_not_downloaded(school):
    client = school.pupil()
    made = client.post("/api/print", json={"choice": {"rules": "junior"}, "count": 2, "paper": "a4"}).json()
    shown = client.get(made["url"])
    assert shown.content.startswith(b"%PDF")
    assert shown.headers["content-disposition"] == f'inline; filename="{made["file"]}"'


def test_house_rules_are_solved_one_at_a_time_and_none_is_queued(monkeypatch):
    solving = {}
    monkeypatch.setattr(_solving, "_started", [])
    monkeypatch.setattr(_solving, "ready_win_table", lambda rules: None)
    monkeypatch.setattr(_solving, "solve_in_background", lambda rules: solving.setdefault(rules, 0.5))
    monkeypatch.setattr(_solving, "background_progress", solving.get)
    games = [pc.State(rules=rules) for rules in ("duel", "duel:die=6", "junior")]
    assert [_solving.solve_meanwhile(game) for game in games] == [0.5, 0.0, 0.0]
    assert _solving.without_waiting(pc.bots.perfect, games[1]) is not pc.bots.perfect
    assert list(solving) == ["duel"]
    solving.clear()
    assert _solving.solve_meanwhile(games[2]) == 0.5
    assert list(solving) == ["junior"]


def test_a_table_whose_solve_has_not_begun_says_so(school, monkeypatch):
    monkeypatch.setattr("primeclimb.games.solve_meanwhile", lambda state: 0.0)
    view = school.pupil().post("/api/play", json=ROLL).json()["view"]
    assert "(waiting its turn)" in view["solving"]["words"]
