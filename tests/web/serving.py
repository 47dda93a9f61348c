"""Servers for the tests: the real command in a process of its own, and a shared one in this process."""

import os
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from starlette.testclient import TestClient

from primeclimb.web._app import create_app
from primeclimb.web._visit import ServerConfig

COMMAND = [sys.executable, "-m", "primeclimb", "web", "--no-browser"]
HOME = "http://192.168.1.20:8101"


class Server:
    def __init__(self, *args, port=0, command=COMMAND, **environment):
        self.process = subprocess.Popen(
            [*command, "--port", str(port), *args],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        )
        self.greeting = self.process.stdout.readline()
        found = re.search(r"http://([0-9.]+):(\d+)(/\S*)", self.greeting)
        assert found, self.process.communicate()
        self.url, self.port = f"http://127.0.0.1:{found[2]}{found[3]}", int(found[2])
        if "--share" in args:
            self.teacher_url = next(
                line for line in self.process.stdout if "teacher's page is" in line
            ).split()[-1]
        else:
            assert found[1] == "127.0.0.1"

    def interrupt(self):
        """Press Ctrl-C, and return the exit status and standard error."""
        if os.name == "nt":
            pytest.skip("needs signals")
        self.process.send_signal(signal.SIGINT)
        _, errors = self.process.communicate(timeout=30)
        return self.process.returncode, errors

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()


class School:
    """A shared server and its browsers, all in this process. No socket is opened."""

    def __init__(self, folder, *bots, **options):
        self.folder, self.config = folder, ServerConfig(bots, folder=folder, **options)
        self.sharing = self.config.share(8101)
        self.app = create_app(self.config)

    def restarted(self, *bots, **options):
        return School(self.folder, *bots, **options)

    def browser(self, cookies=None, address="192.168.1.31"):
        url = f"{HOME}/{self.sharing.class_key}"
        return TestClient(self.app, base_url=url, cookies=cookies, client=(address, 50_000))

    def pupil(self, name=None, **browser):
        client = self.browser(**browser)
        client.get("/")
        if name is not None:
            assert client.post("/api/name", json={"name": name}).status_code == 200
        return client

    def teacher(self):
        client = self.browser()
        client.get(f"{HOME}/{self.sharing.teacher_key}/")
        return client

    def overview(self, **period):
        return self.teacher().post("/api/teacher/overview", json=period).json()


def interfaces(monkeypatch, adapters, down=()):
    """Pretend that this computer has these adapters: an address each, or that and a hardware address."""

    def entries(adapter):
        address, hardware = adapter if isinstance(adapter, tuple) else (adapter, "3c:22:fb:10:20:30")
        families = {socket.AF_INET: address, psutil.AF_LINK: hardware}
        return [SimpleNamespace(family=family, address=at) for family, at in families.items() if at]

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: entries(at) for name, at in adapters.items()})
    stats = {name: SimpleNamespace(isup=name not in down) for name in adapters}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
