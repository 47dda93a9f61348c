"""What the page may send, and the limits on it."""

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from primeclimb._text import printable
from primeclimb.errors import ParseError

MAX_BODY = 2**19
MAX_NAME = 24

Json: TypeAlias = dict[str, Any]

# Text, because a seed can have more digits than a number in JavaScript.
_Seed = Annotated[str, Field(pattern=r"^-?[0-9]{1,39}$")]
_Word = Annotated[str, Field(max_length=200)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Seat(Body):
    """A bot that the command offered, or else a person."""

    bot: _Word | None = None
    name: Annotated[str, Field(max_length=MAX_NAME)] = ""


class NewGame(Body):
    rules: _Word
    seats: Annotated[list[Seat], Field(max_length=4)]
    seed: _Seed | None = None


class SavedGame(Body):
    record: str


class Ticket(SavedGame):
    """A game in progress, whole: the server keeps nothing between requests."""

    seed: _Seed
    bots: Annotated[list[_Word | None], Field(max_length=4)]


class Play(Ticket):
    action: Literal["look", "chance", "step", "bot", "undo"]
    step: str = ""


BodyT = TypeVar("BodyT", bound=Body)


def parse(kind: type[BodyT], data: bytes) -> BodyT:
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:80] or "the request"
        raise ParseError(printable(f"{where}: {first['msg']}")) from None
