"""The printed pages, on ReportLab. Each part is a list of flowables, and fits both A4 and Letter."""

from primeclimb.learn.printing._kit import board as board, cards as cards, times_table as times_table
from primeclimb.learn.printing._page import document as document
from primeclimb.learn.printing._questions import answer_key as answer_key, questions as questions

__all__: list[str] = []
