"""A Gymnasium environment: one agent against bots. Needs the extra `gymnasium`.

Importing this module registers `PrimeClimb-v0`.
"""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import State
from primeclimb._extras import require
from primeclimb.bots import Bot, load_bot, prepare
from primeclimb.envs import _episode
from primeclimb.envs._actions import ACTIONS
from primeclimb.envs._observations import checked_seat, observation
from primeclimb.envs._terms import MAX_STEPS, checked_max_steps
from primeclimb.errors import InvalidArgument
from primeclimb.games import Game

require("gymnasium", "gymnasium")

import gymnasium  # noqa: E402

__all__ = ["PrimeClimbEnv"]


class PrimeClimbEnv(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """The agent plays one seat, a step at a time; the bots move in between.

    `opponent` is one bot for all the other seats, or a list of them in the order that they follow
    the agent. Without a `seat`, each episode draws one, since moving first is an advantage.
    """

    metadata = {"render_modes": _episode.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: Bot | str | Sequence[Bot | str] = "vtable",
        *,
        rules: str = "duel",
        players: int | None = None,
        seat: int | None = None,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        if isinstance(opponent, Sequence) and not isinstance(opponent, str):
            self._opening = State(rules=rules, players=len(opponent) + 1)
            if players not in (None, self._opening.players):
                raise InvalidArgument(f"{players} players need {players - 1} opponents, not {len(opponent)}")
            self._opponents = [load_bot(spec) for spec in opponent]
        else:
            self._opening = State(rules=rules, players=players)
            self._opponents = [load_bot(opponent)] * (self._opening.players - 1)
        self._fixed_seat = None if seat is None else checked_seat(seat, self._opening.players)
        self._seat = 0
        self._max_steps = checked_max_steps(max_steps)
        self._episode: _episode.Episode | None = None
        self.render_mode = _episode.checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = gymnasium.spaces.Box(0, 1, observation(self._opening).shape, np.float32)
        for bot in self._opponents:
            prepare(bot, self._opening.rules, self._opening.players)

    @property
    def position(self) -> State:
        """The game's state."""
        return _episode.started(self._episode).session.state

    def game(self) -> Game:
        """The episode so far, to save or analyze."""
        return _episode.started(self._episode).session.game()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return _episode.started(self._episode).mask(self._seat).astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        session = _episode.new_session(self._opening, options, seed, self.np_random)
        players = self._opening.players
        seat = int(self.np_random.integers(players)) if self._fixed_seat is None else self._fixed_seat
        bots = {(seat + place) % players: bot for place, bot in enumerate(self._opponents, 1)}
        self._episode, self._seat = _episode.Episode(session, bots, self._max_steps), seat
        return self._report(self._episode)

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        episode = _episode.started(self._episode)
        episode.act(action)
        seen, info = self._report(episode)
        return seen, episode.rewards()[self._seat], episode.terminated, episode.truncated, info

    def render(self) -> Any:
        return _episode.render(self.position, self.render_mode)

    def _report(self, episode: _episode.Episode) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": episode.mask(self._seat), **episode.info(self._seat)}
        return observation(self.position, self._seat), info


gymnasium.register("PrimeClimb-v0", entry_point=f"{__name__}:PrimeClimbEnv")
