"""A table that other devices can open, and a server that many pages use at once."""

import asyncio
import io
import json
import mimetypes
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno
from starlette.testclient import TestClient

import primeclimb as pc
from primeclimb.games import _solving
from primeclimb.web._app import _STATIC, create_app
from primeclimb.web._errands import give_way, run_errand
from primeclimb.web._lane import Lane
from primeclimb.web._offer import Offer
from primeclimb.web._sharing import Invitation
from tests.web.positions import ticket, underway

KEY = "k7m2x9qp"
HOME = "http://192.168.1.20:8101"
ROLL = ticket(underway([(0, 0)] * 3)) | {"action": "chance"}


def device(address="127.0.0.1"):
    """A client of the application in this process: no socket is opened."""
    offer = Offer()
    offer.invitation = Invitation(["192.168.1.20"], 8101, KEY)
    return TestClient(create_app(offer), base_url=HOME, client=(address, 50_000))


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize("start", ["", "/k7m2x9qq", f"/{KEY[:-1]}", f"/{KEY}x", f"/x/{KEY}", "/é"])
def test_every_request_needs_the_key_even_from_this_computer(start):
    client = device()
    paths = ["/", "/js/main.js", "/share.html", "/api/catalog", "/api/code.svg", "/nothing"]
    for response in [
        *(client.get(start + path) for path in paths),
        client.post(f"{start}/api/play", json=ROLL),
    ]:
        assert (response.status_code, "needs its key" in response.text) == (403, True)
        assert KEY not in response.text


@pytest.mark.parametrize("typed", [f"/{KEY}/", f"/{KEY}", f"/{KEY.upper()}/", f"/{KEY.upper()}"])
def test_the_address_works_as_people_type_it(typed):
    client = device("192.168.1.31")
    page = client.get(typed)
    assert "<title>Prime Climb" in page.text
    assert client.get(page.url.join("js/main.js")).status_code == 200
    assert client.post(page.url.join("api/play"), json=ROLL, headers={"origin": HOME}).status_code == 200


@pytest.mark.parametrize("headers", [{"host": "example.test"}, {"origin": "http://example.test"}])
def test_the_key_does_not_let_another_site_in(headers):
    assert device().post(f"/{KEY}/api/play", json=ROLL, headers=headers).status_code == 403


def test_no_page_has_an_address_that_would_drop_the_key():
    absolute = re.compile(r"""(href|src|action)\s*[=:]\s*["'`]/|(url|fetch|from|import)\s*\(?["'`]/""")
    texts = [path for path in _STATIC.rglob("*") if path.suffix in (".html", ".css", ".js")]
    assert [path.name for path in texts if absolute.search(path.read_text(encoding="utf-8"))] == []


def test_each_device_is_offered_only_its_own_games(tmp_path, monkeypatch):
    monkeypatch.setattr("primeclimb.games._shelf.state_folder", lambda: tmp_path)
    devices = [device(address) for address in ("127.0.0.1", "192.168.1.31", "192.168.1.32")]
    kept = [each.post(f"/{KEY}/api/play", json=ROLL).json()["ticket"]["kept"] for each in devices]
    for each, own in zip(devices, kept, strict=True):
        assert [game["kept"] for game in each.post(f"/{KEY}/api/recent", json={}).json()["games"]] == [own]
    assert devices[1].post(f"/{KEY}/api/resume", json={"kept": kept[0]}).status_code == 400


def interfaces(monkeypatch, down=(), **addresses):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in addresses.items()}
    stats = {name: SimpleNamespace(isup=name not in down) for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)


def test_the_code_has_the_likeliest_address_and_a_new_key(monkeypatch, capsys):
    found = {"lo": "127.0.0.1", "docker": "172.17.0.1", "idle": "169.254.3.4", "cable": "192.168.0.9"}
    interfaces(monkeypatch, down=["cable"], **found, wifi="192.168.1.20")
    invitation = Invitation.to(8101)
    assert invitation.hosts == ["192.168.1.20", "172.17.0.1"]
    assert re.fullmatch(rf"{HOME}/[a-z2-9]{{8}}/", invitation.addresses[0])
    assert invitation.key != Invitation.to(8101).key
    invitation.show()
    code = io.StringIO()
    segno.make_qr(invitation.addresses[0]).terminal(code, border=2, compact=True)
    assert capsys.readouterr().out.startswith(f"{code.getvalue()}On another of")


def test_with_no_network_it_says_so(monkeypatch, capsys):
    interfaces(monkeypatch, lo="127.0.0.1")
    Invitation.to(8101).show()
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
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client:
                assert client.get("/").status_code == 403
                assert client.get(f"/{key}/api/code.svg").headers["content-type"] == "image/svg+xml"
            program.send_signal(signal.SIGINT)
            printed, errors = program.communicate(timeout=60)
        finally:
            program.kill()
    assert (printed.splitlines()[-1], errors, program.returncode) == ("the cell ends", "", 0)


def test_files_have_their_types_whatever_the_registry_says(monkeypatch):
    files = {path.suffix: path.relative_to(_STATIC).as_posix() for path in _STATIC.rglob("*.*")}
    mimetypes.init()
    for suffix in files:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-wrong")
    assert mimetypes.guess_type("page.css")[0] == "application/x-wrong"
    client = device()
    types = {suffix: client.get(f"/{KEY}/{name}").headers["content-type"] for suffix, name in files.items()}
    assert "wrong" not in json.dumps(types)
    assert types[".css"].startswith("text/css")
    assert types[".js"].startswith("text/javascript")


def test_a_long_job_gives_way_to_a_new_one_until_that_has_had_as_much():
    now, order = [0.0], []
    lane = Lane(1, lambda: now[0])

    def work(job, slices):
        for _ in range(slices):
            order.append(job)
            now[0] += 1
            lane.give_way(job)
        lane.leave(job)

    lane.enter("long")
    now[0] += 2
    newcomer = threading.Thread(target=lambda: (lane.enter("short"), work("short", 5)))
    newcomer.start()
    wait_until(lambda: lane._waiting)
    assert order == []
    work("long", 3)
    newcomer.join()
    assert order == ["long", "short", "short", "short", "short", "long", "long", "short"]


def test_heavy_work_ends_when_its_page_has_gone():
    ended = threading.Event()

    def endless():
        try:
            give_way({"begun": True})
            while True:
                give_way()
        finally:
            ended.set()

    async def hang_up_after_the_first_news():
        gone = asyncio.Event()
        errand = run_errand(endless, gone.wait(), heavy=True)
        assert (await anext(errand)).content == {"begun": True}
        assert not ended.is_set()
        gone.set()
        assert (await anext(errand)).last

    asyncio.run(hang_up_after_the_first_news())
    assert ended.wait(30)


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


def test_a_table_whose_solve_has_not_begun_says_so(monkeypatch):
    monkeypatch.setattr("primeclimb.web.table._match.solve_meanwhile", lambda state: 0.0)
    view = device().post(f"/{KEY}/api/play", json=ROLL).json()["view"]
    assert "(waiting its turn)" in view["solving"]["words"]
