"""A question that a page may put to the engine: `ask(topic, body)` there, and a function here."""

import json
from collections.abc import AsyncIterator, Callable
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from primeclimb.errors import PrimeClimbError
from primeclimb.web._errands import News, run_errand
from primeclimb.web._offer import Offer
from primeclimb.web._requests import MAX_BODY, Body, Json, parse


class Question(NamedTuple):
    topic: str
    body: type[Body]
    answer: Callable[[Offer, Any], Json]
    """Takes a checked `body`, in a thread of its own. A `PrimeClimbError` reaches the page as its message."""
    heavy: bool = False
    """If so it waits its turn with other long work, and should call `give_way` often."""

    def route(self, offer: Offer) -> Route:
        async def endpoint(request: Request) -> Response:
            body = parse(self.body, await _read(request))
            theirs = offer.to(request.client and request.client.host)
            # With the body read, the only message left to come is that the page has gone.
            errand = run_errand(lambda: self.answer(theirs, body), request.receive(), heavy=self.heavy)
            first = await anext(errand)
            if not first.last:
                return StreamingResponse(_lines(first, errand), media_type="application/x-ndjson")
            await errand.aclose()
            return JSONResponse(first.content)

        return Route(f"/{self.topic}", endpoint, methods=["POST"])


async def _lines(first: News, rest: AsyncIterator[News]) -> AsyncIterator[str]:
    """A line of JSON for each piece of news, and then one with no newline for the answer."""
    yield json.dumps(first.content) + "\n"
    try:
        async for news in rest:
            yield json.dumps(news.content) + ("" if news.last else "\n")
    except PrimeClimbError as error:
        yield json.dumps({"refusal": str(error)})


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
