"""Looking back on a game: who was winning when, what was luck, and what each decision cost."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from textwrap import wrap
from typing import Literal, NamedTuple, TypeAlias, overload

from primeclimb._checks import check_callback
from primeclimb._core import GOAL, Move, State
from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb._text import counted, listed
from primeclimb.judge import VISIBLE_GAP, Judge, ready_judge, waiting_judge, why
from primeclimb.records import Correction, Event, Game, turns_begun
from primeclimb.show import Data, Report, as_rivals, short, table

Progress: TypeAlias = Callable[[int, int], object]
"""A function that is called with how much is done, and the total."""
_Cause: TypeAlias = Literal["start", "roll", "draw", "move", "correction"]
Mark: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]

_LEAST_LOSS: dict[Mark, float] = {"blunder": 0.08, "mistake": 0.03, "inaccuracy": 0.01}
_WIDTH = 78
_COSTLIEST = 5
_CHANCES_SHOWN = 3
_LEAST_CHANCE = 0.001
_FAR = 10
"""A gain of this many spaces is big enough for a child to notice."""


@dataclass(frozen=True)
class Decision(Data):
    """One move of a game, compared with the best one.

    Attributes:
        state: The position in which it was chosen.
        played: The move that was played.
        best: The best move there. If some move won at once, this one does.
        loss: The chance of winning that `played` gave up, from 0 to 1. It prints in points (hundredths).
        estimate: Whether `loss` is an estimate, and not exact.
        turn: The number of the turn, counting those of all seats.
    """

    state: State
    played: Move
    best: Move
    loss: float
    estimate: bool
    turn: int

    @property
    def mark(self) -> Mark | None:
        """`inaccuracy` for a loss of 1 point or more, `mistake` from 3, `blunder` from 8, and else `None`."""
        return next((mark for mark, least in _LEAST_LOSS.items() if self.loss >= least), None)

    @cached_property
    def reason(self) -> str | None:
        """Why `best` beats `played`, told to the mover. It is `None` for a loss under 0.05 points."""
        return self.explain() if self.loss >= VISIBLE_GAP else None

    def explain(self, names: Sequence[str] | None = None) -> str:
        """The reason, with the rivals called by these names, which are by seat."""
        return why(self.best, self.played, gap=self.loss, names=names and as_rivals(names))

    def _fields(self) -> dict[str, object]:
        return super()._fields() | {"mark": self.mark, "reason": self.reason}


@dataclass(frozen=True)
class Moment(Data):
    """The game at its start, or after one event.

    Attributes:
        state: The position.
        chances: Each seat's chance of winning there, by seat.
        kind: What led to it: `start`, `roll`, `draw`, `move` or `correction`.
        seat: Whose roll, draw, move or correction that was.
        turn: The number of the turn.
        decision: For a move, its index in the analysis.
    """

    state: State
    chances: tuple[float, ...]
    kind: _Cause
    seat: int
    turn: int
    decision: int | None = None


@dataclass(frozen=True)
class Account(Data):
    """How one seat's chance of winning went from `start` to `end`. The other parts add up to the change.

    Attributes:
        start: The chance before the first event.
        luck: What the seat's own rolls and draws gained over average ones.
        skill: What its moves gained over the best ones. This is its total loss, negated.
        rivals_luck: What the other seats' rolls and draws did to its chance.
        rivals_skill: What their moves did to it.
        corrections: What corrections at a real table did to it.
        end: The chance after the last event.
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
    """The review of a game: a sequence with a `Decision` for each move. It prints as a table.

    Attributes:
        rules: The game's rule set.
        names: The players, by seat.
        estimate: Whether the figures are estimates, and not exact.
        losses: Each seat's total loss.
        decisions: The same decisions, as a tuple.
        moments: A `Moment` for the start, and one after each event of the game's history.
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
        gains: defaultdict[tuple[_Cause, bool], float] = defaultdict(float)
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
    """A probability in hundredths, for printing."""
    return f"{100 * probability:.2f}"


def analyze(game: Game, *, progress: Progress | None = None) -> Analysis:
    """Compare each move of a game with the best one, and tell luck from skill.

    The result is exact where the game is solved, and this waits for that table. Elsewhere it is as `expert`
    sees it. `progress(done, total)` is called after each move.
    """
    if not isinstance(game, Game):
        raise TypeError(f"analyze takes a Game, from play() or Game.load(), not {type(game).__name__}")
    check_callback("progress", progress, "done, total")
    waiting_judge(game.rules, game.start.players)
    return review(game, progress)


def review(game: Game, progress: Progress | None = None) -> Analysis:
    """Like `analyze`, but it gives estimates rather than wait for a solve."""
    start = game.start
    judge = ready_judge(game.rules, start.players)
    moments = [Moment(start, judge.chances(start), "start", start.player, turns_begun(start))]
    decisions: list[Decision] = []
    losses = [0.0] * start.players
    for turn, event in _numbered(game):
        before, what, after = event
        seat = what.seat if isinstance(what, Correction) else before.player
        if not isinstance(what, Move):
            moments.append(Moment(after, judge.chances(after), _kind(event), seat, turn))
            continue
        best, loss = judge.slip(what)
        chances = _chances_after(judge, what, moments[-1].chances[seat] - loss)
        moments.append(Moment(after, chances, "move", seat, turn, len(decisions)))
        decisions.append(Decision(before, what, best, loss, not judge.exact, turn))
        losses[seat] += loss
        if progress:
            progress(len(decisions), len(game.decisions))
    return Analysis(game.rules, game.names, not judge.exact, tuple(losses), tuple(decisions), tuple(moments))


def costliest(analysis: Analysis, seats: Collection[int]) -> list[Decision]:
    """The few decisions of these seats that lost the most, worst first."""
    slips = [entry for entry in analysis if entry.state.player in seats and entry.loss >= VISIBLE_GAP]
    return sorted(slips, key=lambda entry: -entry.loss)[:_COSTLIEST]


def numbered_moves(game: Game) -> Iterator[tuple[int, Move]]:
    """Each move of a game, with the number of its turn."""
    return ((turn, event.what) for turn, event in _numbered(game) if isinstance(event.what, Move))


def _numbered(game: Game) -> Iterator[tuple[int, Event]]:
    turn = turns_begun(game.start)
    for event in game.history:
        turn += isinstance(event.what, tuple)
        yield turn, event


def _kind(event: Event) -> _Cause:
    if isinstance(event.what, Correction):
        return "correction"
    return "draw" if isinstance(event.what, str) else "roll"


def _chances_after(judge: Judge, move: Move, score: float) -> tuple[float, ...]:
    """Each seat's chance after a move. The mover's is `score`, so that it falls by exactly the move's loss.

    The rivals share the rest in the proportions of a fresh estimate.
    """
    fresh = judge.chances(move.after)
    rest = sum(chance for seat, chance in enumerate(fresh) if seat != move.player)
    if judge.exact or not rest:
        return fresh
    score = min(max(score, 0.0), 1.0)
    return tuple(
        score if seat == move.player else (1 - score) * each / rest for seat, each in enumerate(fresh)
    )


class Highlight(NamedTuple):
    decision: Decision
    index: int  # type: ignore[assignment]
    """Its place in the analysis."""
    words: str
    """What was good about the move, or about the one that was missed. It gives away no answer."""


class Highlights(NamedTuple):
    best: Highlight | None
    missed: tuple[Highlight, ...]


def highlights(analysis: Analysis, seat: int, names: Sequence[str]) -> Highlights:
    """The review for a child who does the sums: their best move, and up to three chances that they missed.

    Their sums were right, so nothing is marked or scored. The chances are in the order of play.
    """
    own = {index: entry for index, entry in enumerate(analysis) if entry.state.player == seat}
    missed_gains = {
        index: _visible_gain(entry.best, names, entry.played)
        for index, entry in own.items()
        if is_missed_chance(entry)
    }
    # A gain that shows on the board teaches more than one that only the odds show.
    ranked = sorted(missed_gains, key=lambda index: (not missed_gains[index], -own[index].loss))
    missed = tuple(
        Highlight(own[index], index, f"You could have {missed_gains[index] or 'found a better space'}.")
        for index in sorted(ranked[:_CHANCES_SHOWN])
    )
    choices = [index for index in own if index not in missed_gains and len(own[index].state.steps()) > 1]
    if not choices:
        return Highlights(None, missed)
    gains = _gains_with_the_roll(analysis)
    index = max(choices, key=gains.__getitem__)
    gain = _visible_gain(own[index].played, names)
    return Highlights(Highlight(own[index], index, f"You {gain}!" if gain else "Well chosen!"), missed)


def is_missed_chance(decision: Decision) -> bool:
    """Whether a child could have done better. This needs less loss than a mark: junior's losses are small."""
    missed_a_win = decision.best.after.winner is not None and decision.played.after.winner is None
    return missed_a_win or decision.loss >= _LEAST_CHANCE


def _gains_with_the_roll(analysis: Analysis) -> dict[int, float]:
    """For each decision, how far the mover's chance rose from before the roll or draw that led to it."""
    moments = analysis.moments
    return {
        moment.decision: moment.chances[moment.seat] - moments[max(index - 2, 0)].chances[moment.seat]
        for index, moment in enumerate(moments)
        if moment.decision is not None
    }


def _visible_gain(move: Move, names: Sequence[str], other: Move | None = None) -> str | None:
    """What a move did that the `other` move, or standing still, did not: `bumped Otter`."""
    seat = move.player
    pawns, other_pawns = move.after.pawns[seat], (other.after if other else move.before).pawns[seat]

    def rivals_bumped(move: Move | None) -> list[int]:
        return [bumped for bumped, _, _ in (move.bumps if move else ()) if bumped != seat]

    def reward(move: Move | None) -> str | None:
        if move and any(step.kind == "magic" for step in move.steps):
            return "a magic move"
        return "a card" if move and move.after.phase == "draw" else None

    if move.after.winner == seat:
        return "won the game"
    if pawns.count(GOAL) > other_pawns.count(GOAL):
        return "brought a pawn home"
    if len(rivals_bumped(move)) > len(rivals_bumped(other)):
        return f"bumped {listed(dict.fromkeys(as_rivals(names)[rival] for rival in rivals_bumped(move)))}"
    if reward(move) and not reward(other):
        return f"landed on a red space, for {reward(move)}"
    if sum(pawns) - sum(other_pawns) >= _FAR:
        return "climbed much further" if other else "climbed a long way"
    return None
