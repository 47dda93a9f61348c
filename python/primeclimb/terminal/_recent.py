"""Offering the unfinished games on starting."""

from collections.abc import Callable
from pathlib import Path

from primeclimb._text import counted, listed
from primeclimb.errors import InvalidArgument, PrimeClimbError
from primeclimb.games import Game, Kept, Seat, Shelf, seat_names, seats_in_record
from primeclimb.show import rules_title
from primeclimb.terminal._keyboard import Keyboard
from primeclimb.terminal._menu import Menu
from primeclimb.terminal._saving import command_line
from primeclimb.terminal._screen import Screen

_OFFERED = 5
_SEARCHED = 30


def choose_recent(fits: Callable[[Game], bool], screen: Screen, keyboard: Keyboard) -> Path | None:
    """The kept game that a person picks from those that fit, or `None` for a new one."""
    recent = [kept for kept in Shelf().recent(_SEARCHED) if not all(seat.bot for seat in _seats(kept.game))]
    offered = [kept for kept in recent if fits(kept.game)][:_OFFERED]
    if not offered:
        if recent:
            screen.say(f"To go on with an unfinished game instead, run just {command_line()}", "dim")
        return None
    screen.say("Unfinished games:", "bold")
    menu = Menu(offered, lambda index: _label(offered[index]), across=1)
    menu.show_page(screen)
    while True:
        try:
            line = keyboard.answer("Type a number to go on, or press Enter for a new game> ")
            if line in ("", "n", "no", "new"):
                return None
            if not line.isdecimal():
                raise InvalidArgument("That is not a number from the list.")
            return menu.pick(int(line)).path
        except PrimeClimbError as error:
            screen.complain(error)


def _seats(game: Game) -> list[Seat]:
    return seats_in_record(game.names, game.start)


def _label(kept: Kept) -> str:
    game, played = kept.game, kept.played
    names = listed(seat_names(_seats(game)))
    when = f"{played.day} {played:%b %H:%M}"
    return f"{when}  {names}: {rules_title(game.rules)}, {counted(game.turns, 'turn')}"
