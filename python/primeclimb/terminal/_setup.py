"""From the options of `primeclimb play` to a table that is ready for its first turn."""

from pathlib import Path
from typing import NamedTuple

from primeclimb._core import State
from primeclimb._rules import Rules, seat_letter
from primeclimb._seeds import new_seed
from primeclimb._text import listed
from primeclimb.bots import prepare
from primeclimb.errors import InvalidArgument
from primeclimb.games import Game, Session
from primeclimb.show import summary
from primeclimb.terminal._keyboard import Keyboard
from primeclimb.terminal._opening import real_starter, seeded_starter
from primeclimb.terminal._screen import Screen
from primeclimb.terminal._seats import HUMAN, Seat, display_names, seat_from, seat_in_record, seat_lettered
from primeclimb.terminal._table import Table

_RIVAL = "vtable"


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


def lay_table(wishes: Wishes) -> Table:
    screen, keyboard = Screen(), Keyboard()
    if wishes.resume is None:
        return Table(*_begin(wishes, screen, keyboard), screen, keyboard)
    session, seats = _resume(wishes.resume, wishes, screen)
    return Table(session, seats, screen, keyboard, path=wishes.resume, saved=session.dumps())


def _begin(wishes: Wishes, screen: Screen, keyboard: Keyboard) -> tuple[Session, list[Seat]]:
    if wishes.start is None:
        state = State(rules=wishes.rules or Rules.DUEL, players=max(2, len(wishes.players)))
    elif wishes.first is None:
        state = State.parse(wishes.start)
    else:
        raise InvalidArgument("--start says whose turn it is, so leave out --first")
    first = None if wishes.first is None else seat_lettered(wishes.first, state.players)
    seats = _fill_seats(wishes.players, state.players)
    seed = new_seed() if wishes.seed is None else wishes.seed
    session = Session(state, seed=seed, names=[seat.name for seat in seats])
    session.real_dice = bool(wishes.real_dice)
    _welcome(session, seats, wishes, screen)
    if wishes.start is not None:
        return session, seats
    if first is None and wishes.real_dice:
        first = real_starter(state.rules, display_names(seats), screen, keyboard)
    elif first is None:
        first = seeded_starter(seed, display_names(seats), screen)
    session.start = State(state.pawns, rules=state.rules, player=first)
    return session, seats


def _resume(path: Path, wishes: Wishes, screen: Screen) -> tuple[Session, list[Seat]]:
    for option in ("seed", "first", "start"):
        if getattr(wishes, option) is not None:
            raise InvalidArgument(f"--{option} is for a new game, so it can't go with --resume")
    game = Game.load(path)
    session = Session.resume(game)
    session.real_dice = game.seed is None if wishes.real_dice is None else wishes.real_dice
    if wishes.players:
        seats = _fill_seats(wishes.players, session.state.players)
        session.names = tuple(seat.name for seat in seats)
    else:
        seats = [seat_in_record(name) for name in session.names]
    _welcome(session, seats, wishes, screen)
    return session, seats


def _fill_seats(specs: list[str], players: int) -> list[Seat]:
    """With nobody named, you play the usual bot; a bot that is named alone plays you."""
    if len(specs) not in (0, 1, players):
        raise InvalidArgument(f"that game has {players} seats, but {len(specs)} players are named")
    seats = [seat_from(spec) for spec in specs or [HUMAN]]
    if len(seats) == 1 and seats[0].bot is not None:
        seats.insert(0, seat_from(HUMAN))
    return seats + [seat_from(_RIVAL)] * (players - len(seats))


def _welcome(session: Session, seats: list[Seat], wishes: Wishes, screen: Screen) -> None:
    """Check that these players can play this game, then announce it."""
    state = session.state
    if wishes.rules not in (None, state.rules):
        raise InvalidArgument(f"that game is {state.rules}, but --rules says {wishes.rules}")
    for seat in seats:
        if seat.bot is not None:
            prepare(seat.bot, state.rules, state.players)
    who = [
        f"{name} ({seat_letter(index)}{', a bot' * (seat.bot is not None)})"
        for index, (name, seat) in enumerate(zip(display_names(seats), seats, strict=True))
    ]
    dice = "real dice" if session.real_dice else f"seed {session.seed}"
    screen.say(f"Prime Climb, {state.rules} rules, {dice}: {listed(who)}.", "bold")
    screen.say(summary(state.rules))
    screen.say("Get both your pawns to exactly 101.")
