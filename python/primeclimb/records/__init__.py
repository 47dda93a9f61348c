"""A game that has been played, and the text in which it is saved or typed."""

from primeclimb._core import (
    Reading as Reading,
    Refusal as Refusal,
    read_move as read_move,
    read_sum as read_sum,
)
from primeclimb.records._events import (
    Correction as Correction,
    Event as Event,
    Recorder as Recorder,
    chance_event as chance_event,
    narrate_correction as narrate_correction,
    read_dice as read_dice,
    steps_of as steps_of,
    turns_begun as turns_begun,
    whole_move as whole_move,
)
from primeclimb.records._game import Game as Game, decode as decode, read_bytes as read_bytes
from primeclimb.records._saved import Comment as Comment, RulesNotGiven as RulesNotGiven

__all__: list[str] = []

# A pickle names its class's module, so these give their public one.
Event.__module__ = Game.__module__ = "primeclimb.arena"
