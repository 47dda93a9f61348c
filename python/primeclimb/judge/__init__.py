"""Who is winning, and which move is best: exactly where the game is solved, and else by estimate."""

from primeclimb.judge._hints import (
    Hints as Hints,
    advise as advise,
    hint as hint,
    odds as odds,
    score_move as score_move,
)
from primeclimb.judge._judge import table_rules as table_rules, waiting_judge as waiting_judge

__all__: list[str] = []
