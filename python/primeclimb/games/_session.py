"""A game in progress, driven one event at a time by the terminal, the browser and the environments."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import Self

from primeclimb._core import Move, State, Step, Stream
from primeclimb._rules import seat_letter
from primeclimb._seeds import chosen_seed
from primeclimb.bots import Bot, Player
from primeclimb.errors import IllegalMove, InvalidArgument
from primeclimb.games._dice import bot_rng
from primeclimb.games._faults import DecisionFailed
from primeclimb.games._loop import decide
from primeclimb.games._seats import seat_names
from primeclimb.records import Comment, Correction, Event, Game, Recorder, turns_begun


class Session(Recorder):
    """A `Recorder` with seeded dice, bots and undo. With the same seed and bots, it plays as `play` does."""

    seats: tuple[Player, ...] = ()
    """Who plays in each seat. Only the terminal and the browser set this."""
    sums: frozenset[int] = frozenset()
    """The seats whose players do their own sums."""
    comments: tuple[Comment, ...] = ()
    """The remarks in the record that was resumed."""

    def __init__(self, start: State, *, seed: int | None = None, names: Sequence[str] | None = None) -> None:
        super().__init__(start)
        self.seed = chosen_seed(seed)
        self.names = tuple(map(seat_letter, range(start.players)) if names is None else names)
        if len(self.names) != start.players:
            raise InvalidArgument(f"{start.players} seats need as many names, not {len(self.names)}")
        self.real_dice = False
        """Whether people roll real dice. The seed then serves only the bots, and the record leaves it out."""
        self._counts: Counter[str] = Counter()  # the history's rolls, draws and moves, by phase
        self._chance: dict[str, tuple[Stream, list[float]]] = {}
        self._rngs: dict[int, Random] = {}
        self._resumed_at = 0

    @property
    def turns(self) -> int:
        return turns_begun(self.start) + self._counts["roll"]

    def seat(self, seats: Sequence[Player]) -> None:
        """Say who plays. This also sets `names` to what they are called on screen."""
        self.seats, self.names = tuple(seats), seat_names(seats)

    def chance(self, outcome: tuple[int, int] | str | None = None) -> Event:
        """Roll or draw: the real `outcome` if there is one, else what the seed has next."""
        if outcome is None:
            outcome = self.state.outcome(self._uniform(self.state.phase))
        return super().chance(outcome)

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
            raise failed.error(self.game().names, self.seed) from failed.__cause__

    def undo(self, seats: Collection[int], *, chance: bool = False) -> bool:
        """Take back the unfinished move, or else go back to the last decision of one of these seats.

        With `chance`, a roll or a draw is taken back too, since a real one can be mistyped.
        A correction is taken back by itself. Return whether there was anything to take back.
        """
        if self.pending:
            self.pending = []
            return True
        length = self._length_after_undo(seats, chance)
        if length is not None:
            self._cut(length)
        return length is not None

    def can_undo(self, seats: Collection[int], *, chance: bool = False) -> bool:
        return bool(self.pending) or self._length_after_undo(seats, chance) is not None

    def game(self) -> Game:
        seed = None if self.real_dice else self.seed
        names = tuple(seat.name for seat in self.seats) or tuple(self.names)
        history, pending = tuple(self.history), tuple(self.pending)
        return Game(self.start, history, seed, names, pending, self.comments, frozenset(self.sums))

    def dumps(self) -> str:
        return self.game().dumps()

    @classmethod
    def resume(cls, game: Game) -> Self:
        """Go on with a game. One without a seed has real dice, and a new seed for its bots."""
        session = cls(game.start, seed=game.seed, names=game.names)
        session.real_dice = game.seed is None
        for event in game.history:
            session._add(event)
        session.pending, session.comments, session.sums = list(game.pending), game.comments, game.sums
        session._resumed_at = session._counts["move"]
        return session

    @classmethod
    def loads(cls, text: str, *, rules: str | None = None) -> Self:
        return cls.resume(Game.loads(text, rules=rules))

    def _add(self, event: Event) -> Event:
        self._counts[_counted_as(event)] += 1
        return super()._add(event)

    def _length_after_undo(self, seats: Collection[int], chance: bool) -> int | None:
        """How long the history would be after `undo`, or `None` if there is nothing to take back."""
        for index in reversed(range(len(self.history))):
            what = self.history[index].what
            if what.player in seats if isinstance(what, Move) else chance or isinstance(what, Correction):
                # A discard that was put back only to be drawn is taken back with its draw.
                last = self.history[index - 1].what if index else None
                return index - (isinstance(last, Correction) and last.kind == "put-back")
        return None

    def _cut(self, length: int) -> None:
        self._counts.subtract(map(_counted_as, self.history[length:]))
        del self.history[length:]
        # A remark on a turn that is taken back gets a line of its own, or it would seem to be about the next.
        self.comments = tuple(
            Comment(text, length)
            if isinstance(place, int) and place >= length
            else Comment(text, place, beside)
            for text, place, beside in self.comments
        )

    def _uniform(self, phase: str) -> float:
        """The seed's number for the next roll or draw. The numbers are kept, so that undo changes no dice."""
        if phase not in self._chance:
            self._chance[phase] = Stream(self.seed, phase), []
        rng, drawn = self._chance[phase]
        while len(drawn) <= self._counts[phase]:
            drawn.append(rng.random())
        return drawn[self._counts[phase]]


def _counted_as(event: Event) -> str:
    return "correction" if isinstance(event.what, Correction) else event.before.phase
