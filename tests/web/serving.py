"""The real command, running in a process of its own."""

import os
import re
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "primeclimb", "web", "--no-browser"]


class Server:
    def __init__(self, *args, port=0, **environment):
        self.process = subprocess.Popen(
            [*COMMAND, "--port", str(port), *args],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )
        self.greeting = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.greeting)
        assert found, self.process.communicate()
        self.url, self.port = found[0], int(found[1])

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
