"""A game that has been played, and the text in which it is saved or typed."""

from primeclimb.records._corrections import (
    Correction as Correction,
    card_label as card_label,
    corrected as corrected,
    narrate_correction as narrate_correction,
)
from primeclimb.records._events import (
    Event as Event,
    chance_event as chance_event,
    steps_of as steps_of,
    turns_begun as turns_begun,
    whole_move as whole_move,
)
from primeclimb.records._game import Game as Game
from primeclimb.records._real_dice import read_dice as read_dice
from primeclimb.records._record import Comment as Comment
from primeclimb.records._record_file import decode as decode, read_bytes as read_bytes
from primeclimb.records._shorthand import spelt_out as spelt_out

__all__: list[str] = []
