"""The teaching layer that the terminal and the browser share: sums with help, puzzles and printed pages."""

from primeclimb.learn._facts import (
    SPELLINGS as SPELLINGS,
    Fact,
    pose as pose,
    read_answer as read_answer,
    read_facts as read_facts,
    write_facts as write_facts,
)
from primeclimb.learn._help import Help as Help, check as check, nudge as nudge
from primeclimb.learn._levels import LEVELS as LEVELS
from primeclimb.learn._puzzle import Puzzle, Verdict, in_play as in_play, instructions as instructions
from primeclimb.learn._sets import PuzzleSet as PuzzleSet, puzzle_set as puzzle_set, short_seed as short_seed
from primeclimb.learn._setter import PRACTICE_ROUND as PRACTICE_ROUND, endless as endless, practice, puzzles
from primeclimb.learn._tally import Tally as Tally
from primeclimb.learn._worksheet import MAX_PRINTED as MAX_PRINTED, worksheet

__all__ = ["Fact", "Puzzle", "Verdict", "practice", "puzzles", "worksheet"]
