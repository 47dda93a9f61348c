"""A game that has been played, and the text in which it is saved or typed."""

from primeclimb._core import (
    Reading as Reading,
    Refusal as Refusal,
    read_move as read_move,
    read_sum as read_sum,
)
from primeclimb.records import _stored as _stored
from primeclimb.records._events import (
    Correction as Correction,
    Event as Event,
    Recorder as Recorder,
    chance_event as chance_event,
    narrate_correction as narrate_correction,
    steps_of as steps_of,
    turns_begun as turns_begun,
    whole_move as whole_move,
)
from primeclimb.records._game import Game as Game, decode as decode, read_bytes as read_bytes
from primeclimb.records._grammar import read_dice as read_dice
from primeclimb.records._saved import Comment as Comment
from primeclimb.records._setup import RulesNotGiven as RulesNotGiven

__all__: list[str] = []
