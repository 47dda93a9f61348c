"""Playing a run's games (here, in worker processes or on an executor), and keeping them in a journal."""

from primeclimb.arena.runner._dispatch import play_games as play_games
from primeclimb.arena.runner._job import COSTLY as COSTLY, GameReport as GameReport, Job as Job
from primeclimb.arena.runner._journal import Journal as Journal
from primeclimb.arena.runner._schedule import Schedule as Schedule
from primeclimb.arena.runner._settings import settings_of as settings_of

__all__: list[str] = []
