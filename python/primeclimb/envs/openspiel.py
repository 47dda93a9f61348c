"""An OpenSpiel game, with rolls and draws as chance nodes. Needs the extra `openspiel`.

Importing this module registers `python_prime_climb`, with the parameters `rules`, `players`,
`max_steps` and `observe_seat`.
"""

import math
from functools import cache
from typing import Any

import numpy as np

from primeclimb._core import MAX_PLAYERS, State, action_mask, action_step, observation, observation_parts
from primeclimb._extras import require
from primeclimb._rules import Rules, RuleSet
from primeclimb.envs import _stored
from primeclimb.envs._actions import actions, checked_id
from primeclimb.envs._episode import MAX_STEPS, checked_max_steps, checked_start, payoffs
from primeclimb.errors import IllegalMove, InvalidArgument

require("openspiel", "pyspiel")

import pyspiel  # noqa: E402
from open_spiel.python.observation import IIGObserverForPublicInfoGame  # noqa: E402

__all__ = ["PrimeClimbGame", "PrimeClimbState"]

_Outcome = tuple[int, int] | str

_DEFAULTS: dict[str, Any] = {"rules": "duel", "players": 2, "max_steps": MAX_STEPS, "observe_seat": True}
_INT_MAX = 2**31 - 1
# OpenSpiel saves a game as text, which it splits at each `=` and `,`, so house rules go without them.
_IN_GAME_TEXT, _FROM_GAME_TEXT = str.maketrans("=,", "~;"), str.maketrans("~;", "=,")

_GAME_TYPE = pyspiel.GameType(
    short_name="python_prime_climb",
    long_name="Prime Climb",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class PrimeClimbGame(pyspiel.Game):  # type: ignore[misc]
    """One rule set for one number of players. A game is a draw after `max_steps` steps.

    The tensor is `envs.observation`, with the observer first, and then the observer's seat, one-hot. A
    network that predicts one fixed seat's return, as OpenSpiel's AlphaZero does, needs that seat: without it,
    mirrored positions with opposite returns look the same. The parameter `observe_seat=False` leaves it out,
    for a policy that is shared with the other adapters.
    """

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _DEFAULTS | (params or {})
        opening = _opening(params)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(actions(opening.rules)),
            max_chance_outcomes=len(_outcomes(opening.rules)),
            num_players=opening.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=checked_max_steps(params["max_steps"]),
        )
        super().__init__(_GAME_TYPE, info, params | {"rules": str(opening.rules).translate(_IN_GAME_TEXT)})

    def __setstate__(self, stored: str) -> None:
        super().__setstate__(_stored.openspiel_text(stored))

    def new_initial_state(self, start: State | str | None = None) -> "PrimeClimbState":
        """Return the opening, or a given position of this game."""
        opening = _opening(self.get_parameters())
        start = State.parse(start) if isinstance(start, str) else start
        if start is None or start == opening:
            return PrimeClimbState(self, opening)
        state = PrimeClimbState(self, checked_start(start, opening))
        state._start = start
        return state

    def max_chance_nodes_in_history(self) -> int:
        # At most a draw and a roll come before each step. OpenSpiel adds the steps to this, in a C++ int.
        steps = int(self.max_game_length())
        return min(2 * steps, _INT_MAX - steps)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if params:
            raise InvalidArgument(f"this game's observations take no parameters, but got {params}")
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            own = self.get_parameters()
            return _Observer(_opening(own), own["observe_seat"])
        return _HistoryObserver(iig_obs_type, params)


class PrimeClimbState(pyspiel.State):  # type: ignore[misc]
    """A game in progress, as OpenSpiel wants it. Its attribute `position` is the `pc.State`."""

    _start: State | None = None
    """Where the game began, unless that was the opening."""

    def __init__(self, game: PrimeClimbGame, position: State) -> None:
        super().__init__(game)
        self.position = position
        self._steps_left: int = game.max_game_length()

    def __setstate__(self, stored: str) -> None:
        """Rebuild the state from a copy that OpenSpiel reads.

        OpenSpiel's own method leaves two Python objects sharing one C++ state, and on Windows the wrong one
        then gets the actions.
        """
        game, twin = pyspiel.deserialize_game_and_state(_stored.openspiel_text(stored))
        super().__init__(game)
        for done in twin.full_history():  # applying an action is the only way to put it in the history
            self.__dict__.update(current_player=lambda done=done: done.player, _apply_action=lambda _: None)
            self.apply_action(done.action)
        self.__dict__ = dict(vars(twin))

    def current_player(self) -> int:
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return self.position.player if self.position.phase == "move" else int(pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.position.phase == "over" or self._steps_left == 0

    def returns(self) -> list[float]:
        return payoffs(self.position.winner, self.position.players)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        ids = _outcome_ids(self.position.rules)
        return sorted((ids[outcome], chance) for chance, outcome, _ in self.position.chances())

    def _legal_actions(self, player: int) -> list[int]:
        legal: list[int] = action_mask(self.position).nonzero()[0].tolist()
        return legal

    def _apply_action(self, action: int) -> None:
        position = self.position
        if self.is_terminal():
            raise IllegalMove("the game is over")
        if position.phase == "move":
            self.position = action_step(position, action).after
            self._steps_left -= 1
        else:
            outcome = _outcome(action, position.rules)
            self.position = position.draw(outcome) if isinstance(outcome, str) else position.roll(*outcome)

    def _action_to_string(self, player: int, action: int) -> str:
        rules = self.position.rules
        if player != pyspiel.PlayerId.CHANCE:
            return actions(rules)[checked_id(action, rules)]
        outcome = _outcome(action, rules)
        return f"draw {outcome}" if isinstance(outcome, str) else f"roll {outcome[0]},{outcome[1]}"

    def __str__(self) -> str:
        return str(self.position)


class _Observer:
    """A flat `tensor`, and in `dict` a named view of each of its parts."""

    def __init__(self, opening: State, observe_seat: bool) -> None:
        parts = observation_parts(opening) + [("seat", [opening.players])] * observe_seat
        ends = np.cumsum([math.prod(shape) for _, shape in parts])
        self.tensor = np.zeros(ends[-1], np.float32)
        views = np.split(self.tensor, ends[:-1])
        self.dict = {name: view.reshape(shape) for (name, shape), view in zip(parts, views, strict=True)}

    def set_from(self, state: PrimeClimbState, player: int) -> None:
        seen = observation(state.position, player)
        self.tensor[: len(seen)] = seen
        if "seat" in self.dict:
            self.dict["seat"][:] = np.arange(state.position.players) == player

    def string_from(self, state: PrimeClimbState, player: int) -> str:
        return str(state)


class _HistoryObserver(IIGObserverForPublicInfoGame):  # type: ignore[misc]
    """An information state: the actions so far, and the start if that was not the opening."""

    def string_from(self, state: PrimeClimbState, player: int) -> str:
        history: str = super().string_from(state, player)
        return (
            f"from {state._start}: {history}" if state._start and self._iig_obs_type.public_info else history
        )


def _opening(params: dict[str, Any]) -> State:
    rules = params["rules"]
    return State(
        rules=rules.translate(_FROM_GAME_TEXT) if isinstance(rules, str) else rules, players=params["players"]
    )


@cache
def _outcomes(rules: Rules | RuleSet) -> tuple[_Outcome, ...]:
    """By chance id: every roll, every card in the box with the keepers first, and then the blanks."""
    boxed = [card.name for card in sorted(Rules.CLASSIC.cards, key=lambda card: (not card.keeper, card.name))]
    blanks = [card.name for card in rules.cards if card.name not in boxed]
    return (*sorted(roll for _, roll, _ in State().chances()), *boxed, *blanks)


@cache
def _outcome_ids(rules: Rules | RuleSet) -> dict[_Outcome, int]:
    return {outcome: action for action, outcome in enumerate(_outcomes(rules))}


def _outcome(action: int, rules: Rules | RuleSet) -> _Outcome:
    outcomes = _outcomes(rules)
    if not 0 <= action < len(outcomes):
        raise IllegalMove(f"there is no chance outcome {action}: the ids are 0 to {len(outcomes) - 1}")
    return outcomes[action]


pyspiel.register_game(_GAME_TYPE, PrimeClimbGame)
