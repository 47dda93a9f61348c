"""Running the server: listening on a port, saying where, and stopping at Ctrl-C."""

import asyncio
import errno
import io
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress

import segno
import uvicorn
from rich.console import Console

from primeclimb._checks import bounded
from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.web._app import create_app
from primeclimb.web._sharing import LOOPBACK, Sharing
from primeclimb.web._visit import ServerConfig

_EVERY_ADDRESS = "0.0.0.0"
_OPEN_FILES_WANTED = 4096
_ACCEPTED_AT_ONCE = 16


def serve(
    bots: Iterable[BotSpec] | Mapping[str, BotSpec] = (),
    *,
    rules: str | None = None,
    seed: int | None = None,
    sums: bool | None = None,
    port: int = 8101,
    browser: bool = True,
    share: bool = False,
) -> None:
    """Serve the game to a browser until interrupted. In a notebook, interrupt the kernel to stop it.

    Args:
        bots: Your own bots, as a list or `{name: bot}`, to offer beside the built-in ones.
            The first is proposed as the rival.
        rules: The rules that New game proposes. By default it proposes the last game played there.
        seed: The seed that New game proposes.
        sums: Whether New game proposes that people do the sums. By default, they do under junior rules.
        port: The port to listen on. 0 takes any free one.
        browser: Whether to open the page in this computer's browser.
        share: Let other devices on the network play. Their address has a key, and is printed with a QR
            code. The teacher's page has an address of its own, and is the page that is opened.
    """
    config = ServerConfig(bots, rules=rules, seed=seed, sums=sums)
    logging.getLogger("uvicorn.error").addFilter(_is_a_crash)
    with _listen(bounded("port", port, 0, 65535), share) as listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        sharing = config.share(port) if share else None
        own_address = sharing.teacher_address() if sharing else f"http://{LOOPBACK}:{port}/"
        game = f" ({config.lesson.rules})" if config.lesson.rules else ""
        print(f"Prime Climb{game} is at {sharing.class_addresses()[0] if sharing else own_address}")
        if sharing:
            _print_invitation(sharing)
            _allow_more_open_files()
        print("Press Ctrl-C to stop.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[own_address], daemon=True).start()
        _run(config, listener)


def _print_invitation(sharing: Sharing) -> None:
    first, *others = sharing.class_addresses()
    if sharing.hosts():
        code = io.StringIO()
        segno.make_qr(first).terminal(code, border=2, compact=True)
        # The blocks are the code's light parts, whatever the terminal's own colours.
        if "█".encode(sys.stdout.encoding or "utf-8", "ignore"):
            Console().print(code.getvalue().rstrip("\n"), style="bright_white on black", soft_wrap=True)
        for address in others:
            print(f"On another of this computer's networks: {address}")
        print("Anyone on the network who has that address can play.")
    if warning := sharing.address_warning():
        print(warning)
    print(f"The teacher's page is at {sharing.teacher_address()}")
    print("Keep that address from pupils. The page shows theirs large enough for a projector.")


def _allow_more_open_files() -> None:
    """Each connection is an open file, and macOS starts a program with room for only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES_WANTED)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class _Server(uvicorn.Server):
    """It lets many connections wait, and accepts a few at a time, so that a rush needs few open files."""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # asyncio takes `backlog` as both numbers, so the queue is lengthened afterwards.
        self.config.backlog = _ACCEPTED_AT_ONCE
        await super().startup(sockets)
        for listener in sockets or ():
            listener.listen(socket.SOMAXCONN)


def _run(config: ServerConfig, listener: socket.socket) -> None:
    """Serve from a thread with an event loop of its own, since a notebook runs one in the caller's."""
    server = _Server(
        uvicorn.Config(
            create_app(config),
            log_config=None,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,  # a bot that never answers must not hold up Ctrl-C
        )
    )
    serving: Future[None] = Future()

    def run() -> None:
        try:
            # Windows' default loop stops listening for good after one failed accept. This one goes on.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(server.serve([listener]))
            serving.set_result(None)
        except BaseException as error:
            serving.set_exception(error)

    with server.capture_signals():
        # anyio's threads inherit `daemon` from this one, so a stuck bot does not keep the process alive.
        threading.Thread(target=run, daemon=True).start()
        try:
            while not wait([serving], timeout=0.2).done:  # Windows delivers no signal during a wait
                pass
        finally:
            server.should_exit = True
        serving.result()


def _listen(port: int, share: bool = False) -> socket.socket:
    host, other_host = (_EVERY_ADDRESS, LOOPBACK) if share else (LOOPBACK, _EVERY_ADDRESS)
    try:
        # macOS and Windows let one server take a port on every address while another has it on loopback,
        # and the browser then reaches the wrong one. Binding to the other's exact address does fail.
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((other_host, port))
        return socket.create_server((host, port))
    except OSError as error:
        cause = "is busy (is a game open already?)" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InvalidArgument(f"port {port} {cause}: choose another, or --port 0 for any free one") from error


def _is_a_crash(record: logging.LogRecord) -> bool:
    """Pass over uvicorn's reports of stray connections, and of requests that were cancelled at Ctrl-C."""
    return isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], Exception)
