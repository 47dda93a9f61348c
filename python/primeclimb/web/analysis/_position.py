"""A position, named by its text or arranged piece by piece, and a first look at it."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from primeclimb import games, judge
from primeclimb._core import GOAL, MAX_PLAYERS, State, rules_named
from primeclimb.errors import InvalidArgument
from primeclimb.tables import is_solvable
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Body, Json, Word
from primeclimb.web._situation import situation
from primeclimb.web.analysis._ranking import Search, look
from primeclimb.web.analysis._subject import Seated, Subject

_Cards = Annotated[tuple[Word, ...], Field(max_length=64)]


class Named(Subject):
    card: Word | None = None
    """One to draw there."""


class Place(Body):
    pawns: Annotated[tuple[int, ...], Field(max_length=2)] = ()
    hand: _Cards = ()
    restricted: bool = False


class Arrangement(Seated):
    rules: Word
    seats: Annotated[list[Place], Field(max_length=MAX_PLAYERS)]
    player: int = 0
    discard: _Cards = ()
    roll: tuple[int, int] | None = None


def describe(offer: Offer, request: Named) -> Json:
    state = State.parse(request.state)
    if request.card is not None:
        return _described(state.draw(request.card), request)
    return _described(state, request, request.played)


def arrange(offer: Offer, request: Arrangement) -> Json:
    """Whatever other rules or fewer seats have no room for is put away: cards, a pawn, a die, the turn."""
    rules, seats = rules_named(request.rules), request.seats
    box = Counter({card.name: card.copies for card in rules.cards})

    def dealt(cards: Iterable[str]) -> list[str]:
        taken = Counter(cards) & box
        box.subtract(taken)
        return list(taken.elements())

    pawns = [_in_play(seat.pawns, rules.pawns) for seat in seats]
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


def solving(offer: Offer, request: Named) -> Json:
    return {"solving": games.solve_meanwhile(State.parse(request.state))}


def _in_play(spaces: Iterable[int], count: int) -> list[int]:
    return [*sorted(spaces), 0, 0][:count]


def _described(state: State, seated: Seated, played: str | None = None) -> Json:
    solving = games.solve_meanwhile(state)
    names = seated.called(state)
    chances, exact = judge.odds(state)
    return {
        "view": situation(state, names, choosing=False),
        "arrangement": _arrangement(state),
        "deck": Counter(state.deck),
        "keepers": [card.name for card in state.rules.cards if card.keeper],
        "chances": chances,
        "exact": exact,
        "solvable": is_solvable(state.rules, state.players),
        "solving": solving,
        "look": look(Search(state=str(state), names=names, played=played)),
    }


def _arrangement(state: State) -> Json:
    """The nearest that `arrange` comes to it: it knows only whole rolls, and no card half played."""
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
