"""Gymnasium's vector interface, over many episodes at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from primeclimb._checks import bounded, integer
from primeclimb._core import MAX_GAMES, State, observation
from primeclimb._seeds import chosen_seed
from primeclimb._text import listed
from primeclimb.batch import action_column, game_mask
from primeclimb.envs._episode import started
from primeclimb.envs._episodes import Episodes
from primeclimb.envs._opponents import OpponentSpec
from primeclimb.envs._render import RENDER_FPS, RENDER_MODES, checked_render_mode, render
from primeclimb.envs._table import Table, TravellingSpec
from primeclimb.envs._terms import MAX_STEPS, checked_max_steps, start_in
from primeclimb.errors import IllegalMove, InvalidArgument

_Seen = NDArray[np.float32]
_Flags = NDArray[np.bool_]


class PrimeClimbVectorEnv(VectorEnv[_Seen, Any, NDArray[Any]]):
    """What a `SyncVectorEnv` of `PrimeClimbEnv`s gives, step for step, with the games played in the core.

    An opponent that is a scorer makes its moves in all of them with one call.
    """

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }
    spec: Any = TravellingSpec()

    def __init__(
        self,
        num_envs: int = 1,
        opponent: OpponentSpec = "vtable",
        *,
        rules: str = "duel",
        players: int | None = None,
        seat: int | None = None,
        max_steps: int = MAX_STEPS,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = bounded("num_envs", num_envs, 1, MAX_GAMES)
        self.render_mode = checked_render_mode(render_mode)
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        steps = checked_max_steps(max_steps)
        if max_episode_steps is not None:
            steps = min(steps, checked_max_steps(max_episode_steps, "max_episode_steps"))
        self._table = Table(opponent, rules, players, seat, steps)
        self._episodes: Episodes | None = None
        self._playable = False
        self._ended = np.zeros(self.num_envs, np.bool_)
        self.single_action_space = self._table.action_space()
        self.single_observation_space = self._table.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    @property
    def positions(self) -> list[State]:
        """Each game's state."""
        return self._running().games.states()

    def action_masks(self) -> _Flags:
        """Which actions are legal, under the name that maskable learners look for."""
        return self._running().masks().view(np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Seen, dict[str, Any]]:
        """Environment `i` is seeded with `seed + i`. The option `reset_mask` picks which to reset."""
        start = start_in(options, self._table.opening, "reset_mask")
        seeds = self._seeds(seed)
        if options and "reset_mask" in options:
            which, episodes = game_mask(options["reset_mask"], self.num_envs, "reset_mask"), self._running()
        else:
            which = np.ones(self.num_envs, np.bool_)
            episodes = self._episodes = self._episodes or Episodes(self._table, self.num_envs)
        if seed is not None and seeds[0] is not None:
            super().reset(seed=seeds[0])
        fresh = which.nonzero()[0]
        for row in fresh.tolist() if seed is not None else ():
            if (own := seeds[row]) is not None:
                episodes.seed(row, own)
        self._advance(episodes, fresh, start)
        self._ended &= ~which
        return self._report(episodes)

    def step(self, actions: ArrayLike) -> tuple[_Seen, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        episodes, opening = self._running(), self._table.opening
        fresh, going = self._ended.nonzero()[0], ~self._ended
        if len(fresh) and self.autoreset_mode == AutoresetMode.DISABLED:
            raise IllegalMove(
                f"environment {fresh[0]} has ended: reset it with options={{'reset_mask': ...}}"
            )
        episodes.act(action_column(actions, self.num_envs), going)
        self._advance(episodes, fresh, opening)
        terminated = episodes.terminated() & going
        truncated = (episodes.steps_left == 0) & ~terminated
        rewards = np.where(terminated, episodes.rewards(), 0.0)
        ended, finals = terminated | truncated, {}
        if self.autoreset_mode != AutoresetMode.SAME_STEP:
            self._ended = ended
        elif ended.any():
            finals = _finals(episodes, ended)
            self._advance(episodes, ended.nonzero()[0], opening)
        seen, info = self._report(episodes)
        return seen, rewards, terminated, truncated, info | finals

    def render(self) -> Any:
        return tuple(render(state, self.render_mode) for state in self.positions)

    def _running(self) -> Episodes:
        episodes = started(self._episodes)
        if not self._playable:
            raise IllegalMove("the opponents did not finish their moves: call reset()")
        return episodes

    def _advance(self, episodes: Episodes, fresh: NDArray[np.int64], start: State) -> None:
        # After an opponent's fault or Ctrl-C, the agent must not be handed an opponent's decision.
        self._playable = False
        episodes.advance(fresh, start)
        self._playable = True

    def _report(self, episodes: Episodes) -> tuple[_Seen, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return episodes.observations(), _info(episodes, np.ones(self.num_envs, np.bool_))

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return ()
        given = seed if np.ndim(seed) else [integer("seed", seed) + row for row in range(self.num_envs)]
        seeds = [None if each is None else chosen_seed(each) for each in given]
        if len(seeds) != self.num_envs:
            raise InvalidArgument(f"{self.num_envs} environments need as many seeds, not {len(seeds)}")
        if any(each is not None and each < 0 for each in seeds):
            raise InvalidArgument("Gymnasium's seeds cannot be negative")
        return seeds


def _info(episodes: Episodes, which: _Flags) -> dict[str, Any]:
    """Beside each key, Gymnasium keeps a mask of the environments that have it."""
    info = {
        "action_mask": episodes.masks(),
        "seat": episodes.seats.astype(int),  # as Gymnasium stacks them, which on Windows may be 32 bits
        "illegal_action": episodes.offended.copy(),
    }
    return info | {f"_{key}": which.copy() for key in info}


def _finals(episodes: Episodes, ended: _Flags) -> dict[str, Any]:
    """How the episodes ended that are about to start again within the same step."""
    seen = np.full(len(ended), None, object)
    for row in ended.nonzero()[0].tolist():
        seen[row] = observation(episodes.games.state(row), episodes.seats[row])
    info = _info(episodes, ended)
    for values in info.values():
        values[~ended] = 0
    return {"final_obs": seen, "_final_obs": ended.copy(), "final_info": info, "_final_info": ended.copy()}


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = listed((repr(each.value) for each in AutoresetMode), "or")
        raise InvalidArgument(f"autoreset_mode must be an AutoresetMode, or {modes}, not {mode!r}") from None
