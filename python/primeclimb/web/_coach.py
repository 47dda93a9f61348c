"""Odds, hints, the worth of each space, and the review. None of them waits for a solve."""

from collections.abc import Sequence

from primeclimb import games, judge
from primeclimb._core import Move, State
from primeclimb.errors import InvalidState
from primeclimb.show import FINISH, describe_step
from primeclimb.web._frames import hops
from primeclimb.web._play import Match
from primeclimb.web._requests import Json

_HINTS = 3
_BEST_SPACES = 3


def odds(match: Match) -> Json:
    return judge.odds(match.session.state)._asdict()


def progress(match: Match) -> Json:
    return {"solving": games.solve_meanwhile(match.session.state)}


def hint(match: Match) -> Json:
    ranked, exact = judge.advise(match.session.state)
    moves = [_route(move, match.session.names) | {"chance": score} for score, move in ranked[:_HINTS]]
    return {"moves": moves, "exact": exact}


def review(match: Match) -> Json:
    """The costliest moves of the people at the table, or of the bots if they played alone."""
    session = match.session
    seats = match.people or range(session.start.players)
    analysis = games.review(session.game())
    mistakes = [
        {
            "seat": entry.state.player,
            "turn": entry.turn,
            "loss": entry.loss,
            "pawns": entry.state.pawns,
            "played": _route(entry.played, session.names),
            "best": _route(entry.best, session.names),
        }
        for entry in games.costliest(analysis, seats)
    ]
    decisions = sum(entry.state.player in seats for entry in analysis)
    return {"mistakes": mistakes, "decisions": decisions, "exact": not analysis.estimate}


def _route(move: Move, names: Sequence[str]) -> Json:
    steps = [step for step in move.steps if step.kind != "end"] or move.steps
    first, *rest = (describe_step(step, names) for step in steps)
    words = ", then ".join([first, *(part[0].lower() + part[1:] for part in rest)])
    return {"text": str(move), "words": words, "hops": hops(steps)}


def spaces(match: Match) -> Json:
    """For each pawn of the next person to play, their chance to win if it ended the turn on each space."""
    session, state = match.session, match.session.state
    seat = min(match.people or [state.player], key=lambda seat: (seat - state.player) % state.players)
    # Half way through a move, pawns can stand where they could not stay; then the turn's start must do.
    if _chance(state, seat, state.pawns[seat]) is None and session.pending:
        state = session.pending[0].before
    low, high = state.pawns[seat]
    pawns = []
    for space, other in {low: high, high: low}.items():
        if space != FINISH:
            chances = [_chance(state, seat, (there, other)) for there in range(FINISH + 1)]
            best = sorted(range(FINISH), key=lambda there: -(chances[there] or 0))[:_BEST_SPACES]
            pawns.append(
                {"space": space, "chances": chances, "best": [s for s in best if chances[s] is not None]}
            )
    return {"seat": seat, "pawns": pawns, "exact": judge.odds(session.start).exact}


def _chance(state: State, seat: int, pair: tuple[int, int]) -> float | None:
    """The seat's chance after a turn that leaves its pawns there, if the engine allows such a position."""
    if pair == (FINISH, FINISH):
        return 1.0
    try:
        after = State(
            [pair if index == seat else pawns for index, pawns in enumerate(state.pawns)],
            rules=state.rules,
            player=(seat + 1) % state.players,
            hands=state.hands,
            discard=state.discard,
            restricted=[index for index in state.restricted if index != seat],
        )
    except InvalidState:
        return None
    return judge.odds(after).chances[seat]
