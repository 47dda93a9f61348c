"""Where the first release's pickles look for classes that have since moved."""

from primeclimb._moved import moved_from
from primeclimb.arena._results import Interrupted
from primeclimb.games import Session

moved_from("primeclimb.arena._result", Interrupted=Interrupted)
moved_from("primeclimb.arena._session", Session=Session)
