"""Games between bots, their records, and what they show: matches, comparisons, tournaments and grades."""

from primeclimb.arena import _first_pickles  # noqa: F401
from primeclimb.arena._compare import CompareResult, compare
from primeclimb.arena._effects import effects as effects
from primeclimb.arena._endings import (
    Aborted,
    Interrupted,
    Signalled as Signalled,
    orderly_signals as orderly_signals,
)
from primeclimb.arena._grade import GradeResult, grade
from primeclimb.arena._match import MatchResult, match
from primeclimb.arena._standings import Standing
from primeclimb.arena._tournament import TournamentResult, tournament
from primeclimb.arena._workload import batch_rows as batch_rows, runners as runners, workload as workload
from primeclimb.games import Account, Analysis, Decision, Event, Fault, Game, Moment, analyze, play

__all__ = [
    "Aborted",
    "Account",
    "Analysis",
    "CompareResult",
    "Decision",
    "Event",
    "Fault",
    "Game",
    "GradeResult",
    "Interrupted",
    "MatchResult",
    "Moment",
    "Standing",
    "TournamentResult",
    "analyze",
    "compare",
    "grade",
    "match",
    "play",
    "tournament",
]

# A pickle names its class's module, and only this one is sure to stay.
for _class in (Aborted, CompareResult, GradeResult, Interrupted, MatchResult, Standing, TournamentResult):
    _class.__module__ = __name__
