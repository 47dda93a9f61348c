"""Gymnasium environments: one agent against bots. Needs the extra `gymnasium`.

Importing this module registers `PrimeClimb-v0`, and `PrimeClimbVector-v0` for `gymnasium.make_vec`.
"""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import State, observation
from primeclimb._extras import require
from primeclimb.envs._episode import Episode, started
from primeclimb.envs._opponents import OpponentSpec
from primeclimb.envs._render import RENDER_FPS, RENDER_MODES, checked_render_mode, render
from primeclimb.envs._terms import MAX_STEPS, start_in
from primeclimb.games import Game, Session

require("gymnasium", "gymnasium")

import gymnasium  # noqa: E402

from primeclimb.envs._table import DEALS, Table, TravellingSpec, warn_of_lost_start  # noqa: E402
from primeclimb.envs._vector import PrimeClimbVectorEnv  # noqa: E402

__all__ = ["PrimeClimbEnv", "PrimeClimbVectorEnv"]


class PrimeClimbEnv(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """The agent plays one seat, a step at a time; the bots move in between.

    `opponent` is one bot for all the other seats, or a list of them in the order that they follow
    the agent. Without a `seat`, each episode draws one, since moving first is an advantage.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012
    spec: Any = TravellingSpec()

    def __init__(
        self,
        opponent: OpponentSpec = "vtable",
        *,
        rules: str = "duel",
        players: int | None = None,
        seat: int | None = None,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._table = Table(opponent, rules, players, seat, max_steps)
        self._seat = 0
        self._episode: Episode | None = None
        self.action_space = self._table.action_space()
        self.observation_space = self._table.observation_space()

    def __setstate__(self, state: dict[str, Any]) -> None:
        own = vars(self)
        own.update(state)
        if "_table" not in own:  # a version 1 pickle has the table's parts
            opponents, opening = own.pop("_opponents"), own.pop("_opening")
            self._table = Table(opponents, opening.rules, None, own.pop("_fixed_seat"), own.pop("_max_steps"))

    @property
    def position(self) -> State:
        """The game's state."""
        return started(self._episode).session.state

    def game(self) -> Game:
        """The episode so far, to save or analyze."""
        return started(self._episode).session.game()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return started(self._episode).mask(self._seat).astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        table = self._table
        start = start_in(options, table.opening)
        super().reset(seed=seed)
        for _ in range(DEALS):
            dice, seat = (
                table.deals(self.np_random, 1)[0] if seed is None else table.first_deal(self.np_random, seed)
            )
            episode = Episode(
                Session(start, seed=dice, names=table.names(seat)), table.bots(seat), table.max_steps
            )
            if not episode.terminated:
                break
            seed = None
        else:
            warn_of_lost_start(start)
        self._episode, self._seat = episode, seat
        return self._report(episode)

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        episode = started(self._episode)
        episode.act(action, self._table.bots(self._seat))
        seen, info = self._report(episode)
        return seen, episode.rewards()[self._seat], episode.terminated, episode.truncated, info

    def render(self) -> Any:
        return render(self.position, self.render_mode)

    def _report(self, episode: Episode) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": episode.mask(self._seat), **episode.info(self._seat)}
        return observation(self.position, self._seat), info


PrimeClimbVectorEnv.__module__ = __name__
gymnasium.register("PrimeClimb-v0", entry_point=f"{__name__}:PrimeClimbEnv")
# An id of its own, since `make_vec` refuses `wrappers` for an id that has a vector entry point.
gymnasium.register(
    "PrimeClimbVector-v0",
    entry_point=f"{__name__}:PrimeClimbEnv",
    vector_entry_point=f"{__name__}:PrimeClimbVectorEnv",
)
