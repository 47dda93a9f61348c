"""The web application: its routes, its static files, and the checks that every request passes."""

import os
import re
import socket
import sys
import zlib
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from primeclimb.errors import BotError, PrimeClimbError
from primeclimb.web import _advice, _analysis, _house_rules, _learning, _review, _table, _teacher
from primeclimb.web._sharing import BROWSER_COOKIE, TEACHER_COOKIE, Sharing, browser_token, same_key
from primeclimb.web._visit import ServerConfig

_MODULES = (_table, _advice, _house_rules, _learning, _analysis, _review, _teacher)
"""Each has a list of `ENDPOINTS`."""

_STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff": "font/woff",
}
"""Python's `mimetypes` reads the Windows registry, which often has types that browsers refuse."""

# Any port is allowed, so that a forwarded one works. A site whose own name resolves to this computer
# still sends that name as the Host, and is refused.
_PORT = r"(:[0-9]{1,5})?"
_LOOPBACK_HOSTS = r"127\.0\.0\.1|localhost|\[::1\]"
_ANY_IPV4 = r"[0-9]{1,3}(\.[0-9]{1,3}){3}"

_PAGE_POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"
_RESPONSE_HEADERS = {
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    # After an upgrade, a browser must not mix old scripts with new ones.
    "cache-control": "no-cache",
    # Safari does not resend a POST if the server has closed the idle connection that it picked. And a
    # class's idle connections, six for each browser, would use up the server's open files.
    "connection": "close",
}
_COOKIE_SECONDS = 400 * 24 * 60 * 60
"""The longest that browsers allow. Each visit to a page starts it again."""
_NO_KEY = "This game needs its key. Scan the code, or type the whole address that the teacher shows."


def create_app(config: ServerConfig) -> ASGIApp:
    api = [endpoint.route(config) for module in _MODULES for endpoint in module.ENDPOINTS]
    routes = [Mount("/api", routes=api), _static_files(config.sharing)]
    handlers = {PrimeClimbError: _refuse, OSError: _report_file_trouble}
    app: ASGIApp = Starlette(routes=routes, exception_handlers=handlers)
    if config.sharing is None:
        return _guarded(app, _LOOPBACK_HOSTS)
    own_name = re.escape(socket.gethostname().lower())
    return _guarded(_behind_keys(app, config.sharing), rf"{_LOOPBACK_HOSTS}|{_ANY_IPV4}|{own_name}(\.local)?")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, BotError):
        print(error, file=sys.stderr)
        return PlainTextResponse(f"The bot {str(error).splitlines()[0]}", 424)
    return PlainTextResponse(str(error), 400)


async def _report_file_trouble(request: Request, error: Exception) -> Response:
    assert isinstance(error, OSError)
    return PlainTextResponse(f"The server could not do that: {error.strerror or error}.", 507)


def _static_files(sharing: Sharing | None) -> Route:
    """Serve the pages, which may be symbolic links, as some installers make them.

    Starlette's `StaticFiles` holds a file open for each request under way. These are small, so each is
    read at once, and a class that arrives together needs no more open files than it has connections.
    """
    folders = os.walk(_STATIC, followlinks=True)
    paths = [Path(folder, name) for folder, _, names in folders for name in names]
    files = {path.relative_to(_STATIC).as_posix(): path for path in paths if path.suffix in _MEDIA_TYPES}

    async def respond(request: Request) -> Response:
        path = files.get(request.path_params["name"] or "index.html")
        if path is None:
            return PlainTextResponse("Not Found", 404)
        data = path.read_bytes()
        headers = {"etag": f'"{len(data):x}-{zlib.crc32(data):x}"'}
        if request.headers.get("if-none-match") == headers["etag"]:
            response = Response(status_code=304, headers=headers)
        else:
            response = Response(data, headers=headers, media_type=_MEDIA_TYPES[path.suffix])
        if sharing and path.suffix == ".html":
            response.set_cookie(
                BROWSER_COOKIE, browser_token(request.cookies), _COOKIE_SECONDS, httponly=True
            )
        return response

    return Route("/{name:path}", respond)


def _behind_keys(app: ASGIApp, sharing: Sharing) -> ASGIApp:
    """Serve `app` under the class's key, in upper or lower case. The teacher's key leads to their page."""

    async def check_key(scope: Scope, receive: Receive, send: Send) -> None:
        typed, slash, _ = scope["path"].removeprefix("/").partition("/")
        response: Response
        if same_key(typed, sharing.teacher_key):
            response = RedirectResponse(f"/{sharing.class_key}/teacher.html")
            response.set_cookie(TEACHER_COOKIE, sharing.teacher_key, httponly=True)
        elif not same_key(typed, sharing.class_key):
            response = PlainTextResponse(_NO_KEY, 403)
        elif not slash:
            response = RedirectResponse(f"/{sharing.class_key}/")
        else:
            return await app({**scope, "root_path": f"/{typed}"}, receive, send)
        return await response(scope, receive, send)

    return check_key


def _guarded(app: ASGIApp, hosts: str) -> ASGIApp:
    """Refuse requests from other web sites, and forbid the pages to load anything from elsewhere."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_RESPONSE_HEADERS)
                if headers.get("content-type") != "application/pdf":  # the policy would block its viewer
                    headers["content-security-policy"] = _PAGE_POLICY
            await send(message)

        if scope["type"] == "http":
            objection = _objection(scope, hosts)
            await (PlainTextResponse(objection, 403) if objection else app)(scope, receive, send_with_headers)
        else:
            await app(scope, receive, send)

    return guard


def _objection(scope: Scope, hosts: str) -> str | None:
    headers = Headers(scope=scope)
    host = ",".join(headers.getlist("host")).lower()
    if not re.fullmatch(f"({hosts}){_PORT}", host):
        return "foreign Host: this server answers only at the address that it printed"
    # Another site may link to a page. A link to the API carries no Origin, but browsers mark it.
    linked = "/api/" in scope["path"] and headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if linked or any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
        return "foreign Origin: this server answers only its own page"
    return None
