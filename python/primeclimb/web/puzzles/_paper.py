"""The Print dialog's pages."""

from base64 import b64encode
from functools import lru_cache
from typing import Annotated

from pydantic import Field
from starlette.responses import Response

from primeclimb import learn
from primeclimb.errors import InvalidArgument
from primeclimb.web._endpoints import Body, Json, Word, link
from primeclimb.web._visit import Visit
from primeclimb.web.puzzles._choice import Choice, first_puzzles


class Pages(Body):
    choice: Choice
    count: Annotated[int, Field(ge=0, le=learn.MAX_PRINTED)]
    paper: Word
    board: bool = False
    table: bool = False
    cards: bool = False


def make_pdf(visit: Visit, request: Pages) -> Json:
    """Draw the pages, and return the `url` that shows them."""
    pages = request.model_copy(update={"choice": request.choice.seeded()})
    name, data = _pdf(pages)
    answer = {"file": name, "url": link("primeclimb.pdf", pages)}
    return answer | {"data": b64encode(data).decode()}  # TEMPORARY


def show_pdf(visit: Visit, request: Pages) -> Response:
    """Show the PDF in the browser's viewer, since Chrome blocks its download over plain HTTP."""
    name, data = _pdf(request.model_copy(update={"choice": request.choice.seeded()}))
    headers = {"content-disposition": f'inline; filename="{name}"'}
    return Response(data, headers=headers, media_type="application/pdf")


@lru_cache(maxsize=8)
def _pdf(pages: Pages) -> tuple[str, bytes]:
    """Return the name and the bytes of the file that `primeclimb worksheet` writes."""
    choice = pages.choice
    if pages.count and (done := choice.solving()) is not None:
        raise InvalidArgument(f"These puzzles wait for the game to be solved, which is {done:.0%} done.")
    puzzles, options = first_puzzles(choice, pages.count) if pages.count else ([], "")
    data = learn.worksheet(
        puzzles,
        paper=pages.paper,
        board=pages.board,
        table=pages.table,
        cards=choice.rules if pages.cards else None,
        note=options,
    )
    return f"primeclimb-{choice.seed if puzzles else 'pages'}.pdf", data
