"""Listening on loopback until Ctrl-C."""

import errno
import logging
import socket
import threading
import webbrowser
from collections.abc import Iterable, Mapping
from contextlib import suppress

import uvicorn

from primeclimb._checks import bounded
from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.web._app import create_app
from primeclimb.web._offer import ANY_RULES, Offer

_LOOPBACK = "127.0.0.1"


def serve(
    bots: Iterable[BotSpec] | Mapping[str, BotSpec] = (),
    *,
    rules: str = ANY_RULES,
    seed: int | None = None,
    port: int = 8101,
    browser: bool = True,
) -> None:
    """Serve the table to this computer alone, until interrupted.

    `bots`, a list or `{name: bot}`, are offered as opponents beside the built-in ones. `rules` and `seed`
    are what the page first proposes, in place of the last game played there.
    Port 0 is any free port.
    """
    offer = Offer(bots, rules=rules, seed=seed)
    # A bot that never answers must not hold up Ctrl-C.
    config = uvicorn.Config(
        create_app(offer), log_config=None, lifespan="off", ws="none", timeout_graceful_shutdown=1
    )
    logging.getLogger("uvicorn.error").addFilter(_worth_reporting)
    with _listen(bounded("port", port, 0, 65535)) as listener, suppress(KeyboardInterrupt):
        url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        game = f" ({offer.rules})" if offer.rules else ""
        print(f"Prime Climb{game} is at {url}\nPress Ctrl-C to stop.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = "is busy (is a table open already?)" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InvalidArgument(f"port {port} {cause}: choose another, or --port 0 for any free one") from error


def _worth_reporting(record: logging.LogRecord) -> bool:
    """Only a crash is: not a stray connection, nor a request that was cancelled on the way out."""
    return isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], Exception)
