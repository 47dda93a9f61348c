"""The Print dialog's pages."""

from base64 import b64encode
from typing import Annotated

from pydantic import Field

from primeclimb import learn
from primeclimb.errors import InvalidArgument
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Body, Json, Word
from primeclimb.web.puzzles._choice import Choice, first_puzzles


class Pages(Body):
    choice: Choice
    count: Annotated[int, Field(ge=0, le=learn.MAX_PRINTED)]
    paper: Word
    board: bool = False
    table: bool = False
    cards: bool = False


def pdf(offer: Offer, request: Pages) -> Json:
    """The same file as `primeclimb worksheet` writes, in base64."""
    choice = request.choice.seeded()
    if request.count and (done := choice.solving()) is not None:
        raise InvalidArgument(f"These puzzles wait for the game to be solved, which is {done:.0%} done.")
    puzzles, options = first_puzzles(choice, request.count) if request.count else ([], "")
    data = learn.worksheet(
        puzzles,
        paper=request.paper,
        board=request.board,
        table=request.table,
        cards=choice.rules if request.cards else None,
        note=options,
    )
    return {"file": f"primeclimb-{choice.seed if puzzles else 'pages'}.pdf", "data": b64encode(data).decode()}
