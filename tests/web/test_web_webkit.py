"""A whole game in WebKit, which is the engine of every browser on an iPad.

It needs Debian's `webkit2gtk-driver` and `xvfb`, and speaks the W3C WebDriver protocol to them.
"""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from random import Random

import httpx2
import pytest

import primeclimb as pc
from primeclimb.games import Session
from tests.web.serving import Server

SETTINGS = (
    """localStorage.setItem("primeclimb.settings.v1", JSON.stringify({pace: "instant", sound: false}))"""
)
WATCH = """window.problems = [];
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));"""
RECORD = """return document.querySelector('body:not(:has(dialog[open])) #table[aria-busy="false"]')
    && JSON.parse(sessionStorage.getItem("primeclimb.game.v1")).ticket.record"""


def wait_for(condition):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if result := condition():
                return result
        time.sleep(0.05)
    raise TimeoutError("WebKit did not get there")


class WebKit:
    def __init__(self, port):
        self.http = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)
        wait_for(lambda: self.http.get("status"))
        session = self.send("session", capabilities={})["sessionId"]
        self.http.base_url = self.http.base_url.join(f"session/{session}")

    def send(self, command, **body):
        response = self.http.post(command, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def run(self, script, *args):
        return self.send("execute/sync", script=script, args=args)

    def find(self, selector):
        return wait_for(lambda: self.run("return document.querySelector(arguments[0])", selector))

    def click(self, selector):
        [element] = self.find(selector).values()
        self.send(f"element/{element}/click")

    def state_after(self, before):
        """WebKit delivers a click a moment after it has accepted it, so wait for the game to move on."""

        def moved_on():
            record = self.run(RECORD)
            return record and (state := Session.loads(record).state) != before and state

        return wait_for(moved_on)


def take(webkit, step):
    if step.magic:
        return webkit.click(f'.options [data-step="{step}"]')
    die = f'[data-tool="die:{step.operand}"]'
    if not webkit.run("return document.querySelector(arguments[0])", f'{die}[aria-pressed="true"]'):
        webkit.click(die)
        webkit.find(f'{die}[aria-pressed="true"]')
    webkit.click(f'[data-op="{step.op}"]')
    return webkit.click(f'[data-spot="{step.target}"]')


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("needs webkit2gtk-driver and xvfb")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x1400x24", "WebKitWebDriver", f"--port={port}"]
    environment = os.environ | {"HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.fixture
def server():
    """With no bot of the user's on offer, New game proposes First game's own rival."""
    with Server() as server:
        yield server


@pytest.mark.slow
def test_a_child_plays_the_first_game_to_the_end_and_opens_its_review(webkit, server):
    webkit.send("window/rect", width=1080, height=800)
    webkit.send("url", url=server.url)
    webkit.run(SETTINGS)
    webkit.send("refresh")
    webkit.run(WATCH)
    webkit.find('#setup-form[aria-busy="false"]')
    webkit.run("document.getElementById('setup-seed').value = 1")
    webkit.click("#start")
    state = None
    while (state := webkit.state_after(state)).phase != "over":
        if state.phase == "roll":
            webkit.click("#chance")
        else:
            take(webkit, pc.bots.vtable(state, Random(0)).steps[0])
    webkit.find(".practised p")
    assert "at the first try!" in webkit.run("return document.querySelector('.practised').innerText")
    shown = webkit.run(
        "return [...document.querySelectorAll('.pawn:not(.absent)')].map(pawn => +pawn.dataset.space)"
    )
    assert sorted(shown) == sorted(pair[0] for pair in state.pawns)
    assert webkit.run("return problems") == []
    webkit.click(".ending button:not(.primary)")
    webkit.find("#highlights button")
