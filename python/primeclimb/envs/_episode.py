"""The game behind the PettingZoo and Gymnasium environments: it rolls, draws and asks the bots."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import State, Step
from primeclimb.bots import Bot
from primeclimb.envs._actions import checked_id, legal_steps, mask_of
from primeclimb.envs._terms import checked_start, payoffs
from primeclimb.errors import IllegalMove, InvalidArgument
from primeclimb.games import Session

RENDER_MODES = ["ansi", "human"]


class Episode:
    """A game that stops only for the decisions of seats without a bot."""

    def __init__(self, session: Session, bots: Mapping[int, Bot], max_steps: int) -> None:
        self.session = session
        self.offender: int | None = None
        self._bots = bots
        self._steps_left = max_steps
        self._legal: dict[int, Step] = {}
        self._advance()

    @property
    def terminated(self) -> bool:
        return self.offender is not None or self.session.state.winner is not None

    @property
    def truncated(self) -> bool:
        return self._steps_left == 0 and not self.terminated

    def mask(self, seat: int) -> NDArray[np.int8]:
        acts = seat == self.session.state.player and not self.terminated
        return mask_of(self._legal if acts else {})

    def rewards(self) -> list[float]:
        rewards = payoffs(self.session.state)
        if self.offender is not None:
            rewards[self.offender] = -1.0
        return rewards

    def info(self, seat: int) -> dict[str, Any]:
        return {"seat": seat, "illegal_action": self.offender == seat}

    def act(self, action: SupportsIndex) -> None:
        """Play a step. An id that the mask rules out ends the episode, as the frameworks expect."""
        step = self._legal.get(checked_id(action))
        if self.terminated or self.truncated:
            return
        if step is None:
            self.offender = self.session.state.player
            return
        self.session.play(step)
        self._steps_left -= 1
        self._advance()

    def _advance(self) -> None:
        while (state := self.session.state).phase != "over":
            if state.phase != "move":
                self.session.chance()
            elif state.player in self._bots:
                self.session.ask(self._bots[state.player])
            else:
                break
        self._legal = legal_steps(state)


def started(episode: Episode | None) -> Episode:
    if episode is None:
        raise IllegalMove("no game has begun: call reset() first")
    return episode


def new_session(
    opening: State, options: Mapping[str, Any] | None, seed: int | None, rng: np.random.Generator
) -> Session:
    """The game for a `reset`. A seed gives the dice of `pc.play` with that seed."""
    start = checked_start((options or {}).get("start", opening), opening)
    return Session(start, seed=int(rng.integers(2**53)) if seed is None else seed)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidArgument(f"render_mode must be 'ansi', 'human' or None, not {mode!r}")
    return mode


def render(state: State, mode: str | None) -> str | None:
    if mode == "human":
        print(state)
    return str(state) if mode == "ansi" else None
