"""Who sits at the table."""

from collections.abc import Sequence
from typing import NamedTuple

from primeclimb._rules import seat_letter
from primeclimb._text import listed, printable
from primeclimb.bots import BUILT_IN, Bot, bot_name, load_bot
from primeclimb.errors import InvalidArgument
from primeclimb.games import unnumbered
from primeclimb.show import YOU

HUMAN = "human"
_LONGEST_NAME = 24


class Seat(NamedTuple):
    name: str
    spec: str
    """What names this player on the command line."""
    bot: Bot | None = None


def seat_from(spec: str) -> Seat:
    """`human`, `human:Parent`, or anything that names a bot."""
    kind, _, name = spec.partition(":")
    if kind.strip().lower() == HUMAN:
        name, bot, mark = " ".join(name.split()) or HUMAN, None, HUMAN
    else:
        name, bot, mark = bot_name(spec), load_bot(spec), "own"
    # A record has only names, and a built-in bot would take its namesake's seat on resuming.
    mistaken = BUILT_IN.get(unnumbered(name), bot) is not bot
    return Seat(f"{name} ({mark})" if mistaken else name, spec, bot)


def seat_in_record(name: str) -> Seat:
    """A record never causes code to load, so any name but a built-in bot's is a person's."""
    bot = unnumbered(name)
    return seat_from(bot if bot in BUILT_IN else f"{HUMAN}:{name}")


def seat_lettered(letter: str, players: int) -> int:
    letters = [seat_letter(seat) for seat in range(players)]
    if letter.strip().upper() not in letters:
        raise InvalidArgument(f"there is no seat {letter[:20]!r}: choose {listed(letters, 'or')}")
    return letters.index(letter.strip().upper())


def display_names(seats: Sequence[Seat]) -> list[str]:
    """Short names that differ from each other. The only person at a table is `You`, if nameless."""
    alone = sum(seat.bot is None for seat in seats) == 1
    names = [printable(seat.name)[:_LONGEST_NAME] for seat in seats]
    shown = []
    for index, name in enumerate(names):
        letter = seat_letter(index)
        if name in (HUMAN, letter):
            shown.append(YOU if alone and seats[index].bot is None else f"Player {letter}")
        else:
            shown.append(name if names.count(name) == 1 else f"{name} {letter}")
    return shown
