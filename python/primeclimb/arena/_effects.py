"""What a rule set does to the game: how long it lasts, and how much skill counts."""

from random import Random
from typing import NamedTuple

from primeclimb._core import Move, State
from primeclimb.arena._match import match
from primeclimb.games import play
from primeclimb.tables import WinTable

MAX_TURNS = 10_000


class Effects(NamedTuple):
    """From `games` perfect games, and as many against `greedy`."""

    mean_turns: float
    """Of both players together, when both play perfectly."""
    unfinished: int
    """Perfect games that were stopped at `MAX_TURNS`."""
    perfect_beats_greedy: float
    interval: tuple[float, float]
    games: int
    seed: int


def effects(table: WinTable, games: int, seed: int) -> Effects:
    def perfect(state: State, rng: Random) -> Move:
        """The built-in bot would use the cached table, which need not be this one."""
        return table.best(state)

    turns = unfinished = 0
    for number in range(games):
        game = play([perfect, perfect], rules=table.rules, seed=seed + number, max_turns=MAX_TURNS)
        turns, unfinished = turns + game.turns, unfinished + (game.winner is None)
    uneven = match(perfect, "greedy", rules=table.rules, games=games, seed=seed, max_turns=MAX_TURNS)
    return Effects(turns / games, unfinished, uneven.win_rate, uneven.interval, games, seed)
