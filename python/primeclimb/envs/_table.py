"""What the two Gymnasium environments share: who sits at the table, and how each episode is dealt."""

import warnings
from typing import Any

import gymnasium
import numpy as np

from primeclimb._checks import integer
from primeclimb._core import State, observation
from primeclimb.bots import Bot, prepare
from primeclimb.envs._actions import actions
from primeclimb.envs._opponents import Opponent, is_list, travelling_spec
from primeclimb.envs._terms import SEEDS, checked_max_steps, checked_seat
from primeclimb.errors import InvalidArgument

DEALS = 200
"""How often a `reset` deals, while the opponents win before the agent's first move."""


class Table:
    """An agent and its opponents, in the order that they follow it."""

    def __init__(
        self, opponent: Any, rules: str, players: int | None, seat: int | None, max_steps: int
    ) -> None:
        if is_list(opponent):
            self.opening = State(rules=rules, players=len(opponent) + 1)
            if players is not None and integer("players", players) != self.opening.players:
                raise InvalidArgument(f"{players} players need {players - 1} opponents, not {len(opponent)}")
            self.opponents = [Opponent(spec) for spec in opponent]
        else:
            self.opening = State(rules=rules, players=players)
            self.opponents = [Opponent(opponent)] * (self.opening.players - 1)
        self.players = self.opening.players
        self.seat = None if seat is None else checked_seat(seat, self.players)
        self.max_steps = checked_max_steps(max_steps)
        for each in self.opponents:
            prepare(each.bot, self.opening.rules, self.players)

    def action_space(self) -> gymnasium.spaces.Discrete[np.int64]:
        return gymnasium.spaces.Discrete(len(actions(self.opening.rules)))

    def observation_space(self) -> gymnasium.spaces.Space[Any]:
        return gymnasium.spaces.Box(0, 1, observation(self.opening).shape, np.float32)

    def bots(self, seat: int) -> dict[int, Bot]:
        """By seat, when the agent has this one."""
        return {(seat + place) % self.players: each.bot for place, each in enumerate(self.opponents, 1)}

    def names(self, seat: int) -> tuple[str, ...]:
        """By seat, when the agent has this one."""
        names = ["agent", *(each.name for each in self.opponents)]
        return tuple(names[(other - seat) % self.players] for other in range(self.players))

    def first_deal(self, rng: np.random.Generator, seed: int) -> tuple[int, int]:
        """A seed that the user gave is the game's own, so that it has the dice of `play` with that seed."""
        return seed, int(rng.integers(self.players)) if self.seat is None else self.seat

    def deals(self, rng: np.random.Generator, count: int) -> list[tuple[int, int]]:
        """The seeds of the next games, and the agent's seat in each. They are the same for any `count`."""
        if self.seat is not None:
            return [(seed, self.seat) for seed in rng.integers(SEEDS, size=count).tolist()]
        return list(zip(*rng.integers((SEEDS, self.players), size=(count, 2)).T.tolist(), strict=True))


def warn_of_lost_start(start: State) -> None:
    warnings.warn(
        f"in {DEALS} deals from {start}, an opponent always won before the agent's first move, "
        "so this episode ends on its first step",
        stacklevel=3,
    )


class TravellingSpec:
    """An environment's `spec`, with its opponents in a form that pickles."""

    def __get__(self, env: Any, owner: type | None = None) -> Any:
        return None if env is None else vars(env).get("spec")

    def __set__(self, env: Any, spec: Any) -> None:
        vars(env)["spec"] = travelling_spec(spec)
