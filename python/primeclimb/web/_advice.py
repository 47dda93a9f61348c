"""The engine's advice at the table: odds, hints and the worth of each space. None waits for a solve."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from primeclimb import judge
from primeclimb._core import GOAL, Move, State
from primeclimb.errors import InvalidState
from primeclimb.learn import sum_hint
from primeclimb.show import as_rivals
from primeclimb.web._endpoints import Json
from primeclimb.web._table import Match, game_endpoint
from primeclimb.web._views import hops, route

_BEST_SPACES = 3
_MOVES_TO_TRACE = 1000
"""Finding a move's steps takes time, and a big hand has a great many moves. So only the best are traced."""
_HINTS = 3


def odds(match: Match) -> Json:
    return judge.odds(match.session.state)._asdict()


def progress(match: Match) -> Json:
    return {"solving": match.solving()}


def hint(match: Match) -> Json:
    ranked = judge.advise(match.session.state)
    names = match.session.names
    if match.sums[match.session.state.player]:
        return {"nudge": sum_hint(ranked[0][1], names)}
    moves = [route(move, names) | {"chance": score} for score, move in ranked[:_HINTS]]
    # Each reason compares a move with the next best.
    for place, move in enumerate(moves[:-1]):
        move["reason"] = judge.Hints(ranked[place : place + 2]).why(names=as_rivals(names))
    return {"moves": moves, "exact": ranked.exact}


def spaces(match: Match) -> Json:
    """For each pawn of the next person to play, give their chance of winning if it ended on each space.

    That includes any bump or card that the space brings. Where the dice can take the pawn there, it is the
    chance after the best whole move that does.
    """
    session, state = match.session, match.session.state
    seat = min(match.people or [state.player], key=lambda seat: (seat - state.player) % state.players)
    try:
        _placed(state, seat, state.pawns[seat], seat)
    except InvalidState:
        # In mid-move, pawns may stand where they could not end a turn. Use the start of the move instead.
        state = session.pending[0].before if session.pending else state
    low, high = state.pawns[seat]
    # Marking where the roll reaches would give the answers to a player who does the sums.
    rolled = (
        state == session.state and state.phase == "move" and state.player == seat and not match.sums[seat]
    )
    ranked = judge.advise(state) if rolled else []
    pawns = []
    for space, other in {low: high, high: low}.items():
        if space != GOAL:
            reached = _reached(ranked, space)
            chances = [
                reached[there] if there in reached else _chance(state, seat, space, other, there)
                for there in range(GOAL + 1)
            ]
            best = sorted(range(GOAL), key=lambda there: -(chances[there] or 0))[:_BEST_SPACES]
            best = [there for there in best if chances[there] is not None]
            pawns.append({"space": space, "chances": chances, "best": best, "reached": sorted(reached)})
    return {"seat": seat, "pawns": pawns, "exact": judge.odds(session.start).exact}


def _reached(ranked: Iterable[tuple[float, Move]], space: int) -> dict[int, float]:
    """For each space where a move ends the pawn on `space`, return the score of the best such move."""
    reached: dict[int, float] = {}
    new = ((score, move) for score, move in ranked if set(move.pawns[move.player]) - reached.keys())
    for score, move in islice(new, _MOVES_TO_TRACE):
        for there in _ends(move, space):
            reached.setdefault(there, score)
    return reached


def _ends(move: Move, space: int) -> set[int]:
    """Return where the move takes the pawn on `space`. If two pawns met on the way, it could be either."""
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
    """Play a made-up last die onto `there`, so that the engine works out the bumps and the landing."""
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


ENDPOINTS = [
    game_endpoint("odds", odds),
    game_endpoint("hint", hint),
    game_endpoint("progress", progress),
    game_endpoint("spaces", spaces),
]
