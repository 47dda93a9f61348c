"""Pages to print. Their drawing is in `printing/`, which needs the extra `print`."""

from collections.abc import Iterable
from enum import StrEnum

from primeclimb._core import rules_named
from primeclimb._extras import require
from primeclimb.errors import InvalidArgument
from primeclimb.learn._puzzle import Puzzle

MAX_PRINTED = 500


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def worksheet(
    puzzles: Iterable[Puzzle] = (),
    *,
    paper: str = "a4",
    board: bool = False,
    table: bool = False,
    cards: str | None = None,
    note: str = "",
) -> bytes:
    """A PDF of puzzles and their answer key, our board, the multiplication table and a rule set's cards.

    `note` goes at the foot of each page.
    """
    require("print", "reportlab")
    from primeclimb.learn import printing

    chosen = [puzzle for puzzle, _ in zip(puzzles, range(MAX_PRINTED + 1), strict=False)]
    if not all(isinstance(puzzle, Puzzle) for puzzle in chosen):
        raise TypeError("a worksheet takes the puzzles that puzzles() gives")
    if len(chosen) > MAX_PRINTED:
        raise InvalidArgument(f"a worksheet holds at most {MAX_PRINTED} puzzles")
    if len({puzzle.state.rules for puzzle in chosen}) > 1:
        raise InvalidArgument("a worksheet's puzzles must share one rule set, which heads the page")
    if (size := str(paper).lower()) not in list(Paper):
        raise InvalidArgument(f"paper must be {' or '.join(Paper)}")
    if cards is not None and not rules_named(cards).cards:
        raise InvalidArgument(f"{rules_named(cards)} has no cards to print; classic has")
    parts = [printing.questions(chosen), printing.answer_key(chosen)] if chosen else []
    if board:
        parts.append(printing.board())
    if table:
        parts.append(printing.times_table())
    if cards is not None:
        parts.append(printing.cards(cards))
    if not parts:
        raise InvalidArgument("there is nothing to print: ask for puzzles, the board, the table or the cards")
    return printing.document(parts, size, note)
