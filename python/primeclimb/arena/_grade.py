"""A bot's strength against perfect play, with the luck of the dice taken out.

From any position, the bot's win probability changes through its own mistakes and through chance, and the
changes from chance average zero. So its expected score is the opening value less its expected losses, and
over both seats the opening value is a half. `perfect` loses nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

from primeclimb import tables
from primeclimb._core import State
from primeclimb._rules import Rules
from primeclimb._text import counted, listed
from primeclimb.arena._result import Result, conclude
from primeclimb.arena._run import Run
from primeclimb.arena._standings import standings
from primeclimb.arena._stats import mean_interval
from primeclimb.bots import BotSpec
from primeclimb.errors import Unsolved
from primeclimb.games import Decision, Game, Progress, numbered_moves, points, starting_state
from primeclimb.show import short, span, table
from primeclimb.tables import is_solvable

_BLUNDERS_KEPT = 10


@dataclass(frozen=True, repr=False)
class GradeResult(Result):
    """`win_rate` and its 95% `interval` are luck-adjusted; `counted_win_rate` is from who really won.

    `moves` counts the bot's unforced moves, `mistakes` those that lost anything, and `loss_per_move` is their
    mean loss in win probability. `blunders` are the ten worst, each in a different position.
    """

    name: str
    win_rate: float
    interval: tuple[float, float]
    counted_win_rate: float
    counted_interval: tuple[float, float]
    moves: int
    mistakes: int
    loss_per_move: float
    blunders: list[Decision]

    def _lines(self) -> list[str]:
        rates = [
            ["", "win rate", "95% interval"],
            ["luck-adjusted", f"{self.win_rate:.2%}", span(self.interval, 2)],
            ["counting wins", f"{self.counted_win_rate:.2%}", span(self.counted_interval, 2)],
        ]
        lines = [
            *self._title(f"{short(self.name)} against perfect play"),
            *table("<>>", rates),
            "",
            f"Loss per move: {100 * self.loss_per_move:.3f} points of win probability "
            f"({counted(self.mistakes, 'mistake')} in {counted(self.moves, 'unforced move')}).",
        ]
        if self.blunders:
            rows = [
                [points(entry.loss), entry.played, entry.best, f'"{entry.state}"'] for entry in self.blunders
            ]
            lines += ["", "Worst blunders. To see every move in one: primeclimb moves --best POSITION"]
            lines += table("><<<", [["loss", "played", "best", "position"], *rows])
        return lines


class _Marks(NamedTuple):
    """Sums over games. A game's `shortfall` is how far its luck-adjusted score is below the opening value."""

    games: int = 0
    shortfall: float = 0.0
    shortfall_squared: float = 0.0
    loss: float = 0.0
    moves: int = 0
    mistakes: int = 0
    blunders: tuple[Decision, ...] = ()

    def plus(self, other: "_Marks") -> "_Marks":
        sums: list[Any] = [mine + theirs for mine, theirs in zip(self, other, strict=True)]  # type: ignore[operator]
        return _Marks(*sums)._replace(blunders=_worst(sums[-1]))


def grade(
    bot: BotSpec,
    *,
    games: SupportsIndex = 1000,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> GradeResult:
    """Measure a bot against `perfect` by what each of its moves loses. The rules must be solved ones.

    The games are those of `match(bot, "perfect")` with the same arguments.
    """
    start = starting_state(rules, None, 2)
    if not is_solvable(start.rules):
        solved = listed(name for name in Rules if is_solvable(name))
        raise Unsolved(f"only {solved} are solved, and can be graded; in {start.rules}, match against expert")
    run = Run(
        [bot, "perfect"],
        start,
        games=games,
        on_error="raise",
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
        observe=_mark,
    )
    total = _Marks()

    def add(marks: _Marks) -> None:
        nonlocal total
        total = total.plus(marks)

    return conclude(run, lambda run, common: _result(run, common, total), progress, add)


def _mark(game: Game, seats: tuple[int, ...]) -> _Marks:
    solution = tables.win_table(game.rules)
    seat = seats.index(0)
    moves = 0
    mistakes = []
    for turn, played in numbered_moves(game):
        state = played.before
        if played.player != seat or len(state.moves()) == 1:
            continue
        moves += 1
        best = solution.best(state)
        loss = solution.win_probability(best.after, seat) - solution.win_probability(played.after, seat)
        if loss > 0:
            mistakes.append(Decision(state, played, best, loss, False, turn))
    shortfall = loss = sum(entry.loss for entry in mistakes)
    if game.winner is None:  # it counts half, as in a match, whatever the position was worth
        shortfall += solution.win_probability(game.final, seat) - 0.5
    return _Marks(1, shortfall, shortfall**2, loss, moves, len(mistakes), _worst(mistakes))


def _worst(mistakes: Iterable[Decision]) -> tuple[Decision, ...]:
    by_state: dict[State, Decision] = {}
    for entry in sorted(mistakes, key=lambda entry: -entry.loss):
        by_state.setdefault(entry.state, entry)
    return tuple(by_state.values())[:_BLUNDERS_KEPT]


def _result(run: Run, common: dict[str, Any], marks: _Marks) -> GradeResult:
    def rate(shortfall: float) -> float:
        return min(max(0.5 - shortfall, 0.0), 1.0)

    least, most = mean_interval(marks.shortfall, marks.shortfall_squared, marks.games)
    standing = standings(run)[0]
    return GradeResult(
        **common,
        name=standing.name,
        win_rate=rate(marks.shortfall / marks.games),
        interval=(rate(most), rate(least)),
        counted_win_rate=standing.win_rate,
        counted_interval=standing.interval,
        moves=marks.moves,
        mistakes=marks.mistakes,
        loss_per_move=marks.loss / max(marks.moves, 1),
        blunders=list(marks.blunders),
    )
