"""The teaching layer that the terminal and the browser share: sums with help, puzzles and printed pages."""

from primeclimb.learn._generator import (
    LEVELS as LEVELS,
    PRACTICE_ROUND as PRACTICE_ROUND,
    PuzzleSet as PuzzleSet,
    endless_puzzles as endless_puzzles,
    practice,
    puzzle_set as puzzle_set,
    puzzles,
    short_seed as short_seed,
)
from primeclimb.learn._help import (
    Help as Help,
    SumLog as SumLog,
    check_answer as check_answer,
    sum_hint as sum_hint,
)
from primeclimb.learn._progress import (
    THIS_COMPUTER as THIS_COMPUTER,
    ProgressStore as ProgressStore,
    Pupil as Pupil,
    PupilReport as PupilReport,
)
from primeclimb.learn._puzzles import Puzzle, Verdict, in_play as in_play, instructions as instructions
from primeclimb.learn._sums import (
    Fact,
    card_sum as card_sum,
    explain_refusal as explain_refusal,
    read_answer as read_answer,
    read_facts as read_facts,
    step_for_sum as step_for_sum,
    write_facts as write_facts,
)
from primeclimb.learn._worksheets import MAX_PRINTED as MAX_PRINTED, worksheet

__all__ = ["Fact", "Puzzle", "Verdict", "practice", "puzzles", "worksheet"]
