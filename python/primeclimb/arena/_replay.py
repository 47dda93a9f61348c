"""Playing one of a run's games again, and noticing when it is not the game that was counted."""

from array import array
from dataclasses import replace
from typing import TypeAlias

from primeclimb.arena.runner import COSTLY, GameReport, Job, play_games
from primeclimb.games import Game, fault_error

Replayed: TypeAlias = tuple[Game, str | None]
"""A game, and why it may not be the one that was counted."""

_MOST_SUMS = 4096
_MASK = 0xFFFF_FFFF


class Replay:
    """It holds no executor, so a result can be kept or pickled without one.

    Memory stays flat because fingerprints are summed over stretches of games. A stretch is one game in a
    short run, and doubles as the run grows; checking a game means playing its stretch.
    """

    def __init__(self, job: Job, timeout: float | None) -> None:
        self._job = replace(job, observe=None)
        self._timeout = timeout
        self._sums = array("I", [] if job.all_built_in else [0]) * _MOST_SUMS
        self._shift = 0
        self._games = 0
        self._cut_short: set[int] = set()  # by a fault that need not come again; strikes keep these few
        self._out_from: dict[int, int] = {}

    def note(self, index: int, fingerprint: int) -> None:
        sums = self._sums
        while index >> self._shift >= _MOST_SUMS:
            for slot in range(_MOST_SUMS):
                sums[slot] = sum(sums[2 * slot : 2 * slot + 2]) & _MASK
            self._shift += 1
        sums[index >> self._shift] = (sums[index >> self._shift] + fingerprint) & _MASK
        self._games = index + 1

    def note_forfeit(self, index: int, report: GameReport, out: set[int]) -> int:
        """Return the fingerprint to `note`."""
        for number in out:
            self._out_from.setdefault(number, index + 1)
        if any(fault.kind in (*COSTLY, "load") for _, fault in report.faults):
            self._cut_short.add(index)
            return 0
        return report.fingerprint

    def __call__(self, index: int) -> Replayed:
        report, doubt = _played_again(self._job, self._timeout, index), None
        if self._forfeited(index):
            doubt = f"game {index} was forfeited in the run: this is how it might have gone"
        elif self._sums and not self._matches(index, report):
            which = f"game {index}, or one near it," if self._shift else f"game {index}"
            doubt = (
                f"{which} went differently this time: a bot keeps state between games, or uses randomness "
                "other than its `rng`, such as the global `random`"
            )
        return report.observed, doubt

    def _forfeited(self, index: int) -> bool:
        seats = self._job.schedule.seats(index)
        return index in self._cut_short or any(self._out_from.get(bot, index + 1) <= index for bot in seats)

    def _matches(self, index: int, report: GameReport) -> bool:
        first = index >> self._shift << self._shift
        stretch = range(first, min(first + (1 << self._shift), self._games))
        total = report.fingerprint
        if len(stretch) > 1:
            out = {number for number, since in self._out_from.items() if since <= first}
            batches = play_games(replace(self._job, forfeit=True), stretch, out, 1, self._timeout)
            for other, again in enumerate((again for batch in batches for again in batch), first):
                total += 0 if other == index or self._forfeited(other) else again.fingerprint
        return total & _MASK == self._sums[index >> self._shift]


def _played_again(job: Job, timeout: float | None, index: int) -> GameReport:
    job = replace(job, observe=keep_game, forfeit=False)
    (report,) = (
        each for batch in play_games(job, range(index, index + 1), set(), 1, timeout) for each in batch
    )
    if report.faults:
        raise fault_error(report.faults[0][1])
    return report


def unchecked_replay(job: Job, timeout: float | None, index: int) -> Replayed:
    """For a pickled result that has no fingerprints."""
    return _played_again(job, timeout, index).observed, None


def keep_game(game: Game, seats: tuple[int, ...]) -> Game:
    return game
