"""The questions of the puzzles page, and of the Print dialog."""

from primeclimb.web._endpoints import Endpoint
from primeclimb.web.puzzles import _paper, _solving

ENDPOINTS = [
    Endpoint("puzzle", _solving.Try, _solving.attempt),
    Endpoint("print", _paper.Pages, _paper.make_pdf, slow=True),
    Endpoint("primeclimb.pdf", _paper.Pages, _paper.show_pdf, slow=True, method="GET"),
]
