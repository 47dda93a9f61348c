"""`primeclimb play`: setting a game up from its options, and the loop that runs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from primeclimb._core import GOAL, State
from primeclimb._files import check_output
from primeclimb._rules import Rules, seat_letter
from primeclimb._text import counted, listed
from primeclimb.arena import Signalled, orderly_signals
from primeclimb.bots import Player, require_playable, unique_names
from primeclimb.errors import IllegalMove, InvalidArgument, ParseError, PrimeClimbError
from primeclimb.games import (
    HUMAN,
    USUAL_RIVAL,
    Session,
    leaders,
    roll_for_start,
    roll_off,
    seat_from,
    seat_lettered,
    seats_in_record,
)
from primeclimb.learn import write_facts
from primeclimb.records import Game, read_dice
from primeclimb.show import does, summary
from primeclimb.terminal._commands import (
    COMMAND_NAMES,
    RECORD_SUFFIX,
    Rematch,
    draw_named,
    nearest_command,
    run_command,
)
from primeclimb.terminal._console import Keyboard, Screen
from primeclimb.terminal._game import TerminalGame
from primeclimb.terminal._saving import Saver, choose_unfinished, command_line, load_record

_LONG_GAME = 200
_EXIT_BY_SIGNAL = 128


@dataclass(frozen=True)
class PlayOptions:
    """The options of `primeclimb play`. `None` means that one was not given."""

    players: Sequence[str]
    rules: str | None
    seed: int | None
    real_dice: bool | None
    first: str | None
    start: str | None
    resume: Path | None
    save: Path | None
    odds: bool
    sums: str | None
    max_turns: int


def play(options: PlayOptions) -> None:
    """Play a game and any rematches, and say where each is saved."""
    if options.save is not None and options.save != options.resume:
        check_output(options.save, RECORD_SUFFIX)
    game = None
    try:
        with orderly_signals():
            game = _first_game(options, Screen(), Keyboard())
            while _play_game(game, options.max_turns):
                game = _rematch(game, options)
    except Signalled as stop:
        raise SystemExit(_EXIT_BY_SIGNAL + stop.signal) from None
    except (EOFError, KeyboardInterrupt):
        if game is not None and game.fault is not None and not game.people:
            raise game.fault from None


# Setting up


def _first_game(options: PlayOptions, screen: Screen, keyboard: Keyboard) -> TerminalGame:
    named = [seat_from(spec) for spec in options.players]
    resumed = options.resume
    if keyboard.is_terminal and screen.is_terminal and _may_offer_unfinished(options, named):
        resumed = choose_unfinished(lambda game: _fits(game, options, named), screen, keyboard)
    session = _resumed_session(resumed, options, named) if resumed else _new_session(options, named)
    state = session.state
    if options.rules not in (None, state.rules):
        raise InvalidArgument(f"that game is {state.rules}, but --rules says {options.rules}")
    for player in session.seats:
        require_playable(player.source, state.rules, state.players)
    session.sums = _seats_doing_sums(options.sums, session)
    game = TerminalGame(session, screen, keyboard, Saver(screen, resumed, options.save))
    game.show_odds = options.odds
    _welcome(game)
    if not resumed and options.start is None and options.first is None:
        _roll_for_start(game)
    return game


def _rematch(last: TerminalGame, options: PlayOptions) -> TerminalGame:
    old = last.session
    # With `--seed`, the same typing gives the same rematch too.
    seed = None if options.seed is None else Random(old.seed).getrandbits(32)
    session = Session(State(rules=old.start.rules, players=old.start.players), seed=seed)
    session.seat(old.seats)
    session.real_dice, session.sums = old.real_dice, old.sums
    game = TerminalGame(session, last.screen, last.keyboard, Saver(last.screen, follow=options.save))
    game.show_odds = last.show_odds
    _welcome(game)
    _roll_for_start(game)
    return game


def _may_offer_unfinished(options: PlayOptions, named: Sequence[Player]) -> bool:
    """Whether a person is to play, and has not asked for one game in particular."""
    bots_only = len(named) > 1 and not any(player.is_person for player in named)
    return not bots_only and {options.resume, options.start, options.seed, options.first} == {None}


def _fits(game: Game, options: PlayOptions, named: Sequence[Player]) -> bool:
    """Whether this command could have begun the game, so that typing it again finds it."""
    names = tuple(unique_names([player.name for player in _fill_seats(named, max(2, len(named)))]))
    return (
        options.rules in (None, game.rules)
        and options.real_dice in (None, game.seed is None)
        and (not named or names == tuple(unique_names(game.names)))
    )


def _new_session(options: PlayOptions, named: Sequence[Player]) -> Session:
    if options.start is None:
        players = max(2, len(named))
        first = 0 if options.first is None else seat_lettered(options.first, players)
        state = State(rules=options.rules or Rules.DUEL, players=players, player=first)
    elif options.first is None:
        state = State.parse(options.start)
    else:
        raise InvalidArgument("--start says whose turn it is, so leave out --first")
    session = Session(state, seed=options.seed)
    session.seat(_fill_seats(named, state.players))
    session.real_dice = bool(options.real_dice)
    return session


def _resumed_session(path: Path, options: PlayOptions, named: Sequence[Player]) -> Session:
    for option in ("seed", "first", "start"):
        if getattr(options, option) is not None:
            raise InvalidArgument(f"--{option} is for a new game, so it can't go with --resume")
    session = Session.resume(load_record(path, options.rules))
    if options.real_dice is not None:
        session.real_dice = options.real_dice
    start = session.start
    session.seat(_fill_seats(named, start.players) if named else seats_in_record(session.names, start))
    return session


def _fill_seats(named: Sequence[Player], players: int) -> list[Player]:
    """With nobody named, you play the usual bot. A bot that is named alone plays you."""
    if len(named) not in (0, 1, players):
        raise InvalidArgument(f"that game has {players} seats, but {len(named)} players are named")
    seats = list(named or [seat_from(HUMAN)])
    if len(seats) == 1 and not seats[0].is_person:
        seats.insert(0, seat_from(HUMAN))
    return seats + [seat_from(USUAL_RIVAL)] * (players - len(seats))


def _seats_doing_sums(text: str | None, session: Session) -> frozenset[int]:
    """Read `A,C`, `A C`, `Mia,Mary Ann`, `all` or `none`. Without the option, the record says."""
    people = frozenset(seat for seat, player in enumerate(session.seats) if player.is_person)
    if text is None:
        return session.sums & people
    if (word := text.strip().lower()) in ("all", "none"):
        return people if word == "all" else frozenset()
    names = [name.casefold() for name in session.names]
    parts = ([part] if part.strip().casefold() in names else part.split() for part in text.split(","))
    chosen = frozenset(seat_lettered(word, len(names), names) for words in parts for word in words)
    if bots := chosen - people:
        raise InvalidArgument(f"--sums is for people, and seat {seat_letter(min(bots))} is a bot's")
    return chosen


def _welcome(game: TerminalGame) -> None:
    session, rules = game.session, game.state.rules

    def introduced(seat: int, player: Player) -> str:
        name = session.names[seat]
        kind = (
            ""
            if player.is_person
            else ", a bot"
            if name.startswith(player.name)
            else f", the bot {player.name}"
        )
        return f"{name} ({seat_letter(seat)}{kind})"

    who = listed(introduced(seat, player) for seat, player in enumerate(session.seats))
    dice = "real dice" if session.real_dice else f"seed {session.seed}"
    game.screen.say(f"Prime Climb, {rules} rules, {dice}: {who}.", "bold")
    game.screen.say(summary(rules))
    game.screen.say(f"Get {'your pawn' if rules.pawns == 1 else 'both your pawns'} to exactly {GOAL}.")


def _roll_for_start(game: TerminalGame) -> None:
    session, start, names = game.session, game.state, game.names

    def typed_die(seat: int) -> int:
        prompt = f"{start.rules.preset} | {seat_letter(seat)}: {names[seat]} | one die> "
        while True:
            try:
                return read_dice(game.keyboard.answer(prompt), 1, start.rules.die)[0]
            except ParseError as error:
                game.screen.complain(error)

    if session.real_dice:
        game.screen.say("Everyone rolls one die, and the highest starts.")
        rounds = roll_off(start.players, typed_die)
    else:
        rounds = iter(roll_for_start(session.seed, start.players, start.rules.die)[1])
    for dice in rounds:
        highest = leaders(dice)
        result = f"{does(names[highest[0]], 'start')}." if len(highest) == 1 else "A tie: roll again."
        rolled = ", ".join(f"{names[seat]} {die}" for seat, die in dice.items())
        game.screen.say(f"Who starts? {rolled}. {result}")
    session.start = start.replace(player=highest[0])


# Playing


def _play_game(game: TerminalGame, max_turns: int) -> bool:
    """Play one game and save it, however it ends. Return whether a rematch is wanted."""
    if game.saver.follow is not None:
        game.saver.save_as(game.session.game(), game.saver.follow)  # A bad path is best found now.
    try:
        _take_turns(game, max_turns)
    except Rematch:
        return True
    finally:
        _leave(game)
    return False


def _take_turns(game: TerminalGame, max_turns: int) -> None:
    """Go on until a game among bots ends or is stopped. A person who leaves raises `EOFError`."""
    session = game.session
    last_turn, saved_turns = session.turns + max_turns, 0
    game.saver.autosaving |= not game.people
    game.saver.warn = lambda problem: game.notice(problem, "bold yellow")
    while True:
        state = game.state
        game.keep_transcript()
        if state.phase == "roll" and session.turns >= last_turn and not game.people:
            game.show_board()
            game.screen.say(
                f"Nobody has won in {counted(max_turns, 'turn')}, so the game stops here.", "bold"
            )
            return
        if state.phase in ("roll", "draw") and not session.real_dice:
            game.took(session.chance())
            continue
        # A record is written whole, so bots that play on and on would spend all their time on it.
        if game.people or not _LONG_GAME < session.turns < 1.1 * saved_turns:
            game.saver.autosave(session)
            saved_turns = session.turns
        if state.phase == "move" and state.player not in game.people and game.fault is None:
            game.ask_bot()
            continue
        game.show()
        if state.phase == "over" and not game.people:
            return
        _read_until_changed(game)


def _read_until_changed(game: TerminalGame) -> None:
    changes = game.changes
    while game.changes == changes:
        try:
            _obey(game, game.keyboard.ask(game.prompt(), lambda: _completions(game.state)))
        except PrimeClimbError as error:
            game.screen.complain(error)
        finally:
            game.saver.autosaving |= game.changes != changes


def _completions(state: State) -> list[str]:
    steps = [str(step) for step in state.steps()] if state.phase == "move" else []
    cards = sorted(set(state.deck)) if state.phase == "draw" else []
    return [*steps, *cards, *COMMAND_NAMES]


def _obey(game: TerminalGame, line: str) -> None:
    state = game.state
    if not line:
        _enter_alone(game)
        return
    if run_command(game, line):
        return
    try:
        if state.phase == "over":
            raise IllegalMove("The game is over. You can type analyze, rematch, save, undo or quit.")
        if state.phase == "roll":
            first, second = read_dice(line, 2, state.rules.die)
            game.took(game.session.chance((first, second)))
        elif state.phase == "draw":
            draw_named(game, str(game.menu.pick(int(line))) if line.isdecimal() and game.menu else line)
        else:
            _move(game, line)
    except PrimeClimbError as error:
        if meant := nearest_command(line):
            raise ParseError(f"There is no such command. Did you mean {meant}?") from error
        if isinstance(error, ParseError) and state.phase == "move" and line.isalpha():
            raise ParseError(f"{error}\nType steps or help for a list.") from error
        raise


def _enter_alone(game: TerminalGame) -> None:
    """End a move that has only keepers left to play. At any other time, show the game again."""
    steps = game.state.steps() if game.state.phase == "move" else []
    if end := next((step for step in steps if step.kind == "end"), None):
        game.play(end)
    elif game.screen.is_terminal:
        game.show_again()


def _move(game: TerminalGame, line: str) -> None:
    menu = game.menu
    if not line.isdecimal():
        game.play((game.lettered_menu and game.lettered_menu.pick_letter(line)) or line)
    elif menu is None:
        game.screen.say("A number picks from a list, so here is one.")
        run_command(game, "moves")
    elif menu.lettered and game.keyboard.is_terminal:  # A script may count, since it never means a die.
        raise ParseError("Type a letter from the list, like a.")
    else:
        game.play(menu.pick(int(line)))


def _leave(game: TerminalGame) -> None:
    session, screen = game.session, game.screen
    game.saver.warn = screen.complain
    path = game.saver.autosave(session, leaving=True)  # This comes first, since the terminal may have gone.
    game.keep_transcript()
    screen.show(game.sums_summary())
    if missed := game.missed_sums(game.people):
        screen.say("For puzzles on those sums:")
        screen.say_whole(
            f"  {command_line(['puzzles', '--facts', write_facts(missed), '--rules', game.state.rules])}"
        )
    # A script that plays a seeded game to its end must print the same each time, so it gets no file name.
    scripted = not (game.people and game.keyboard.is_terminal)
    game.saver.say_where(
        session, path, quietly=scripted and game.state.winner is not None and not game.saver.follow
    )
