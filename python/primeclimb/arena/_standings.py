"""Each bot's score, from the scorelines of a run's games."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import permutations

from primeclimb.arena._ratings import ratings
from primeclimb.arena._run import Run
from primeclimb.arena._stats import rate_interval
from primeclimb.show import Data


@dataclass(frozen=True)
class Standing(Data):
    """`wins` counts the games that the bot had to itself; `win_rate` adds its shares of the others.

    `walkovers` counts the games that it won or shared because a rival forfeited. `by_seat` is its wins from
    each seat. `elo` has a 95% `elo_interval`, and 0 is the middle of the field.
    """

    name: str
    win_rate: float
    interval: tuple[float, float]
    games: int
    wins: int
    forfeits: int
    walkovers: int
    # A version 1 pickle may lack these.
    by_seat: tuple[int, ...] = ()
    elo: float | None = None
    elo_interval: tuple[float, float] | None = None


def standings(run: Run) -> list[Standing]:
    """In the order in which the bots were entered."""
    names, scorelines = run.tally.names, run.tally.scorelines
    games: Counter[int] = Counter()
    forfeits: Counter[int] = Counter()
    walkovers: Counter[int] = Counter()
    scores = [0.0] * len(names)
    wins = [[0] * run.job.start.players for _ in names]
    for scoreline, count in scorelines.items():
        games.update(dict.fromkeys(scoreline.seats, count))
        forfeits.update(dict.fromkeys(scoreline.forfeited, count))
        for bot, share in scoreline.shares.items():
            scores[bot] += share * count
            wins[bot][scoreline.seats.index(bot)] += count * (share == 1)
            walkovers[bot] += count * bool(scoreline.forfeited)
    return [
        Standing(
            names[bot],
            scores[bot] / max(games[bot], 1),
            rate_interval(scores[bot], games[bot]),
            games[bot],
            sum(wins[bot]),
            forfeits[bot],
            walkovers[bot],
            tuple(wins[bot]),
            *rating,
        )
        for bot, rating in enumerate(ratings(len(names), scorelines))
    ]


def crosstable(run: Run, order: list[str]) -> dict[str, dict[str, float]]:
    """Each bot's win rate in the games that it shared with each other bot."""
    games: Counter[tuple[str, str]] = Counter()
    scores: defaultdict[tuple[str, str], float] = defaultdict(float)
    names = run.tally.names
    for scoreline, count in run.tally.scorelines.items():
        shares = scoreline.shares
        for bot, rival in permutations(scoreline.seats, 2):
            pair = names[bot], names[rival]
            games[pair] += count
            scores[pair] += shares.get(bot, 0) * count
    return {a: {b: scores[a, b] / games[a, b] for b in order if games[a, b]} for a in order}
