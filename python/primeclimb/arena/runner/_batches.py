"""Deals a run's games out in batches, and puts their reports back in order."""

import heapq
from collections.abc import Iterator

from primeclimb.arena.runner._job import BatchReport, GameReport

# Long enough to hide the cost of sending, and short enough that Ctrl-C loses little.
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 1000
# Reports wait for every earlier game, so one slow game must not let them pile up for ever.
_LEAD_PER_LANE = 4 * _LARGEST_BATCH


class Batches:
    """`lanes` is how many batches can be under way at once."""

    def __init__(self, games: range, lanes: int) -> None:
        self._lanes = lanes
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
        if not left or self._dealt - self._collected >= self._lanes * _LEAD_PER_LANE:
            return None
        first = self._dealt
        self._dealt += min(self._size, max(1, left // self._lanes))
        return range(first, self._dealt)

    def give_back(self, games: range) -> None:
        if games:
            heapq.heappush(self._returned, (games.start, games.stop))

    def settle(self, index: int, report: GameReport) -> None:
        self._waiting[index] = [report]

    def receive(self, games: range, batch: BatchReport) -> None:
        self._waiting[games.start] = batch.reports
        fits = int(_BATCH_SECONDS * len(batch.reports) / max(batch.seconds, 1e-6))
        self._size = max(1, min(fits, 2 * self._size, _LARGEST_BATCH))

    def collect(self) -> Iterator[GameReport]:
        """The reports that are next in order."""
        while reports := self._waiting.pop(self._collected, None):
            self._collected += len(reports)
            yield from reports
