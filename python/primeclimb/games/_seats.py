"""Who sits in each seat of a game and what they are called, in the terminal and the browser alike."""

import re
from collections.abc import Mapping, Sequence

from primeclimb._core import State
from primeclimb._rules import seat_letter
from primeclimb._text import listed, printable
from primeclimb.bots import BUILT_IN, Bot, Player, can_play, unique_names
from primeclimb.errors import InvalidArgument
from primeclimb.show import YOU, bot_title

HUMAN = "human"
LONGEST_NAME = 24
USUAL_RIVAL = "vtable"

_NAMESAKE_NUMBER = re.compile(r"[# ][0-9]+$")
"""The end of `greedy#2`, which old records spell `greedy 2`."""


def person(name: str = "", known: Mapping[str, Bot] = BUILT_IN) -> Player:
    """Return a person's `Player`. The name is marked if it is also that of one of the `known` bots."""
    name = printable(" ".join(name.split())) or HUMAN
    return Player(_unmistakable(name, None, known), None, f"{HUMAN}:{name}" if name != HUMAN else HUMAN)


def offered(name: str, known: Mapping[str, Bot] = BUILT_IN) -> Player:
    """Return the `Player` for the bot of this name."""
    return Player(name, known[name], name)


def seat_from(spec: str) -> Player:
    """The player for `human`, `human:Parent`, or anything that names a bot. A bot is loaded at once."""
    kind, _, name = spec.partition(":")
    if kind.strip().lower() == HUMAN:
        return person(name.strip()[:LONGEST_NAME])
    spec = next((name for name in BUILT_IN if bot_title(name).lower() == spec.strip().lower()), spec)
    found = Player.of(spec)
    return Player(_unmistakable(printable(found.name)[:LONGEST_NAME], found.bot, BUILT_IN), found.bot, spec)


def seats_in_record(names: Sequence[str], state: State, known: Mapping[str, Bot] = BUILT_IN) -> list[Player]:
    """The players that a record's names stand for.

    A record never loads code, so a seat is a person's unless it names a `known` bot that can play this game.
    """

    def player(name: str) -> Player:
        bot = _bot_so_named(name, known)
        if bot is not None and can_play(known[bot], state.rules, state.players):
            return offered(bot, known)
        return person(name, known)

    return [player(name) for name in names]


def seat_names(players: Sequence[Player]) -> tuple[str, ...]:
    """What each player is called during the game. A record keeps their own names instead.

    Against people, the learners' bots have animal names. A nameless person is `You`, or one of several is
    `Player A`.
    """
    people = sum(player.is_person for player in players)

    def called(player: Player, letter: str) -> str:
        if not player.is_person:
            return bot_title(player.name) if people and player.built_in else player.name
        if player.name not in (HUMAN, YOU, letter):
            return player.name
        return YOU if people == 1 else f"Player {letter}"

    return tuple(unique_names([called(player, seat_letter(seat)) for seat, player in enumerate(players)]))


def seat_lettered(letter: str, players: int, names: Sequence[str] = ()) -> int:
    """The seat with this letter, or else the one with this name in `names`."""
    letters = [seat_letter(seat) for seat in range(players)]
    for labels in (letters, names):
        for seat, label in enumerate(labels):
            if label.casefold() == letter.strip().casefold():
                return seat
    raise InvalidArgument(f"there is no seat {letter[:20]!r}: choose {listed(letters, 'or')}")


def _bot_so_named(name: str, known: Mapping[str, Bot]) -> str | None:
    return next((bot for bot in (name, _NAMESAKE_NUMBER.sub("", name)) if bot in known), None)


def _unmistakable(name: str, bot: Bot | None, known: Mapping[str, Bot]) -> str:
    """Mark a name that is also another bot's. Otherwise that bot would take the seat on resuming."""
    namesake = _bot_so_named(name, known)
    if namesake is None or known[namesake] is bot:
        return name
    return f"{name} ({HUMAN if bot is None else 'own'})"
