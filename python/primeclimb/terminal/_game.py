"""A game at the terminal: playing what people and bots choose, and showing where things stand."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from primeclimb._core import Move, State, Step
from primeclimb._rules import seat_letter
from primeclimb._text import counted
from primeclimb.bots import Bot, Player, require_playable
from primeclimb.errors import BotError, IllegalMove
from primeclimb.games import HUMAN, USUAL_RIVAL, Session, how_far, solve_meanwhile, without_waiting
from primeclimb.judge import odds
from primeclimb.learn import Fact, card_sum, explain_refusal
from primeclimb.records import Event, read_move
from primeclimb.show import as_choice, card_title, does, narrate_chance
from primeclimb.terminal._board import NewsItem, board, news, news_items, players
from primeclimb.terminal._console import PAGE_LINES, Keyboard, Menu, Screen
from primeclimb.terminal._saving import Saver
from primeclimb.terminal._teaching import Tutor

Choice = Move | Step | str
"""What a menu holds. Text is a card's name, or a move to be read."""

_SHORTEST_PAGE = 3


class TerminalGame:
    """On a terminal, each prompt gets a whole screen: the board, the players, the news and the question.

    The news is all that happened since the player's last move, and it stands just above the prompt,
    where it cannot scroll away. A pipe, or a game among bots, gets each piece of news once, as it happens.
    """

    def __init__(self, session: Session, screen: Screen, keyboard: Keyboard, saver: Saver) -> None:
        self.session, self.screen, self.keyboard, self.saver = session, screen, keyboard, saver
        self.show_odds = False
        self.menu: Menu[Choice] | None = None
        """The list from which a number picks."""
        self.lettered_menu: Menu[Choice] | None = None
        """The list from which a letter picks, so that a hint does not put the steps out of reach."""
        self.fault: BotError | None = None
        """How the bot to move has just failed. A person then says what happens next."""
        self.changes = 0
        """Grows whenever the game changes, so that the loop knows when to show it again."""
        self._tutors: dict[int, Tutor] = {}
        self._sums_in_summary = 0
        self._unshown: list[NewsItem] = []
        self._notices: list[Text] = []
        self._pawns_drawn: tuple[tuple[int, int], ...] = ()
        self._have_moved: set[int] = set()
        self._stood_in_for: set[int] = set()

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def names(self) -> tuple[str, ...]:
        return self.session.names

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.session.seats) if player.is_person]

    @property
    def doing_sums(self) -> bool:
        return self.state.player in self.session.sums

    @property
    def by_letter(self) -> bool:
        """Whether every list is lettered. Where young children play, a number would be taken for a die."""
        return not self.state.rules.multiply and self.screen.is_terminal

    @property
    def _whole_screens(self) -> bool:
        return self.screen.is_terminal and bool(self.people)

    # Changing the game

    def changed(self) -> None:
        self.menu = self.lettered_menu = self.fault = None
        self.changes += 1

    def reseat(self, seat: int, player: Player) -> None:
        require_playable(player.source, self.state.rules, self.state.players)
        seats = list(self.session.seats)
        seats[seat] = player
        self.session.seat(seats)
        self.session.sums &= frozenset(self.people)
        self._stood_in_for.discard(seat)
        self._tutors.pop(seat, None)
        self.changed()

    def took(self, *events: Event) -> None:
        """Follow up rolls, draws and corrections that the session has just taken."""
        self.changed()
        self._unshown += news_items(events)
        before, card, _ = events[-1]
        if isinstance(card, str) and before.player in self.session.sums:
            self._ask_card_sum(before, card)

    def ask_bot(self) -> None:
        try:
            self._played(self.session.ask(self._bot_or_stand_in()))
        except BotError as error:
            self.fault = error

    def play(self, choice: Choice) -> None:
        """Play what a person picked or typed. One who does the sums is asked for each answer first."""
        seat, changes = self.state.player, self.changes
        if isinstance(choice, str):
            self._play_typed(choice)
        elif self.doing_sums:
            self._ask_sums((step, None) for step in ([choice] if isinstance(choice, Step) else choice.steps))
        else:
            self._played(self.session.play(choice))
        if self.changes != changes:
            self._have_moved.add(seat)

    def _play_typed(self, text: str) -> None:
        reading = read_move(self.state, text)
        refusal = reading.refusal
        if refusal is not None and refusal.choices and not reading.steps:
            self._offer_meanings(refusal.choices)
        elif not self.doing_sums:
            self._played(self.session.play(text))
        elif refusal is not None:
            raise IllegalMove(explain_refusal(refusal))
        else:
            self._ask_sums(zip(reading.steps, reading.claims, strict=True))

    def _played(self, steps: Sequence[Step]) -> None:
        self.changed()
        self._unshown += news_items((), steps)

    def _bot_or_stand_in(self) -> Bot:
        """People are never kept waiting for a solve. Bots alone do wait, so that a seed gives one game."""
        seat, name = self.state.player, self.names[self.state.player]
        bot = self.session.seats[seat].bot
        player = without_waiting(bot, self.state) if self.people else bot
        if player is not bot and seat not in self._stood_in_for:
            self._stood_in_for.add(seat)
            self.notice(f"A stand-in plays for {name}, so that nobody waits.", "dim")
        elif player is bot and seat in self._stood_in_for:
            self._stood_in_for.remove(seat)
            self.notice(f"{name} takes over from the stand-in.", "dim")
        return player

    # Doing the sums

    def tutor(self, seat: int) -> Tutor:
        if seat not in self._tutors:
            name = self.session.seats[seat].name
            self._tutors[seat] = Tutor("" if name == HUMAN else name, self.screen, self.keyboard)
        return self._tutors[seat]

    def _ask_sums(self, steps: Iterable[tuple[Step, int | None]]) -> None:
        """Play each step once its sum is answered, until the player wants to choose again."""
        for step, given in steps:
            if fact := Fact.of(step):
                self._show_notices()
                praise = self.tutor(step.player).ask(fact, self.state.rules, given)
                if praise is None:
                    self.changed()
                    return
                self.notice(praise, "bold green")
            self._played(self.session.play(step))

    def _ask_card_sum(self, before: State, card: str) -> None:
        """An action card has moved the pawn already, but the player works out where to before being told."""
        fact, step = card_sum(before, card), before._forced(card)
        if fact is None or step is None:
            return
        self._unshown.pop()
        self._show_notices()
        self.show_news()
        self.screen.show(self.screen.about_seat(before.player, narrate_chance(before, card, self.names)[:1]))
        self.notice(self.tutor(before.player).ask(fact, before.rules, may_go_back=False) or "", "bold green")
        self._unshown.append(NewsItem(step.before, step))

    def missed_sums(self, seats: Iterable[int]) -> list[Fact]:
        logs = (self._tutors[seat].log for seat in seats if seat in self._tutors)
        return list(dict.fromkeys(fact for log in logs for fact in log.to_practise(self.state.rules)))

    def sums_summary(self) -> list[Text]:
        """What each player has practised, unless they have been told already."""
        answered = sum(len(tutor.log.sums) for tutor in self._tutors.values())
        if answered == self._sums_in_summary:
            return []
        self._sums_in_summary = answered
        tutors = [(seat, tutor) for seat, tutor in sorted(self._tutors.items()) if tutor.log.sums]
        return [line for seat, tutor in tutors for line in self.screen.about_seat(seat, tutor.log.summary())]

    # Lists

    def offer(self, menu: Menu[Choice], lines: int = PAGE_LINES) -> None:
        self.menu = menu
        if menu.lettered:
            self.lettered_menu = menu
        menu.show_page(self.screen, lines)

    def step_menu(self, choices: Sequence[Step | Move] = ()) -> Menu[Choice]:
        """These choices, or else every step that can be taken now."""
        choices = choices or sorted(self.state.steps(), key=lambda step: step.kind != "end")
        labels = [as_choice(choice, self.names, answers=not self.doing_sums) for choice in choices]
        return Menu(len(choices), choices.__getitem__, labels.__getitem__, across=4, lettered=True)

    def _offer_meanings(self, texts: Sequence[str]) -> None:
        """List what a line such as `shift 4` may mean."""
        meanings = [read_move(self.state, text).steps for text in texts]
        self.screen.say("Which do you mean?")
        if self.doing_sums or all(len(steps) == 1 for steps in meanings):
            # A later step would give away the answer to the one before it.
            self.offer(self.step_menu(list(dict.fromkeys(steps[0] for steps in meanings))))
        else:
            labels = [as_choice(steps, self.names) for steps in meanings]
            self.offer(Menu(len(texts), texts.__getitem__, labels.__getitem__, across=2, lettered=True))

    # Showing the game

    def notice(self, text: str, style: str = "") -> None:
        """Say something about a change to the game, in a place where the next board won't push it away."""
        if self._whole_screens:
            self._notices += self.screen.wrapped(text, style)
        else:
            self.show_news(finished_turns_only=not self.doing_sums)
            self.screen.say(text, style)

    def _show_notices(self) -> None:
        self.screen.show(self._notices)
        self._notices = []

    def show_news(self, *, finished_turns_only: bool = False) -> None:
        """Print the news not yet shown. A bot's roll can wait, so as to share a line with its move."""
        if not (finished_turns_only and self.state.phase == "move"):
            self.screen.show(news(self._unshown, self.names, self.screen))
            self._unshown = []

    def keep_transcript(self) -> None:
        if not self._whole_screens:
            self.show_news(finished_turns_only=True)

    def show(self) -> None:
        """Say where things stand, and what is wanted."""
        question, menu = self._question()
        if self._whole_screens:
            self._show_whole_screen(question, menu)
            return
        self._show_notices()
        self.show_news()
        state = self.state
        if self._pawns_drawn and (self.session.pending or state.card is not None):
            self.show_players()
        elif state.phase != "draw" and not self._roll_was_just_typed():
            self.show_board()
        self.screen.show(question)
        if menu is not None:
            self.offer(menu)

    def show_again(self) -> None:
        if self._whole_screens:
            self.show()
        else:
            self.show_board()

    def _roll_was_just_typed(self) -> bool:
        return self.session.real_dice and self.state.phase == "move" and self._pawns_drawn == self.state.pawns

    def show_board(self) -> None:
        self._pawns_drawn = self.state.pawns
        self.screen.say()
        self.screen.draw(board(self.state, self.screen))
        self.show_players()

    def show_players(self) -> None:
        self.screen.show(
            [*players(self.state, self.names, self._odds(), self.screen), *self._solve_progress()]
        )

    def _show_whole_screen(self, question: list[Text], menu: Menu[Choice] | None) -> None:
        """Tell the news as fully as the screen's height allows. If anything must scroll, it is the board."""
        screen, state, chances = self.screen, self.state, self._odds()
        picture, below = board(state, screen), [*self._solve_progress(), *question]
        room = screen.height - len(picture) - len(below) - 1  # for the prompt
        menu_height = menu.page_height(screen) if menu else 0
        reader = self._reader()
        items = self._news_since_last_move(reader)
        everyone = range(state.players)
        rivals = [seat for seat in everyone if seat != reader]
        for brief_news, brief_players in ((), False), (rivals, False), (everyone, False), (everyone, True):
            middle = players(state, self.names, chances, screen, brief=brief_players)
            middle += self._notices + news(items, self.names, screen, brief=brief_news)
            if len(middle) + menu_height <= room:
                break
        screen.say()
        screen.draw(picture)
        screen.show([*middle, *below])
        self._unshown, self._notices = [], []
        if menu is not None:
            spare = room - len(middle)
            self.offer(menu, PAGE_LINES if menu_height <= spare else max(_SHORTEST_PAGE, spare - 1))

    def _reader(self) -> int:
        """The person to play, or else the next one who will."""
        return min(self.people, key=lambda seat: (seat - self.state.player) % self.state.players)

    def _news_since_last_move(self, seat: int) -> list[NewsItem]:
        """The seat's last move, and all that came after it."""
        history = self.session.history
        own_moves = (
            index
            for index in reversed(range(len(history)))
            if isinstance(move := history[index].what, Move) and move.player == seat and not move.before.card
        )
        # A person who takes over from a bot may have no move, so no more than a few rounds are told.
        first = max(next(own_moves, 0), len(history) - 10 * self.state.players)
        return news_items(history[first:], self.session.pending)

    def _odds(self) -> list[str]:
        if not self.show_odds or self.state.winner is not None:
            return []
        solve_meanwhile(self.state)
        chances, exact = odds(self.state)
        return [f"{chance:5.1%} to win ({'exact' if exact else 'estimate'})" for chance in chances]

    def _solve_progress(self) -> list[Text]:
        progress = how_far(self.state) if self._stood_in_for else None
        words = f"A stand-in plays until the game is solved: {progress}."
        return self.screen.wrapped(words, "dim") if progress else []

    def _question(self) -> tuple[list[Text], Menu[Choice] | None]:
        """The lines that stand above the prompt, and any list to go under them."""
        state, wrapped = self.state, self.screen.wrapped
        if state.winner is not None:
            return self._ending(state.winner), None
        if self.fault is not None:
            letter, spec = seat_letter(state.player), self.session.seats[state.player].spec
            return [
                *self.screen.complaint(self.fault),
                *wrapped("The game is safe. Type retry, or the bot's move, or save."),
                *wrapped(f"To load its file again once it is mended, type seat {letter} {spec}"),
                *wrapped(f"To give its seat to another player, type seat {letter} {USUAL_RIVAL}"),
            ], None
        if state.phase == "draw":
            cards = sorted(set(state.deck))
            menu = Menu[Choice](len(cards), cards.__getitem__, lambda index: card_title(cards[index]))
            return wrapped("Which card came up? Or type cards to read them, other NAME, or skip."), menu
        if state.phase == "roll":
            return [], None
        if question := self._question_with_list():
            return wrapped(question), self.step_menu()
        if state.player in self._have_moved:
            return [], None
        return wrapped(f"Type a step like {self._example()}, or steps, moves, hint or help.", "dim"), None

    def _question_with_list(self) -> str | None:
        state = self.state
        if state.card is not None:
            return f"Choose how to play {card_title(state.card)}:"
        if state.magic:
            return "Choose your magic move:"
        if not any(step.kind == "die" for step in state.steps()):
            return "Play a card, or press Enter to end your move:"
        if self.doing_sums:
            return f"Pick a sum by its letter, or type it, like {self._example()}:"
        if not state.rules.multiply:
            return f"Pick a step by its letter, or type it, like {self._example()}:"
        return None

    def _example(self) -> Step:
        steps = (step for step in self.state.steps() if step.kind == "die")
        return max(steps, key=lambda step: step.target or 0)

    def _ending(self, winner: int) -> list[Text]:
        turns = counted(self.session.turns, "turn")
        result = f"{does(self.names[winner], 'win')} this game of {self.state.rules}, after {turns}!"
        lines = [*self.screen.wrapped(result, "bold"), *self.sums_summary()]
        if self.missed_sums(self.people):
            lines += self.screen.wrapped(
                "Type puzzles to practise those sums, or progress for all your games."
            )
        if self.people:
            lines += self.screen.wrapped(
                "Type analyze to look back at the game, rematch to play again, or quit."
            )
        return lines

    def prompt(self) -> str:
        state = self.state
        if state.phase == "over":
            return f"{state.rules.preset} | game over> "
        if state.phase != "move":
            wanted = "type the roll" if state.phase == "roll" else "type the card"
        elif state.card:
            wanted = card_title(state.card)
        elif state.magic:
            wanted = "magic"
        elif state.dice:
            wanted = f"{'dice' if len(state.dice) > 1 else 'die'} {' '.join(map(str, state.dice))}"
        else:
            wanted = "card or end"
        return f"{state.rules.preset} | {seat_letter(state.player)}: {self.names[state.player]} | {wanted}> "
