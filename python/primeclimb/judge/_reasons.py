"""Why one move beats another, in a sentence of computed facts.

Each way in which two moves differ is weighed roughly, in turns. The weights only choose which fact to tell:
the verdict is the caller's, and a fact that favours the worse move is never told.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Sized
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from primeclimb._checks import real
from primeclimb._core import GOAL, Move, State
from primeclimb._rules import seat_letter
from primeclimb._text import counted, listed
from primeclimb.errors import InvalidArgument
from primeclimb.tables import value_table

NO_SIMPLE_REASON = "No simple fact explains the difference, which shows only further ahead."
AS_GOOD = "These two moves are about as good as each other."
ONLY_MOVE = "It is the only move."

VISIBLE_GAP = 0.0005  # anything less would print as 0.0%
_MOST_MOVES = 2_000
"""The rolls of a hand with more moves than this are not counted, since a partial count would be no fact."""
_SAFER = 0.9
"""A risk must fall below this share of the other to be worth telling."""

# Weights, in turns.
_SLIGHT = 0.03
_CARD = 0.6
_KEEPER = 1.5
_RESTRICTION = 0.7
_SURE_FINISH = 3.0
"""The weight of finishing next turn on every roll rather than on none."""
_WEIGHT = attrgetter("weight")


class _Point(NamedTuple):
    """One way in which two moves differ."""

    weight: float
    """Above zero if it favours the better move."""
    words: str | None = None
    """Only for a fact that plainly favours the better move."""


def why(better: Move, worse: Move, *, gap: float | None = None, names: Sequence[str] | None = None) -> str:
    """Tell the mover, in a sentence or two of computed facts, why one move beats another.

    Args:
        better: The move that was judged better.
        worse: Another move from the same position.
        gap: The chance of winning that lies between them, if it is known. A fact too slight to account for
            it is not told.
        names: One for each seat. Without them, rivals are called by their letters.
    """
    for move in (better, worse):
        if not isinstance(move, Move):
            raise TypeError(
                f"why compares two Moves, such as state.move('0+3 3*9'), not {type(move).__name__}"
            )
    gap = None if gap is None else real("gap", gap)
    if names is not None and not isinstance(names, Sized):
        raise TypeError(f"names must be a list with one for each seat, not {type(names).__name__}")
    if names is not None and len(names) != better.before.players:
        raise InvalidArgument(f"{better.before.players} seats need as many names, not {len(names)}")
    if better.before != worse.before:
        raise InvalidArgument("only two moves from one position can be compared")
    if better == worse or (gap is not None and gap < VISIBLE_GAP and better.after.winner is None):
        return AS_GOOD
    if better.after.winner is not None:
        return (
            "Both moves win the game." if worse.after.winner is not None else "The better move wins the game."
        )
    if worse.after.winner is not None:
        return NO_SIMPLE_REASON
    return _Comparison(better, worse, names).reason(gap or 0)


class _Comparison:
    def __init__(self, better: Move, worse: Move, names: Sequence[str] | None) -> None:
        self._move, self._me = better, better.player
        self._before, self._good, self._bad = better.before, better.after, worse.after
        seats = range(self._before.players)
        self._rivals = [seat for seat in seats if seat != self._me]
        self._names = names or [seat_letter(seat) for seat in seats]
        self._here, self._there = self._spaces(self._good), self._spaces(self._bad)
        apart = self._here != self._there
        self._this = f"Ending on {self._here}" if apart else "The better move"
        self._that = f"ending on {self._there}" if apart else "the other"

    def reason(self, gap: float) -> str:
        setback = self._setback()
        kinds = [[setback], [*self._race()], [self._risk()], *([point] for point in self._cards())]
        against = -min(point.weight for kind in kinds for point in kind)
        worded = ([point for point in kind if point.words and point.weight > 0] for kind in kinds)
        strongest = sorted((max(kind, key=_WEIGHT) for kind in worded if kind), key=_WEIGHT, reverse=True)
        # A true but slight fact would teach the wrong lesson beside a much bigger one on the other side,
        # or a gap that it cannot account for: a turn is never worth the whole game.
        enough = max(_SLIGHT, against / 2, gap)
        told = next(
            (some for some in (strongest[:1], strongest[:2]) if sum(map(_WEIGHT, some)) >= enough), []
        )
        words = " ".join(point.words for point in told if point.words)
        rivals_spared = all(self._bad.pawns[seat] == self._before.pawns[seat] for seat in self._rivals)
        bumped = self._bumped() if setback not in told and (rivals_spared or setback.weight > 0) else ""
        if not bumped:
            return words or NO_SIMPLE_REASON
        if words:
            return f"{words} {self._this} also bumps {bumped}."
        return f"{self._this} bumps {bumped}, but that does not decide it. {NO_SIMPLE_REASON}"

    def _spaces(self, state: State) -> str:
        """Where the mover's pawns are, less one that was home already."""
        pair = state.pawns[self._me][: 2 - self._before.pawns[self._me].count(GOAL)]
        return listed(space or "Start" for space in pair)

    def _bumped(self) -> str:
        hit = {
            seat: sorted(at for owner, at, _ in self._move.bumps if owner == seat) for seat in self._rivals
        }
        return listed(
            f"{self._names[seat]}'s pawn{'s' * (len(spaces) > 1)} on {listed(dict.fromkeys(spaces))}"
            for seat, spaces in hit.items()
            if spaces
        )

    def _setback(self) -> _Point:
        lost = {seat: _turns_left(self._good, seat) - _turns_left(self._bad, seat) for seat in self._rivals}
        weight = sum(lost.values()) / len(lost)
        seat = max(lost, key=lost.__getitem__)
        if lost[seat] < 0.1:
            return _Point(weight)
        name, cost = self._names[seat], f"about {lost[seat]:.1f} turns"
        if self._good.pawns[seat] == self._before.pawns[seat]:
            return _Point(
                weight, f"{self._this} leaves {name} where they are; {self._that} saves them {cost}."
            )
        bumped = self._bumped() if any(bump[0] == seat for bump in self._move.bumps) else ""
        left_on = listed(space or "Start" for space in self._good.pawns[seat] if space != GOAL)
        deed = f"bumps {bumped}" if bumped else f"leaves {name} on {left_on}"
        more = "" if self._bad.pawns[seat] == self._before.pawns[seat] else f" more than {self._that} does"
        return _Point(weight, f"{self._this} {deed}, which costs {name} {cost}{more}.")

    def _race(self) -> Iterator[_Point]:
        here, there = _turns_left(self._good, self._me), _turns_left(self._bad, self._me)
        saved = there - here
        good, bad = _finishing(self._good, self._me), _finishing(self._bad, self._me)
        homes = [state.pawns[self._me].count(GOAL) for state in (self._good, self._bad)]
        if good and bad and good.win > bad.win:
            weight = _SURE_FINISH * (good.win - bad.win) / self._before.rules.die**2
            # This fact stands for the whole race only if it accounts for a fair part of the turns saved.
            weight = max(weight, saved) if 4 * weight > saved else weight
            yield _Point(weight, self._next_turn("finish", good.win, bad.win))
        if saved <= 0:
            yield _Point(saved)
        elif homes[0] > homes[1]:
            yield _Point(saved, f"{self._this} brings a pawn home, safe for good; {self._that} does not.")
        elif good and bad and homes == [0, 0] and good.bring_one_home > bad.bring_one_home + 10 * saved:
            yield _Point(saved, self._next_turn("bring a pawn home", good.bring_one_home, bad.bring_one_home))
        elif f"{here:.1f}" != f"{there:.1f}":
            need = f"From {self._here} you need about {here:.1f} more turns, bumps and cards aside"
            need = need if self._before.rules.cards else need.replace(" and cards", "")
            yield _Point(saved, f"{need}; from {self._there}, {there:.1f}.")

    def _next_turn(self, deed: str, good: int, bad: int) -> str:
        this, that = f"From {self._here}", f"from {self._there}"
        if self._good.hands[self._me] != self._bad.hands[self._me]:
            this, that = (
                f"{start} with {counted(len(state.hands[self._me]), 'card')}"
                for start, state in ((this, self._good), (that, self._bad))
            )
        if self._here == self._there:
            this, that = "After the better move", "after the other"
        return f"{this} you can {deed} next turn on {self._rolls(good)}; {that}, on {bad or 'none'}."

    def _rolls(self, count: int) -> str:
        return f"{counted(count, 'roll')} in {self._before.rules.die**2}"

    def _risk(self) -> _Point:
        found = (
            (seat, _danger(self._good, self._me, seat), _danger(self._bad, self._me, seat))
            for seat in self._rivals
        )
        dangers = [(seat, good, bad) for seat, good, bad in found if good and bad]
        if not dangers:
            return _Point(0)
        weight = sum(bad.turns - good.turns for _, good, bad in dangers)
        seat, good, bad = max(dangers, key=lambda each: each[2].turns - each[1].turns)
        if good.any_pawn < _SAFER * bad.any_pawn:
            whom, safer, riskier = "you", good.any_pawn, bad.any_pawn
        elif good.leading_pawn < _SAFER * bad.leading_pawn:
            whom, safer, riskier = "your leading pawn", good.leading_pawn, bad.leading_pawn
        else:
            return _Point(weight)
        this, that = f"With you on {self._here}", f"with you on {self._there}"
        if self._here == self._there:
            this, that = "After the better move", "after the other"
        name = self._names[seat]
        if not safer:
            return _Point(
                weight, f"{this}, {name} cannot bump {whom}; {that}, they can on {self._rolls(riskier)}."
            )
        return _Point(
            weight, f"{this}, {name} can bump {whom} on {self._rolls(safer)}; {that}, on {riskier}."
        )

    def _cards(self) -> Iterator[_Point]:
        draws = (self._good.phase == "draw") - (self._bad.phase == "draw")
        yield _Point(
            _CARD * draws, f"{self._this} earns a card; {self._that} does not." if draws > 0 else None
        )
        good, bad = Counter(self._good.hands[self._me]), Counter(self._bad.hands[self._me])
        more = good.total() - bad.total()
        held = listed(card.replace("-", " ").capitalize() for card in good - bad)
        words = f"{self._this} leaves you holding {held} for later; {self._that} does not."
        yield _Point(_KEEPER * more, words if more > 0 else None)
        bound = [self._names[seat] for seat in self._good.restricted if seat not in self._bad.restricted]
        more = len(self._good.restricted) - len(self._bad.restricted)
        words = f"{self._this} lets {listed(bound)} only subtract or divide next turn; {self._that} does not."
        yield _Point(_RESTRICTION * more, words if more > 0 else None)


class _Finishing(NamedTuple):
    """On how many of the ways that two dice fall a seat can win, and can bring a pawn home."""

    win: int
    bring_one_home: int


class _Danger(NamedTuple):
    """On how many of the ways that two dice fall one rival can bump a seat's pawns."""

    any_pawn: int
    leading_pawn: int
    turns: float
    """What the worst bump of each roll would cost, on average."""


def _turns_left(state: State, seat: int) -> float:
    return value_table(state.rules).expected_turns(*state.pawns[seat])


def _finishing(state: State, seat: int) -> _Finishing | None:
    """What this seat could do if it rolled now, unless its hand is too big to count."""
    if (rolls := _rolls(state, seat)) is None:
        return None
    home = state.pawns[seat].count(GOAL)
    most_home = [(ways, int((pawns[:, seat] == GOAL).sum(axis=1).max())) for ways, pawns in rolls]
    return _Finishing(
        sum(ways for ways, most in most_home if most == 2),
        sum(ways for ways, most in most_home if most > home),
    )


def _danger(state: State, seat: int, rival: int) -> _Danger | None:
    """What that rival could do to this seat if it rolled now, unless its hand is too big to count."""
    if (rolls := _rolls(state, rival)) is None:
        return None
    turns, pair = value_table(state.rules).array, state.pawns[seat]
    leader = max(space for space in pair if space != GOAL)
    any_pawn = leading_pawn = 0
    cost = 0.0
    for ways, pawns in rolls:
        left = pawns[:, seat]
        any_pawn += ways * bool((left != pair).any())
        leading_pawn += ways * bool(((left == leader).sum(axis=1) < pair.count(leader)).any())
        cost += ways * max(0.0, float(turns[left[:, 0], left[:, 1]].max() - turns[pair]))
    return _Danger(any_pawn, leading_pawn, cost / state.rules.die**2)


# Cached, because one best move is compared with each of the others.
@lru_cache(maxsize=16)
def _rolls(state: State, seat: int) -> list[tuple[int, NDArray[np.int16]]] | None:
    """For each roll, the ways to throw it and where its moves leave every pawn."""
    waiting = State(
        state.pawns, rules=state.rules, player=seat, hands=state.hands, restricted=state.restricted
    )
    rolls = []
    for chance, _, rolled in waiting.chances():
        moves = rolled.moves(_MOST_MOVES)
        if not moves.complete:
            return None
        rolls.append((round(chance * state.rules.die**2), moves.pawns))
    return rolls
