"""The worth of each space: a player's chance if a pawn ended the turn there, with all that comes of that.

Where the dice on the table can take it there, that is the worth of the best whole move that does.
"""

from contextlib import suppress

from primeclimb import judge
from primeclimb._core import GOAL, Move, State
from primeclimb.errors import InvalidState
from primeclimb.web._endpoints import Json
from primeclimb.web._frames import hops
from primeclimb.web._table import Match

_BEST = 3


def spaces(match: Match) -> Json:
    """For each pawn of the next person to play."""
    session, state = match.session, match.session.state
    seat = min(match.people or [state.player], key=lambda seat: (seat - state.player) % state.players)
    try:
        _placed(state, seat, state.pawns[seat], seat)
    except InvalidState:
        # Half way through a move, pawns can stand where they could not stay; then the turn's start must do.
        state = session.pending[0].before if session.pending else state
    low, high = state.pawns[seat]
    # What the roll reaches is not marked for a player who has yet to work it out.
    rolled = (
        state == session.state and state.phase == "move" and state.player == seat and not match.sums[seat]
    )
    ranked = judge.advise(state) if rolled else []
    pawns = []
    for space, other in {low: high, high: low}.items():
        if space != GOAL:
            reached = {there: score for score, move in reversed(ranked) for there in _ends(move, space)}
            chances = [
                reached[there] if there in reached else _chance(state, seat, space, other, there)
                for there in range(GOAL + 1)
            ]
            best = sorted(range(GOAL), key=lambda there: -(chances[there] or 0))[:_BEST]
            best = [there for there in best if chances[there] is not None]
            pawns.append({"space": space, "chances": chances, "best": best, "reached": sorted(reached)})
    return {"seat": seat, "pawns": pawns, "exact": judge.odds(session.start).exact}


def _ends(move: Move, space: int) -> set[int]:
    """Where the move's steps take the pawn on `space`. Two pawns that have met cannot be told apart."""
    pawns = [(at, at == space, False) for at in move.before.pawns[move.player]]
    for hop in hops(move.steps):
        here = [pawn for pawn in pawns if pawn[0] == hop["source"]]
        if hop["seat"] == move.player and here:
            pawns.remove(here[0])
            pawns.append((hop["target"], any(ours for _, ours, _ in here), True))
    return {at for at, ours, moved in pawns if ours and moved} & set(move.after.pawns[move.player])


def _chance(state: State, seat: int, space: int, other: int, there: int) -> float | None:
    with suppress(InvalidState):
        if there == space:
            return judge.odds(_placed(state, seat, (space, other), (seat + 1) % state.players)).chances[seat]
        if after := _arrival(state, seat, other, there):
            return judge.odds(after).chances[seat]
    return None


def _arrival(state: State, seat: int, other: int, there: int) -> State | None:
    """The pawn steps to `there` with a last die, so that the engine makes the bumps and the landing."""
    taken = {space for owner, pair in enumerate(state.pawns) if owner != seat for space in pair} | {other}
    near = range(max(there - state.rules.die, 1), min(there + state.rules.die + 1, GOAL))
    start = next((space for space in near if space != there and space not in taken), None)
    if start is None:
        return None
    last_die = _placed(state, seat, (start, other), seat).replace(dice=[abs(there - start)])
    after = last_die.play(f"{start}{there - start:+}")
    ending = [step for step in after.steps() if step.kind == "end"] if after.phase == "move" else []
    return ending[0].after if ending else after


def _placed(state: State, seat: int, pair: tuple[int, int], player: int) -> State:
    return State(
        [pair if index == seat else pawns for index, pawns in enumerate(state.pawns)],
        rules=state.rules,
        player=player,
        hands=state.hands,
        discard=state.discard,
        restricted=[index for index in state.restricted if index != seat],
    )
