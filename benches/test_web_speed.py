"""How long a class of thirty waits for a shared server that may have only 256 files open."""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import cycle
from posixpath import dirname, join, normpath

import psutil
import pytest

resource = pytest.importorskip("resource")

PUPILS, SECONDS, OPEN_FILES = 30, 20, 256
CONNECTIONS = 6
"""As many as a browser opens to one server."""
FOUR_PLAYERS = {"state": "classic 0,0/0,0/0,0/0,0"}
LINKED_FILE = re.compile(r"""(?:href=|src=|from |import |url\()"([\w./-]+\.(?:css|js|svg|woff))["#]""")


@pytest.fixture
def server(tmp_path, capfd):
    command = [sys.executable, "-m", "primeclimb", "web", "--share", "--no-browser", "--port", "0"]
    folders = {"PRIMECLIMB_CACHE": str(tmp_path), "XDG_STATE_HOME": str(tmp_path)}
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | folders,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES)),
    ) as process:
        port, key = re.search(r":(\d+)/(\w+)/", process.stdout.readline()).groups()
        server = Server(int(port), key, psutil.Process(process.pid))
        try:
            server.lesson(3, 2, [])  # the first game loads the bots' tables
            yield server
        finally:
            process.kill()
    assert capfd.readouterr().err == ""


class Browser:
    """It keeps its cookie, and any connection that the server leaves open."""

    def __init__(self, server):
        self.key, self.headers = server.key, {"content-type": "application/json"}
        self.connections = [HTTPConnection("127.0.0.1", server.port) for _ in range(CONNECTIONS)]

    def close(self):
        for connection in self.connections:
            connection.close()

    def send(self, path, body=None, connection=0):
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        self.connections[connection].request(method, f"/{self.key}/{path}", data, self.headers)
        response = self.connections[connection].getresponse()
        assert response.status == 200, (path, response.read())
        if cookie := response.getheader("set-cookie"):
            self.headers["cookie"] = cookie.partition(";")[0]
        return response

    def ask(self, path, body):
        return json.load(self.send(f"api/{path}", body))

    def open_the_page(self):
        """Fetch the page with an empty cache, and all that it links to. Return the number of files."""

        def links(paths, connection):
            texts = {path: self.send(path, None, connection).read().decode("latin-1") for path in paths}
            return {normpath(join(dirname(at), to)) for at in texts for to in LINKED_FILE.findall(texts[at])}

        fetched, wanted = set(), ["index.html"]
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            while wanted:
                fetched.update(wanted)
                shares = [wanted[start::CONNECTIONS] for start in range(CONNECTIONS)]
                wanted = sorted(set().union(*pool.map(links, shares, range(CONNECTIONS))) - fetched)
        self.send("api/catalog").read()
        return len(fetched)


class Server:
    def __init__(self, port, key, process):
        self.port, self.key, self.process = port, key, process
        self.until = self.most_files = 0

    def lesson(self, seconds, pupils, other_jobs):
        """Everyone arrives at once, and then plays. Return the waits for the page, and for each action."""
        bell = threading.Barrier(pupils)

        def arrive(browser):
            bell.wait()
            began = time.perf_counter()
            assert browser.open_the_page() > 40
            self.most_files = max(self.most_files, self.process.num_fds())
            return time.perf_counter() - began

        with ExitStack() as stack, ThreadPoolExecutor(pupils + len(other_jobs)) as pool:
            browsers = [stack.enter_context(closing(Browser(self))) for _ in range(pupils)]
            arrivals = list(pool.map(arrive, browsers))
            self.until = time.monotonic() + seconds
            jobs = [pool.submit(job) for job in other_jobs]
            waits = [wait for each in pool.map(self.play, browsers, range(pupils)) for wait in each]
        assert all(job.result() is None for job in jobs)
        return arrivals, waits

    def play(self, browser, seed):
        """Play `classic` against `expert`, doing the sums, with the odds on and an action a second."""
        rng, waits, reply = random.Random(seed), [], None
        while time.monotonic() < self.until:
            time.sleep(2 * rng.random())
            began = time.perf_counter()
            reply = act(browser, reply, rng)
            waits.append(time.perf_counter() - began)
            browser.ask("odds", reply["ticket"])
        return waits

    def roll_out(self):
        while time.monotonic() < self.until:
            with closing(Browser(self)) as browser, browser.send("api/rollout", FOUR_PLAYERS) as reports:
                while time.monotonic() < self.until and reports.readline():
                    pass

    def change_the_rules(self):
        rules = cycle(["duel", "junior", "classic-nocards", "duel:die=6", "classic-nocards:die=6"])
        with closing(Browser(self)) as browser:
            while time.monotonic() < self.until:
                browser.ask("new", {"rules": next(rules), "seats": [{}, {}]})
                time.sleep(0.5)


def act(browser, reply, rng):
    if reply is None or reply["view"]["phase"] == "over":
        seats = [{"name": "Pupil", "sums": True}, {"bot": "expert"}]
        return browser.ask("new", {"rules": "classic", "seats": seats, "seed": str(rng.randrange(999))})
    ticket, view = reply["ticket"], reply["view"]
    assert "unkept" not in view
    if view["phase"] != "move":
        return browser.ask("play", ticket | {"action": "chance"})
    if not view["choices"]:
        return browser.ask("play", ticket | {"action": "bot"})
    choice = rng.choice(view["choices"])
    if choice["tool"].startswith("die"):
        asked = {"source": choice["pawn"]["space"], "op": choice["op"], "operand": choice["operand"]}
        answer = {"state": view["state"], "answer": str(choice["target"]), "helped": 0}
        assert browser.ask("answer", asked | answer)["right"]
    return browser.ask("play", ticket | {"action": "step", "step": choice["text"]})


@pytest.mark.parametrize("greedy_tab", [False, True])
def test_a_class_of_thirty(benchmark, server, greedy_tab):
    """A greedy tab keeps five rollouts going, and asks for unsolved rules twice a second."""
    others = [*[server.roll_out] * (CONNECTIONS - 1), server.change_the_rules] * greedy_tab
    used = sum(server.process.cpu_times()[:2])
    arrivals, waits = benchmark.pedantic(server.lesson, (SECONDS, PUPILS, others))
    used = sum(server.process.cpu_times()[:2]) - used
    figures = {"last page": max(arrivals), "median": statistics.median(waits)}
    figures |= {"95%": statistics.quantiles(waits, n=20)[-1], "longest": max(waits), "server CPU": used}
    benchmark.extra_info.update({name: f"{1000 * seconds:.0f} ms" for name, seconds in figures.items()})
    benchmark.extra_info.update({"actions": len(waits), "open files seen": server.most_files})
