"""A game in progress, driven one event at a time by the terminal, the browser and the environments."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from random import Random
from typing import Self

from primeclimb._core import Move, State, Step, Stream
from primeclimb._rules import seat_letter
from primeclimb._seeds import chosen_seed
from primeclimb.bots import Bot
from primeclimb.errors import IllegalMove, InvalidArgument, PrimeClimbError
from primeclimb.games._dice import bot_rng
from primeclimb.games._faults import DecisionFailed
from primeclimb.games._loop import decide
from primeclimb.games._seats import Seat, seat_names
from primeclimb.records import (
    Comment,
    Correction,
    Event,
    Game,
    card_label,
    chance_event,
    corrected,
    steps_of,
    turns_begun,
    whole_move,
)
from primeclimb.show import card_named


class Session:
    """With the same seed and bots, it plays the game that `play` does. A call that fails changes nothing."""

    seats: tuple[Seat, ...] = ()
    """Who plays, if this is a game at a table."""
    comments: tuple[Comment, ...] = ()
    """The remarks of the record that it goes on from."""

    def __init__(self, start: State, *, seed: int | None = None, names: Sequence[str] | None = None) -> None:
        self.start = start
        self.seed = chosen_seed(seed)
        self.names = tuple(map(seat_letter, range(start.players)) if names is None else names)
        if len(self.names) != start.players:
            raise InvalidArgument(f"{start.players} seats need as many names, not {len(self.names)}")
        self.real_dice = False  # if so, the seed says nothing of the game, and its record has none
        self.history: list[Event] = []
        self.pending: list[Step] = []
        self._counts: Counter[str] = Counter()  # of the history's rolls, draws and moves, by phase
        self._chance: dict[str, tuple[Stream, list[float]]] = {}
        self._rngs: dict[int, Random] = {}
        self._resumed_at = 0

    @property
    def state(self) -> State:
        """The position now, which may be in the middle of a move."""
        if self.pending:
            return self.pending[-1].after
        return self.history[-1].after if self.history else self.start

    @property
    def turns(self) -> int:
        return turns_begun(self.start) + self._counts["roll"]

    def seat(self, seats: Sequence[Seat]) -> None:
        """Say who plays. From now on `names` is what the table calls them."""
        self.seats, self.names = tuple(seats), seat_names(seats)

    def chance(self, outcome: tuple[int, int] | str | None = None) -> Event:
        """Roll or draw: the real `outcome` if there is one, else what the seed has next."""
        state = self.state
        if outcome is None:
            outcome = state.outcome(self._uniform(state.phase))
        return self._add(chance_event(state, outcome))

    def play(self, what: Move | Step | str) -> list[Step]:
        """Play a move or a part of one, and return the steps that it took."""
        steps = steps_of(self.state, what)
        if steps[-1].after.phase == "move":
            self.pending = [*self.pending, *steps]
        else:
            move = what if isinstance(what, Move) and not self.pending else whole_move(self.pending + steps)
            self._add(Event(move.before, move, move.after))
            self.pending = []
        return steps

    def ask(self, bot: Bot) -> list[Step]:
        """Have the bot finish the current decision, and return the steps that it took."""
        state = self.state
        if state.phase != "move":
            raise IllegalMove(f"there is no move to choose: the phase is {state.phase}")
        if state.player not in self._rngs:
            self._rngs[state.player] = bot_rng(self.seed, state.player, self._resumed_at)
        try:
            return self.play(decide(bot, state, self._rngs[state.player]))
        except DecisionFailed as failed:
            raise failed.error(self.names, self.seed) from failed.__cause__

    def skip(self) -> Event:
        """Go without the rest of this turn: the draw that is due, the move, or all of it."""
        return self._correct(Correction("skip", self.state.player))

    def move_by_hand(self, seat: int, source: int, target: int) -> Event:
        """Put a pawn where it stands on the real board. It bumps nobody and earns nothing."""
        return self._correct(Correction("by-hand", seat, source=source, target=target))

    def draw_any(self, name: str) -> list[Event]:
        """Draw the card that turned up at a real table, whether or not our deck has it.

        One of our discards is put back and drawn. Any other is noted by name, and does nothing.
        """
        state, label = self.state, card_label(name)
        card = card_named(label, state.rules)
        with suppress(PrimeClimbError):
            return [self.chance(card)]
        for discarded in dict.fromkeys(state.discard if state.phase == "draw" else ()):
            correction = Correction("put-back", state.player, discarded)
            with suppress(PrimeClimbError):
                drawn = chance_event(corrected(state, correction), card)
                return [self._correct(correction), self._add(drawn)]
        return [self._correct(Correction("other-card", state.player, label))]

    def undo(self, seats: Collection[int], *, chance: bool = False) -> bool:
        """Take back the unfinished move, or else go back to the last decision of one of these seats.

        With `chance`, a roll or a draw is taken back too, since a real one can be mistyped.
        A correction is taken back by itself.
        """
        if self.pending:
            self.pending = []
            return True
        length = self._undone_to(seats, chance)
        if length is not None:
            self._cut(length)
        return length is not None

    def can_undo(self, seats: Collection[int], *, chance: bool = False) -> bool:
        return bool(self.pending) or self._undone_to(seats, chance) is not None

    def game(self) -> Game:
        seed = None if self.real_dice else self.seed
        names = tuple(seat.name for seat in self.seats) or tuple(self.names)
        return Game(self.start, tuple(self.history), seed, names, tuple(self.pending), self.comments)

    def dumps(self) -> str:
        return self.game().dumps()

    @classmethod
    def resume(cls, game: Game) -> Self:
        """Go on with a game. One without a seed has real dice, and a new seed for its bots."""
        session = cls(game.start, seed=game.seed, names=game.names)
        session.real_dice = game.seed is None
        for event in game.history:
            session._add(event)
        session.pending, session.comments = list(game.pending), game.comments
        session._resumed_at = session._counts["move"]
        return session

    @classmethod
    def loads(cls, text: str) -> Self:
        return cls.resume(Game.loads(text))

    def _add(self, event: Event) -> Event:
        self.history.append(event)
        self._counts[_counted_as(event)] += 1
        return event

    def _undone_to(self, seats: Collection[int], chance: bool) -> int | None:
        for index in reversed(range(len(self.history))):
            what = self.history[index].what
            if what.player in seats if isinstance(what, Move) else chance or isinstance(what, Correction):
                last = self.history[index - 1].what if index else None
                return index - (isinstance(last, Correction) and last.kind == "put-back")
        return None

    def _cut(self, length: int) -> None:
        self._counts.subtract(map(_counted_as, self.history[length:]))
        del self.history[length:]
        # A remark outlives its turn, but must not seem to be about whatever is played in its place.
        self.comments = tuple(
            Comment(text, length)
            if isinstance(place, int) and place >= length
            else Comment(text, place, beside)
            for text, place, beside in self.comments
        )

    def _correct(self, correction: Correction) -> Event:
        if self.pending:
            raise IllegalMove("finish this move or take it back first")
        return self._add(Event(self.state, correction, corrected(self.state, correction)))

    def _uniform(self, phase: str) -> float:
        if phase not in self._chance:
            self._chance[phase] = Stream(self.seed, phase), []
        rng, drawn = self._chance[phase]
        while len(drawn) <= self._counts[phase]:
            drawn.append(rng.random())
        return drawn[self._counts[phase]]


def _counted_as(event: Event) -> str:
    return "correction" if isinstance(event.what, Correction) else event.before.phase
