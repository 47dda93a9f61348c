import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import httpx2
import pytest

from primeclimb.errors import InvalidArgument
from primeclimb.web._server import _listen
from tests.web.positions import ticket, underway
from tests.web.serving import COMMAND, Server


def mistake(command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) <= 2
    return done.stderr


def test_it_listens_on_loopback_only():
    with _listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_is_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is busy" in mistake([*COMMAND, "--port", str(port)])


def test_a_busy_port_is_noticed_where_the_system_would_let_both_servers_bind_it(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(socket, "create_server", lambda address: "macOS would allow this")
        with pytest.raises(InvalidArgument, match="is busy"):
            _listen(taken.getsockname()[1], share=True)


@pytest.mark.parametrize(("args", "cause"), [(["--port", "70000"], "port"), (["missing.py"], "missing.py")])
def test_a_bad_argument_is_a_plain_message(args, cause):
    assert cause in mistake([*COMMAND, *args])


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['starlette'] = None; from primeclimb.cli import main; main(['web'])"
    assert "[web]" in mistake([sys.executable, "-c", program])


def test_the_options_set_what_the_page_proposes_and_ctrl_c_is_quiet():
    with Server("greedy", "--rules", "Junior", "--seed", "7", "--no-sums") as server:
        defaults = httpx2.get(f"{server.url}api/catalog", trust_env=False).json()["defaults"]
        assert (defaults["rules"], defaults["seed"], defaults["opponent"]) == ("junior", "7", "greedy")
        assert defaults["sums"] is False
        assert "junior" in server.greeting
        assert server.interrupt() == (0, "")


def test_a_bot_that_never_answers_holds_up_neither_other_games_nor_ctrl_c(tmp_path):
    bot, asked = tmp_path / "stuck.py", tmp_path / "asked"
    bot.write_text(f"import time\ndef bot(state, rng):\n    open({str(asked)!r}, 'w')\n    time.sleep(600)\n")
    request = ticket(underway([(0, 0), (0, 0)], (1, 2), rules="junior"), ["stuck", None])
    with ThreadPoolExecutor() as pool, Server(str(bot)) as server:

        def act(action):
            return httpx2.post(
                f"{server.url}api/play", json=request | {"action": action}, timeout=60, trust_env=False
            )

        stuck = pool.submit(act, "bot")
        while not (asked.exists() or stuck.done()):
            time.sleep(0.05)
        assert act("look").status_code == 200
        assert server.interrupt() == (0, "")


ENDLESS = """import pathlib, primeclimb as pc
def bot(state, rng):
    try:
        pathlib.Path(__file__).with_name("asked").touch()
        while True:
            {work}
    except Exception:
        return bot(state, rng)
    finally:
        pathlib.Path(__file__).with_name("stopped").touch()
"""


def test_a_bot_is_stopped_when_its_page_has_gone_whether_it_is_in_python_or_in_the_core(tmp_path):
    works = {"python": "pass", "core": "pc.rollout(state, games=10**7, threads=1)"}
    for name, work in works.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / f"in_{name}.py").write_text(ENDLESS.format(work=work))

    def wait_for(path):
        deadline = time.monotonic() + 30
        while not path.exists():
            assert time.monotonic() < deadline, path
            time.sleep(0.02)

    with Server(*(str(tmp_path / name / f"in_{name}.py") for name in works)) as server:
        for name in works:
            request = ticket(underway([(0, 0)] * 3, (1, 2)), [f"in_{name}", None, None]) | {"action": "bot"}
            connection = send(server, "play", request)
            wait_for(tmp_path / name / "asked")
            assert not (tmp_path / name / "stopped").exists()
            connection.close()
            wait_for(tmp_path / name / "stopped")
        assert server.interrupt() == (0, "")


def send(server, path, body):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", f"/api/{path}", json.dumps(body), {"content-type": "application/json"})
    return connection


ENDLESS_SEARCHES = """import primeclimb as pc, primeclimb.web
from primeclimb.web import _analysis, _endpoints

def search(request):
    if request.depth == 2:
        print("begun", flush=True)
        try:
            pc.hint(pc.State.parse("classic 14,30/3,50/7,9/1,2 dice=3,9"), depth=3)
            pc.rollout(pc.State.parse(request.state), games=10**7, threads=1)
        finally:
            print("ended", flush=True)
    return {}

_analysis._ranking, _endpoints._SLOW_AT_ONCE = search, 1
primeclimb.web.serve(port=0, browser=False)
"""


def test_a_deep_search_holds_up_only_other_searches_and_ends_when_its_page_has_gone():
    state = {"state": "classic 14,30/3,50/0,0 dice=3,9"}
    with Server(command=[sys.executable, "-c", ENDLESS_SEARCHES]) as server:
        leaving = send(server, "search", state | {"depth": 2})
        assert "begun\n" in server.process.stdout
        queued = send(server, "search", state | {"depth": 1})
        pages = {"choice": {"rules": "junior"}, "count": 0, "paper": "a4", "board": True}
        for path, body in [("search", state), ("print", pages)]:
            response = send(server, path, body).getresponse()
            assert (response.status, response.will_close) == (200, True)
            response.close()
        leaving.close()
        assert server.process.stdout.readline() == "ended\n"
        with queued.getresponse() as response:
            assert response.status == 200
        assert server.interrupt() == (0, "")
