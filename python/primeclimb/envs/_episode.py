"""The rules of an episode: where it may start, how it ends, and what each ending is worth.

`Episodes` plays them for the PettingZoo environment and both Gymnasium ones. OpenSpiel deals its own dice, so
it shares only the functions here. Nothing in this module imports a framework.
"""

import operator
import warnings
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from primeclimb import _core
from primeclimb._checks import bounded, checked_state
from primeclimb._core import State, action_step
from primeclimb._extras import require
from primeclimb._rules import seat_letter
from primeclimb._text import listed
from primeclimb.bots import Player
from primeclimb.envs._actions import END, checked_id
from primeclimb.errors import IllegalMove, InvalidArgument
from primeclimb.games import NO_BOT, Choices, SeatedBots, Session, repeating
from primeclimb.records import Game

MAX_STEPS = 10_000
SEEDS = 2**53
"""The seed that an environment draws for an episode is below this."""
RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_FPS = 1

_MOST_STEPS = 1_000_000_000  # OpenSpiel keeps a game's length in a C++ int.
_NO_TURN_LIMIT = 2**64 - 1  # `max_steps` ends a long episode instead.
_NOBODY = -1


class Episodes:
    """Some episodes of one game, with a row for each in every array.

    Agents play a step at a time, through `act`. The other seats have bots. After `start` or `act`,
    call `let_bots_move`, even if there are none, because it also works out which episodes have ended.

    An episode is terminated by a win or an illegal action, and truncated after `max_steps` legal actions.
    Only episodes that are `recorded` can give their `game`.
    """

    def __init__(self, opening: State, count: int, max_steps: int, *, recorded: bool) -> None:
        self.opening = opening
        self.max_steps = checked_max_steps(max_steps)
        self.games = _core.Games(opening, [0] * count, _NO_TURN_LIMIT, 1)
        self.winners = np.full(count, _NOBODY, np.int64)
        self.offenders = np.full(count, _NOBODY, np.int64)  # the seat that took an illegal action
        self.steps_left = np.zeros(count, np.int64)
        self.terminated = np.zeros(count, np.bool_)
        self.going = np.zeros(count, np.bool_)  # neither terminated nor truncated
        self.started = False
        self._starts = [opening] * count if recorded else []
        self._choices: list[Choices] = [[] for _ in self._starts]
        seating = np.full((count, opening.players), NO_BOT, np.int64)
        self.seated = SeatedBots(self.games, seating, self._choices)
        self._bots_finished = True
        self._warned = False
        # Indexed by [winner, seat], so the last row is for `_NOBODY`.
        self._payoffs = np.array([payoffs(seat, opening.players) for seat in (*range(opening.players), None)])

    def start(self, rows: list[int], start: State, seeds: list[int]) -> None:
        """Start new episodes in these rows."""
        self.games.restart(rows, start, seeds)
        self.seated.forget(rows)
        picked = np.array(rows)
        self.offenders[picked], self.steps_left[picked] = _NOBODY, self.max_steps
        for row in rows if self._starts else ():
            self._starts[row], self._choices[row] = start, []
        self.started = True

    def act(self, ids: NDArray[np.int64]) -> None:
        """Play a step in each episode that is still going.

        An id that the mask rules out ends its episode, as the frameworks expect. Any other number is an
        error.
        """
        self.require_playable()
        acting = self.going & self.games.allows(ids)
        if np.count_nonzero(offending := acting != self.going):
            for each in ids[offending]:
                checked_id(each, self.opening.rules)
            self._warn_of_illegal_action()
            self.offenders[offending] = self.games.player()[offending]
        for row, choices in enumerate(self._choices):
            if acting[row]:
                choices.append(action_step(self.games.state(row), ids[row]))
        self.games.step(ids, acting)
        self.steps_left -= acting

    def act_alone(self, action: SupportsIndex, bots: Sequence[Player] = ()) -> None:
        """Play a step in the only episode, unless it has ended, and let the bots move."""
        self.act(np.array([checked_id(action, self.opening.rules)], np.int64))
        self.let_bots_move(bots)

    def let_bots_move(self, bots: Sequence[Player] = ()) -> None:
        """Play on until each game is won or waits for an agent. A bot's fault raises `BotError`."""
        # After a fault or Ctrl-C, some games wait for a bot, and an agent must not be handed its decision.
        self._bots_finished = False
        for row, failed in self.seated.play([each.bot for each in bots]) if bots else ():
            raise failed.error(self.names(row), self.games.seed(row)) from failed.__cause__
        self.winners = self.games.winner()
        self.terminated = np.maximum(self.winners, self.offenders) > _NOBODY
        self.going = self.steps_left.astype(np.bool_) & ~self.terminated
        self._bots_finished = True

    def require_started(self) -> None:
        if not self.started:
            raise IllegalMove("no game has begun: call reset() first")

    def require_playable(self) -> None:
        self.require_started()
        if not self._bots_finished:
            raise IllegalMove("the opponents did not finish their moves: call reset()")

    def rewards(self, seats: NDArray[np.int64]) -> NDArray[np.float64]:
        """What each episode is worth so far to its seat in `seats`. An illegal action costs its maker 1."""
        rewards: NDArray[np.float64] = self._payoffs[self.winners, seats] - (self.offenders == seats)
        return rewards

    def masks(self) -> NDArray[np.int8]:
        """The legal actions. A terminated episode allows `end`, because an empty mask cannot be sampled."""
        self.require_playable()
        masks = np.empty((len(self.winners), self.games.action_count), np.int8)
        self.games.mask(masks)
        if np.count_nonzero(self.terminated):
            masks[self.terminated] = np.arange(masks.shape[1]) == END
        return masks

    def state(self, row: int) -> State:
        self.require_started()
        return self.games.state(row)

    def names(self, row: int) -> tuple[str, ...]:
        """What a record, or an error, calls each seat."""
        return tuple(map(seat_letter, range(self.opening.players)))

    def game(self, row: int) -> Game:
        """Make the record of an episode so far, by playing its decisions again with its dice."""
        self.require_started()
        session = Session(self._starts[row], seed=self.games.seed(row), names=self.names(row))
        choose, unused = repeating(self._choices[row]), Random(0)
        left = len(self._choices[row])
        while (phase := session.state.phase) != "over" and (left or phase != "move"):
            if phase == "move":
                session.play(choose(session.state, unused))
                left -= 1
            else:
                session.chance()
        return session.game()

    def _warn_of_illegal_action(self) -> None:
        if not self._warned:
            warnings.warn(
                "an illegal action has ended an episode, with a reward of -1. Most actions are illegal at "
                "any moment, so choose from the mask: action_space.sample(mask=info['action_mask']), or "
                "in PettingZoo the observation's 'action_mask'. This environment will not warn again.",
                stacklevel=3,
            )
            self._warned = True


def payoffs(winner: int | None, players: int) -> list[float]:
    """By seat: 1 for the winner, and an equal share of -1 for each loser. All 0 without a winner."""
    if winner is None:
        return [0.0] * players
    return [1.0 if seat == winner else -1 / (players - 1) for seat in range(players)]


def start_in(options: Mapping[str, Any] | None, opening: State, *also_known: str) -> State:
    """Return the start that the options of a `reset` ask for.

    An unknown option only warns, since wrappers and the frameworks' checkers pass their own.
    """
    known = ("start", *also_known)
    if unknown := [repr(key) for key in options or {} if key not in known]:
        takes = listed(map(repr, known))
        warnings.warn(f"reset ignores {listed(unknown)}: its options are {takes}", stacklevel=3)
    return checked_start((options or {}).get("start", opening), opening)


def checked_start(given: object, opening: State) -> State:
    start = checked_state(given, "the start")
    if (start.rules, start.players) != (opening.rules, opening.players):
        raise InvalidArgument(
            f"this game is {opening.rules} for {opening.players}, "
            f"but the start is {start.rules} for {start.players}"
        )
    if start.phase == "over":
        raise InvalidArgument("the start is a game that is already over")
    return start


def checked_max_steps(max_steps: int, name: str = "max_steps") -> int:
    return bounded(name, max_steps, 1, _MOST_STEPS)


def checked_seat(seat: int, players: int) -> int:
    if not 0 <= operator.index(seat) < players:
        raise InvalidArgument(f"there is no seat {seat}: {players} players sit at 0 to {players - 1}")
    return int(seat)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        modes = listed(map(repr, [*RENDER_MODES, None]), "or")
        raise InvalidArgument(f"render_mode must be {modes}, not {mode!r}")
    return mode


def render(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "rgb_array":
        require("gymnasium", "PIL")
        from primeclimb.show.pixels import board_pixels

        return board_pixels(state)
    if mode == "human":
        print(state)
    return str(state) if mode == "ansi" else None
