"""A PettingZoo AEC environment, with an agent in every seat. Needs the extra `pettingzoo`."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np

from primeclimb._core import State, observation
from primeclimb._extras import require
from primeclimb.envs._actions import actions
from primeclimb.envs._episode import Episode, started
from primeclimb.envs._render import RENDER_FPS, RENDER_MODES, checked_render_mode, render
from primeclimb.envs._terms import MAX_STEPS, SEEDS, checked_max_steps, start_in
from primeclimb.games import Game, Session

require("pettingzoo", "pettingzoo")

from gymnasium import spaces  # noqa: E402
from gymnasium.utils import seeding  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

__all__ = ["env", "raw_env"]


def env(rules: str = "duel", **options: Any) -> AECEnv:
    """A `raw_env` inside PettingZoo's check that calls come in the right order."""
    return OrderEnforcingWrapper(raw_env(rules, **options))


class raw_env(AECEnv):  # type: ignore[misc]
    """Agents `player_0`, `player_1`, ... act one step at a time, so one often acts twice running."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "prime_climb_v0",
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: str = "duel",
        *,
        players: int = 2,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._opening = State(rules=rules, players=players)
        self._max_steps = checked_max_steps(max_steps)
        self._episode: Episode | None = None
        self._rng, _ = seeding.np_random()
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self._opening.players)]
        shape, count = observation(self._opening).shape, len(actions(self._opening.rules))
        self.state_space = spaces.Box(0, 1, shape, np.float32)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def position(self) -> State:
        """The game's state."""
        return started(self._episode).session.state

    def game(self) -> Game:
        """The episode so far, to save or analyze."""
        return started(self._episode).session.game()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        start = start_in(options, self._opening)
        if seed is not None:
            self._rng, seed = seeding.np_random(seed)
        session = Session(start, seed=int(self._rng.integers(SEEDS)) if seed is None else seed)
        self._episode = Episode(session, {}, self._max_steps)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._publish(self._episode)

    def step(self, action: SupportsIndex | None) -> None:
        episode = started(self._episode)
        if episode.terminated or episode.truncated:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so its action cannot be None")
        episode.act(action, {})
        self._publish(episode)

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = started(self._episode).mask(seat)
        return {"observation": observation(self.position, seat), "action_mask": mask}

    def state(self) -> Any:
        return observation(self.position, 0)

    def render(self) -> Any:
        return render(self.position, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _publish(self, episode: Episode) -> None:
        self.agent_selection = self.possible_agents[self.position.player]
        self.rewards = dict(zip(self.agents, episode.rewards(), strict=True))
        self.terminations = dict.fromkeys(self.agents, episode.terminated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        self.infos = {agent: episode.info(seat) for seat, agent in enumerate(self.agents)}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
