"""The built-in bots, and hints. A bot is any callable `(state, rng) -> Move`."""

from primeclimb.bots._basic import aggressive, greedy, positional, random, vtable
from primeclimb.bots._learners import easy, hard, medium
from primeclimb.bots._needs import (
    Need as Need,
    can_play as can_play,
    needs_of as needs_of,
    prepare as prepare,
    require_playable as require_playable,
)
from primeclimb.bots._player import (
    Player as Player,
    PlayerSpec as PlayerSpec,
    count_bots as count_bots,
    players as players,
    unique_names as unique_names,
)
from primeclimb.bots._scorer import (
    Scores,
    Scoring as Scoring,
    is_scorer as is_scorer,
    limit_of as limit_of,
    scorer,
    scoring_of as scoring_of,
)
from primeclimb.bots._strong import expert, perfect
from primeclimb.bots.loading import (
    BUILT_IN as BUILT_IN,
    Bot,
    BotSpec as BotSpec,
    CopiedBot as CopiedBot,
    FileBot as FileBot,
    MissingBot as MissingBot,
    ModuleBot as ModuleBot,
    copy_of as copy_of,
    describe as describe,
    find_bot as find_bot,
    summarize as summarize,
)
from primeclimb.judge import Hints, hint

__all__ = [
    "Bot",
    "Hints",
    "Scores",
    "aggressive",
    "easy",
    "expert",
    "greedy",
    "hard",
    "hint",
    "medium",
    "perfect",
    "positional",
    "random",
    "scorer",
    "vtable",
]
