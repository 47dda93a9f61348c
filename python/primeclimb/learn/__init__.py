"""The teaching layer that the terminal and the browser share: sums with help, puzzles and printed pages."""

from primeclimb.learn._facts import Fact, pose as pose, read_answer as read_answer, read_facts as read_facts
from primeclimb.learn._help import Help as Help, Reply as Reply, check as check, help_for as help_for
from primeclimb.learn._levels import LEVELS as LEVELS
from primeclimb.learn._puzzle import (
    KINDS as KINDS,
    Puzzle,
    Verdict,
    in_play as in_play,
    instructions as instructions,
)
from primeclimb.learn._sets import PuzzleSet as PuzzleSet, puzzle_set as puzzle_set, short_seed as short_seed
from primeclimb.learn._setter import MAX_PUZZLES as MAX_PUZZLES, endless as endless, practice, puzzles
from primeclimb.learn._tally import Tally as Tally
from primeclimb.learn._worksheet import MAX_PRINTED as MAX_PRINTED, Paper as Paper, worksheet

__all__ = ["Fact", "Puzzle", "Verdict", "practice", "puzzles", "worksheet"]
