"""Reading the dice of a real table."""

import re

from primeclimb.errors import ParseError

_TEN = 10


def read_dice(line: str, count: int) -> list[int]:
    """The dice that a line names. The face 0 is 10."""
    faces = [word for word in re.split(r"[\s,;/&]+|and", line.lower()) if word]
    if len(faces) != count or not all(face.isdecimal() for face in faces):
        wanted = "the die, like 7" if count == 1 else "both dice, like 3 9"
        raise ParseError(f"Type {wanted}. The face 0 is 10.")
    for face in faces:
        if len(face) > 2 or int(face) > _TEN:
            raise ParseError(f"No die shows {face[:20]}: they go from 1 to 10, and the face 0 is 10.")
    return [int(face) or _TEN for face in faces]
