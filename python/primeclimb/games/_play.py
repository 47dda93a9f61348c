"""One game between bots."""

from collections.abc import Mapping, Sequence
from typing import SupportsIndex

from primeclimb._checks import bounded
from primeclimb._core import State
from primeclimb._seeds import chosen_seed
from primeclimb.bots import BotSpec
from primeclimb.games._entrants import count_bots, enter
from primeclimb.games._faults import DecisionFailed, FaultCause, fault_error
from primeclimb.games._loop import play_out
from primeclimb.games._start import MAX_TURNS, starting_state
from primeclimb.records import Event, Game


def play(
    bots: Sequence[BotSpec] | Mapping[str, BotSpec],
    *,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    start: State | None = None,
    max_turns: SupportsIndex = 100_000,
) -> Game:
    """Play one game, with the bots in seat order.

    It begins from `start`, under its rules, or else on Start with seat 0 to roll. A fault is a `BotError`.
    """
    start = starting_state(rules, start, count_bots(bots))
    max_turns = bounded("max_turns", max_turns, 0, MAX_TURNS)
    seed = chosen_seed(seed)
    entrants = enter(bots)
    names = tuple(entrant.name for entrant in entrants)
    seated = []
    for seat, entrant in enumerate(entrants):
        entrant.prepare(start)
        bot = entrant.load()
        if isinstance(bot, FaultCause):
            raise fault_error(bot.fault(names, seat, seed, start))
        seated.append(bot)
    history: list[Event] = []
    try:
        play_out(start, seated, seed, max_turns, history)
    except DecisionFailed as failed:
        raise failed.error(names, seed) from failed.__cause__
    return Game(start, tuple(history), seed, names)
