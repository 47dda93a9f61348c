"""A question that a page may put to the engine: `ask(topic, body)` there, and a function here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from primeclimb.web._errands import run_errand
from primeclimb.web._offer import Offer
from primeclimb.web._requests import MAX_BODY, Body, Json, parse


class Question(NamedTuple):
    topic: str
    body: type[Body]
    answer: Callable[[Offer, Any], Json]
    """Takes a checked `body`, in a thread of its own. A `PrimeClimbError` reaches the page as its message."""

    def route(self, offer: Offer) -> Route:
        async def endpoint(request: Request) -> Response:
            body = parse(self.body, await _read(request))
            # With the body read, the only message left to come is that the page has gone.
            return JSONResponse(await run_errand(lambda: self.answer(offer, body), request.receive()))

        return Route(f"/{self.topic}", endpoint, methods=["POST"])


async def _read(request: Request) -> bytes:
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
