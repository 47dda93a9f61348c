"""From the options of `primeclimb play` to a table that is ready for its first turn."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from primeclimb._core import GOAL, State
from primeclimb._rules import Rules, seat_letter
from primeclimb._text import listed
from primeclimb.bots import require_playable
from primeclimb.errors import InvalidArgument
from primeclimb.games import (
    HUMAN,
    USUAL_RIVAL,
    Game,
    Seat,
    Session,
    seat_from,
    seat_lettered,
    seats_in_record,
)
from primeclimb.show import bot_title, summary
from primeclimb.terminal._keyboard import Keyboard
from primeclimb.terminal._opening import real_starter, seeded_starter
from primeclimb.terminal._recent import choose_recent
from primeclimb.terminal._saving import Saver
from primeclimb.terminal._screen import Screen
from primeclimb.terminal._table import Table


class Wishes(NamedTuple):
    players: list[str]
    rules: str | None
    seed: int | None
    real_dice: bool | None
    first: str | None
    start: str | None
    resume: Path | None
    save: Path | None
    odds: bool
    max_turns: int
    sums: str


def lay_table(wishes: Wishes) -> Table:
    screen, keyboard = Screen(), Keyboard()
    named = [seat_from(spec) for spec in wishes.players]
    resumed = wishes.resume
    if keyboard.typed and screen.is_terminal and _leaves_the_game_open(wishes, named):
        resumed = choose_recent(lambda game: _fits(game, wishes, named), screen, keyboard)
    saver = Saver(screen, resumed, wishes.save)
    session = _resume(resumed, wishes, named, screen) if resumed else _begin(wishes, named, screen, keyboard)
    return Table(session, screen, keyboard, saver, wishes.odds, sums=_doing_sums(wishes.sums, session))


def _leaves_the_game_open(wishes: Wishes, named: Sequence[Seat]) -> bool:
    """Whether a person is to play, and has not asked for one game in particular."""
    bots_alone = len(named) > 1 and all(seat.bot for seat in named)
    return not bots_alone and {wishes.resume, wishes.start, wishes.seed, wishes.first} == {None}


def _fits(game: Game, wishes: Wishes, named: Sequence[Seat]) -> bool:
    """Whether this command could have begun the game, so that typing it again finds it."""
    names = tuple(seat.name for seat in _fill_seats(named, max(2, len(named))))
    return (
        wishes.rules in (None, game.rules)
        and wishes.real_dice in (None, game.seed is None)
        and (not named or names == game.names)
    )


def _doing_sums(text: str, session: Session) -> set[int]:
    """From `A,C`, `A C`, `Mia,Mary Ann` or `all`."""
    people = {index for index, seat in enumerate(session.seats) if seat.bot is None}
    if text.strip().lower() == "all":
        return people
    names = [name.casefold() for name in session.names]
    parts = ([part] if part.strip().casefold() in names else part.split() for part in text.split(","))
    chosen = {seat_lettered(word, len(names), names) for words in parts for word in words}
    if bots := sorted(chosen - people):
        raise InvalidArgument(f"--sums is for people, and seat {seat_letter(bots[0])} is a bot's")
    return chosen


def _begin(wishes: Wishes, named: Sequence[Seat], screen: Screen, keyboard: Keyboard) -> Session:
    if wishes.start is None:
        state = State(rules=wishes.rules or Rules.DUEL, players=max(2, len(named)))
    elif wishes.first is None:
        state = State.parse(wishes.start)
    else:
        raise InvalidArgument("--start says whose turn it is, so leave out --first")
    first = None if wishes.first is None else seat_lettered(wishes.first, state.players)
    seats = _fill_seats(named, state.players)
    session = Session(state, seed=wishes.seed)
    session.seat(seats)
    session.real_dice = bool(wishes.real_dice)
    _welcome(session, wishes, screen)
    if wishes.start is not None:
        return session
    if first is None and wishes.real_dice:
        first = real_starter(state.rules, session.names, screen, keyboard)
    elif first is None:
        first = seeded_starter(session.seed, state.rules.die, session.names, screen)
    session.start = state.replace(player=first)
    return session


def _resume(path: Path, wishes: Wishes, named: Sequence[Seat], screen: Screen) -> Session:
    for option in ("seed", "first", "start"):
        if getattr(wishes, option) is not None:
            raise InvalidArgument(f"--{option} is for a new game, so it can't go with --resume")
    game = Game.load(path)
    session = Session.resume(game)
    if wishes.real_dice is not None:
        session.real_dice = wishes.real_dice
    if named:
        seats = _fill_seats(named, session.state.players)
    else:
        seats = seats_in_record(session.names, session.start)
    session.seat(seats)
    _welcome(session, wishes, screen)
    return session


def _fill_seats(named: Sequence[Seat], players: int) -> list[Seat]:
    """With nobody named, you play the usual bot; a bot that is named alone plays you."""
    if len(named) not in (0, 1, players):
        raise InvalidArgument(f"that game has {players} seats, but {len(named)} players are named")
    seats = list(named or [seat_from(HUMAN)])
    if len(seats) == 1 and seats[0].bot is not None:
        seats.insert(0, seat_from(HUMAN))
    return seats + [seat_from(USUAL_RIVAL)] * (players - len(seats))


def _welcome(session: Session, wishes: Wishes, screen: Screen) -> None:
    """Check that these players can play this game, then announce it."""
    state, seats = session.state, session.seats
    if wishes.rules not in (None, state.rules):
        raise InvalidArgument(f"that game is {state.rules}, but --rules says {wishes.rules}")
    _doing_sums(wishes.sums, session)
    for seat in seats:
        require_playable(seat.bot, state.rules, state.players)
    who = [
        f"{name} ({seat_letter(index)}{_kind(seat)})"
        for index, (name, seat) in enumerate(zip(session.names, seats, strict=True))
    ]
    dice = "real dice" if session.real_dice else f"seed {session.seed}"
    screen.say(f"Prime Climb, {state.rules} rules, {dice}: {listed(who)}.", "bold")
    screen.say(summary(state.rules))
    screen.say(f"Get {'your pawn' if state.rules.pawns == 1 else 'both your pawns'} to exactly {GOAL}.")


def _kind(seat: Seat) -> str:
    if seat.bot is None:
        return ""
    return ", a bot" if bot_title(seat.name) == seat.name else f", the bot {seat.name}"
