"""Who sits at a table and what they are called, in the terminal and the browser alike."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from primeclimb._core import State
from primeclimb._rules import seat_letter
from primeclimb._text import listed, printable
from primeclimb.bots import BUILT_IN, Bot, bot_name, can_play, load_bot
from primeclimb.errors import InvalidArgument
from primeclimb.show import YOU, bot_title

HUMAN = "human"
LONGEST_NAME = 24
USUAL_RIVAL = "vtable"

_TWIN_MARK = re.compile(r"[# ][0-9]+$")
"""What tells namesakes apart: `greedy#2`, or in some records `greedy 2`."""


class Seat(NamedTuple):
    name: str
    """As a record keeps it. `seat_names` gives what the table says."""
    bot: Bot | None = None
    spec: str = HUMAN
    """What names this player on the command line, or among the bots on offer."""


def person(name: str = "", offer: Mapping[str, Bot] = BUILT_IN) -> Seat:
    name = printable(" ".join(name.split())) or HUMAN
    return Seat(_unmistakable(name, None, offer), None, f"{HUMAN}:{name}" if name != HUMAN else HUMAN)


def offered(name: str, offer: Mapping[str, Bot] = BUILT_IN) -> Seat:
    return Seat(name, offer[name], name)


def seat_from(spec: str) -> Seat:
    """`human`, `human:Parent`, or anything that names a bot, which this loads."""
    kind, _, name = spec.partition(":")
    if kind.strip().lower() == HUMAN:
        return person(name.strip()[:LONGEST_NAME])
    spec = next((name for name in BUILT_IN if bot_title(name) == spec.strip().lower()), spec)
    bot = load_bot(spec)
    return Seat(_unmistakable(printable(bot_name(spec))[:LONGEST_NAME], bot, BUILT_IN), bot, spec)


def seats_in_record(names: Sequence[str], state: State, offer: Mapping[str, Bot] = BUILT_IN) -> list[Seat]:
    """A record never loads code: a seat is a person's unless it names a bot on offer that can play here."""

    def seat(name: str) -> Seat:
        bot = _namesake(name, offer)
        if bot is not None and can_play(offer[bot], state.rules, state.players):
            return offered(bot, offer)
        return person(name, offer)

    return [seat(name) for name in names]


def seat_names(seats: Sequence[Seat]) -> tuple[str, ...]:
    """What the table calls each seat. The only person there is `You`, if nameless."""
    alone = sum(seat.bot is None for seat in seats) == 1

    def called(seat: Seat, letter: str) -> str:
        if seat.bot is not None:
            return bot_title(seat.name)
        if seat.name not in (HUMAN, YOU, letter):
            return seat.name
        return YOU if alone else f"Player {letter}"

    names = [called(seat, seat_letter(index)) for index, seat in enumerate(seats)]
    return tuple(
        name if names.count(name) == 1 else f"{name} {seat_letter(i)}" for i, name in enumerate(names)
    )


def seat_lettered(letter: str, players: int, names: Sequence[str] = ()) -> int:
    """The seat with this letter, or else the one of `names` that is so called."""
    letters = [seat_letter(seat) for seat in range(players)]
    for labels in (letters, names):
        for seat, label in enumerate(labels):
            if label.casefold() == letter.strip().casefold():
                return seat
    raise InvalidArgument(f"there is no seat {letter[:20]!r}: choose {listed(letters, 'or')}")


def _namesake(name: str, offer: Mapping[str, Bot]) -> str | None:
    return next((bot for bot in (name, _TWIN_MARK.sub("", name)) if bot in offer), None)


def _unmistakable(name: str, bot: Bot | None, offer: Mapping[str, Bot]) -> str:
    """A record has only names, so a bot on offer would take its namesake's seat on resuming."""
    namesake = _namesake(name, offer)
    if namesake is None or offer[namesake] is bot:
        return name
    return f"{name} ({HUMAN if bot is None else 'own'})"
