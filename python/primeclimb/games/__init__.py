"""One game, wherever it is played: its dice, seats, session, record and review."""

from primeclimb.games._autosave import (
    AutosaveStore as AutosaveStore,
    SavedGame as SavedGame,
    SaveFile as SaveFile,
    StoreFull as StoreFull,
    state_folder as state_folder,
)
from primeclimb.games._dice import (
    bot_rng as bot_rng,
    leaders as leaders,
    roll_for_start as roll_for_start,
    roll_off as roll_off,
)
from primeclimb.games._faults import (
    DecisionFailed as DecisionFailed,
    Fault as Fault,
    FaultCause as FaultCause,
    FaultKind as FaultKind,
    fault_error as fault_error,
)
from primeclimb.games._loop import (
    MAX_TURNS as MAX_TURNS,
    Ending as Ending,
    decide as decide,
    play as play,
    play_out as play_out,
    starting_state as starting_state,
)
from primeclimb.games._review import (
    Account as Account,
    Analysis as Analysis,
    Decision as Decision,
    Highlight as Highlight,
    Moment as Moment,
    Progress as Progress,
    analyze as analyze,
    costliest as costliest,
    highlights as highlights,
    is_missed_chance as is_missed_chance,
    numbered_moves as numbered_moves,
    points as points,
    review as review,
)
from primeclimb.games._seats import (
    HUMAN as HUMAN,
    LONGEST_NAME as LONGEST_NAME,
    USUAL_RIVAL as USUAL_RIVAL,
    offered as offered,
    person as person,
    seat_from as seat_from,
    seat_lettered as seat_lettered,
    seat_names as seat_names,
    seats_in_record as seats_in_record,
)
from primeclimb.games._session import Session as Session
from primeclimb.games._side_by_side import (
    NO_BOT as NO_BOT,
    Choices as Choices,
    SeatedBots as SeatedBots,
    play_side_by_side as play_side_by_side,
    repeating as repeating,
)
from primeclimb.games._solving import (
    basis as basis,
    how_far as how_far,
    solve_meanwhile as solve_meanwhile,
    without_waiting as without_waiting,
)

__all__: list[str] = []

# A pickle names its class's module, so these give their public one.
for _class in (Account, Analysis, Decision, Fault, Moment):
    _class.__module__ = "primeclimb.arena"
