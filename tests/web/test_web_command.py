import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import httpx2
import pytest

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


@pytest.mark.parametrize(("args", "cause"), [(["--port", "70000"], "port"), (["missing.py"], "missing.py")])
def test_a_bad_argument_is_a_plain_message(args, cause):
    assert cause in mistake([*COMMAND, *args])


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['starlette'] = None; from primeclimb.cli import main; main(['web'])"
    assert "[web]" in mistake([sys.executable, "-c", program])


def test_the_options_set_what_the_page_proposes_and_ctrl_c_is_quiet():
    with Server("greedy", "--rules", "Junior", "--seed", "7") as server:
        defaults = httpx2.get(f"{server.url}api/catalog", trust_env=False).json()["defaults"]
        assert (defaults["rules"], defaults["seed"], defaults["opponent"]) == ("junior", "7", "greedy")
        assert "junior" in server.greeting
        assert server.interrupt() == (0, "")


def test_a_bot_that_never_answers_holds_up_neither_other_games_nor_ctrl_c(tmp_path):
    bot, asked = tmp_path / "stuck.py", tmp_path / "asked"
    bot.write_text(f"import time\ndef bot(state, rng):\n    open({str(asked)!r}, 'w')\n    time.sleep(600)\n")
    request = ticket(underway([(0, 0), (0, 0)], (1, 2), rules="junior"), ["stuck", None])
    with ThreadPoolExecutor() as pool, Server(str(bot)) as server:

        def send(action):
            return httpx2.post(
                f"{server.url}api/play", json=request | {"action": action}, timeout=60, trust_env=False
            )

        stuck = pool.submit(send, "bot")
        while not (asked.exists() or stuck.done()):
            time.sleep(0.05)
        assert send("look").status_code == 200
        assert server.interrupt() == (0, "")


LOOPER = """import pathlib
def bot(state, rng):
    try:
        pathlib.Path(__file__).with_name("asked").touch()
        while True:
            pass
    except Exception:
        return bot(state, rng)
    finally:
        pathlib.Path(__file__).with_name("stopped").touch()
"""


def test_a_looping_bot_is_stopped_when_its_request_is_abandoned_though_it_catches_exceptions(tmp_path):
    (tmp_path / "looper.py").write_text(LOOPER)
    request = ticket(underway([(0, 0)] * 3, (1, 2)), ["looper", None, None]) | {"action": "bot"}

    def wait_for(name):
        deadline = time.monotonic() + 30
        while not (tmp_path / name).exists():
            assert time.monotonic() < deadline, name
            time.sleep(0.02)

    with Server(str(tmp_path / "looper.py")) as server:
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("POST", "/api/play", json.dumps(request), {"content-type": "application/json"})
        wait_for("asked")
        assert not (tmp_path / "stopped").exists()
        connection.close()
        wait_for("stopped")
        assert server.interrupt() == (0, "")
