"""A game's result with the luck of its rolls and draws taken out."""

from primeclimb._core import Move
from primeclimb.games import Game
from primeclimb.judge import luck


def score_less_luck(game: Game, seat: int) -> float:
    """Luck averages zero, so this has the mean that winning has. With no winner, each of two has half."""
    score = 0.5 if game.winner is None else float(game.winner == seat)
    chance = [(before, after) for before, what, after in game.history if not isinstance(what, Move)]
    return score - float(luck(chance)[:, seat].sum()) if chance else score
