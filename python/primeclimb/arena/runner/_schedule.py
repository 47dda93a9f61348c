"""Who sits where in each game of a run. Any stretch from the first game on is close to balanced."""

from collections import Counter
from itertools import combinations
from math import ceil

_LONGEST_CYCLE = 840


class Schedule:
    """With two seats, `games` is for each pairing, and with more it is for each bot."""

    def __init__(self, bots: int, players: int, games: int) -> None:
        self._bots = bots
        self._players = players
        self._rounds, spare = divmod(games, players)
        if players == 2:
            self._patterns: list[tuple[int, ...]] = list(combinations(range(bots), 2))
            self.total = games * len(self._patterns)
        else:
            self._patterns = _patterns(bots, players, min(self._rounds, _LONGEST_CYCLE))
            self.total = self._rounds * bots + ceil(spare * bots / players)

    def seats(self, index: int) -> tuple[int, ...]:
        """The bots of one game, in the order of their seats."""
        bots, players = self._bots, self._players
        if players == 2:
            lap, pairing = divmod(index, len(self._patterns))
            a, b = self._patterns[pairing]
            return (a, b) if (lap + a + b) % 2 else (b, a)
        # A round turns one pattern once round the circle of bots, which puts each bot once in each seat.
        lap, turn = divmod(index, bots)
        if lap < self._rounds:
            return tuple((turn + offset) % bots for offset in self._patterns[lap % len(self._patterns)])
        # The games left over take the bots in order, and move them on a seat each time that all have played.
        first = (index - self._rounds * bots) * players
        shift = first // bots if bots % players == 0 else 0
        return tuple((first + (seat + shift) % players) % bots for seat in range(players))


def _patterns(bots: int, players: int, count: int) -> list[tuple[int, ...]]:
    """Places on the circle of bots, by seat. Each is picked to bring together those who have met least."""
    met = [0] * bots  # by distance round the circle
    met_in_seats: Counter[tuple[int, int, int]] = Counter()

    def familiarity(place: int) -> tuple[int, int]:
        gaps = [(place - other) % bots for other in pattern]
        return (
            sum(met[gap] for gap in gaps),
            sum(met_in_seats[seat, len(pattern), gap] for seat, gap in enumerate(gaps)),
        )

    patterns = []
    for _ in range(count):
        pattern = [0]
        while len(pattern) < players:
            place = min((place for place in range(bots) if place not in pattern), key=familiarity)
            for seat, other in enumerate(pattern):
                met[(place - other) % bots] += 1
                met[(other - place) % bots] += 1
                met_in_seats[seat, len(pattern), (place - other) % bots] += 1
            pattern.append(place)
        patterns.append(tuple(pattern))
    return patterns
