"""Looking back on a game: who was winning when, what was luck, and what each decision cost."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias

from primeclimb._checks import check_callback
from primeclimb._core import Move
from primeclimb.games._analysis import Analysis, Decision, Kind, Moment
from primeclimb.judge import VISIBLE_GAP, Judge, ready_judge, waiting_judge
from primeclimb.records import Correction, Event, Game, turns_begun

Progress: TypeAlias = Callable[[int, int], object]
"""Told how much is done, and of how much."""

_COSTLIEST = 5


def analyze(game: Game, *, progress: Progress | None = None) -> Analysis:
    """Compare each decision with the best one, and tell luck from skill.

    It is exact where the game is solved, and else as `expert` sees it.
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
    """Each move, after the number of its turn."""
    return ((turn, event.what) for turn, event in _numbered(game) if isinstance(event.what, Move))


def _numbered(game: Game) -> Iterator[tuple[int, Event]]:
    turn = turns_begun(game.start)
    for event in game.history:
        turn += isinstance(event.what, tuple)
        yield turn, event


def _kind(event: Event) -> Kind:
    if isinstance(event.what, Correction):
        return "correction"
    return "draw" if isinstance(event.what, str) else "roll"


def _chances_after(judge: Judge, move: Move, score: float) -> tuple[float, ...]:
    """The mover has the move's score, so that the chances fall by just what a move is said to lose.

    The rivals share the rest as they do in a fresh estimate.
    """
    fresh = judge.chances(move.after)
    rest = sum(chance for seat, chance in enumerate(fresh) if seat != move.player)
    if judge.exact or not rest:
        return fresh
    score = min(max(score, 0.0), 1.0)
    return tuple(
        score if seat == move.player else (1 - score) * each / rest for seat, each in enumerate(fresh)
    )
