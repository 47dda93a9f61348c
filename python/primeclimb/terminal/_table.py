"""A game at the terminal: the session, who plays it, and telling them what happens."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from primeclimb._core import Move, State, Step
from primeclimb.bots import Bot, require_playable
from primeclimb.errors import BotError
from primeclimb.games import (
    Correction,
    Event,
    Seat,
    Session,
    how_far,
    narrate_correction,
    without_waiting,
)
from primeclimb.learn import Fact, Tally
from primeclimb.show import as_sentences, describe_step, narrate_chance
from primeclimb.terminal import _board
from primeclimb.terminal._advice import odds_by_seat
from primeclimb.terminal._keyboard import Keyboard
from primeclimb.terminal._menu import PAGE_LINES, Menu
from primeclimb.terminal._saving import Saver
from primeclimb.terminal._screen import Screen

Choice = Move | Step | str


@dataclass
class Table:
    session: Session
    screen: Screen
    keyboard: Keyboard
    saver: Saver
    show_odds: bool = False
    menu: Menu[Choice] | None = None
    """The list from which a number picks, while it still applies."""
    lettered: Menu[Choice] | None = None
    """Likewise for a letter, so that a hint does not put a list of steps out of reach."""
    fault: BotError | None = None
    """How the bot to move has just failed, if so. Then a person says what happens next."""
    drawn: tuple[tuple[int, int], ...] = ()
    """The pawns on the board that was drawn last."""
    has_moved: bool = False
    """Whether a person has made a step, and so needs no more telling how."""
    sums: set[int] = field(default_factory=set)
    """The seats whose players do their own sums."""
    tallies: defaultdict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))
    sums_told: int = 0
    """How many sums the last summary covered."""
    changes: int = field(default=0, init=False)
    """Grows whenever the game does, so that the loop knows when to say where things stand."""
    _untold: list[str] = field(default_factory=list, init=False)
    _stood_in: set[int] = field(default_factory=set, init=False)

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.session.seats

    @property
    def real_dice(self) -> bool:
        return self.session.real_dice

    @property
    def names(self) -> tuple[str, ...]:
        return self.session.names

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def doing_sums(self) -> bool:
        return self.state.player in self.sums and self.state.player in self.people

    @property
    def by_letter(self) -> bool:
        """Whether every list is lettered: where children play, a number is taken for a die."""
        return not self.state.rules.multiply and self.screen.is_terminal

    def _label(self, step: Step) -> str:
        """A step as a choice, without its answer for a player who does the sums."""
        if self.doing_sums and (doubled := Fact.doubling(step)):
            return f"Double by magic: {doubled}"
        words, fact = describe_step(step, self.names), Fact.of(step)
        return words.replace(fact.solved, str(fact)) if fact and self.doing_sums else words

    def seat(self, index: int, seat: Seat) -> None:
        require_playable(seat.bot, self.state.rules, self.state.players)
        self.session.seat([*self.seats[:index], seat, *self.seats[index + 1 :]])
        self.sums &= set(self.people)
        self._stood_in.discard(index)

    def changed(self) -> None:
        self.menu = self.lettered = self.fault = None
        self.changes += 1

    def chance(self, outcome: tuple[int, int] | str | None = None) -> None:
        """Roll or draw: what the seed gives, or else this real outcome."""
        self.happened(self.session.chance(outcome))

    def happened(self, *events: Event) -> None:
        """Tell of rolls, draws and corrections that the session has taken."""
        self.changed()
        for before, what, _ in events:
            assert not isinstance(what, Move)
            if isinstance(what, Correction):
                self.screen.narrate(what.seat, [narrate_correction(what, before, self.names)])
            else:
                self._untold = narrate_chance(before, what, self.names)
        seat = events[-1].before.player
        # A bot's roll shares a line with its move, so that a whole round fits above the board.
        if self.seats[seat].bot is None or self.state.phase != "move":
            self._tell(seat)

    def play(self, what: Choice) -> None:
        self._played(self.session.play(what))
        self.has_moved = True

    def ask_bot(self, bot: Bot) -> None:
        try:
            self._played(self.session.ask(self._at_once(bot)))
        except BotError as error:
            self._tell(self.state.player)
            self.fault = error

    def _at_once(self, bot: Bot) -> Bot:
        """The bot or its stand-in, saying when that changes. With no person to keep waiting, bots wait."""
        seat, name = self.state.player, self.names[self.state.player]
        player = without_waiting(bot, self.state) if self.people else bot
        if player is not bot and seat not in self._stood_in:
            self._stood_in.add(seat)
            self.screen.say(f"A stand-in plays for {name}, so that nobody waits.", "dim")
        elif player is bot and seat in self._stood_in:
            self._stood_in.remove(seat)
            self.screen.say(f"{name} takes over from the stand-in.", "dim")
        return player

    def _played(self, steps: Sequence[Step]) -> None:
        self.changed()
        self._untold += as_sentences(steps, self.names)
        self._tell(steps[0].player)

    def _tell(self, seat: int) -> None:
        if self._untold:
            self.screen.narrate(seat, self._untold)
        self._untold = []

    def offer(self, menu: Menu[Choice], lines: int = PAGE_LINES) -> None:
        self.menu = menu
        if menu.lettered:
            self.lettered = menu
        menu.show_page(self.screen, lines)

    def offer_steps(self) -> None:
        steps = sorted(self.state.steps(), key=lambda step: step.kind != "end")
        labels = [self._label(step) for step in steps]
        self.offer(Menu(steps, labels.__getitem__, across=4, lettered=True))

    def show_board(self) -> None:
        self.drawn = self.state.pawns
        self.screen.say()
        self.screen.draw(_board.board(self.state, self.screen))
        self.show_players()

    def show_players(self) -> None:
        notes = odds_by_seat(self.state) if self.show_odds and self.state.winner is None else ()
        # With more than two, a round's story is longer than the room above the board.
        lately = _board.last_turns(self.session) if len(self.seats) > 2 else {}
        for line in _board.players(self.state, self.names, self.screen, notes, lately):
            self.screen.say_hanging(line)
        if self._stood_in and (progress := how_far(self.state)):
            self.screen.say(f"A stand-in plays until the game is solved: {progress}.", "dim")
