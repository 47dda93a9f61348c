"""Pages to print. This checks the request, and `_printing` draws it, since that needs ReportLab."""

from collections.abc import Iterable
from itertools import islice

from primeclimb._core import rules_named
from primeclimb._extras import require
from primeclimb.errors import InvalidArgument
from primeclimb.learn._puzzles import Puzzle

MAX_PRINTED = 500
LONGEST_NOTE = 300
_LONGEST_NAME = 100


def worksheet(
    puzzles: Iterable[Puzzle] = (),
    *,
    paper: str = "a4",
    board: bool = False,
    table: bool = False,
    cards: str | None = None,
    note: str = "",
    name: str = "",
) -> bytes:
    """Return the bytes of a PDF to print. It needs the extra `print`.

    Args:
        puzzles: Up to 500 puzzles of one rule set. Their answer key starts a new page.
        paper: `a4` or `letter`.
        board: Add a board to play on.
        table: Add the multiplication table in colour.
        cards: Add the cards of this rule set, to cut out.
        note: Up to 300 characters for the foot of each page.
        name: Up to 100 characters for the head of the puzzles, in place of a line to write on.

    Raises:
        InvalidArgument: There is nothing to print, or the note or the name has a character that the font
            lacks. It has the Latin, Greek and Cyrillic letters.
    """
    require("print", "reportlab")
    from primeclimb.learn import _printing

    name = _printing.printable_text("name", name, _LONGEST_NAME)
    note = _printing.printable_text("note", note, LONGEST_NOTE)
    chosen = _checked(puzzles)
    if name and not chosen:
        raise InvalidArgument("the name goes at the head of the puzzles, and there are none")
    if (size := str(paper).lower()) not in ("a4", "letter"):
        raise InvalidArgument("paper must be a4 or letter")
    if cards is not None and not rules_named(cards).cards:
        raise InvalidArgument(f"{rules_named(cards)} has no cards to print; classic has")
    parts = [_printing.questions(chosen, name), _printing.answer_key(chosen)] if chosen else []
    if board:
        parts.append(_printing.board())
    if table:
        parts.append(_printing.times_table())
    if cards is not None:
        parts.append(_printing.cards(cards))
    if not parts:
        raise InvalidArgument("there is nothing to print: ask for puzzles, the board, the table or the cards")
    return _printing.document(parts, size, note)


def _checked(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    chosen = list(islice(puzzles, MAX_PRINTED + 1))
    if not all(isinstance(puzzle, Puzzle) for puzzle in chosen):
        raise TypeError("a worksheet takes the puzzles that puzzles() gives")
    if len(chosen) > MAX_PRINTED:
        raise InvalidArgument(f"a worksheet holds at most {MAX_PRINTED} puzzles")
    if len({puzzle.state.rules for puzzle in chosen}) > 1:
        raise InvalidArgument("a worksheet's puzzles must share one rule set, which heads the page")
    return chosen
