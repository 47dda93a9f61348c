"""Who is winning, and which move is best: exactly where the game is solved, and else by estimate."""

from primeclimb.judge._evaluate import (
    Judge as Judge,
    checked_depth as checked_depth,
    evaluate,
    luck as luck,
    ready_judge as ready_judge,
    waiting_judge as waiting_judge,
)
from primeclimb.judge._hints import Hints as Hints, advise as advise, hint as hint, odds as odds
from primeclimb.judge._reasons import VISIBLE_GAP as VISIBLE_GAP, why
from primeclimb.judge._rollout import Rollout, rolling_out as rolling_out, rollout, rollouts as rollouts

__all__ = ["Rollout", "evaluate", "rollout", "why"]

# Pickles name these, so they must not name a private module.
evaluate.__module__ = rollout.__module__ = why.__module__ = "primeclimb"
