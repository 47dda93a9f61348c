"""A PettingZoo AEC environment, with an agent in every seat. Needs the extra `pettingzoo`."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np

from primeclimb._core import State, observation
from primeclimb._extras import require
from primeclimb._seeds import chosen_seed
from primeclimb.envs import _stored
from primeclimb.envs._actions import actions
from primeclimb.envs._episode import (
    MAX_STEPS,
    RENDER_FPS,
    RENDER_MODES,
    SEEDS,
    Episodes,
    checked_render_mode,
    render,
    start_in,
)
from primeclimb.records import Game

require("pettingzoo", "pettingzoo")

from gymnasium import spaces  # noqa: E402
from gymnasium.utils import seeding  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

__all__ = ["env", "raw_env"]


def env(rules: str = "duel", **options: Any) -> AECEnv:
    """Return a `raw_env`, inside PettingZoo's check that calls come in the right order."""
    return OrderEnforcingWrapper(raw_env(rules, **options))


class raw_env(AECEnv):  # type: ignore[misc]
    """Agents `player_0`, `player_1` and so on act one step at a time, so one often acts twice running.

    Each sees a dict of an `observation`, with its own seat first, and an `action_mask`. An action that the
    mask rules out ends the episode, with a reward of -1 for the agent that took it.

    Args:
        rules: The rule set.
        players: How many agents there are.
        max_steps: An episode is truncated after this many actions, by all the agents together.
        render_mode: `"ansi"`, `"human"` or `"rgb_array"`.
    """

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
        opening = State(rules=rules, players=players)
        self._episodes = Episodes(opening, 1, max_steps, recorded=True)
        self._rng, _ = seeding.np_random()
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(opening.players)]
        shape, count = observation(opening).shape, len(actions(opening.rules))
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

    def __setstate__(self, state: dict[str, Any]) -> None:
        _stored.open_pettingzoo(self, state)

    @property
    def position(self) -> State:
        """The game's state."""
        return self._episodes.state(0)

    def game(self) -> Game:
        """Return the episode so far, to save or analyze."""
        return self._episodes.game(0)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        start = start_in(options, self._episodes.opening)
        if seed is not None:
            self._rng, seed = seeding.np_random(seed)
        self._episodes.start([0], start, [chosen_seed(self._rng.integers(SEEDS) if seed is None else seed)])
        self._episodes.let_bots_move()
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._publish()

    def step(self, action: SupportsIndex | None) -> None:
        self._episodes.require_started()
        if not self._episodes.going.item():
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so its action cannot be None")
        self._episodes.act_alone(action)
        self._publish()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        state, mask = self.position, self._episodes.masks()[0]
        if seat != state.player and not self._episodes.terminated.item():
            mask[:] = 0
        return {"observation": observation(state, seat), "action_mask": mask}

    def state(self) -> Any:
        """Return the observation of seat 0, which holds the whole state."""
        return observation(self.position, 0)

    def render(self) -> Any:
        return render(self.position, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _publish(self) -> None:
        """Copy the episode's standing to the attributes that PettingZoo reads."""
        episodes = self._episodes
        terminated, offender = episodes.terminated.item(), episodes.offenders.item()
        rewards = (
            episodes.rewards(np.arange(len(self.agents))).tolist() if terminated else [0.0] * len(self.agents)
        )
        self.agent_selection = self.possible_agents[self.position.player]
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, not (terminated or episodes.going.item()))
        self.infos = {
            agent: {"seat": seat, "illegal_action": seat == offender}
            for seat, agent in enumerate(self.agents)
        }
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
