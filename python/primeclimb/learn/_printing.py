"""Drawing the printed pages with ReportLab. Each part is a list of flowables that fits A4 and Letter."""

import math
import threading
import unicodedata
from collections.abc import Sequence
from html import escape
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

from reportlab.graphics.shapes import Circle, Drawing, Group, Line, Rect, String, Wedge
from reportlab.lib.colors import Color, HexColor, Whiter, black, grey, white
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    KeepTogether,
    PageBreak,
    PageTemplate,
    Paragraph,
    Table,
)

from primeclimb._core import GOAL, colors, factors, rules_named
from primeclimb._text import listed
from primeclimb.errors import InvalidArgument
from primeclimb.learn._puzzles import Puzzle, in_play, instructions
from primeclimb.show import CREDITS, HEX, card_text, card_title, house_rules, rules_title

Part: TypeAlias = list[Flowable]

# A4 is the narrower paper and Letter the shorter. One area that fits both gives the same pages on either.
_WIDTH = 186 * mm
_HEIGHT = 250 * mm

_RADIUS = 8 * mm
_HOLE = 0.58
"""The share of a space's radius that is the white middle of its ring."""
_PITCH = 17.5 * mm
_PICTURE = _WIDTH - 64 * mm
_LINE = 10.5 * mm
_ACROSS = 3
_CARD_HEIGHT = 56 * mm
_KEY = "Each ring shows a number's prime factors: {}, and red for any larger prime.".format(
    ", ".join(f"{prime} is {colors(prime)[0]}" for prime in (2, 3, 5, 7))
)

# Users' text is set in the plain font, which has the Latin, Greek and Cyrillic letters. The bold one comes
# with ReportLab and has Western letters only.
_PLAIN, _BOLD = "DejaVuSans", "VeraBd"
_PLAIN_FONT = TTFont(_PLAIN, str(Path(__file__).with_name("fonts") / "dejavu-sans.ttf"))
registerFont(_PLAIN_FONT)
registerFont(TTFont(_BOLD, "VeraBd.ttf"))
_embedding = threading.Lock()
"""Held while a document is built, because documents share the fonts and their read positions."""


def printable_text(what: str, words: str, longest: int) -> str:
    """Return a user's text on one line, or refuse it if it is too long or the font lacks a character."""
    if not isinstance(words, str):
        raise TypeError(f"{what} must be text, not {type(words).__name__}")
    if len(words) > longest:
        raise InvalidArgument(f"the {what} has {len(words):,} characters, and {longest} fit")
    line = " ".join(unicodedata.normalize("NFC", words).split())
    if missing := [char for char in dict.fromkeys(line) if ord(char) not in _PLAIN_FONT.face.charToGlyph]:
        examples = listed(map(repr, missing[:3]), "or")
        raise InvalidArgument(
            f"the {what} cannot be printed, because the page's font has no {examples}. "
            "It has Latin, Greek and Cyrillic letters: use those, or leave it out and write it by hand"
        )
    return line


def _text(
    words: str, size: float = 10.5, *, bold: bool = False, centred: bool = False, below: float = 0
) -> Paragraph:
    style = ParagraphStyle(
        "text",
        fontName=_BOLD if bold else _PLAIN,
        fontSize=size,
        leading=1.3 * size,
        alignment=1 if centred else 0,
        spaceAfter=below,
    )
    return Paragraph(escape(words), style)


def _heading(title: str, words: str) -> Part:
    return [_text(title, 18, bold=True, below=1 * mm), _text(words, 9.5, below=3 * mm)]


def document(parts: Sequence[Part], paper: str, note: str) -> bytes:
    """Return the PDF. Each part begins a new page, and the note is at the foot of every page."""
    width, height = A4 if paper == "a4" else LETTER
    left, bottom = (width - _WIDTH) / 2, (height - _HEIGHT) / 2 + 3 * mm

    def foot(canvas: Canvas, _: BaseDocTemplate) -> None:
        line = _text(" · ".join(filter(None, [f"Page {canvas.getPageNumber()}", "primeclimb", note])), 7)
        line.drawOn(canvas, left, bottom - 1.5 * mm - line.wrap(_WIDTH, _HEIGHT)[1])

    file = BytesIO()
    frame = Frame(left, bottom, _WIDTH, _HEIGHT, 0, 0, 0, 0)
    pages = BaseDocTemplate(
        file,
        pagesize=(width, height),
        pageTemplates=[PageTemplate(frames=[frame], onPage=foot)],
        title="Prime Climb",
        author="primeclimb",
        lang="en",
        invariant=True,
    )
    with _embedding:
        pages.build([flowable for part in parts for flowable in (PageBreak(), *part)][1:])
    return file.getvalue()


def _label(x: float, y: float, words: object, size: float, *, bold: bool = False) -> String:
    """Return text that is centred on the point."""
    return String(
        x, y - 0.36 * size, str(words), fontName=_BOLD if bold else _PLAIN, fontSize=size, textAnchor="middle"
    )


def _ink(color: str) -> Color:
    """Return the colour lightened, so that black figures on it read in colour and in greyscale."""
    return Whiter(HexColor(HEX[color]), 0.6)


def _space(x: float, y: float, radius: float, number: int) -> Group:
    """Draw a space as a ring with a segment for each prime factor.

    Each segment shows its prime, and a red space has a heavy edge, so that nothing is lost in greyscale.
    """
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
        ring.add(_label(x + reach * math.cos(angle), y + reach * math.sin(angle), prime, size))
    ring.add(_label(x, y, number, radius * (0.56 if number < 100 else 0.46), bold=True))
    return ring


def _die(x: float, y: float, side: float, number: int) -> Group:
    """Draw a die as a square, with a strip of its number's colours."""
    left, bottom, names, strip = x - side / 2, y - side / 2, colors(number), side / 3.6
    face = Group(Rect(left, bottom, side, side, fillColor=white, strokeColor=black, strokeWidth=1))
    width = side / len(names)
    for place, name in enumerate(names):
        face.add(Rect(left + place * width, bottom, width, strip, fillColor=_ink(name), strokeWidth=0.4))
    for place, prime in enumerate(factors(number)):
        face.add(_label(left + (place + 0.5) * width, bottom + strip / 2, prime, 0.8 * strip))
    face.add(_label(x, y + strip / 2, number, 0.45 * side, bold=True))
    return face


def questions(puzzles: Sequence[Puzzle], name: str) -> Part:
    rules = puzzles[0].state.rules
    game = ". ".join([f"Rules: {rules_title(rules)}", *house_rules(rules)])
    title = Table(
        [[_text("Prime Climb puzzles", 18, bold=True), _text(f"Name: {name or '_' * 32}")]],
        [_WIDTH - 80 * mm, 80 * mm],
        style=[("LEFTPADDING", (0, 0), (-1, -1), 0)],
    )
    boxes = (_box(number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    return [title, _text(f"{instructions(rules, complete=True)} {game}.", 9.5, below=3 * mm), *boxes]


def _box(number: int, puzzle: Puzzle) -> Flowable:
    state = puzzle.state
    # Every puzzle has the same room for magic, so that the blanks do not tell which ones need it.
    magic = 0 if state.rules.red != "magic" else len(state.dice) if state.rules.timing == "die" else 1
    rows = [[_text(f"{number}. {puzzle.question}"), ""], [_picture(puzzle), _blanks(len(state.dice), magic)]]
    style = [
        ("SPAN", (0, 0), (1, 0)),
        ("LINEABOVE", (0, 0), (-1, 0), 0.5, black),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ]
    return KeepTogether([Table(rows, [_PICTURE, _WIDTH - _PICTURE], style=style, spaceAfter=3 * mm)])


def _picture(puzzle: Puzzle) -> Drawing:
    state = puzzle.state
    groups = {"You": in_play(state, mine=True), "Dice": [state.dice[0], state.dice[-1]]}
    if puzzle.rivals_matter:
        groups["Rival" if state.players == 2 else "Rivals"] = in_play(state, mine=False)
    if puzzle.kind in ("reach", "win"):
        groups["Goal"] = [puzzle.target or GOAL]
    picture = Drawing(_PICTURE - 4 * mm, 24 * mm)
    x = 0.0
    for title, numbers in groups.items():
        picture.add(_label(x + len(numbers) * _PITCH / 2, 21 * mm, title, 8))
        for number in numbers:
            draw, size = (_die, 12 * mm) if title == "Dice" else (_space, _RADIUS)
            picture.add(draw(x + _PITCH / 2, 10 * mm, size, number))
            x += _PITCH
        x += 4 * mm
    shrink = min(1.0, picture.width / (x - 4 * mm))
    picture.scale(shrink, shrink)
    return picture


def _blanks(sums: int, magic: int) -> Drawing:
    """Draw `___ ○ ___ = ___` for each sum, and under them `Magic? ___ → ___` for each magic move."""
    lines = Drawing(_WIDTH - _PICTURE - 4 * mm, (sums + magic) * _LINE + 2 * mm)
    for row in range(sums + magic):
        y, is_sum = row * _LINE + 2 * mm, row >= magic
        for start in [0] * is_sum + [23 * mm, 45 * mm]:
            lines.add(Line(start, y, start + 13 * mm, y, strokeWidth=0.5))
        if is_sum:
            lines.add(Circle(18 * mm, y + 3 * mm, 3.4 * mm, fillColor=None, strokeWidth=0.5))
        else:
            lines.add(_label(13 * mm, y + 2 * mm, "Magic?", 10))
        lines.add(_label(40.5 * mm, y + 3 * mm, "=" if is_sum else "→", 13))
    return lines


def answer_key(puzzles: Sequence[Puzzle]) -> Part:
    key = _heading("Answer key", "Other sums that leave every pawn on the same spaces are right too.")
    for number, puzzle in enumerate(puzzles, 1):
        first, *others = puzzle.solutions
        reason = puzzle.check(puzzle.answers[0]).reason
        lines = [reason if puzzle.kind == "best" else f"{first}.", *(f"Or {other}." for other in others)]
        cells = [
            _text(f"{number}.", bold=True),
            _text(f"Level {puzzle.level}", 9),
            [_text(line) for line in lines],
        ]
        key.append(
            Table([cells], [14 * mm, 18 * mm, _WIDTH - 32 * mm], style=[("VALIGN", (0, 0), (-1, -1), "TOP")])
        )
    return key


def board() -> Part:
    """Draw the board as a hundred square, on which adding goes right and ten more is straight up."""
    cell = _WIDTH / 10
    picture = Drawing(_WIDTH, 12 * cell)
    for number in range(GOAL + 1):
        row, column = divmod(number + 9, 10) if number else (0, 0)
        picture.add(_space((column + 0.5) * cell, (row + 0.5) * cell, 0.475 * cell, number))
    picture.add(_label(1.6 * cell, 0.5 * cell, "Start", 14, bold=True))
    picture.add(_label(1.7 * cell, 11.5 * cell, "Finish", 14, bold=True))
    return [*_heading("Prime Climb", f"{_KEY} The red spaces have a heavy edge."), picture]


def times_table() -> Part:
    cell = _WIDTH / 11
    picture = Drawing(_WIDTH, _WIDTH)
    for row in range(11):
        for column in range(11):
            x, y = (column + 0.5) * cell, _WIDTH - (row + 0.5) * cell
            number = (row or 1) * (column or 1)
            picture.add(
                _space(x, y, 0.46 * cell, number) if row or column else _label(x, y, "×", 22, bold=True)
            )
    picture.add(Line(cell, 0, cell, _WIDTH))
    picture.add(Line(0, _WIDTH - cell, _WIDTH, _WIDTH - cell))
    words = f"{_KEY} To multiply, put the colours together. To divide, take them away."
    return [*_heading("The multiplication table in colour", words), picture]


def cards(rules: str) -> Part:
    deck: list[list[Flowable]] = [
        [
            _text(card_title(card.name), 15, bold=True, centred=True, below=3 * mm),
            _text(card_text(card.name, rules), 10, centred=True, below=3 * mm),
            _text("Keep this for a later turn" if card.keeper else "Do this now", 8, bold=True, centred=True),
        ]
        for card in rules_named(rules).cards
        for _ in range(card.copies)
    ]
    words = f"{rules_title(rules)}: {len(deck)} cards, in our own words. Cut along the dashes. {CREDITS}"
    deck += [[]] * (-len(deck) % _ACROSS)
    rows = [deck[first : first + _ACROSS] for first in range(0, len(deck), _ACROSS)]
    style = [("GRID", (0, 0), (-1, -1), 0.5, grey, None, (3, 3)), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    return [*_heading("Cards", words), Table(rows, _WIDTH / _ACROSS, _CARD_HEIGHT, style=style)]
