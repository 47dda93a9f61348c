"""What a class needs to play on paper: our board, the colour multiplication table and the cards."""

from reportlab.graphics.shapes import Drawing, Line
from reportlab.lib.colors import grey
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Table

from primeclimb._core import GOAL, colors, rules_named
from primeclimb.learn.printing._page import WIDTH, Part, heading, text
from primeclimb.learn.printing._pieces import label, space
from primeclimb.show import CREDITS, card_text, card_title, rules_title

_KEY = "Each ring shows a number's prime factors: {}, and red for any larger prime.".format(
    ", ".join(f"{prime} is {colors(prime)[0]}" for prime in (2, 3, 5, 7))
)
_ACROSS = 3
_CARD_HEIGHT = 56 * mm


def board() -> Part:
    """Rows of ten, so that ten back is one row down."""
    cell = WIDTH / 10
    picture = Drawing(WIDTH, 12 * cell)
    for number in range(GOAL + 1):
        row, column = divmod(number + 9, 10) if number else (0, 0)
        picture.add(space((column + 0.5) * cell, (row + 0.5) * cell, 0.475 * cell, number))
    picture.add(label(1.6 * cell, 0.5 * cell, "Start", 14, bold=True))
    picture.add(label(1.7 * cell, 11.5 * cell, "Finish", 14, bold=True))
    return [*heading("Prime Climb", f"{_KEY} The red spaces have a heavy edge."), picture]


def times_table() -> Part:
    cell = WIDTH / 11
    picture = Drawing(WIDTH, WIDTH)
    for row in range(11):
        for column in range(11):
            x, y = (column + 0.5) * cell, WIDTH - (row + 0.5) * cell
            number = (row or 1) * (column or 1)
            picture.add(
                space(x, y, 0.46 * cell, number) if row or column else label(x, y, "×", 22, bold=True)
            )
    picture.add(Line(cell, 0, cell, WIDTH))
    picture.add(Line(0, WIDTH - cell, WIDTH, WIDTH - cell))
    words = f"{_KEY} To multiply, put the colours together. To divide, take them away."
    return [*heading("The multiplication table in colour", words), picture]


def cards(rules: str) -> Part:
    deck: list[list[Flowable]] = [
        [
            text(card_title(card.name), 15, bold=True, centred=True, below=3 * mm),
            text(card_text(card.name), 10, centred=True, below=3 * mm),
            text("Keep this for a later turn" if card.keeper else "Do this now", 8, bold=True, centred=True),
        ]
        for card in rules_named(rules).cards
        for _ in range(card.copies)
    ]
    words = f"{rules_title(rules)}: {len(deck)} cards, in our own words. Cut along the dashes. {CREDITS}"
    deck += [[]] * (-len(deck) % _ACROSS)
    rows = [deck[first : first + _ACROSS] for first in range(0, len(deck), _ACROSS)]
    style = [("GRID", (0, 0), (-1, -1), 0.5, grey, None, (3, 3)), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    return [*heading("Cards", words), Table(rows, WIDTH / _ACROSS, _CARD_HEIGHT, style=style)]
