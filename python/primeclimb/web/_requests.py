"""What every request's body is held to."""

from base64 import b64decode
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from primeclimb._text import printable
from primeclimb.errors import ParseError
from primeclimb.games import decode

MAX_BODY = 2**19
MAX_FILE = MAX_BODY // 2
"""A file travels as base64, and its record comes back with every request."""

Json: TypeAlias = dict[str, Any]

# Text, because a seed can have more digits than a number in JavaScript.
Seed = Annotated[str, Field(pattern=r"^-?[0-9]{1,39}$")]
Word = Annotated[str, Field(max_length=400)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


BodyT = TypeVar("BodyT", bound=Body)


def parse(kind: type[BodyT], data: bytes) -> BodyT:
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:80] or "the request"
        raise ParseError(printable(f"{where}: {first['msg']}")) from None


def file_text(data: str) -> str:
    """A file comes as base64, since how it is read is not the browser's to say."""
    try:
        raw = b64decode(data, validate=True)
    except ValueError:
        raise ParseError("data: the file must be sent as base64") from None
    return decode(raw)
