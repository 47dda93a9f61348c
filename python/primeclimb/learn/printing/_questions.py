"""The pages of puzzles, and their key."""

from collections.abc import Sequence

from reportlab.graphics.shapes import Circle, Drawing, Line
from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Table

from primeclimb._core import GOAL
from primeclimb.learn._puzzle import Puzzle, in_play, instructions
from primeclimb.learn.printing._page import WIDTH, Part, heading, text
from primeclimb.learn.printing._pieces import die, label, space
from primeclimb.show import house_rules, rules_title

_RADIUS = 8 * mm
_PITCH = 17.5 * mm
_PICTURE = WIDTH - 64 * mm
_LINE = 10.5 * mm


def questions(puzzles: Sequence[Puzzle]) -> Part:
    rules = puzzles[0].state.rules
    game = ". ".join([f"Rules: {rules_title(rules)}", *house_rules(rules)])
    title = Table(
        [[text("Prime Climb puzzles", 18, bold=True), text(f"Name {'_' * 34}")]],
        [WIDTH - 80 * mm, 80 * mm],
        style=[("LEFTPADDING", (0, 0), (-1, -1), 0)],
    )
    boxes = (_box(number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    return [title, text(f"{instructions(rules)} {game}.", 9.5, below=3 * mm), *boxes]


def _box(number: int, puzzle: Puzzle) -> Flowable:
    sums = max(len(puzzle.state.dice), *(len(move.steps) for move in puzzle.answers))
    rows = [[text(f"{number}. {puzzle.question}"), ""], [_picture(puzzle), _blanks(sums)]]
    style = [
        ("SPAN", (0, 0), (1, 0)),
        ("LINEABOVE", (0, 0), (-1, 0), 0.5, black),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ]
    return KeepTogether([Table(rows, [_PICTURE, WIDTH - _PICTURE], style=style, spaceAfter=3 * mm)])


def _picture(puzzle: Puzzle) -> Drawing:
    state = puzzle.state
    groups = {"You": in_play(state, mine=True), "Dice": [state.dice[0], state.dice[-1]]}
    if puzzle.kind in ("bump", "best"):
        groups["Rival" if state.players == 2 else "Rivals"] = in_play(state, mine=False)
    else:
        groups["Goal"] = [puzzle.target or GOAL]
    picture = Drawing(_PICTURE - 4 * mm, 24 * mm)
    x = 0.0
    for title, numbers in groups.items():
        picture.add(label(x + len(numbers) * _PITCH / 2, 21 * mm, title, 8))
        for number in numbers:
            draw, size = (die, 12 * mm) if title == "Dice" else (space, _RADIUS)
            picture.add(draw(x + _PITCH / 2, 10 * mm, size, number))
            x += _PITCH
        x += 4 * mm
    shrink = min(1.0, picture.width / (x - 4 * mm))
    picture.scale(shrink, shrink)
    return picture


def _blanks(count: int) -> Drawing:
    """`___ ○ ___ = ___` for each sum."""
    lines = Drawing(WIDTH - _PICTURE - 4 * mm, count * _LINE + 2 * mm)
    for row in range(count):
        y = row * _LINE + 2 * mm
        for start in 0, 23 * mm, 45 * mm:
            lines.add(Line(start, y, start + 13 * mm, y, strokeWidth=0.5))
        lines.add(Circle(18 * mm, y + 3 * mm, 3.4 * mm, fillColor=None, strokeWidth=0.5))
        lines.add(label(40.5 * mm, y + 3 * mm, "=", 13))
    return lines


def answer_key(puzzles: Sequence[Puzzle]) -> Part:
    key = heading("Answer key", "Other sums that leave every pawn on the same spaces are right too.")
    for number, puzzle in enumerate(puzzles, 1):
        first, *others = puzzle.solutions
        reason = puzzle.check(puzzle.answers[0]).reason
        lines = [reason if puzzle.kind == "best" else f"{first}.", *(f"Or {other}." for other in others)]
        cells = [
            text(f"{number}.", bold=True),
            text(f"Level {puzzle.level}", 9),
            [text(line) for line in lines],
        ]
        key.append(
            Table([cells], [14 * mm, 18 * mm, WIDTH - 32 * mm], style=[("VALIGN", (0, 0), (-1, -1), "TOP")])
        )
    return key
