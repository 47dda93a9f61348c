"""A bot's win rate with the luck taken out, and what its mistakes cost.

A bot's chance of winning changes through chance, which averages zero, and through mistakes. `perfect` makes
none. So against it, a game's luck-free score is the opening chance less what the bot's own moves gave up.

Against any other rival, the score is the game's result less the luck of its rolls and draws. That has no
bias, even where the game is not solved and the cost of each mistake is only the engine's estimate.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, SupportsIndex

from primeclimb._checks import integer
from primeclimb._core import State
from primeclimb._files import StrPath
from primeclimb._text import counted
from primeclimb.arena._compare import luck_free_score
from primeclimb.arena._results import Result
from primeclimb.arena._run import Run, plain_signature
from primeclimb.arena._schedule import Seats
from primeclimb.arena._scoreboard import Scoreboard
from primeclimb.arena._stats import mean_interval
from primeclimb.bots import BotSpec, Player, expert, perfect
from primeclimb.games import Decision, Progress, numbered_moves, points, starting_state
from primeclimb.judge import waiting_judge
from primeclimb.records import Game
from primeclimb.show import short, span, table
from primeclimb.tables import is_solvable

_BLUNDERS_KEPT = 10
_UNSEEN_LOSS = 0.3
"""The interval allows for one more game that loses this much, since a sample can miss rare blunders."""


@dataclass(frozen=True, repr=False)
class GradeResult(Result):
    """The result of `grade`.

    Attributes:
        name: The bot's name.
        win_rate: Its win rate with the luck taken out. For a very weak bot, counting wins is sharper.
        interval: The 95% interval of `win_rate`.
        counted_win_rate: Its win rate from who won the same games.
        counted_interval: The 95% interval of `counted_win_rate`.
        moves: Its unforced moves.
        mistakes: How many of them lost any win probability.
        loss_per_move: The mean loss over all of `moves`.
        blunders: Its ten worst decisions, each in a different position.
        estimate: Whether the losses are the engine's estimates, because the game is not solved.
        against: The rival's name.
        lost: The numbers of the first hundred games that the bot lost, for `game(i)`.
            It is `None` in a result that version 0.1 pickled, which did not keep them.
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
    against: str = "perfect"
    lost: list[int] | None = None

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, values = state  # before 0.2, the rival followed from the rules
        super().__setstate__(
            (version, {"against": "expert" if values.get("estimate") else "perfect"} | values)
        )

    def _lines(self) -> list[str]:
        rival = "perfect play" if self.against == "perfect" else short(self.against)
        rates = [
            ["", "win rate", "95% interval"],
            ["luck-adjusted", f"{self.win_rate:.2%}", span(self.interval, 2)],
            ["counting wins", f"{self.counted_win_rate:.2%}", span(self.counted_interval, 2)],
        ]
        lines = [
            *self._title_of_two(short(self.name), "against", rival),
            *table("<>>", rates),
            "",
            f"Loss per move: {100 * self.loss_per_move:.3f} points of win probability "
            f"({counted(self.mistakes, 'mistake')} in {counted(self.moves, 'unforced move')}).",
        ]
        if self.estimate:
            lines.append("This game is not solved, so the losses are expert's estimates.")
        if self.blunders:
            rows = [[points(each.loss), each.played, each.best, f'"{each.state}"'] for each in self.blunders]
            lines += ["", "Worst blunders. To see every move in one: primeclimb moves --best POSITION"]
            lines += table("><<<", [["loss", "played", "best", "position"], *rows])
        return lines


class _Mistake(NamedTuple):
    """A `Decision` in a form that a journal can keep."""

    loss: float
    state: str
    played: str
    best: str
    turn: int

    def decision(self, estimate: bool) -> Decision:
        state = State.parse(self.state)
        return Decision(state, state.move(self.played), state.move(self.best), self.loss, estimate, self.turn)


class _Marks(NamedTuple):
    """Sums over games. A game's `shortfall` is how far its luck-free score is below its opening chance."""

    games: int = 0
    shortfall: float = 0.0
    shortfall_squared: float = 0.0
    loss: float = 0.0
    moves: int = 0
    mistakes: int = 0
    blunders: tuple[_Mistake, ...] = ()

    def plus(self, other: Sequence[Any]) -> "_Marks":
        """Add other marks, which are plain lists if they came from a journal."""
        sums = [mine + theirs for mine, theirs in zip(self[:-1], other[:-1], strict=True)]
        return _Marks(*sums)._replace(blunders=_worst([*self.blunders, *map(_Mistake._make, other[-1])]))


@plain_signature
def grade(
    bot: BotSpec,
    *,
    against: BotSpec | None = None,
    games: SupportsIndex = 1000,
    players: SupportsIndex = 2,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex | None = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    journal: StrPath | None = None,
    trust_journal: bool = False,
) -> GradeResult:
    """Measure a bot's win rate with the luck taken out, and find its worst moves.

    The games are those of `match(bot, against)` with the same arguments. The default rival is `perfect`
    where the game is solved, and otherwise `expert`. A bot's fault raises a `BotError`.
    """
    start = starting_state(rules, None, integer("players", players))
    solved = is_solvable(start.rules, start.players)
    own = Player.of(bot)
    rival = Player.of(("perfect" if solved else "expert") if against is None else against)
    own_is_perfect, rival_is_perfect = (
        solved and (each.source is perfect or each.source is expert) for each in (own, rival)
    )
    run = Run(
        "grade",
        [own, rival],
        start,
        games=games,
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
        progress=progress,
        journal=journal,
        trust_journal=trust_journal,
        observe=partial(_mark, rival_is_perfect),
    )
    waiting_judge(start.rules, start.players)  # so that its table is solved once, and not by each worker
    total = _Marks()

    def add(marks: Sequence[Any]) -> None:
        nonlocal total
        total = total.plus(marks)

    def rate(shortfall: float) -> float:
        return min(max(1 / start.players - shortfall, 0.0), 1.0)  # the seats' opening chances add up to 1

    def result(board: Scoreboard, common: dict[str, Any]) -> GradeResult:
        unseen = 0.0 if own_is_perfect and rival_is_perfect else _UNSEEN_LOSS
        least, most = mean_interval(total.shortfall, total.shortfall_squared + unseen**2, total.games)
        if rival_is_perfect and total.games > 1 and not board.unfinished:
            least = max(least, 0.0)  # nothing does better than even against perfect play
        score = board.scores()[0]
        return GradeResult(
            **common,
            name=board.names[0],
            win_rate=rate(total.shortfall / total.games),
            interval=(rate(most), rate(least)),
            counted_win_rate=score.win_rate,
            counted_interval=score.interval,
            moves=total.moves,
            mistakes=total.mistakes,
            loss_per_move=total.loss / max(total.moves, 1),
            blunders=[mistake.decision(not solved) for mistake in total.blunders],
            estimate=not solved,
            against=rival.name if rival.built_in else board.names[1],
            lost=board.lost,
        )

    return run.play(result, add)


def _mark(rival_is_perfect: bool, game: Game, seats: Seats) -> _Marks:
    judge = waiting_judge(game.rules, len(seats))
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
    shortfall = loss = sum(mistake.loss for mistake in mistakes)
    if not rival_is_perfect:
        shortfall = judge.chances(game.start)[seat] - luck_free_score(game, seats)
    elif game.winner is None:  # it counts half, as in a match, whatever the position was worth
        shortfall += judge.chances(game.final)[seat] - 0.5
    return _Marks(1, shortfall, shortfall**2, loss, moves, len(mistakes), _worst(mistakes))


def _worst(mistakes: Iterable[_Mistake]) -> tuple[_Mistake, ...]:
    by_state: dict[str, _Mistake] = {}
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.loss):
        by_state.setdefault(mistake.state, mistake)
    return tuple(by_state.values())[:_BLUNDERS_KEPT]
