"""The cooperative value table, and the solution of the two-player game."""

from primeclimb.tables._cache import (
    cache_folder as cache_folder,
    cache_limit as cache_limit,
    cached_tables as cached_tables,
    store as store,
)
from primeclimb.tables._shared import (
    background_progress as background_progress,
    background_seconds_left as background_seconds_left,
    ready_win_table as ready_win_table,
    solve_in_background as solve_in_background,
    sweep_bar as sweep_bar,
    time_left as time_left,
    win_table,
)
from primeclimb.tables._value import ValueTable, solving_seconds as solving_seconds, value_table
from primeclimb.tables._win import (
    TOLERANCE as TOLERANCE,
    WinTable,
    is_solvable as is_solvable,
    require_solvable as require_solvable,
    solve,
    verify as verify,
)

__all__ = ["ValueTable", "WinTable", "solve", "value_table", "win_table"]

# Pickles name these, so they must not name a private module.
value_table.__module__ = win_table.__module__ = "primeclimb"
