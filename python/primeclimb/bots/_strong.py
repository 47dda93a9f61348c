"""The two strong bots."""

from random import Random

from primeclimb._checks import checked_state
from primeclimb._core import Move, State
from primeclimb.bots._needs import Need, needs
from primeclimb.judge import waiting_judge
from primeclimb.tables import require_solvable


@needs(Need.SOLVED_GAME | Need.WIN_TABLE)
def perfect(state: State, rng: Random) -> Move:
    """Play the solved game without a mistake (two players, any rules without cards)."""
    checked_state(state)
    require_solvable(state.rules, state.players)
    return waiting_judge(state.rules, state.players).best(state)


@needs(Need.WIN_TABLE)
def expert(state: State, rng: Random) -> Move:
    """Play any game strongly: perfectly where it is solved, else as learned in self-play."""
    checked_state(state)
    return waiting_judge(state.rules, state.players).best(state)
