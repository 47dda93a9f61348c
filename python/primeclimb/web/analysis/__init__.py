"""The analysis board's questions."""

from primeclimb.web._questions import Question
from primeclimb.web.analysis import _game, _position, _ranking, _retry, _rollout

QUESTIONS = [
    Question("position", _position.Named, _position.describe),
    Question("arrange", _position.Arrangement, _position.arrange),
    Question("solving", _position.Named, _position.solving),
    Question("search", _ranking.Search, _ranking.search, heavy=True),
    Question("rollout", _rollout.Candidates, _rollout.play_out, heavy=True),
    Question("try", _retry.Try, _retry.attempt),
    Question("read", _game.Source, _game.read),
    Question("review", _game.Record, _game.review, heavy=True),
]
