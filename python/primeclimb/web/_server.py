"""Listening until Ctrl-C."""

import asyncio
import errno
import logging
import socket
import threading
import webbrowser
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import uvicorn

from primeclimb._checks import bounded
from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.web._app import create_app
from primeclimb.web._offer import ANY_RULES, Offer
from primeclimb.web._sharing import LOOPBACK, Invitation


def serve(
    bots: Iterable[BotSpec] | Mapping[str, BotSpec] = (),
    *,
    rules: str = ANY_RULES,
    seed: int | None = None,
    port: int = 8101,
    browser: bool = True,
    share: bool = False,
) -> None:
    """Serve the table until interrupted: to this computer alone, or with `share` to its network too.

    `bots`, a list or `{name: bot}`, are offered as opponents beside the built-in ones. `rules` and `seed`
    are what the page first proposes, in place of the last game played there.
    Port 0 is any free port. A shared table's address, which is printed with a QR code, has a random key.
    """
    offer = Offer(bots, rules=rules, seed=seed)
    logging.getLogger("uvicorn.error").addFilter(_worth_reporting)
    with _listen(bounded("port", port, 0, 65535), share) as listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        offer.invitation = invitation = Invitation.to(port) if share else None
        url = invitation.at(LOOPBACK) if invitation else f"http://{LOOPBACK}:{port}/"
        game = f" ({offer.rules})" if offer.rules else ""
        print(f"Prime Climb{game} is at {invitation.addresses[0] if invitation else url}")
        if invitation:
            invitation.show()
        print("Press Ctrl-C to stop.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        _run(offer, listener)


def _run(offer: Offer, listener: socket.socket) -> None:
    """The server gets a thread and a loop of its own, since a notebook is running one in the caller's."""
    config = uvicorn.Config(
        create_app(offer),
        log_config=None,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=1,  # a bot that never answers must not hold up Ctrl-C
    )
    server = uvicorn.Server(config)
    with server.capture_signals(), ThreadPoolExecutor(1) as pool:
        serving = pool.submit(asyncio.run, server.serve([listener]))
        try:
            # Windows delivers no signal during a wait.
            while not wait([serving], timeout=0.2).done:
                pass
        finally:
            server.should_exit = True
        serving.result()


def _listen(port: int, share: bool = False) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if share else LOOPBACK, port))
    except OSError as error:
        cause = "is busy (is a table open already?)" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InvalidArgument(f"port {port} {cause}: choose another, or --port 0 for any free one") from error


def _worth_reporting(record: logging.LogRecord) -> bool:
    """Only a crash is: not a stray connection, nor a request that was cancelled on the way out."""
    return isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], Exception)
