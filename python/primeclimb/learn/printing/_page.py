"""The paper, the type and the foot of the page."""

import threading
from collections.abc import Sequence
from html import escape
from io import BytesIO
from typing import TypeAlias

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageBreak, PageTemplate, Paragraph

Part: TypeAlias = list[Flowable]

# A4 is the narrower paper and Letter the shorter. One area that fits both gives the same pages on either.
WIDTH = 186 * mm
_HEIGHT = 250 * mm

# ReportLab's own Vera is embedded, and has the − that PDF's standard fonts lack.
PLAIN, BOLD = "Vera", "VeraBd"
for _name in PLAIN, BOLD:
    registerFont(TTFont(_name, f"{_name}.ttf"))
_embedding = threading.Lock()
"""Every document shares those fonts, which read their files as they are embedded."""


def text(
    words: str, size: float = 10.5, *, bold: bool = False, centred: bool = False, below: float = 0
) -> Paragraph:
    style = ParagraphStyle(
        "text",
        fontName=BOLD if bold else PLAIN,
        fontSize=size,
        leading=1.3 * size,
        alignment=1 if centred else 0,
        spaceAfter=below,
    )
    return Paragraph(escape(words), style)


def heading(title: str, words: str) -> Part:
    return [text(title, 18, bold=True, below=1 * mm), text(words, 9.5, below=3 * mm)]


def document(parts: Sequence[Part], paper: str, note: str) -> bytes:
    """Each part begins a page."""
    width, height = A4 if paper == "a4" else LETTER
    left, bottom = (width - WIDTH) / 2, (height - _HEIGHT) / 2 + 3 * mm

    def foot(canvas: Canvas, _: BaseDocTemplate) -> None:
        line = text(" · ".join(filter(None, [f"Page {canvas.getPageNumber()}", "primeclimb", note[:300]])), 7)
        line.drawOn(canvas, left, bottom - 1.5 * mm - line.wrap(WIDTH, _HEIGHT)[1])

    file = BytesIO()
    frame = Frame(left, bottom, WIDTH, _HEIGHT, 0, 0, 0, 0)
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
