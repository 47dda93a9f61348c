"""The questions of the puzzles page, and of the Print dialog."""

from primeclimb.web._questions import Question
from primeclimb.web.puzzles import _paper, _solving

QUESTIONS = [
    Question("puzzle", _solving.Try, _solving.attempt),
    Question("print", _paper.Pages, _paper.pdf, heavy=True),
]
