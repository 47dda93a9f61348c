"""Spaces and dice. Every segment carries its prime, so that nothing is lost in greyscale."""

import math

from reportlab.graphics.shapes import Circle, Group, Rect, String, Wedge
from reportlab.lib.colors import Color, HexColor, Whiter, black, white

from primeclimb._core import colors, factors
from primeclimb.learn.printing._page import BOLD, PLAIN
from primeclimb.show import HEX

_HOLE = 0.58


def label(x: float, y: float, words: object, size: float, *, bold: bool = False) -> String:
    """Centred on the point."""
    return String(
        x, y - 0.36 * size, str(words), fontName=BOLD if bold else PLAIN, fontSize=size, textAnchor="middle"
    )


def _ink(color: str) -> Color:
    """Light enough for black figures, in colour or in grey."""
    return Whiter(HexColor(HEX[color]), 0.6)


def space(x: float, y: float, radius: float, number: int) -> Group:
    """A ring with a segment for each prime factor. A red space's is drawn heavily, to tell it in grey."""
    names, primes = colors(number), factors(number)
    red = names == ("red",)
    ring = Group(Circle(x, y, radius, fillColor=_ink(names[0]), strokeColor=None))
    share = 360 / len(names)
    for place, name in enumerate(names if len(names) > 1 else ()):
        start = 90 - share * (place + 1)
        ring.add(
            Wedge(
                x, y, radius, start, start + share, fillColor=_ink(name), strokeColor=black, strokeWidth=0.4
            )
        )
    ring.add(Circle(x, y, radius, fillColor=None, strokeColor=black, strokeWidth=1.8 if red else 0.4))
    ring.add(Circle(x, y, _HOLE * radius, fillColor=white, strokeColor=black, strokeWidth=0.4))
    for place, prime in enumerate(() if red else primes):
        angle, reach = math.radians(90 - share * (place + 0.5)), radius * (1 + _HOLE) / 2
        angle = angle if len(primes) > 1 else math.pi / 2
        size = radius * (0.3 if prime < 10 else 0.26)
        ring.add(label(x + reach * math.cos(angle), y + reach * math.sin(angle), prime, size))
    ring.add(label(x, y, number, radius * (0.56 if number < 100 else 0.46), bold=True))
    return ring


def die(x: float, y: float, side: float, number: int) -> Group:
    """A square over a strip of its colours."""
    left, bottom, names, strip = x - side / 2, y - side / 2, colors(number), side / 3.6
    face = Group(Rect(left, bottom, side, side, fillColor=white, strokeColor=black, strokeWidth=1))
    width = side / len(names)
    for place, name in enumerate(names):
        face.add(Rect(left + place * width, bottom, width, strip, fillColor=_ink(name), strokeWidth=0.4))
    for place, prime in enumerate(factors(number)):
        face.add(label(left + (place + 0.5) * width, bottom + strip / 2, prime, 0.8 * strip))
    face.add(label(x, y + strip / 2, number, 0.45 * side, bold=True))
    return face
