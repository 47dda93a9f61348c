"""Who is winning, and which move is best: exactly where the game is solved, and else by estimate."""

from primeclimb.judge._evaluate import evaluate, luck as luck
from primeclimb.judge._hints import (
    Hints as Hints,
    advise as advise,
    hint as hint,
    odds as odds,
    score_move as score_move,
)
from primeclimb.judge._judge import Judge as Judge, waiting_judge as waiting_judge
from primeclimb.judge._reasons import why as why
from primeclimb.judge._rollout import Rollout, rollout, rollouts as rollouts

__all__ = ["Rollout", "evaluate", "rollout"]

# Pickles name these, so they must not name a private module.
evaluate.__module__ = rollout.__module__ = "primeclimb"
