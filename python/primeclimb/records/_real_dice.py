"""Reading the dice of a real table."""

import re

from primeclimb.errors import ParseError

_TEN = 10


def read_dice(line: str, count: int, faces: int = _TEN) -> list[int]:
    """The dice that a line names. On a ten-sided die, the face 0 is 10."""
    words = [word for word in re.split(r"[\s,;/&]+|and", line.lower()) if word]
    zero = faces == _TEN
    if len(words) != count or not all(word.isdecimal() for word in words):
        wanted = "the die, like 3" if count == 1 else f"both dice, like 3 {min(faces, 9)}"
        raise ParseError(f"Type {wanted}.{' The face 0 is 10.' * zero}")
    for word in words:
        if len(word) > 2 or (int(word) or _TEN) > faces:
            raise ParseError(
                f"No die shows {word[:20]}: they go from 1 to {faces}{', and the face 0 is 10' * zero}."
            )
    return [int(word) or _TEN for word in words]
