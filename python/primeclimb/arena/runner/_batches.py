"""Deals a run's games out in batches, and puts their reports back in order."""

import heapq
from itertools import groupby

from primeclimb.arena.runner._job import BatchReport, GameReport

# Long enough to hide the cost of sending, and short enough that Ctrl-C loses little.
_BATCH_SECONDS = 0.2
_RELOADING_SHARE = 0.1  # a batch grows until loading bots again takes no more of it than this
_LARGEST_BATCH = 8192
# Reports wait for every earlier game, so one slow game must not let them pile up for ever.
_LEAD_PER_LANE = 2 * _LARGEST_BATCH


class Batches:
    """`lanes` is how many batches can be under way at once."""

    def __init__(self, games: range, lanes: int) -> None:
        self.lanes = lanes
        self._stop = games.stop
        self._dealt = self._collected = games.start
        self._size = 1
        self._returned: list[tuple[int, int]] = []
        self._waiting: dict[int, list[GameReport]] = {}

    @property
    def finished(self) -> bool:
        return self._collected >= self._stop

    def deal(self) -> range | None:
        """The earliest games that need playing, if any may start now."""
        if self._returned:
            return range(*heapq.heappop(self._returned))
        left = self._stop - self._dealt
        if not left or self._dealt - self._collected >= self.lanes * _LEAD_PER_LANE:
            return None
        first = self._dealt
        self._dealt += min(self._size, max(1, left // self.lanes))
        return range(first, self._dealt)

    def give_back(self, games: range) -> None:
        heapq.heappush(self._returned, (games.start, games.stop))

    def receive(self, games: range, batch: BatchReport) -> None:
        first = games.start
        for played, group in groupby(batch.reports, bool):
            stretch = list(group)
            if played:
                self._waiting[first] = stretch  # type: ignore[assignment]
            else:
                self.give_back(range(first, first + len(stretch)))
            first += len(stretch)
        if 4 * len(games) >= self._size:  # a few games that were dealt again say little
            seconds = max(_BATCH_SECONDS, batch.reloading / _RELOADING_SHARE)
            fits = int(seconds * len(games) / max(batch.seconds, 1e-6))
            self._size = max(1, min(fits, 2 * self._size, _LARGEST_BATCH))

    def collect(self) -> list[GameReport]:
        """The reports that are next in order."""
        ready = []
        while reports := self._waiting.pop(self._collected, None):
            self._collected += len(reports)
            ready += reports
        return ready
