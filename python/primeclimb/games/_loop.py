"""The game loop: ask a bot, check its answer, roll the dice."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from primeclimb._checks import bounded, checked_state
from primeclimb._core import Move, State, Step, Stream
from primeclimb._rules import Rules
from primeclimb._seeds import chosen_seed
from primeclimb.bots import Bot, BotSpec, count_bots, players
from primeclimb.errors import BotError, InvalidArgument, PrimeClimbError
from primeclimb.games._dice import bot_rng
from primeclimb.games._faults import DecisionFailed, FaultCause, fault_error
from primeclimb.records import Event, Game, chance_event, steps_of, turns_begun, whole_move

MAX_TURNS = 10**9

_Numbers = TypeVar("_Numbers", int, NDArray[np.int64])


class Ending(NamedTuple):
    """Where a game stopped, and how many turns were begun.

    If it was traced, `trail` is a hash of where the pawns stood at each decision.
    """

    final: State
    turns: int
    trail: int = 0


def play(
    bots: Sequence[BotSpec] | Mapping[str, BotSpec],
    *,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    start: State | None = None,
    max_turns: SupportsIndex = 100_000,
) -> Game:
    """Play one game between two to four bots, and return it.

    Args:
        bots: The bots in seat order, or a dict of them by name. Each is a function, a built-in bot's name,
            `file.py`, `file.py:function` or `module:function`.
        rules: The rule set, which is `duel` by default.
        seed: It decides the dice, the cards and each bot's `rng`. The default is a new one.
        start: The position to begin from, under its own rules. By default all pawns are on Start, and seat 0
            is to roll.
        max_turns: Stop after this many turns, with no winner.

    Raises:
        BotError: A bot could not be loaded, raised an error or gave an illegal answer.
    """
    start = starting_state(rules, start, count_bots(bots))
    max_turns = bounded("max_turns", max_turns, 0, MAX_TURNS)
    seed = chosen_seed(seed)
    seated = players(bots)
    names = tuple(player.name for player in seated)
    loaded = []
    for seat, player in enumerate(seated):
        player.prepare(start)
        try:
            loaded.append(player.load())
        except BotError as error:
            raise fault_error(FaultCause.unloadable(error).fault(names, seat, seed, start)) from None
    history: list[Event] = []
    try:
        play_out(start, loaded, seed, max_turns, history)
    except DecisionFailed as failed:
        raise failed.error(names, seed) from failed.__cause__
    return Game(start, tuple(history), seed, names)


def starting_state(rules: str | None, start: State | None, players: int) -> State:
    """The state in which games of this many bots begin."""
    if start is None:
        return State(rules=Rules.DUEL if rules is None else rules, players=players)
    checked_state(start, "start")
    if rules is not None and State(rules=rules).rules != start.rules:
        raise InvalidArgument(f"rules is {rules}, but start is a {start.rules} position")
    if start.players != players:
        raise InvalidArgument(f"start has {start.players} seats, so it needs as many bots, not {players}")
    return start


def extend_trail(trail: _Numbers, low: _Numbers, high: _Numbers) -> _Numbers:
    """Add one seat's pawns to the hash in `Ending.trail`. Given arrays, it does so for many games."""
    return (trail * 16411 + low * 128 + high) % 1_000_000_007


def decide(bot: Bot, state: State, rng: Random) -> Move:
    """The bot's whole move, asking again for as long as it answers with only a part."""
    steps: list[Step] = []
    while True:
        try:
            answer: object = bot(state, rng)
        except (KeyboardInterrupt, DecisionFailed):
            raise
        except BaseException as error:
            raise DecisionFailed(FaultCause.raised(error), state) from error
        if type(answer) is Move and not steps and answer.before == state:
            return answer
        steps += _legal_steps(state, answer)
        state = steps[-1].after
        if state.phase != "move":
            return whole_move(steps)


def _legal_steps(state: State, answer: object) -> list[Step]:
    if not isinstance(answer, Move | Step | str):
        given = "None" if answer is None else f"a value of type {type(answer).__name__}"
        raise DecisionFailed(
            FaultCause("illegal", f"returned {given}, not a Move, a Step or their text"), state
        )
    try:
        return steps_of(state, answer)
    except (PrimeClimbError, UnicodeError) as error:
        raise DecisionFailed(
            FaultCause("illegal", f"answered {str(answer)[:60]!r}: {error}"), state
        ) from error


def play_out(
    state: State,
    bots: Sequence[Bot],
    seed: int,
    max_turns: int,
    history: list[Event] | None = None,
    *,
    trace: bool = False,
) -> Ending:
    """Play from `state` to a win or the cap. Events are made only if there is a `history` to add them to."""
    rngs = [bot_rng(seed, seat) for seat in range(len(bots))]
    chance: dict[str, Stream] = {}
    turns, trail = turns_begun(state), 0
    while (phase := state.phase) != "over":
        if phase == "move":
            for low, high in state.pawns if trace else ():
                trail = extend_trail(trail, low, high)
            seat = state.player
            move = decide(bots[seat], state, rngs[seat])
            if history is not None:  # a move keeps its whole list alive, and its copy does not
                history.append(Event(state, move.__copy__(), move.after))
            state = move.after
            continue
        if phase == "roll":
            if turns >= max_turns:
                break
            turns += 1
        if phase not in chance:
            chance[phase] = Stream(seed, phase)
        if history is None:
            state = state.sample(chance[phase])
        else:
            history.append(chance_event(state, state.outcome(chance[phase].random())))
            state = history[-1].after
    return Ending(state, turns, trail)
