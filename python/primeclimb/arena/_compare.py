"""Finding which of two bots is stronger, in as few games as possible."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, TypeAlias

from primeclimb._checks import bounded, check_callback, integer, real
from primeclimb._core import Move, State
from primeclimb._files import StrPath
from primeclimb.arena._results import Result, short_names
from primeclimb.arena._run import MAX_GAMES, Run, plain_signature
from primeclimb.arena._schedule import Seats
from primeclimb.arena._scoreboard import Scoreboard
from primeclimb.arena._stats import ConfidenceSequence, Interval
from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.games import Progress, starting_state
from primeclimb.judge import luck, waiting_judge
from primeclimb.records import Game
from primeclimb.show import span, table

Verdict: TypeAlias = Literal["a", "b", "even", "unknown"]
Watch: TypeAlias = Callable[[int, Interval], object]

_LOOK_GROWTH = 1.02  # looking for a verdict takes time, so it is done less often as the run grows
_FEWEST_BETWEEN_LOOKS = 5  # seeds


@dataclass(frozen=True, repr=False)
class CompareResult(Result):
    """The result of `compare`.

    Attributes:
        names: The two bots.
        verdict: `"a"` or `"b"` for the stronger bot, `"even"`, or `"unknown"` if the games ran out.
        win_rate: The first bot's, with luck removed. It is rough, and tends to overstate a lead.
        interval: The 95% interval of `win_rate`.
        margin: How close to even counts as even.
        wins: Each bot's wins, as they were counted.
        lost: The numbers of the first hundred games that the first bot lost, for `game(i)`.
            It is `None` in a result that version 0.1 pickled, which did not keep them.
    """

    names: tuple[str, str]
    verdict: Verdict
    win_rate: float
    interval: tuple[float, float]
    margin: float
    wins: tuple[int, int]
    lost: list[int] | None = None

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
        return [*self._title_of_two(a, "vs", b), *table("<>>>", rows), "", verdicts[self.verdict]]


class Evidence:
    """Takes the first bot's score in each game, and says when there is a verdict.

    Each seed is played once from every seat. Those games are not independent, so only their mean is used.
    """

    def __init__(self, margin: float, players: int, watch: Watch | None = None) -> None:
        self.seeds = ConfidenceSequence()
        self._margin, self._players, self._even, self._watch = margin, players, 1 / players, watch
        self._this_seed: list[float] = []
        self._next_look = _FEWEST_BETWEEN_LOOKS

    def add(self, score: float) -> bool:
        self._this_seed.append(score)
        if len(self._this_seed) < self._players:
            return False
        self.seeds.add(sum(self._this_seed) / self._players)
        self._this_seed, count = [], self.seeds.count
        if count < self._next_look:
            return False
        self._next_look = max(count + _FEWEST_BETWEEN_LOOKS, int(count * _LOOK_GROWTH))
        if self._watch:
            self._watch(self._players * count, self.seeds.interval())
        excludes, even, margin = self.seeds.excludes, self._even, self._margin
        likely = excludes(even) or (excludes(even - margin) and excludes(even + margin))
        return likely and self.verdict(self.seeds.interval()) != "unknown"

    def verdict(self, interval: Interval) -> Verdict:
        low, high = interval
        if low > self._even or high < self._even:
            return "a" if low > self._even else "b"
        return "even" if max(self._even - low, high - self._even) < self._margin else "unknown"


@plain_signature
def compare(
    a: BotSpec,
    b: BotSpec,
    *,
    margin: float = 0.005,
    max_games: SupportsIndex = 1_000_000,
    players: SupportsIndex = 2,
    start: State | None = None,
    names: Sequence[str] | None = None,
    watch: Watch | None = None,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex | None = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    journal: StrPath | None = None,
    trust_journal: bool = False,
) -> CompareResult:
    """Play until one bot is shown to be stronger, or the two are shown to be even.

    `a` plays each seed from every seat, with `b` in the others, and the luck of the dice and cards is taken
    out of each result. A verdict is wrong at most one time in twenty. A bot's fault raises a `BotError`.
    The arguments not listed here are those of `match`.

    Args:
        margin: The bots are even if `a`'s win rate is this close to `1 / players`. 0.005 is half a point.
        max_games: After this many games the verdict is `"unknown"`.
        watch: Called as `watch(games, interval)` while the interval closes.
    """
    start = starting_state(rules, start, integer("players", players))
    even = 1 / start.players
    if not 0 <= (margin := real("margin", margin)) < even:
        raise InvalidArgument(
            f"margin must be from 0 to under {even:.3g} (0.005 is half a point), not {margin:g}"
        )
    check_callback("watch", watch, "games, interval")
    evidence = Evidence(margin, start.players, watch)
    run = Run(
        "compare",
        [a, b],
        start,
        games=bounded("max_games", max_games, start.players, MAX_GAMES) // start.players * start.players,
        names=names,
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
        progress=progress,
        journal=journal,
        trust_journal=trust_journal,
        observe=luck_free_score,
    )
    waiting_judge(start.rules, start.players)  # so that its table is solved once, and not by each worker

    def result(board: Scoreboard, common: dict[str, Any]) -> CompareResult:
        first, second = board.scores()
        interval = evidence.seeds.interval()
        return CompareResult(
            **common,
            names=(board.names[0], board.names[1]),
            verdict=evidence.verdict(interval),
            win_rate=evidence.seeds.mean if evidence.seeds.count else even,
            interval=interval,
            margin=margin,
            wins=(first.wins, second.wins),
            lost=board.lost,
        )

    return run.play(result, evidence.add)


def luck_free_score(game: Game, seats: Seats) -> float:
    """Return the first bot's share of the win, less what the rolls and draws gave it.

    That luck averages zero, so this has the same mean as winning, and much less spread.
    """
    seat = seats.index(0)
    score = 1 / len(seats) if game.winner is None else float(game.winner == seat)
    chance = [(before, after) for before, what, after in game.history if not isinstance(what, Move)]
    return score - float(luck(chance)[:, seat].sum()) if chance else score
