"""A number's factor colours in the terminal. Each has a shape too, so none is colour alone."""

from rich.text import Text

from primeclimb._core import RED, colors, factors
from primeclimb.show import HEX, columns, in_colors

_SHAPES = {"orange": "●", "green": "▲", "blue": "◆", "purple": "■", "red": "▼"}
_ASCII_SHAPES = {"orange": ".", "green": "^", "blue": "~", "purple": "#", "red": "v"}
_RED_SPACE = f"bold {HEX['red']}"
_DIE_FACES = range(1, 11)


def _mark(color: str, ascii_only: bool) -> tuple[str, str]:
    return (_ASCII_SHAPES if ascii_only else _SHAPES)[color], HEX[color]


def tile(space: int, ascii_only: bool) -> Text:
    """`14●■`, or `13*` for a red space."""
    if space in RED:
        return Text.assemble((f"{space}*", _RED_SPACE))
    return Text(str(space)) + marks(space, ascii_only)


def marks(space: int, ascii_only: bool) -> Text:
    """`●■` for 14."""
    return Text.assemble(*(_mark(name, ascii_only) for name in colors(space) if name in _SHAPES))


def legend(ascii_only: bool) -> Text:
    primes = [(colors(prime)[0], f" {prime}") for prime in (2, 3, 5, 7)] + [("red", " 11+")]
    marks = [Text.assemble(_mark(name, ascii_only), prime) for name, prime in primes]
    return Text("  ").join([*marks, Text.assemble(("*", _RED_SPACE), " red prime")])


def times_table(ascii_only: bool) -> list[Text]:
    """The multiplication table, with the colours of every product, and a key."""

    def cell(product: int) -> Text:
        return Text("  " if product < 10 else " ") + tile(product, ascii_only)

    heading = [Text(" x|"), *(Text(f" {n:>2}", "bold") for n in _DIE_FACES)]
    rows = [[Text(f"{a:>2}|", "bold"), *(cell(a * b) for b in _DIE_FACES)] for a in _DIE_FACES]
    key = [Text.assemble(_mark(colors(n)[0], ascii_only), f" {n} is {colors(n)[0]}") for n in (2, 3, 5, 7)]
    return [*columns([heading, *rows]), Text(), Text("   ").join(key)]


def describe_space(space: int) -> str:
    """`84 (orange-orange-green-purple) is 2 × 2 × 3 × 7.`"""
    primes = factors(space)
    if len(primes) > 1:
        return f"{in_colors(space)} is {' × '.join(map(str, primes))}."
    return f"{in_colors(space)} is {'a prime' if primes else 'neither a prime nor a product of primes'}."
