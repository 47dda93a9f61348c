"""What a review of a game finds, and how that prints."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from textwrap import wrap
from typing import Literal, TypeAlias, overload

from primeclimb._core import Move, State
from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb._text import counted
from primeclimb.judge import VISIBLE_GAP, why
from primeclimb.show import Data, Report, as_rivals, short, table

Kind: TypeAlias = Literal["start", "roll", "draw", "move", "correction"]
Mark: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]

_LEAST_LOSS: dict[Mark, float] = {"blunder": 0.08, "mistake": 0.03, "inaccuracy": 0.01}
_WIDTH = 78


@dataclass(frozen=True)
class Decision(Data):
    """`loss` is the win probability that `played` gives up against `best`; it may be an `estimate`."""

    state: State
    played: Move
    best: Move
    loss: float
    estimate: bool
    turn: int

    @property
    def mark(self) -> Mark | None:
        """From a loss of 1 point `inaccuracy`, from 3 `mistake`, and from 8 `blunder`."""
        return next((mark for mark, least in _LEAST_LOSS.items() if self.loss >= least), None)

    @cached_property
    def reason(self) -> str | None:
        """Why `best` beats `played`, told to the mover; `None` if next to nothing was lost."""
        return self.explain() if self.loss >= VISIBLE_GAP else None

    def explain(self, names: Sequence[str] | None = None) -> str:
        """The reason, with the rivals called by these names, which are by seat."""
        return why(self.best, self.played, gap=self.loss, names=names and as_rivals(names))

    def _fields(self) -> dict[str, object]:
        return super()._fields() | {"mark": self.mark, "reason": self.reason}


@dataclass(frozen=True)
class Moment(Data):
    """Each seat's `chances` of winning in `state`, to which `seat`'s roll, draw, move or correction led."""

    state: State
    chances: tuple[float, ...]
    kind: Kind
    seat: int
    turn: int
    decision: int | None = None
    """For a move, its index in the analysis."""


@dataclass(frozen=True)
class Account(Data):
    """How one seat's chance of winning went from `start` to `end`. The parts between add up to the change.

    Luck compares each roll and draw with the average one, and skill each move with the best one.
    """

    start: float
    luck: float
    skill: float
    rivals_luck: float
    rivals_skill: float
    corrections: float
    end: float


@dataclass(frozen=True, repr=False)
class Analysis(Report, Sequence[Decision]):
    """A `Decision` for each move of a game, in order. `losses` has each seat's total.

    `moments[i]` is the game after `i` events of its history.
    """

    rules: Rules | RuleSet
    names: tuple[str, ...]
    estimate: bool
    losses: tuple[float, ...]
    decisions: tuple[Decision, ...]
    moments: tuple[Moment, ...] = ()  # the first release's pickles have none

    def __len__(self) -> int:
        return len(self.decisions)

    @overload
    def __getitem__(self, index: int) -> Decision: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Decision]: ...
    def __getitem__(self, index: int | slice) -> Decision | Sequence[Decision]:
        return self.decisions[index]

    @property
    def mistakes(self) -> list[Decision]:
        """The decisions that have a mark, in order."""
        return [entry for entry in self if entry.mark]

    @cached_property
    def accounts(self) -> tuple[Account, ...]:
        """Luck and skill, by seat."""
        return tuple(map(self._account, range(len(self.names)))) if self.moments else ()

    def _account(self, seat: int) -> Account:
        gains: defaultdict[tuple[Kind, bool], float] = defaultdict(float)
        for before, now in pairwise(self.moments):
            gains[now.kind, now.seat == seat] += now.chances[seat] - before.chances[seat]
        return Account(
            start=self.moments[0].chances[seat],
            luck=gains["roll", True] + gains["draw", True],
            skill=gains["move", True],
            rivals_luck=gains["roll", False] + gains["draw", False],
            rivals_skill=gains["move", False],
            corrections=gains["correction", True] + gains["correction", False],
            end=self.moments[-1].chances[seat],
        )

    def _fields(self) -> dict[str, object]:
        return super()._fields() | {"accounts": self.accounts}

    def _lines(self) -> list[str]:
        basis = "estimates, not exact" if self.estimate else "exact"
        return [
            f"{' vs '.join(map(short, self.names))}: {counted(len(self), 'decision')}, {self.rules} rules",
            f"Losses are in points of win probability ({basis}).",
            *self._move_lines(),
            *self._mistake_lines(),
            "",
            *self._account_lines(),
        ]

    def _move_lines(self) -> list[str]:
        wins = {moment.decision: f"{moment.chances[moment.seat]:.1%}" for moment in self.moments}
        rows: list[Sequence[object]] = [["turn", "seat", "pawns", "dice", "played", "wins", "better", "loss"]]
        for index, entry in enumerate(self):
            state = entry.state
            pawns = "/".join(f"{low},{high}" for low, high in state.pawns)
            dice = state.card or ",".join(map(str, state.dice))
            verdict = [entry.best, points(entry.loss)] if entry.loss else ["", ""]
            seat = seat_letter(state.player)
            rows.append([entry.turn, seat, pawns, dice, entry.played, wins.get(index, ""), *verdict])
        return ["", *table("><<<<><>", rows)] if self else []

    def _mistake_lines(self) -> Iterator[str]:
        for entry in self.mistakes:
            seat, cost = seat_letter(entry.state.player), points(entry.loss)
            yield ""
            yield f"Turn {entry.turn}, {seat}'s {entry.mark} ({cost}): {entry.played}. Better: {entry.best}."
            yield from wrap(entry.reason or "", _WIDTH, initial_indent="  ", subsequent_indent="  ")

    def _account_lines(self) -> list[str]:
        rows: list[Sequence[object]] = [
            ["seat", *map(seat_letter, range(len(self.names)))],
            ["player", *map(short, self.names)],
            ["total loss", *map(points, self.losses)],
        ]
        if self.accounts:
            parts = {
                "luck": "own luck",
                "skill": "own moves",
                "rivals_luck": "rivals' luck",
                "rivals_skill": "rivals' moves",
            }
            if any(moment.kind == "correction" for moment in self.moments):
                parts["corrections"] = "corrections"
            rows[-1] = ["chance at the start", *(f"{account.start:.2%}" for account in self.accounts)]
            for part, words in parts.items():
                rows.append([words, *(f"{100 * getattr(each, part):+z.2f}" for each in self.accounts)])
            rows.append(["chance at the end", *(f"{account.end:.2%}" for account in self.accounts)])
        return table("<" + ">" * len(self.names), rows)


def points(probability: float) -> str:
    return f"{100 * probability:.2f}"
