"""Opens the environments that releases 0.1 pickled.

Those held other classes inside. Each of them is loaded as a plain bag of attributes, from which the
environment's `__setstate__` builds today's.
"""

import re
from importlib import import_module
from typing import Any

import numpy as np

from primeclimb._core import Move, action_id
from primeclimb.bots import Player
from primeclimb.envs import _episode


class Table:
    """The attributes of an old `Table`, `Episode` or `Episodes`."""


Episodes = vars(_episode)["Episode"] = Table


class Opponent(Player):
    """The old form of a `Player`."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(name=state["name"], source=state["bot"], spec="")


def open_single(env: Any, state: dict[str, Any]) -> None:
    own = vars(env)
    own.update(state)
    if "_episodes" in own:
        return
    if "_table" in own:
        env._episodes = _agent_episodes(own.pop("_table"), 1, recorded=True)
    else:  # The first release kept the table's parts in the environment.
        table = Table()
        vars(table).update({name: own.pop(f"_{name}") for name in ("opponents", "opening", "max_steps")})
        vars(table).update(seat=own.pop("_fixed_seat"))
        env._episodes = _agent_episodes(table, 1, recorded=True)
    env._episodes.seat_agents([0], [own.pop("_seat")])
    _replay(own.pop("_episode"), env._episodes)


def open_vector(env: Any, state: dict[str, Any]) -> None:
    own = vars(env)
    own.update(state)
    if "_table" not in own:
        return
    old, playable = own.pop("_episodes"), own.pop("_playable")
    env._episodes = new = _agent_episodes(own.pop("_table"), env.num_envs, recorded=False)
    env._rngs, env._deals = {}, [[] for _ in range(env.num_envs)]
    if old is not None:
        new.games, new.seated, new.seats = old.games, old._bots, old.seats
        new.steps_left = old.steps_left
        new.offenders = np.where(old.offended, old.seats, -1)
        new.let_bots_move()
        new.started, new._bots_finished = True, playable
        env._rngs = {
            row: (rng, rng.bit_generator.seed_seq.entropy) for row, rng in enumerate(old.rngs) if rng
        }
        env._deals = old._deals


def open_pettingzoo(env: Any, state: dict[str, Any]) -> None:
    own = vars(env)
    own.update(state)
    if "_episodes" not in own:
        env._episodes = _episode.Episodes(own.pop("_opening"), 1, own.pop("_max_steps"), recorded=True)
        _replay(own.pop("_episode"), env._episodes)


def openspiel_text(text: str) -> str:
    """A stored game that does not name `observe_seat` is from when it was off by default."""
    old_game = r"^(python_prime_climb\()(?!.*observe_seat=)"
    return re.sub(old_game, r"\1observe_seat=False,", text, count=1, flags=re.MULTILINE)


def _agent_episodes(table: Any, count: int, *, recorded: bool) -> Any:
    make = import_module("primeclimb.envs.gymnasium")._AgentEpisodes
    return make(
        count, table.opponents, table.opening.rules, None, table.seat, table.max_steps, recorded=recorded
    )


def _replay(old: Any, episodes: _episode.Episodes) -> None:
    """Take the steps of an old episode, which kept its game in a `Session`."""
    if old is None:
        return
    game = old.session.game()
    steps = [step for event in game.history if isinstance(event.what, Move) for step in event.what.steps]
    episodes.start([0], game.start, [game.seed])
    episodes.steps_left[0] = old._steps_left + len(steps) + len(game.pending)
    episodes.let_bots_move()
    for step in *steps, *game.pending:
        episodes.act_alone(action_id(step))
    episodes.offenders[0] = -1 if old.offender is None else old.offender
    episodes.let_bots_move()
    episodes.seated._rngs[0] = old.session._rngs
