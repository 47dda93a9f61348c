"""Advice, house rules and sums at the table."""

from primeclimb.web._endpoints import Endpoint
from primeclimb.web._table import game_endpoint
from primeclimb.web.table import _coach, _house, _overlay, _sums, _tutorial

ENDPOINTS = [
    Endpoint("rules", _house.Change, _house.describe),
    Endpoint("rulebook", _house.Named, _house.book),
    Endpoint("tutorial", _tutorial.Lesson, _tutorial.slides),
    Endpoint("pose", _sums.Sum, _sums.pose),
    Endpoint("answer", _sums.Answer, _sums.mark),
    Endpoint("summary", _sums.Practice, _sums.summary),
    game_endpoint("odds", _coach.odds),
    game_endpoint("hint", _coach.hint),
    game_endpoint("progress", _coach.progress),
    game_endpoint("spaces", _overlay.spaces),
]
