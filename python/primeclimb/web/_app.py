"""The routes: the static pages, and the questions that they put to the engine."""

import mimetypes
import sys
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from primeclimb.errors import BotError, PrimeClimbError
from primeclimb.web import analysis, puzzles, table
from primeclimb.web._catalog import catalog
from primeclimb.web._guard import guarded
from primeclimb.web._offer import Offer

_STATIC = Path(__file__).parent / "static"
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff": "font/woff",
}
"""Python would ask the Windows registry, where any program may have written one that browsers refuse."""

_QUESTIONS = [
    *table.QUESTIONS,
    *puzzles.QUESTIONS,
    *analysis.QUESTIONS,
]
"""Of every page. A page is `static/NAME.html`, and its questions here."""


def create_app(offer: Offer) -> ASGIApp:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    api = [
        Route("/catalog", lambda request: JSONResponse(catalog(offer))),
        *(question.route(offer) for question in _QUESTIONS),
    ]
    key = None
    if invitation := offer.invitation:
        key = invitation.key
        api.append(Route("/code.svg", lambda request: Response(invitation.svg(), media_type=_TYPES[".svg"])))
    routes = [Mount("/api", routes=api), Mount("/", StaticFiles(directory=_STATIC, html=True))]
    return guarded(Starlette(routes=routes, exception_handlers={PrimeClimbError: _refuse}), key)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, BotError):
        print(error, file=sys.stderr)
        return PlainTextResponse(f"The bot {str(error).splitlines()[0]}", 424)
    return PlainTextResponse(str(error), 400)
