"""The playing table's questions."""

from collections.abc import Callable

from primeclimb.web._questions import Question
from primeclimb.web._requests import Json
from primeclimb.web.table import _coach, _house, _overlay, _play, _seating, _sums, _tutorial
from primeclimb.web.table._match import Match, Ticket, resume


def _about_the_game(topic: str, answer: Callable[[Match], Json]) -> Question:
    return Question(topic, Ticket, lambda offer, ticket: answer(resume(offer, ticket)))


QUESTIONS = [
    Question("rules", _house.Change, _house.describe),
    Question("rulebook", _house.Named, _house.book),
    Question("tutorial", _tutorial.Lesson, _tutorial.slides),
    Question("new", _seating.NewGame, _seating.deal),
    Question("open", _seating.SavedFile, _seating.open_file),
    Question("recent", _seating.Recent, _seating.recent),
    Question("resume", _seating.KeptGame, _seating.open_kept),
    Question("reseat", _seating.NewSeats, _seating.reseat),
    Question("reopen", Ticket, _seating.reopen),
    Question("play", _play.Play, _play.act),
    Question("pose", _sums.Sum, _sums.pose),
    Question("answer", _sums.Answer, _sums.mark),
    Question("summary", _sums.Practice, _sums.summary),
    _about_the_game("odds", _coach.odds),
    _about_the_game("hint", _coach.hint),
    _about_the_game("progress", _coach.progress),
    _about_the_game("spaces", _overlay.spaces),
]
