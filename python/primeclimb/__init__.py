"""Prime Climb: the exact rules, fast move generation, the solved two-player game, and bots."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from primeclimb import _upgrade  # noqa: F401
from primeclimb._core import RED, Move, Moves, Options, State, Step, __version__, colors, factors, perft
from primeclimb._rules import Rules, RuleSet
from primeclimb.errors import (
    BotError,
    IllegalMove,
    InvalidArgument,
    InvalidState,
    MissingExtra,
    ParseError,
    PrimeClimbError,
    Unsolved,
)

# These load on first use, so that the command line starts without numpy.
_LAZY = {
    "arena": ("Game", "analyze", "compare", "grade", "match", "play", "tournament"),
    "bots": ("hint", "scorer"),
    "judge": ("Rollout", "evaluate", "rollout", "why"),
    "tables": ("ValueTable", "WinTable", "solve", "value_table", "win_table"),
    "learn": ("puzzles",),
    "suite": ("Suite", "SuiteResult"),
    "batch": (),
}

if _TYPE_CHECKING:
    from primeclimb import arena, batch, bots, learn
    from primeclimb.arena import Game, analyze, compare, grade, match, play, tournament
    from primeclimb.bots import hint, scorer
    from primeclimb.judge import Rollout, evaluate, rollout, why
    from primeclimb.learn import puzzles
    from primeclimb.suite import Suite, SuiteResult
    from primeclimb.tables import ValueTable, WinTable, solve, value_table, win_table
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name == module or name in names:
                loaded = _import_module(f"primeclimb.{module}")
                globals()[name] = loaded if name == module else getattr(loaded, name)
                return globals()[name]
        raise AttributeError(f"module 'primeclimb' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "RED",
    "BotError",
    "Game",
    "IllegalMove",
    "InvalidArgument",
    "InvalidState",
    "MissingExtra",
    "Move",
    "Moves",
    "Options",
    "ParseError",
    "PrimeClimbError",
    "Rollout",
    "RuleSet",
    "Rules",
    "State",
    "Step",
    "Suite",
    "SuiteResult",
    "Unsolved",
    "ValueTable",
    "WinTable",
    "__version__",
    "analyze",
    "arena",
    "batch",
    "bots",
    "colors",
    "compare",
    "evaluate",
    "factors",
    "grade",
    "hint",
    "learn",
    "match",
    "perft",
    "play",
    "puzzles",
    "rollout",
    "scorer",
    "solve",
    "tournament",
    "value_table",
    "why",
    "win_table",
]
