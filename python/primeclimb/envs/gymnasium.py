"""Gymnasium environments: one agent against bots. Needs the extra `gymnasium`.

Importing this module registers `PrimeClimb-v0`, and `PrimeClimbVector-v0` for `gymnasium.make_vec`.
"""

import dataclasses
import warnings
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from primeclimb._checks import bounded, integer
from primeclimb._core import MAX_GAMES, State, observation
from primeclimb._extras import require
from primeclimb._seeds import chosen_seed
from primeclimb._text import listed
from primeclimb.batch import action_column, game_mask
from primeclimb.bots import Player, PlayerSpec
from primeclimb.envs import _stored
from primeclimb.envs._actions import actions
from primeclimb.envs._episode import (
    MAX_STEPS,
    RENDER_FPS,
    RENDER_MODES,
    SEEDS,
    Episodes,
    checked_max_steps,
    checked_render_mode,
    checked_seat,
    render,
    start_in,
)
from primeclimb.errors import IllegalMove, InvalidArgument
from primeclimb.games import NO_BOT
from primeclimb.records import Game

require("gymnasium", "gymnasium")

import gymnasium  # noqa: E402
from gymnasium.utils import seeding  # noqa: E402
from gymnasium.vector import AutoresetMode, VectorEnv  # noqa: E402
from gymnasium.vector.utils import batch_space  # noqa: E402

__all__ = ["PrimeClimbEnv", "PrimeClimbVectorEnv"]

_Opponents: TypeAlias = PlayerSpec | Sequence[PlayerSpec]
_Seen: TypeAlias = NDArray[np.float32]
_Flags: TypeAlias = NDArray[np.bool_]
_Deal: TypeAlias = tuple[int, int]
"""The seed of an episode's game, and the agent's seat in it."""

_MOST_DEALS = 200
"""How often a `reset` deals again, while the opponents keep winning before the agent's first move."""
_DEALT_AHEAD = 32
"""The vector environment draws this many deals at once: one call to numpy costs as much as an episode."""


class _AgentEpisodes(Episodes):
    """Episodes in which one seat is the agent's, and the `opponents` follow it in order."""

    def __init__(
        self,
        count: int,
        opponent: Any,
        rules: str,
        players: int | None,
        seat: int | None,
        max_steps: int,
        *,
        recorded: bool,
    ) -> None:
        opening = State(rules=rules, players=len(opponent) + 1 if _is_list(opponent) else players)
        super().__init__(opening, count, max_steps, recorded=recorded)
        if players is not None and integer("players", players) != opening.players:
            raise InvalidArgument(f"{players} players need {players - 1} opponents, not {len(opponent)}")
        self.fixed_seat = None if seat is None else checked_seat(seat, opening.players)
        self.seats = np.zeros(count, np.int64)  # the agent's
        self.opponents = (
            [*map(Player.of, opponent)]
            if _is_list(opponent)
            else [Player.of(opponent)] * (opening.players - 1)
        )
        for each in self.opponents:
            _ = each.bot  # so that one which cannot be loaded is refused now
            each.prepare(opening)
        # A bot that fills several seats has one number, so that it decides for all of them in one call.
        identities = [*map(id, self.opponents)]
        numbers = [NO_BOT, *map(identities.index, identities)]
        self._seatings = np.array([np.roll(numbers, seat) for seat in range(opening.players)])

    def action_space(self) -> "gymnasium.spaces.Space[Any]":
        return gymnasium.spaces.Discrete(len(actions(self.opening.rules)))

    def observation_space(self) -> "gymnasium.spaces.Space[Any]":
        return gymnasium.spaces.Box(0, 1, observation(self.opening).shape, np.float32)

    def names(self, row: int) -> tuple[str, ...]:
        names = ["agent", *(each.name for each in self.opponents)]
        return tuple(names[seat - self.seats[row]] for seat in range(len(names)))

    def first_deal(self, rng: np.random.Generator, seed: int) -> _Deal:
        """A seed that the user gave is the game's own, so that it has the dice of `play` with that seed."""
        return seed, int(rng.integers(self.opening.players)) if self.fixed_seat is None else self.fixed_seat

    def deals(self, rng: np.random.Generator, count: int) -> list[_Deal]:
        """Draw the next deals. Drawing many at once gives the same ones as drawing them one by one."""
        if self.fixed_seat is not None:
            return [(seed, self.fixed_seat) for seed in rng.integers(SEEDS, size=count).tolist()]
        drawn = rng.integers((SEEDS, self.opening.players), size=(count, 2))
        return [(seed, seat) for seed, seat in drawn.tolist()]

    def seat_agents(self, rows: list[int], seats: list[int]) -> None:
        self.seats[rows] = seats
        self.seated.seating[rows] = self._seatings.take(seats, axis=0)

    def advance(self, fresh: list[int], start: State, deal: Callable[[int], _Deal]) -> None:
        """Start new episodes in the `fresh` rows, each from `deal(row)`. Then let all opponents move."""
        for _ in range(_MOST_DEALS):
            if fresh:
                seeds, seats = zip(*map(deal, fresh), strict=True)
                self.start(fresh, start, list(seeds))
                self.seat_agents(fresh, list(seats))
            self.let_bots_move(self.opponents)
            if not (fresh := [row for row in fresh if self.winners[row] >= 0]):
                return
        warnings.warn(
            f"in {_MOST_DEALS} deals from {start}, an opponent always won before the agent's first move, "
            "so this episode ends on its first step",
            stacklevel=3,
        )

    def observations(self) -> _Seen:
        seen = np.empty((len(self.seats), self.games.observation_size), np.float32)
        self.games.observe(seen, self.seats)
        return seen


class _PicklableSpec:
    """An environment's `spec`, which Gymnasium sets and its wrappers copy.

    It holds the environment's arguments, and a lambda among them would not pickle. So each bot there is
    replaced by a `Player`, which does.
    """

    def __get__(self, env: Any, owner: type | None = None) -> Any:
        return None if env is None else vars(env).get("spec")

    def __set__(self, env: Any, spec: Any) -> None:
        def picklable(each: Any) -> object:
            return Player.of(each) if callable(each) else each

        if spec is not None and "opponent" in spec.kwargs:
            given = spec.kwargs["opponent"]
            opponent = [*map(picklable, given)] if _is_list(given) else picklable(given)
            spec = dataclasses.replace(spec, kwargs=spec.kwargs | {"opponent": opponent})
        vars(env)["spec"] = spec


class PrimeClimbEnv(gymnasium.Env[_Seen, SupportsIndex]):
    """The agent plays one seat, a step at a time, and bots move in between.

    Observations have the agent's seat first. Choose each action among those in `info["action_mask"]`: any
    other ends the episode with a reward of -1.

    Args:
        opponent: One bot for all the other seats, in any form that `pc.match` takes, or a list of them in the
            order that they follow the agent.
        rules: The rule set.
        players: How many seats there are. The default is two, or one more than a list of opponents.
        seat: The agent's seat. By default each episode draws one, since moving first is an advantage.
        max_steps: An episode is truncated after this many actions.
        render_mode: `"ansi"`, `"human"` or `"rgb_array"`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012
    spec: Any = _PicklableSpec()

    def __init__(
        self,
        opponent: _Opponents = "vtable",
        *,
        rules: str = "duel",
        players: int | None = None,
        seat: int | None = None,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = _AgentEpisodes(1, opponent, rules, players, seat, max_steps, recorded=True)
        self.action_space = self._episodes.action_space()
        self.observation_space = self._episodes.observation_space()

    def __setstate__(self, state: dict[str, Any]) -> None:
        _stored.open_single(self, state)

    @property
    def position(self) -> State:
        """The game's state."""
        return self._episodes.state(0)

    def game(self) -> Game:
        """Return the episode so far, to save or analyze."""
        return self._episodes.game(0)

    def action_masks(self) -> _Flags:
        """Return which actions are legal. Maskable learners look for a method of this name."""
        legal: _Flags = self._episodes.masks()[0].view(np.bool_)
        return legal

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Seen, dict[str, Any]]:
        """Start an episode, with the dice of `pc.play(seed=seed)`.

        The option `start` is a `State` to start from.
        """
        episodes = self._episodes
        start = start_in(options, episodes.opening)
        super().reset(seed=seed)
        given = [] if seed is None else [episodes.first_deal(self.np_random, chosen_seed(seed))]
        episodes.advance([0], start, lambda row: (given or episodes.deals(self.np_random, 1)).pop())
        return self._report()

    def step(self, action: SupportsIndex) -> tuple[_Seen, float, bool, bool, dict[str, Any]]:
        """Take one step, and let the opponents move if that ends the agent's turn."""
        episodes = self._episodes
        episodes.act_alone(action, episodes.opponents)
        seen, info = self._report()
        terminated = episodes.terminated.item()
        reward = episodes.rewards(episodes.seats).item() if terminated else 0.0
        return seen, reward, terminated, not (terminated or episodes.going.item()), info

    def render(self) -> Any:
        """Show the position in the `render_mode`."""
        return render(self.position, self.render_mode)

    def _report(self) -> tuple[_Seen, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        episodes, seat = self._episodes, self._episodes.seats.item()
        is_illegal = episodes.offenders.item() == seat
        info = {"action_mask": episodes.masks()[0], "seat": seat, "illegal_action": is_illegal}
        return observation(episodes.state(0), seat), info


class PrimeClimbVectorEnv(VectorEnv[_Seen, Any, NDArray[Any]]):
    """Many `PrimeClimbEnv`s at once. It gives step for step what a `SyncVectorEnv` of them gives, but faster.

    An opponent that is a scorer moves in all the games with one call. Any other is asked game by game, and
    one bot object serves them all. The games leave no record.

    It takes the arguments of `PrimeClimbEnv`, and these.

    Args:
        num_envs: How many environments there are.
        max_episode_steps: Gymnasium's name for `max_steps`. The lower of the two holds.
        autoreset_mode: Any of Gymnasium's three modes.
    """

    metadata = PrimeClimbEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    spec: Any = _PicklableSpec()

    def __init__(
        self,
        num_envs: int = 1,
        opponent: _Opponents = "vtable",
        *,
        rules: str = "duel",
        players: int | None = None,
        seat: int | None = None,
        max_steps: int = MAX_STEPS,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = count = bounded("num_envs", num_envs, 1, MAX_GAMES)
        self.render_mode = checked_render_mode(render_mode)
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        steps = checked_max_steps(max_steps)
        if max_episode_steps is not None:
            steps = min(steps, checked_max_steps(max_episode_steps, "max_episode_steps"))
        self._episodes = _AgentEpisodes(count, opponent, rules, players, seat, steps, recorded=False)
        self._ended = np.zeros(count, np.bool_)  # on the last step, so that the next one resets them
        self._rngs: dict[int, tuple[np.random.Generator, int]] = {}  # by row, with its seed
        self._deals: list[list[_Deal]] = [[] for _ in range(count)]  # drawn ahead, the next one last
        self.single_action_space = self._episodes.action_space()
        self.single_observation_space = self._episodes.observation_space()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)

    def __setstate__(self, state: dict[str, Any]) -> None:
        _stored.open_vector(self, state)

    @property
    def positions(self) -> list[State]:
        """Each game's state."""
        self._episodes.require_started()
        return self._episodes.games.states()

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each environment's generator, which draws its games' seeds and the agent's seats."""
        return tuple(self._rng(row)[0] for row in range(self.num_envs))

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each of those generators."""
        return tuple(self._rng(row)[1] for row in range(self.num_envs))

    def action_masks(self) -> _Flags:
        """Return which actions are legal in each game. Maskable learners look for a method of this name."""
        return self._episodes.masks().view(np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Seen, dict[str, Any]]:
        """Start new episodes. Environment `i` is seeded with `seed + i`, or with `seed[i]`.

        The option `start` is a `State` to start from, for this reset alone, and `reset_mask` picks the
        environments to reset. The `info` then tells only of those, so get the others' masks from
        `action_masks()`.
        """
        episodes, which = self._episodes, np.ones(self.num_envs, np.bool_)
        start, seeds = start_in(options, episodes.opening, "reset_mask"), self._seeds(seed)
        if options and "reset_mask" in options:
            which = game_mask(options["reset_mask"], self.num_envs, "reset_mask")
            if not which.all():
                episodes.require_playable()
        fresh = which.nonzero()[0].tolist()
        for row in fresh if seeds else ():
            if (own := seeds[row]) is not None:
                self._rngs[row] = seeding.np_random(own)
                self._deals[row] = [episodes.first_deal(self._rngs[row][0], own)]
        episodes.advance(fresh, start, self._next_deal)
        self._ended &= ~which
        return self._observe(), self._info(which)

    def step(self, actions: ArrayLike) -> tuple[_Seen, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        """Take one step in each environment."""
        episodes, fresh = self._episodes, self._ended.nonzero()[0].tolist()
        if fresh and self.autoreset_mode == AutoresetMode.DISABLED:
            raise IllegalMove(
                f"environment {fresh[0]} has ended: reset it with options={{'reset_mask': ...}}"
            )
        episodes.act(action_column(actions, self.num_envs))
        episodes.advance(fresh, episodes.opening, self._next_deal)
        ended, finals = ~(episodes.going | self._ended), {}
        terminated = episodes.terminated & ended
        rewards = np.where(terminated, episodes.rewards(episodes.seats), 0.0)
        if self.autoreset_mode != AutoresetMode.SAME_STEP:
            self._ended = ended
        elif ended.any():
            finals = self._finals(ended)
            episodes.advance(ended.nonzero()[0].tolist(), episodes.opening, self._next_deal)
        info = self._info(np.ones(self.num_envs, np.bool_)) | finals
        return self._observe(), rewards, terminated, ended & ~terminated, info

    def render(self) -> Any:
        """Show each position in the `render_mode`."""
        return tuple(render(state, self.render_mode) for state in self.positions)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return what each single environment has under this name, or returns if that is a method."""
        values: dict[str, Callable[[], Any]] = {
            "action_masks": self.action_masks,
            "action_space": lambda: [self.single_action_space] * self.num_envs,
            "metadata": lambda: [PrimeClimbEnv.metadata] * self.num_envs,
            "np_random": lambda: self.np_random,
            "np_random_seed": lambda: self.np_random_seed,
            "observation_space": lambda: [self.single_observation_space] * self.num_envs,
            "position": lambda: self.positions,
            "render": self.render,
            "render_mode": lambda: [self.render_mode] * self.num_envs,
            "spec": lambda: [self.spec] * self.num_envs,
        }
        if name not in values:
            raise AttributeError(
                f"these environments have {listed(values)}, but no {name!r}. For single environments in a "
                "vector, pass PrimeClimb-v0 to make_vec"
            )
        return tuple(values[name]())

    def call(self, name: str) -> tuple[Any, ...]:
        """Call a method of each single environment. None takes arguments, so this is `get_attr`."""
        return self.get_attr(name)

    def _observe(self) -> _Seen:
        if self.render_mode == "human":
            self.render()
        return self._episodes.observations()

    def _info(self, which: _Flags) -> dict[str, Any]:
        """Gymnasium has zeros for the other environments, and beside each key a mask of those that count."""
        episodes = self._episodes
        info: dict[str, NDArray[Any]] = {
            "action_mask": episodes.masks(),
            "seat": episodes.seats.astype(int),  # as Gymnasium stacks them, which on Windows may be 32 bits
            "illegal_action": episodes.offenders >= 0,
        }
        for values in () if which.all() else info.values():
            values[~which] = 0
        return info | {f"_{key}": which.copy() for key in info}

    def _finals(self, ended: _Flags) -> dict[str, Any]:
        """Describe the last moment of the episodes that start again within the same step."""
        seen = np.full(len(ended), None, object)
        for row in ended.nonzero()[0].tolist():
            seen[row] = observation(self._episodes.state(row), self._episodes.seats[row])
        finals = {"final_obs": seen, "final_info": self._info(ended)}
        return finals | {f"_{key}": ended.copy() for key in finals}

    def _rng(self, row: int) -> tuple[np.random.Generator, int]:
        if row not in self._rngs:
            self._rngs[row] = seeding.np_random()
        return self._rngs[row]

    def _next_deal(self, row: int) -> _Deal:
        if not self._deals[row]:
            self._deals[row] = self._episodes.deals(self._rng(row)[0], _DEALT_AHEAD)[::-1]
        return self._deals[row].pop()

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


def _is_list(opponent: object) -> bool:
    return isinstance(opponent, Sequence) and not isinstance(opponent, str)


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = listed((repr(each.value) for each in AutoresetMode), "or")
        raise InvalidArgument(f"autoreset_mode must be an AutoresetMode, or {modes}, not {mode!r}") from None


gymnasium.register("PrimeClimb-v0", entry_point=f"{__name__}:PrimeClimbEnv")
# This has an id of its own, because `make_vec` refuses `wrappers` for an id that has a vector entry point.
gymnasium.register(
    "PrimeClimbVector-v0",
    entry_point=f"{__name__}:PrimeClimbEnv",
    vector_entry_point=f"{__name__}:PrimeClimbVectorEnv",
)
