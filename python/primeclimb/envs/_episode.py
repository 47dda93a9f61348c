"""The game behind the PettingZoo and Gymnasium environments: it rolls, draws and asks the bots."""

from collections.abc import Mapping
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from primeclimb._core import action_mask, action_step
from primeclimb.bots import Bot
from primeclimb.envs._actions import checked_id, ended_mask
from primeclimb.envs._terms import payoffs
from primeclimb.errors import IllegalMove
from primeclimb.games import Session

_Begun = TypeVar("_Begun")


class Episode:
    """A game that stops only for the decisions of seats without a bot. It holds no bot, so it pickles."""

    def __init__(self, session: Session, bots: Mapping[int, Bot], max_steps: int) -> None:
        self.session = session
        self.offender: int | None = None
        self._steps_left = max_steps
        self._advance(bots)

    @property
    def terminated(self) -> bool:
        return self.offender is not None or self.session.state.winner is not None

    @property
    def truncated(self) -> bool:
        return self._steps_left == 0 and not self.terminated

    def mask(self, seat: int) -> NDArray[np.int8]:
        state = self.session.state
        if self.terminated:
            return ended_mask(state)
        mask = action_mask(state)
        return mask if seat == state.player else np.zeros_like(mask)

    def rewards(self) -> list[float]:
        state = self.session.state
        rewards = payoffs(state.winner, state.players)
        if self.offender is not None:
            rewards[self.offender] = -1.0
        return rewards

    def info(self, seat: int) -> dict[str, Any]:
        return {"seat": seat, "illegal_action": self.offender == seat}

    def act(self, action: SupportsIndex, bots: Mapping[int, Bot]) -> None:
        """Play a step. An id that the mask rules out ends the episode, as the frameworks expect."""
        state = self.session.state
        number = checked_id(action, state.rules)
        if self.terminated or self.truncated:
            return
        if not action_mask(state)[number]:
            self.offender = state.player
            return
        self.session.play(action_step(state, number))
        self._steps_left -= 1
        self._advance(bots)

    def _advance(self, bots: Mapping[int, Bot]) -> None:
        while (state := self.session.state).phase != "over":
            if state.phase != "move":
                self.session.chance()
            elif state.player in bots:
                self.session.ask(bots[state.player])
            else:
                break


def started(episode: _Begun | None) -> _Begun:
    if episode is None:
        raise IllegalMove("no game has begun: call reset() first")
    return episode
