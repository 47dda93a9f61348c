"""A bot's strength against perfect play, with the luck of the dice taken out.

From any position, the bot's win probability changes through its own mistakes and through chance, and the
changes from chance average zero. So its expected score is the opening value less its expected losses, and
over both seats the opening value is a half. `perfect` loses nothing.

Where the game is not solved, the losses are only `expert`'s opinion. There the rival is `expert`, and the
score is each game's result less the luck of its rolls and draws, which has no bias whatever that opinion.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

from primeclimb._core import State
from primeclimb._files import StrPath
from primeclimb._text import counted
from primeclimb.arena._luck import score_less_luck
from primeclimb.arena._result import Result, conclude
from primeclimb.arena._run import Run
from primeclimb.arena._standings import standings
from primeclimb.arena._stats import mean_interval
from primeclimb.bots import BotSpec
from primeclimb.games import Decision, Game, Progress, numbered_moves, points, starting_state
from primeclimb.judge import waiting_judge
from primeclimb.show import short, span, table
from primeclimb.tables import is_solvable

_BLUNDERS_KEPT = 10


@dataclass(frozen=True, repr=False)
class GradeResult(Result):
    """`win_rate` and its 95% `interval` are luck-adjusted; `counted_win_rate` is from who really won.

    `moves` counts the bot's unforced moves, `mistakes` those that lost anything, and `loss_per_move` is their
    mean loss in win probability. `blunders` are the ten worst, each in a different position.
    In an unsolved game `estimate` is true: the rival was `expert`, and the losses are its estimates.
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
    estimate: bool = False

    def _lines(self) -> list[str]:
        rates = [
            ["", "win rate", "95% interval"],
            ["luck-adjusted", f"{self.win_rate:.2%}", span(self.interval, 2)],
            ["counting wins", f"{self.counted_win_rate:.2%}", span(self.counted_interval, 2)],
        ]
        lines = [
            *self._title(f"{short(self.name)} against {'expert' if self.estimate else 'perfect play'}"),
            *table("<>>", rates),
            "",
            f"Loss per move: {100 * self.loss_per_move:.3f} points of win probability "
            f"({counted(self.mistakes, 'mistake')} in {counted(self.moves, 'unforced move')}).",
        ]
        if self.estimate:
            lines.append(f"{self.rules} is not solved, so the losses are expert's estimates.")
        if self.blunders:
            rows = [
                [points(entry.loss), entry.played, entry.best, f'"{entry.state}"'] for entry in self.blunders
            ]
            lines += ["", "Worst blunders. To see every move in one: primeclimb moves --best POSITION"]
            lines += table("><<<", [["loss", "played", "best", "position"], *rows])
        return lines


class _Mistake(NamedTuple):
    """A `Decision` as a journal can keep it."""

    loss: float
    state: str
    played: str
    best: str
    turn: int

    def decision(self, estimate: bool) -> Decision:
        state = State.parse(self.state)
        return Decision(state, state.move(self.played), state.move(self.best), self.loss, estimate, self.turn)


class _Marks(NamedTuple):
    """Sums over games. A game's `shortfall` is how far its luck-adjusted score is below the opening value."""

    games: int = 0
    shortfall: float = 0.0
    shortfall_squared: float = 0.0
    loss: float = 0.0
    moves: int = 0
    mistakes: int = 0
    blunders: tuple[_Mistake, ...] = ()

    def plus(self, other: Sequence[Any]) -> "_Marks":
        """`other` may have come from a journal, as lists."""
        sums = [mine + theirs for mine, theirs in zip(self[:-1], other[:-1], strict=True)]
        return _Marks(*sums)._replace(blunders=_worst([*self.blunders, *map(_Mistake._make, other[-1])]))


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
    journal: StrPath | None = None,
) -> GradeResult:
    """Measure a bot against `perfect` by what each of its moves loses, or against `expert` with cards.

    The games are those of `match(bot, "perfect")`, or of `match(bot, "expert")`, with the same arguments.
    """
    start = starting_state(rules, None, 2)
    run = Run(
        "grade",
        [bot, "perfect" if is_solvable(start.rules) else "expert"],
        start,
        games=games,
        on_error="raise",
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
        journal=journal,
        observe=_mark,
    )
    total = _Marks()

    def add(marks: Sequence[Any]) -> None:
        nonlocal total
        total = total.plus(marks)

    return conclude(run, lambda run, common: _result(run, common, total), progress, add)


def _mark(game: Game, seats: tuple[int, ...]) -> _Marks:
    judge = waiting_judge(game.rules, 2)
    seat = seats.index(0)
    moves = 0
    mistakes = []
    for turn, played in numbered_moves(game):
        state = played.before
        if played.player != seat or len(state.moves()) == 1:
            continue
        moves += 1
        best, loss = judge.slip(played)
        if loss > 0:
            mistakes.append(_Mistake(loss, str(state), str(played), str(best), turn))
    shortfall = loss = sum(entry.loss for entry in mistakes)
    if not judge.exact:
        shortfall = judge.chances(game.start)[seat] - score_less_luck(game, seat)
    elif game.winner is None:  # it counts half, as in a match, whatever the position was worth
        shortfall += judge.chances(game.final)[seat] - 0.5
    return _Marks(1, shortfall, shortfall**2, loss, moves, len(mistakes), _worst(mistakes))


def _worst(mistakes: Iterable[_Mistake]) -> tuple[_Mistake, ...]:
    by_state: dict[str, _Mistake] = {}
    for entry in sorted(mistakes, key=lambda entry: -entry.loss):
        by_state.setdefault(entry.state, entry)
    return tuple(by_state.values())[:_BLUNDERS_KEPT]


def _result(run: Run, common: dict[str, Any], marks: _Marks) -> GradeResult:
    def rate(shortfall: float) -> float:
        return min(max(0.5 - shortfall, 0.0), 1.0)

    least, most = mean_interval(marks.shortfall, marks.shortfall_squared, marks.games)
    standing, estimate = standings(run)[0], not is_solvable(common["rules"])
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
        blunders=[mistake.decision(estimate) for mistake in marks.blunders],
        estimate=estimate,
    )
