"""What each decision of a game cost."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias, overload

from primeclimb._core import Move, State
from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb._text import counted
from primeclimb.games._events import turns_begun
from primeclimb.games._game import Game
from primeclimb.judge import advise, score_move, waiting_judge
from primeclimb.show import Data, Report, short, table

Progress: TypeAlias = Callable[[int, int], object]
"""Told how much is done, and of how much."""

_COSTLIEST = 5
_VISIBLE_LOSS = 0.0005  # anything less would print as 0.0%


@dataclass(frozen=True)
class Decision(Data):
    """`loss` is the win probability that `played` gives up against `best`; it may be an `estimate`."""

    state: State
    played: Move
    best: Move
    loss: float
    estimate: bool
    turn: int


@dataclass(frozen=True, repr=False)
class Analysis(Report, Sequence[Decision]):
    """A `Decision` for each move of a game, in order. `losses` has each seat's total."""

    rules: Rules | RuleSet
    names: tuple[str, ...]
    estimate: bool
    losses: tuple[float, ...]
    decisions: tuple[Decision, ...]

    def __len__(self) -> int:
        return len(self.decisions)

    @overload
    def __getitem__(self, index: int) -> Decision: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Decision]: ...
    def __getitem__(self, index: int | slice) -> Decision | Sequence[Decision]:
        return self.decisions[index]

    def _lines(self) -> list[str]:
        basis = "estimates, not exact" if self.estimate else "exact"
        rows: list[Sequence[object]] = [["turn", "seat", "pawns", "dice", "played", "better", "loss"]]
        for entry in self:
            state = entry.state
            pawns = "/".join(f"{low},{high}" for low, high in state.pawns)
            dice = state.card or ",".join(map(str, state.dice))
            verdict = [entry.best, points(entry.loss)] if entry.loss else ["", ""]
            rows.append([entry.turn, seat_letter(state.player), pawns, dice, entry.played, *verdict])
        totals = [
            [seat_letter(seat), short(name), points(loss)]
            for seat, (name, loss) in enumerate(zip(self.names, self.losses, strict=True))
        ]
        return [
            f"{' vs '.join(map(short, self.names))}: {counted(len(self), 'decision')}, {self.rules} rules",
            f"Losses are in points of win probability ({basis}).",
            "",
            *table("><<<<<>", rows),
            "",
            *table("<<>", [["seat", "player", "total loss"], *totals]),
        ]


def analyze(game: Game, *, progress: Progress | None = None) -> Analysis:
    """Compare each decision with the best one: exactly where the game is solved, else as `expert` sees it."""
    if not isinstance(game, Game):
        raise TypeError(f"analyze takes a Game, from play() or Game.load(), not {type(game).__name__}")
    waiting_judge(game.rules, game.start.players)
    return review(game, progress)


def review(game: Game, progress: Progress | None = None) -> Analysis:
    """Like `analyze`, but it gives estimates rather than wait for a solve."""
    decisions = []
    losses = [0.0] * game.start.players
    for turn, played in numbered_moves(game):
        decisions.append(_judge(played, turn))
        losses[played.player] += decisions[-1].loss
        if progress:
            progress(len(decisions), len(game.decisions))
    estimate = any(entry.estimate for entry in decisions)
    return Analysis(game.rules, game.names, estimate, tuple(losses), tuple(decisions))


def costliest(analysis: Analysis, seats: Collection[int]) -> list[Decision]:
    """The few decisions of these seats that lost the most, worst first."""
    slips = [entry for entry in analysis if entry.state.player in seats and entry.loss >= _VISIBLE_LOSS]
    return sorted(slips, key=lambda entry: -entry.loss)[:_COSTLIEST]


def _judge(played: Move, turn: int) -> Decision:
    advice = advise(played.before)
    score, best = advice.ranked[0]
    loss = 0.0 if played == best else score - score_move(played)
    if loss < 0:  # a hand too big to list can hide a better move than any that was ranked
        best, loss = played, 0.0
    return Decision(played.before, played, best, loss, not advice.exact, turn)


def numbered_moves(game: Game) -> Iterator[tuple[int, Move]]:
    """Each move, after the number of its turn."""
    turn = turns_begun(game.start)
    for event in game.history:
        if isinstance(event.what, Move):
            yield turn, event.what
        elif isinstance(event.what, tuple):
            turn += 1


def points(probability: float) -> str:
    return f"{100 * probability:.2f}"
