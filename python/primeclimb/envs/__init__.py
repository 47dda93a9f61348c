"""Adapters for reinforcement learning, and the numbering of steps and states that they share.

Each adapter is a module that needs the extra of its own name: `primeclimb.envs.pettingzoo`,
`primeclimb.envs.gymnasium` and `primeclimb.envs.openspiel`. The names here need none of them.
"""

from primeclimb._core import action_id, action_mask, action_step, observation
from primeclimb.envs._actions import ACTIONS, actions, legal_steps

__all__ = ["ACTIONS", "action_id", "action_mask", "action_step", "actions", "legal_steps", "observation"]
