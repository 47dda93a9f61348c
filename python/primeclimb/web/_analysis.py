"""The analysis board: setting up a position, ranking its moves, and rolling them out."""

import secrets
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from primeclimb import games
from primeclimb._core import GOAL, MAX_PLAYERS, Move, Moves, State, rules_named
from primeclimb._rules import seat_letter
from primeclimb.errors import InvalidArgument, ParseError
from primeclimb.judge import Hints, Judge, Rollout, odds, ready_judge, rolling_out
from primeclimb.records import Game, RulesNotGiven
from primeclimb.show import as_rivals
from primeclimb.tables import is_solvable
from primeclimb.web._endpoints import NEEDS_RULES, Body, Endpoint, Json, Reports, Word, file_text
from primeclimb.web._views import route, situation
from primeclimb.web._visit import Visit

_MOVES_ON_A_PAGE = 10
_MAX_DEPTH = 2
_BIG_HAND = 5
"""With so many keepers a roll can have a million moves, so the request counts as slow."""

_GAMES_AT_A_TIME = 5
_MIN_GAMES, _MAX_GAMES = 100, 5000
_MARGIN_WANTED = 0.005
_REPORT_SECONDS = 0.5
_TOO_CLOSE = "These games cannot tell it from the other leading moves."

_Cards = Annotated[tuple[Word, ...], Field(max_length=64)]


class Named(Body):
    """A request that may carry the players' names, if its position came from a game."""

    names: list[Word] = Field(default_factory=list, max_length=MAX_PLAYERS)

    def called(self, state: State) -> list[str]:
        """Return a name for each seat. One that has none goes by its letter."""
        return [*self.names, *map(seat_letter, range(len(self.names), state.players))][: state.players]

    def rivals(self, state: State) -> list[str]:
        return as_rivals(self.called(state))


class Position(Named):
    state: Annotated[str, Field(max_length=2000)]
    played: Word | None = None
    """The move that was made there, if the position came from a game."""

    def is_slow(self) -> bool:
        return max(map(len, State.parse(self.state).hands)) >= _BIG_HAND


class Draw(Position):
    card: Word | None = None
    """A card to draw in the position, before it is described."""


class SeatContents(Body):
    pawns: Annotated[tuple[int, ...], Field(max_length=2)] = ()
    hand: _Cards = ()
    restricted: bool = False


class Arrangement(Named):
    rules: Word
    seats: Annotated[list[SeatContents], Field(max_length=MAX_PLAYERS)]
    player: int = 0
    discard: _Cards = ()
    roll: tuple[int, int] | None = None

    def is_slow(self) -> bool:
        return any(len(seat.hand) >= _BIG_HAND for seat in self.seats)


class Source(Body):
    """One of: a file's bytes in base64, a saved game, or text that was pasted."""

    data: str | None = None
    kept: Word | None = None
    text: str = ""
    rules: Word | None = None
    """For a typed record that does not say which game it is."""


class Search(Position):
    depth: Annotated[int, Field(ge=1, le=_MAX_DEPTH)] | None = None
    space: Annotated[int, Field(ge=0, le=GOAL)] | None = None
    """List only the moves that leave a pawn there."""
    skip: Annotated[int, Field(ge=0)] = 0

    def is_slow(self) -> bool:
        return self.depth is not None or super().is_slow()


class Candidates(Position):
    moves: list[Word] = Field(default_factory=list, max_length=5)
    """The moves to roll out. With none, the position itself is rolled out."""


def read(visit: Visit, request: Source) -> Json:
    """Return the `record` of a game, or the `state` of a position."""
    if request.kept is not None:
        return {"record": visit.games().open(request.kept).game.dumps()}
    text = (request.text if request.data is None else file_text(request.data)).strip()
    if not text:
        raise ParseError("There is nothing to read.")
    # A state is one line, whose second word is its pawns.
    if "\n" not in text and "/" in "".join(text.split()[1:2]):
        return {"state": str(State.parse(text))}
    try:
        return {"record": Game.loads(text + "\n", rules=request.rules).dumps()}
    except RulesNotGiven:
        return NEEDS_RULES


def describe(visit: Visit, request: Draw) -> Json:
    state = State.parse(request.state)
    if request.card is not None:
        return _described(state.draw(request.card), request)
    return _described(state, request, request.played)


def arrange(visit: Visit, request: Arrangement) -> Json:
    """Build a position piece by piece. Cards, pawns and dice that these rules lack are put away."""
    rules, seats = rules_named(request.rules), request.seats
    box = Counter({card.name: card.copies for card in rules.cards})

    def dealt(cards: Iterable[str]) -> list[str]:
        taken = Counter(cards) & box
        box.subtract(taken)
        return list(taken.elements())

    pawns = [[*sorted(seat.pawns), 0, 0][: rules.pawns] for seat in seats]
    if any(set(each) == {GOAL} for each in pawns):
        raise InvalidArgument(f"A player with every pawn on {GOAL} has won, which leaves nothing to study.")
    state = State(
        pawns,
        rules=rules,
        player=request.player if request.player < len(seats) else 0,
        hands=[dealt(seat.hand) for seat in seats],
        discard=dealt(request.discard),
        restricted=[index for index, seat in enumerate(seats) if seat.restricted and rules.cards],
    )
    if request.roll and max(request.roll) <= rules.die:
        state = state.roll(*request.roll)
    return _described(state, request)


def solving(visit: Visit, request: Draw) -> Json:
    return {"solving": games.solve_meanwhile(State.parse(request.state))}


def _described(state: State, request: Named, played: str | None = None) -> Json:
    solving = games.solve_meanwhile(state)
    names = request.called(state)
    chances, exact = odds(state)
    return {
        "view": situation(state, names, choosing=False),
        "arrangement": _arrangement(state),
        "deck": Counter(state.deck),
        "keepers": [card.name for card in state.rules.cards if card.keeper],
        "chances": chances,
        "exact": exact,
        "solvable": is_solvable(state.rules, state.players),
        "solving": solving,
        "look": _ranking(Search(state=str(state), names=names, played=played)),
    }


def _arrangement(state: State) -> Json:
    """Return the nearest `Arrangement` to a position. It has only whole rolls, and no card half played."""
    seats = [
        {"pawns": pawns[: state.rules.pawns], "hand": hand, "restricted": seat in state.restricted}
        for seat, (pawns, hand) in enumerate(zip(state.pawns, state.hands, strict=True))
    ]
    roll = (state.dice[0], state.dice[-1]) if state.dice else None
    return {
        "rules": state.rules,
        "seats": seats,
        "player": state.player,
        "discard": state.discard,
        "roll": roll if roll and State(rules=state.rules).roll(*roll).dice == state.dice else None,
    }


def search(visit: Visit, request: Search) -> Json:
    return _ranking(request)


def _ranking(request: Search) -> Json:
    """Return a page of the moves, best first. If there is no move to choose, return each seat's chance."""
    state = State.parse(request.state)
    judge = ready_judge(state.rules, state.players)
    if state.phase != "move":
        chances = judge.evaluate([state], request.depth or 0)[0]
        return {"seats": [{"chance": chance} for chance in chances.tolist()]}
    moves = judge.moves(state)
    order, scores = (
        judge.rank(moves) if judge.exact or request.depth is None else _deep_rank(judge, state, request.depth)
    )
    ends = moves.pawns[order, state.player, : state.rules.pawns]
    ranks = np.flatnonzero((ends == request.space).any(axis=1) | (request.space is None))
    shown = ranks[request.skip : request.skip + _MOVES_ON_A_PAGE].tolist()
    played = None if request.played is None else state.move(request.played)

    def entry(rank: int) -> tuple[float, Move]:
        return float(scores[rank]), moves[order[rank]]

    def ranked(rank: int | None, score: float, move: Move) -> Json:
        hints = Hints(leaders if move == leaders[0][1] else [*leaders, (score, move)])
        return _move_row(move, request) | {
            "rank": None if rank is None else rank + 1,
            "chance": score,
            "loss": max(leaders[0][0] - score, 0),
            "reason": hints.why(move, names=request.rivals(state)),
        }

    leaders = [entry(rank) for rank in range(min(len(moves), 2))]
    answer = {
        "moves": [ranked(rank, *entry(rank)) for rank in shown],
        "count": len(ranks),
        "complete": moves.complete,
        "reach": _reach(state, ends, scores),
    }
    if played is not None:
        rank = _rank_of(played, moves, order)
        answer["played"] = ranked(rank, *((judge.score(played), played) if rank is None else entry(rank)))
    return answer


def _move_row(move: Move, request: Named) -> Json:
    after = move.after
    return route(move, request.called(after)) | {
        "after": str(after),
        "ends": after.pawns[move.player][: after.rules.pawns],
    }


@lru_cache(maxsize=8)
def _deep_rank(judge: Judge, state: State, depth: int) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Rank the moves by a search. The result is cached, so that its next page comes at once."""
    return judge.rank(judge.moves(state), depth)


def _rank_of(move: Move, moves: Moves, order: NDArray[np.intp]) -> int | None:
    """Return the move's place, or `None` if it was left off the list of a huge hand."""
    return int(np.argmax(order == moves.index(move))) if move in moves else None


def _reach(state: State, ends: NDArray[np.int16], scores: NDArray[np.float64]) -> list[Json]:
    """Return each new space on which a pawn can end, with the best chance that comes with it."""
    spaces, firsts = np.unique(ends, return_index=True)
    return [
        {"space": space, "chance": float(scores[first // ends.shape[1]])}
        for space, first in zip(spaces.tolist(), firsts.tolist(), strict=True)
        if space not in state.pawns[state.player][: state.rules.pawns]
    ]


def roll_out(visit: Visit, request: Candidates) -> Reports:
    """Play games until every interval is narrow enough, and report the figures as they come."""
    state = State.parse(request.state)
    if is_solvable(state.rules, state.players):
        raise InvalidArgument("This game can be solved exactly, so it needs no rollout.")
    moves = list(dict.fromkeys(map(state.move, request.moves)))
    starts = [move.after for move in moves] or [state]
    next_report = 0.0
    for results in rolling_out(starts, secrets.randbelow(10**6), _GAMES_AT_A_TIME):
        played = results[0].games
        widest = max(_margin(result, seat) for result in results for seat in range(state.players))
        if played >= _MAX_GAMES or (played >= _MIN_GAMES and widest <= _MARGIN_WANTED):
            break
        if time.monotonic() >= next_report:
            yield _rollout_report(request, moves, results)
            next_report = time.monotonic() + _REPORT_SECONDS
    return _rollout_report(request, moves, results)


def _rollout_report(request: Candidates, moves: Sequence[Move], results: Sequence[Rollout]) -> Json:
    first = results[0]
    report = {"games": first.games, "seed": str(first.seed)}
    if not moves:
        return report | {"seats": [_figures(first, seat) for seat in range(len(first.intervals))]}
    seat, names = moves[0].player, request.rivals(moves[0].before)
    result_of = dict(zip(moves, results, strict=True))
    scored = ((result.win_probability[seat], move) for move, result in result_of.items())
    hints = Hints(sorted(scored, key=itemgetter(0), reverse=True))
    top, rows = hints[0][0], []
    for rank, (chance, move) in enumerate(hints):
        figures = _figures(result_of[move], seat)
        close = len(hints) > 1 and top - hints[rank or 1][0] < figures["margin"]
        reason = _TOO_CLOSE if close else hints.why(move, names=names)
        rows.append(
            _move_row(move, request) | figures | {"rank": rank + 1, "loss": top - chance, "reason": reason}
        )
    return report | {"moves": rows}


def _margin(result: Rollout, seat: int) -> float:
    low, high = result.intervals[seat]
    return (high - low) / 2


def _figures(result: Rollout, seat: int) -> Json:
    return {"chance": result.win_probability[seat], "margin": _margin(result, seat)}


ENDPOINTS = [
    Endpoint("read", Source, read),
    Endpoint("position", Draw, describe, slow=Draw.is_slow),
    Endpoint("arrange", Arrangement, arrange, slow=Arrangement.is_slow),
    Endpoint("solving", Draw, solving),
    Endpoint("search", Search, search, slow=Search.is_slow),
    Endpoint("rollout", Candidates, roll_out, slow=True),
]
