"""Keeping other web sites, and anyone without the key, away from a server that is left running."""

import re
import secrets
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that a forwarded one works. A site whose own name resolves to loopback still sends that name.
_PORT = r"(:[0-9]{1,5})?"
_LOOPBACK = r"127\.0\.0\.1|localhost|\[::1\]"
_ANY_NUMBER = r"[0-9]{1,3}(\.[0-9]{1,3}){3}"

_NO_KEY = "This table needs its key. Type the whole address that the command shows: it is new each time."

_RESPONSE_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    # After an upgrade, a browser must not mix old modules with new ones.
    "cache-control": "no-cache",
}


def _objection(headers: Headers, hosts: str) -> str | None:
    host = ",".join(headers.getlist("host")).lower()
    if not re.fullmatch(f"({hosts}){_PORT}", host):
        return "foreign Host: this server answers only at the address that it printed"
    if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
        return "foreign Origin: this server answers only its own page"
    return None


def _behind(key: str, app: ASGIApp) -> ASGIApp:
    """Serve `app` under `/key/`, in either case, and nothing anywhere else."""

    async def lock(scope: Scope, receive: Receive, send: Send) -> None:
        given, slash, _ = scope["path"].removeprefix("/").partition("/")
        if not secrets.compare_digest(given.lower().encode(), key.encode()):
            await PlainTextResponse(_NO_KEY, 403)(scope, receive, send)
        elif not slash:
            await RedirectResponse(f"/{key}/")(scope, receive, send)
        else:
            await app({**scope, "root_path": f"/{given}"}, receive, send)

    return lock


def guarded(app: ASGIApp, key: str | None = None) -> ASGIApp:
    """Refuse a foreign Host or Origin, and forbid the page to load anything from elsewhere.

    With a `key`, which every request then needs, the Host may also be a number or this computer's name.
    """
    hosts = _LOOPBACK
    if key is not None:
        app = _behind(key, app)
        hosts += rf"|{_ANY_NUMBER}|{re.escape(socket.gethostname().lower())}(\.local)?"

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        if scope["type"] == "http":
            objection = _objection(Headers(scope=scope), hosts)
            await (PlainTextResponse(objection, 403) if objection else app)(scope, receive, send_with_headers)
        else:
            await app(scope, receive, send)

    return guard
