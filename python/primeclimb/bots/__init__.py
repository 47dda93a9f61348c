"""The built-in bots, and hints. A bot is any callable `(state, rng) -> Move`."""

from primeclimb._moved import moved_from
from primeclimb.bots._basic import aggressive, greedy, positional, random, vtable
from primeclimb.bots._learners import easy, hard, medium
from primeclimb.bots._needs import (
    Need as Need,
    can_play as can_play,
    needs_of as needs_of,
    prepare as prepare,
    require_playable as require_playable,
)
from primeclimb.bots._registry import BUILT_IN as BUILT_IN, FIELD as FIELD, Bot, describe as describe
from primeclimb.bots._scorer import (
    Scores,
    Scoring as Scoring,
    is_scorer as is_scorer,
    scorer,
    scoring_of as scoring_of,
)
from primeclimb.bots._strong import expert, perfect
from primeclimb.bots.loading import (
    BotSpec as BotSpec,
    CopiedBot as CopiedBot,
    FileBot as FileBot,
    ModuleBot as ModuleBot,
    bot_name as bot_name,
    copy_of as copy_of,
    find_bot as find_bot,
    load_bot as load_bot,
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

moved_from("primeclimb.bots._hints", hint=hint)
moved_from("primeclimb.bots._loader", FileBot=FileBot, ModuleBot=ModuleBot)
