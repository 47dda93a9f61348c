"""Two ways to run the command: in this process with piped input, and on a real pseudo-terminal."""

import io
import os
import signal
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pexpect
import pyte
import pytest

from primeclimb.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*args: str, typed: str = "", encoding: str = "utf-8") -> Result:
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="\n") for _ in range(2))
    with (
        pytest.MonkeyPatch.context() as environment,
        patch.object(sys, "stdin", io.StringIO(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as leaving,
    ):
        environment.setenv("COLUMNS", "80")
        environment.setenv("PYTHONIOENCODING", encoding)
        environment.delenv("FORCE_COLOR", raising=False)
        main(args)
    texts = (stream.detach().getvalue().decode(encoding) for stream in (out, err))
    return Result(leaving.value.code, *texts)


def play_from(state: str, *lines: str, players: str = "human greedy", options: str = "") -> str:
    """What a game from this position prints, given these lines."""
    typed = "".join(f"{line}\n" for line in lines)
    result = run("play", *players.split(), "--start", state, "--seed", "1", *options.split(), typed=typed)
    assert result.status == 0, result.err
    return result.out


def _heed_signals() -> None:
    """Tests that were started with `nohup` or `&` ignore these, and their children would too."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    """The command on an 80 by 24 terminal, and what that terminal shows."""

    def __init__(self, *args: str, **variables: str) -> None:
        if os.name == "nt":
            pytest.skip("needs a pseudo-terminal")
        unset = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING", "PYTHONUTF8")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | variables
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "primeclimb", *args],
            env=environment,
            dimensions=(24, 80),
            timeout=120,
            preexec_fn=_heed_signals,
        )
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
            self.child.wait()  # `close` would give up on a busy machine
        self.child.close()

    @property
    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def line(self) -> str:
        """The line that the cursor is on."""
        return self.screen.display[self.screen.cursor.y].rstrip()

    def _read(self) -> None:
        data = self.child.read_nonblocking(65536)
        self.raw += data
        self._stream.feed(data)

    def wait_for(self, ending: str, showing: str = "") -> None:
        """Read until the cursor's line ends so, with `showing` on the screen."""
        deadline = time.monotonic() + self.child.timeout
        while not (self.line.endswith(ending) and showing in self.text):
            assert time.monotonic() < deadline, self.text
            try:
                self._read()
            except (pexpect.EOF, pexpect.TIMEOUT):
                pytest.fail(f"never saw {ending!r} and {showing!r} in:\n{self.text}")

    def status(self) -> int:
        """Wait for the command to end."""
        with pytest.raises(pexpect.EOF):
            while True:
                self._read()
        return self.child.wait()
