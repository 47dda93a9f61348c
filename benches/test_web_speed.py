"""How long thirty tabs wait for a shared table, with and without a tab that asks for all the work it can."""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle

import psutil
import pytest

TABS, SECONDS = 30, 20
CONNECTIONS = 6
"""As many as a browser opens to one server."""


@pytest.fixture
def table(tmp_path):
    command = [sys.executable, "-m", "primeclimb", "web", "--share", "--no-browser", "--port", "0"]
    folders = {"PRIMECLIMB_CACHE": str(tmp_path), "XDG_STATE_HOME": str(tmp_path)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | folders
    ) as server:
        port, key = re.search(r":(\d+)/(\w+)/", server.stdout.readline()).groups()
        yield Table(int(port), key, psutil.Process(server.pid))
        server.kill()


class Table:
    def __init__(self, port, key, process):
        self.port, self.key, self.process = port, key, process
        self.until = 0

    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port))

    def send(self, connection, topic, body):
        headers = {"content-type": "application/json"}
        connection.request("POST", f"/{self.key}/api/{topic}", json.dumps(body), headers)
        response = connection.getresponse()
        assert response.status == 200, response.read()
        return response

    def play(self, seed):
        """`classic` against `expert`, with the odds on: an action a second. Returns each one's wait."""
        rng, waits, reply = random.Random(seed), [], None
        with self.connect() as connection:
            while time.monotonic() < self.until:
                time.sleep(2 * rng.random())
                began = time.perf_counter()
                reply = json.load(self.send(connection, *action(reply, rng)))
                waits.append(time.perf_counter() - began)
                self.send(connection, "odds", reply["ticket"]).read()
        return waits

    def roll_out(self):
        while time.monotonic() < self.until:
            with self.connect() as connection:
                news = self.send(connection, "rollout", {"state": "classic 0,0/0,0/0,0/0,0"})
                while time.monotonic() < self.until and news.readline():
                    pass

    def change_the_rules(self):
        rules = cycle(["duel", "junior", "classic-nocards", "duel:die=6", "classic-nocards:die=6"])
        with self.connect() as connection:
            while time.monotonic() < self.until:
                self.send(connection, "new", {"rules": next(rules), "seats": [{}, {}]}).read()
                time.sleep(0.5)


def action(reply, rng):
    if reply is None or reply["view"]["phase"] == "over":
        return "new", {"rules": "classic", "seats": [{}, {"bot": "expert"}], "seed": str(rng.randrange(999))}
    ticket, view = reply["ticket"], reply["view"]
    if view["phase"] != "move":
        return "play", ticket | {"action": "chance"}
    if not view["choices"]:
        return "play", ticket | {"action": "bot"}
    return "play", ticket | {"action": "step", "step": rng.choice(view["choices"])["text"]}


@pytest.mark.parametrize("greedy_tab", [False, True])
def test_thirty_tabs(benchmark, table, greedy_tab):
    def lesson(seconds, tabs, others):
        table.until = time.monotonic() + seconds
        with ThreadPoolExecutor(tabs + len(others)) as pool:
            jobs = [pool.submit(job) for job in others]
            waits = [wait for each in pool.map(table.play, range(tabs)) for wait in each]
        assert all(job.result() is None for job in jobs)
        return waits

    lesson(3, 2, [])
    others = [*[table.roll_out] * (CONNECTIONS - 1), table.change_the_rules] * greedy_tab
    used = sum(table.process.cpu_times()[:2])
    waits = benchmark.pedantic(lesson, (SECONDS, TABS, others))
    used = sum(table.process.cpu_times()[:2]) - used
    figures = {"median": statistics.median(waits), "95%": statistics.quantiles(waits, n=20)[-1]}
    figures |= {"longest": max(waits), "server CPU an action": used / len(waits)}
    benchmark.extra_info.update({name: f"{1000 * seconds:.0f} ms" for name, seconds in figures.items()})
    benchmark.extra_info["actions"] = len(waits)
