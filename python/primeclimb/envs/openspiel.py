"""An OpenSpiel game, with rolls and draws as chance nodes. Needs the extra `openspiel`.

Importing this module registers `python_prime_climb`, with the parameters `rules`, `players` and
`max_steps`.
"""

from typing import Any

from primeclimb._core import MAX_PLAYERS, State
from primeclimb._extras import require
from primeclimb.envs._actions import ACTIONS, checked_id, legal_steps
from primeclimb.envs._observations import CARDS, Observer
from primeclimb.envs._terms import MAX_STEPS, checked_max_steps, checked_start, payoffs
from primeclimb.errors import IllegalMove, InvalidArgument

require("openspiel", "pyspiel")

import pyspiel  # noqa: E402
from open_spiel.python.observation import IIGObserverForPublicInfoGame  # noqa: E402

__all__ = ["PrimeClimbGame", "PrimeClimbState"]

_OUTCOMES = (*sorted(roll for _, roll, _ in State().chances()), *CARDS)
_OUTCOME_IDS = {outcome: action for action, outcome in enumerate(_OUTCOMES)}
_DEFAULTS: dict[str, Any] = {"rules": "duel", "players": 2, "max_steps": MAX_STEPS}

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
    """One rule set for one number of players. A game is a draw after `max_steps` steps."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _DEFAULTS | (params or {})
        opening = State(rules=params["rules"], players=params["players"])
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=len(_OUTCOMES),
            num_players=opening.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=checked_max_steps(params["max_steps"]),
        )
        super().__init__(_GAME_TYPE, info, params | {"rules": str(opening.rules)})

    def new_initial_state(self, start: State | str | None = None) -> "PrimeClimbState":
        """The opening, or a given position of this game."""
        opening = State(rules=self.get_parameters()["rules"], players=self.num_players())
        if start is None:
            return PrimeClimbState(self, opening)
        start = State.parse(start) if isinstance(start, str) else start
        return PrimeClimbState(self, checked_start(start, opening))

    def max_chance_nodes_in_history(self) -> int:
        # A roll and a draw at most come before each step, and after the last.
        return 2 * int(self.max_game_length())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if params:
            raise InvalidArgument(f"this game's observations take no parameters, but got {params}")
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self.num_players())
        return IIGObserverForPublicInfoGame(iig_obs_type, params)


class PrimeClimbState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel's mutable face of a `State`, which is kept in `position`."""

    def __init__(self, game: PrimeClimbGame, position: State) -> None:
        super().__init__(game)
        self.position = position
        self._steps_left: int = game.max_game_length()

    def current_player(self) -> int:
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return self.position.player if self.position.phase == "move" else int(pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.position.phase == "over" or self._steps_left == 0

    def returns(self) -> list[float]:
        return payoffs(self.position)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return sorted((_OUTCOME_IDS[outcome], chance) for chance, outcome, _ in self.position.chances())

    def _legal_actions(self, player: int) -> list[int]:
        return list(legal_steps(self.position))

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise IllegalMove("the game is over")
        if self.position.phase != "move":
            outcome = _outcome(action)
            position = self.position
            self.position = position.draw(outcome) if isinstance(outcome, str) else position.roll(*outcome)
            return
        step = legal_steps(self.position).get(checked_id(action))
        if step is None:
            raise IllegalMove(f"action {action} ({ACTIONS[action]}) is not legal in {self.position}")
        self.position = step.after
        self._steps_left -= 1

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return ACTIONS[checked_id(action)]
        outcome = _outcome(action)
        return f"draw {outcome}" if isinstance(outcome, str) else f"roll {outcome[0]},{outcome[1]}"

    def __str__(self) -> str:
        return str(self.position)


class _Observer(Observer):
    def set_from(self, state: PrimeClimbState, player: int) -> None:
        self.fill(state.position, player)

    def string_from(self, state: PrimeClimbState, player: int) -> str:
        return str(state)


def _outcome(action: int) -> tuple[int, int] | str:
    if not 0 <= action < len(_OUTCOMES):
        raise IllegalMove(f"there is no chance outcome {action}: the ids are 0 to {len(_OUTCOMES) - 1}")
    return _OUTCOMES[action]


pyspiel.register_game(_GAME_TYPE, PrimeClimbGame)
