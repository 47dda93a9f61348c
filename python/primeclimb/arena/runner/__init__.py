"""Playing a run's games: here, in worker processes or on an executor."""

from primeclimb.arena.runner._dispatch import play_games as play_games
from primeclimb.arena.runner._job import GameReport as GameReport, Job as Job
from primeclimb.arena.runner._schedule import Schedule as Schedule

__all__: list[str] = []
