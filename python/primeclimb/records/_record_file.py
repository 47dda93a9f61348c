"""From a file, in whatever encoding an editor saved it, to a record's text."""

from pathlib import Path

from primeclimb._files import StrPath
from primeclimb.errors import ParseError
from primeclimb.records._record import MAX_BYTES, TOO_BIG


def read_bytes(path: StrPath) -> bytes:
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ParseError(f"this file is too large: {TOO_BIG}")
    return data


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows' Western encoding."""
    from charset_normalizer import from_bytes

    # Moves are mostly punctuation, which the library would otherwise take for a sign of garbling.
    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=float("inf"))
    # A record has too few words to judge by, and text is hardly ever valid UTF-8 by chance.
    best = min(found, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None or "\0" in str(best):
        raise ParseError(
            "this is not a game record: save it as plain text, "
            "in UTF-8, Windows-1252, or UTF-16 with a byte order mark"
        )
    return str(best)
