"""How a request becomes a call of a Python function: its body is checked, and the call runs in a thread.

A page calls `ask(path, body)` in `js/common/api.js`, and the `Endpoint` with that path answers.
"""

import asyncio
import json
import os
from base64 import b64decode
from collections.abc import AsyncIterator, Callable, Generator
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar
from urllib.parse import urlencode

import anyio
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from primeclimb._text import printable
from primeclimb.errors import ParseError, PrimeClimbError
from primeclimb.learn import THIS_COMPUTER
from primeclimb.records import decode
from primeclimb.web._visit import ServerConfig, Visit

MAX_BODY = 2**19
MAX_FILE = MAX_BODY // 2
"""Half of a body, since a file travels as base64 and its record comes back with every request."""

_SLOW_AT_ONCE = min(max((os.cpu_count() or 1) // 2, 1), 4)
_GRACE_SECONDS = 1
"""How long abandoned work may keep its place in the limiter. A bot that is asleep never notices the flag."""
_LONGEST_REQUEST_ID = 32
_ABANDONED = "the page stopped waiting for the answer"

Json: TypeAlias = dict[str, Any]
Reports: TypeAlias = Generator[Json, None, Json]
"""Work that yields reports as it goes, and returns its answer. Other requests get a turn at each yield."""

Seed = Annotated[str, Field(pattern=r"^-?[0-9]{1,39}$")]
"""A seed travels as text, because it can have more digits than a number in JavaScript."""
Word = Annotated[str, Field(max_length=400)]

NEEDS_RULES = {"needs_rules": "This record does not say which game it is. Choose its rules."}
"""The answer to a typed record that names no game. The page asks, and sends it again with `rules`."""

T = TypeVar("T")


class Body(BaseModel):
    """The base of every request's body. It refuses unknown fields, and converts no types."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Endpoint(NamedTuple):
    """A function that answers requests to `api/PATH`."""

    path: str
    body: type[Body]
    answer: Callable[[Visit, Any], Json | Reports | Response]
    """Called in a thread, with a checked `body`. The page is shown the message of any `PrimeClimbError`."""
    slow: bool | Callable[[Any], bool] = False
    """Whether a request can take seconds, or a function of its body that says so.

    Slow requests queue behind others to the same endpoint, and nothing else waits for them.
    """
    method: Literal["POST", "GET"] = "POST"
    """A GET has its body in the query, as `link` writes it."""
    teacher_only: bool = False

    def route(self, config: ServerConfig) -> Route:
        limiter = anyio.CapacityLimiter(_SLOW_AT_ONCE)

        async def respond(request: Request) -> Response:
            browser = config.sharing.browser(request.cookies) if config.sharing else THIS_COMPUTER
            visit = Visit(
                config, browser, request.headers.get("x-request-id", "")[:_LONGEST_REQUEST_ID] or None
            )
            if self.teacher_only and not visit.is_teacher:
                raise HTTPException(403, "This is for the teacher. Open the teacher's address first.")
            body = _parse(self.body, await _read(request))
            slow = self.slow(body) if callable(self.slow) else self.slow
            worker = _Worker(request, visit, limiter if slow else None)
            answer = await worker.run(lambda: self.answer(visit, body))
            if isinstance(answer, Generator):
                return await _stream(worker, answer)
            return answer if isinstance(answer, Response) else JSONResponse(answer)

        return Route(f"/{self.path}", respond, methods=[self.method])


def link(path: str, body: Body) -> str:
    """Return the address at which a page can open a GET endpoint."""
    return f"api/{path}?{urlencode({'request': body.model_dump_json(exclude_defaults=True)})}"


def file_text(data: str) -> str:
    """Decode an uploaded file. It comes as base64, so that its encoding is detected as in the terminal."""
    try:
        raw = b64decode(data, validate=True)
    except ValueError:
        raise ParseError("data: the file must be sent as base64") from None
    return decode(raw)


class _Worker(NamedTuple):
    """Runs one request's work in anyio's threads, and stops it if the page stops waiting."""

    request: Request
    visit: Visit
    limiter: anyio.CapacityLimiter | None

    async def run(self, work: Callable[[], T]) -> T:
        def in_thread() -> T:
            try:
                if self.limiter:  # the page may have left while this was in the queue
                    self.visit.stop_if_abandoned()
                return self.visit.abandoned.run(work)
            except (
                KeyboardInterrupt
            ):  # `Stopped` is one. Let out of this thread, it would stop the event loop
                raise PrimeClimbError(_ABANDONED) from None

        with anyio.CancelScope() as scope:
            watcher = asyncio.create_task(self._watch(scope))
            try:
                return await anyio.to_thread.run_sync(in_thread, abandon_on_cancel=True, limiter=self.limiter)
            except asyncio.CancelledError:
                self.visit.abandoned.set()
                raise
            finally:
                watcher.cancel()
        raise PrimeClimbError(_ABANDONED)

    async def _watch(self, scope: anyio.CancelScope) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass
        self.visit.abandoned.set()
        scope.deadline = anyio.current_time() + _GRACE_SECONDS


async def _stream(worker: _Worker, reports: Reports) -> Response:
    """Send a line of JSON for each report, and then the answer, which has no newline."""

    def next_line() -> str:
        try:
            return json.dumps(next(reports)) + "\n"
        except StopIteration as end:
            return json.dumps(end.value)

    async def lines(line: str) -> AsyncIterator[str]:
        yield line
        try:
            while line.endswith("\n"):
                yield (line := await worker.run(next_line))
        except PrimeClimbError as error:
            yield json.dumps({"refusal": str(error)})

    # The first line is made before the headers go, so that a bad request still gets its status.
    return StreamingResponse(lines(await worker.run(next_line)), media_type="application/x-ndjson")


async def _read(request: Request) -> bytes:
    if request.method != "POST":
        return request.query_params.get("request", "{}").encode()
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "the body must be sent as application/json")
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > MAX_BODY:
                raise HTTPException(413, f"the request is too large: the limit is {MAX_BODY >> 10} KiB")
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut off") from None
    return bytes(data)


def _parse(kind: type[Body], data: bytes) -> Body:
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:80] or "the request"
        raise ParseError(printable(f"{where}: {first['msg']}")) from None
