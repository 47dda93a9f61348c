"""Each bot's score, from the scorelines of a run's games."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import permutations

from primeclimb.arena._run import Run
from primeclimb.arena._stats import rate_interval
from primeclimb.show import Data


@dataclass(frozen=True)
class Standing(Data):
    """`wins` counts the games that the bot had to itself; `win_rate` adds its shares of the others.

    `walkovers` counts the games that it won or shared because a rival forfeited.
    """

    name: str
    win_rate: float
    interval: tuple[float, float]
    games: int
    wins: int
    forfeits: int
    walkovers: int


def standings(run: Run) -> list[Standing]:
    """In the order in which the bots were entered."""
    games: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    forfeits: Counter[int] = Counter()
    walkovers: Counter[int] = Counter()
    scores = [0.0] * len(run.names)
    for scoreline, count in run.scorelines.items():
        games.update(dict.fromkeys(scoreline.seats, count))
        forfeits.update(dict.fromkeys(scoreline.forfeited, count))
        for bot, share in scoreline.shares.items():
            scores[bot] += share * count
            wins[bot] += count * (share == 1)
            walkovers[bot] += count * bool(scoreline.forfeited)
    return [
        Standing(
            name,
            score / max(games[bot], 1),
            rate_interval(score, games[bot]),
            games[bot],
            wins[bot],
            forfeits[bot],
            walkovers[bot],
        )
        for bot, (name, score) in enumerate(zip(run.names, scores, strict=True))
    ]


def crosstable(run: Run, order: list[str]) -> dict[str, dict[str, float]]:
    """Each bot's win rate in the games that it shared with each other bot."""
    games: Counter[tuple[str, str]] = Counter()
    scores: defaultdict[tuple[str, str], float] = defaultdict(float)
    for scoreline, count in run.scorelines.items():
        shares = scoreline.shares
        for bot, rival in permutations(scoreline.seats, 2):
            pair = run.names[bot], run.names[rival]
            games[pair] += count
            scores[pair] += shares.get(bot, 0) * count
    return {a: {b: scores[a, b] / games[a, b] for b in order if games[a, b]} for a in order}
