"""Many episodes of one agent against bots, each as `Episode` would play it, held in the core."""

from collections.abc import Sequence

import numpy as np
from gymnasium.utils import seeding
from numpy.typing import NDArray

from primeclimb import _core
from primeclimb._core import State
from primeclimb.envs._actions import checked_id, ended_mask
from primeclimb.envs._table import DEALS, Table, warn_of_lost_start
from primeclimb.envs._terms import payoffs
from primeclimb.games import NO_BOT, SeatedBots

_DEALT_AHEAD = 32  # A call of numpy's generator costs as much as a whole episode.
_NO_CAP = 2**64 - 1  # `max_steps` ends an episode instead.


class Episodes:
    """Each array has a row for each episode. After `act`, `advance` lets the bots move."""

    def __init__(self, table: Table, count: int) -> None:
        self._table = table
        self.games = _core.Games(table.opening, [0] * count, _NO_CAP, 1)
        self.seats = np.zeros(count, np.int64)
        self.offended = np.zeros(count, np.bool_)
        self.winners = np.full(count, -1, np.int64)
        self.steps_left = np.zeros(count, np.int64)
        self.rngs: list[np.random.Generator | None] = [None] * count
        self._deals: list[list[tuple[int, int]]] = [[] for _ in range(count)]
        self._bots = SeatedBots(self.games, np.full((count, table.players), NO_BOT, np.int64))
        # A bot that fills several seats has one number, so that it decides for all of them in one call.
        numbers = [NO_BOT, *map(table.opponents.index, table.opponents)]
        self._seatings = np.array([np.roll(numbers, seat) for seat in range(table.players)])
        self._payoffs = np.array([payoffs(winner, table.players) for winner in (*range(table.players), None)])
        self._ended_mask = ended_mask(table.opening)

    def seed(self, row: int, seed: int) -> None:
        self.rngs[row] = rng = seeding.np_random(seed)[0]
        self._deals[row] = [self._table.first_deal(rng, seed)]

    def act(self, actions: NDArray[np.int64], acting: NDArray[np.bool_]) -> None:
        """Play a step in these episodes. An id that the mask rules out ends one."""
        acting = acting & (self.winners < 0)
        offending = acting & ~self.games.allows(actions)
        for action in actions[offending].tolist():
            checked_id(action, self._table.opening.rules)
        acting ^= offending
        self.games.step(actions, acting)
        self.offended |= offending
        self.steps_left -= acting

    def advance(self, fresh: NDArray[np.int64], start: State) -> None:
        """Start the `fresh` episodes again, and let the bots move in all."""
        for _ in range(DEALS):
            if len(fresh):
                self._deal(fresh, start)
            for row, failed in self._bots.play([each.bot for each in self._table.opponents]):
                names = self._table.names(self.seats[row])
                raise failed.error(names, self.games.seed(row)) from failed.__cause__
            self.winners = self.games.winner()
            if not len(fresh := fresh[self.winners[fresh] >= 0]):
                return
        warn_of_lost_start(start)

    def terminated(self) -> NDArray[np.bool_]:
        return self.offended | (self.winners >= 0)

    def rewards(self) -> NDArray[np.float64]:
        rewards: NDArray[np.float64] = self._payoffs[self.winners, self.seats] - self.offended
        return rewards

    def observations(self) -> NDArray[np.float32]:
        seen = np.empty((len(self.seats), self.games.observation_size), np.float32)
        self.games.observe(seen, self.seats)
        return seen

    def masks(self) -> NDArray[np.int8]:
        masks = np.empty((len(self.seats), self.games.action_count), np.int8)
        self.games.mask(masks)
        masks[self.terminated()] = self._ended_mask
        return masks

    def _deal(self, fresh: NDArray[np.int64], start: State) -> None:
        rows: Sequence[int] = fresh.tolist()
        seeds, seats = zip(*map(self._next_deal, rows), strict=True)
        self.games.restart(rows, start, list(seeds))
        self._bots.forget(rows)
        self.seats[fresh] = seats
        self._bots.seating[fresh] = self._seatings[self.seats[fresh]]
        self.offended[fresh] = False
        self.steps_left[fresh] = self._table.max_steps

    def _next_deal(self, row: int) -> tuple[int, int]:
        if not self._deals[row]:
            self.rngs[row] = rng = self.rngs[row] or seeding.np_random()[0]
            self._deals[row] = self._table.deals(rng, _DEALT_AHEAD)[::-1]
        return self._deals[row].pop()
