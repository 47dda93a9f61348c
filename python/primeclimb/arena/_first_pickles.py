"""Where version 1 pickles look for what has moved: in an environment, or in a result's replay."""

from primeclimb._moved import moved_from
from primeclimb.arena import _run
from primeclimb.arena._replay import keep_game, unchecked_replay
from primeclimb.arena.runner import Job, Schedule
from primeclimb.bots import CopiedBot
from primeclimb.games import Entrant, FaultCause, Session, analyze, play

moved_from("primeclimb.arena._analysis", analyze=analyze)
moved_from("primeclimb.arena._entrants", Entrant=Entrant, _Copy=CopiedBot)
moved_from("primeclimb.arena._faults", Mishap=FaultCause)
moved_from("primeclimb.arena._job", Job=Job)
moved_from("primeclimb.arena._play", play=play)
moved_from(_run.__name__, _replay=unchecked_replay, _keep_game=keep_game)
moved_from("primeclimb.arena._schedule", Schedule=Schedule)
moved_from("primeclimb.arena._session", Session=Session)
