"""Which of two bots is stronger, in as few games as it takes to say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, TypeAlias

from primeclimb._checks import bounded, check_callback, real
from primeclimb._core import State
from primeclimb._files import StrPath
from primeclimb.arena._limits import MAX_GAMES
from primeclimb.arena._luck import score_less_luck
from primeclimb.arena._names import short_names
from primeclimb.arena._result import Result, conclude
from primeclimb.arena._run import Run
from primeclimb.arena._sequential import Scores
from primeclimb.arena._standings import standings
from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.games import Game, Progress, starting_state
from primeclimb.judge import waiting_judge
from primeclimb.show import span, table

Verdict: TypeAlias = Literal["a", "b", "even", "unknown"]
Watch: TypeAlias = Callable[[int, tuple[float, float]], object]

_LOOK_GROWTH = 1.02  # a look costs time, so they thin out as the run grows
_FEWEST_BETWEEN_LOOKS = 5  # pairs


@dataclass(frozen=True, repr=False)
class CompareResult(Result):
    """`verdict` names the stronger bot, `"a"` or `"b"`, or is `"even"` or `"unknown"`.

    `win_rate` and its 95% `interval` are `a`'s, with luck taken out. `wins` are as they were counted.
    """

    names: tuple[str, str]
    verdict: Verdict
    win_rate: float
    interval: tuple[float, float]
    margin: float
    wins: tuple[int, int]

    def _lines(self) -> list[str]:
        a, b = short_names(self.names).values()
        low, high = self.interval
        rows = [
            ["bot", "wins", "win rate, luck removed", "95% interval"],
            [a, f"{self.wins[0]:,}", f"{self.win_rate:.2%}", span((low, high), 2)],
            [b, f"{self.wins[1]:,}", f"{1 - self.win_rate:.2%}", span((1 - high, 1 - low), 2)],
        ]
        verdicts = {
            "a": f"{a} is stronger.",
            "b": f"{b} is stronger.",
            "even": f"They are even, to within {100 * self.margin:g} points of win rate.",
            "unknown": "These games are too few to say which is stronger.",
        }
        return [*self._title(f"{a} vs {b}"), *table("<>>>", rows), "", verdicts[self.verdict]]


class Evidence:
    """Takes `a`'s score in each game, and says when there is a verdict."""

    def __init__(self, margin: float, watch: Watch | None = None) -> None:
        self.pairs = Scores()
        self._margin = margin
        self._watch = watch
        self._first: float | None = None
        self._next_look = _FEWEST_BETWEEN_LOOKS

    def add(self, score: float) -> bool:
        if self._first is None:
            self._first = score
            return False
        self.pairs.add((self._first + score) / 2)
        self._first, count = None, self.pairs.count
        if count < self._next_look:
            return False
        self._next_look = max(count + _FEWEST_BETWEEN_LOOKS, int(count * _LOOK_GROWTH))
        if self._watch:
            self._watch(2 * count, self.pairs.interval())
        excludes, margin = self.pairs.excludes, self._margin
        close = excludes(0.5) or (excludes(0.5 - margin) and excludes(0.5 + margin))
        return close and self.verdict(self.pairs.interval()) != "unknown"

    def verdict(self, interval: tuple[float, float]) -> Verdict:
        low, high = interval
        if low > 0.5 or high < 0.5:
            return "a" if low > 0.5 else "b"
        return "even" if max(0.5 - low, high - 0.5) < self._margin else "unknown"


def compare(
    a: BotSpec,
    b: BotSpec,
    *,
    margin: float = 0.005,
    max_games: SupportsIndex = 1_000_000,
    start: State | None = None,
    names: Sequence[str] | None = None,
    watch: Watch | None = None,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    journal: StrPath | None = None,
) -> CompareResult:
    """Play until one bot is shown to be stronger, or `a`'s win rate to be within `margin` of a half.

    Each seed is played from both seats. `watch(games, interval)` is called as the interval closes. The other
    arguments are those of `match`, and a bot's fault raises a `BotError`.
    """
    if not 0 <= (margin := real("margin", margin)) < 0.5:
        raise InvalidArgument(f"margin must be from 0 to under 0.5 (0.005 is half a point), not {margin:g}")
    check_callback("watch", watch, "games, interval")
    evidence = Evidence(margin, watch)
    run = Run(
        "compare",
        [a, b],
        starting_state(rules, start, 2),
        games=bounded("max_games", max_games, 2, MAX_GAMES) // 2 * 2,
        on_error="raise",
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
        journal=journal,
        names=names,
        observe=_score_of_a,
    )
    waiting_judge(run.job.start.rules, 2)  # so that its table is solved once, and not by each worker

    def result(run: Run, common: dict[str, Any]) -> CompareResult:
        first, second = standings(run)
        interval = evidence.pairs.interval()
        return CompareResult(
            **common,
            names=(first.name, second.name),
            verdict=evidence.verdict(interval),
            win_rate=evidence.pairs.mean,
            interval=interval,
            margin=margin,
            wins=(first.wins, second.wins),
        )

    return conclude(run, result, progress, evidence.add)


def _score_of_a(game: Game, seats: tuple[int, ...]) -> float:
    return score_less_luck(game, seats.index(0))
