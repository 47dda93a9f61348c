"""Where pickles from earlier releases look for this package's classes."""

from primeclimb._moved import moved_from
from primeclimb.records._events import Correction
from primeclimb.records._saved import Comment

moved_from("primeclimb.games._corrections", Correction=Correction)
moved_from("primeclimb.games._record", Comment=Comment)
