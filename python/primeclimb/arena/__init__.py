"""Measuring bots with many games: matches, comparisons, tournaments and grades."""

from primeclimb.arena._compare import CompareResult, compare
from primeclimb.arena._grade import GradeResult, grade
from primeclimb.arena._journal import read_journal
from primeclimb.arena._match import effects as effects, match, tournament
from primeclimb.arena._results import (
    Aborted,
    Interrupted,
    MatchResult,
    TournamentResult,
    encode_csv as encode_csv,
)
from primeclimb.arena._run import (
    Signalled as Signalled,
    orderly_signals as orderly_signals,
)
from primeclimb.arena._scoreboard import Standing
from primeclimb.games import Account, Analysis, Decision, Fault, Moment, analyze, play
from primeclimb.records import Event, Game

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
    "read_journal",
    "tournament",
]

# A pickle names its class's module, so these give their public one.
for _class in (Aborted, CompareResult, GradeResult, Interrupted, MatchResult, Standing, TournamentResult):
    _class.__module__ = __name__
