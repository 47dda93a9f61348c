"""An agent's opponents, in a form that can be copied and sent to another process."""

import copy
import dataclasses
from collections.abc import Sequence
from typing import Any, Self, TypeAlias

from primeclimb.bots import Bot, BotSpec, FileBot, ModuleBot, bot_name, copy_of, find_bot, load_bot
from primeclimb.errors import BotError


class Opponent:
    """A loaded bot. It travels as the arena's do: a file as its source, and an object by value."""

    def __init__(self, spec: "BotSpec | Opponent") -> None:
        if isinstance(spec, Opponent):
            self.__dict__.update(vars(spec))
            return
        found = find_bot(spec)
        self.name = bot_name(spec)
        self._loader = found if isinstance(found, FileBot | ModuleBot) else None
        self.bot: Bot = load_bot(spec)

    def __repr__(self) -> str:
        return f"<opponent {self.name}>"

    def __getstate__(self) -> dict[str, Any]:
        try:
            source = self._loader or copy_of(self.bot)
        except Exception as error:
            advice = "cannot be sent to another process, so put it in a file and pass that file's name"
            raise BotError(f"{self.name} {advice}: {error}") from error
        return {"name": self.name, "_loader": self._loader, "bot": source}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, bot=state["bot"]())

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = type(self)(self)
        try:
            twin.bot = copy.deepcopy(self.bot, memo)
        except Exception:
            # One that holds a lock, a socket or the like can still play in both copies.
            twin.bot = self.bot
        return twin


OpponentSpec: TypeAlias = BotSpec | Opponent | Sequence[BotSpec | Opponent]


def is_list(opponent: object) -> bool:
    return isinstance(opponent, Sequence) and not isinstance(opponent, str)


def travelling_spec(spec: Any) -> Any:
    """Gymnasium keeps the arguments in `spec`, and wrappers copy that, so they must travel too."""
    if spec is None or "opponent" not in spec.kwargs:
        return spec

    def travelling(each: Any) -> object:
        return Opponent(each) if callable(each) else each

    given = spec.kwargs["opponent"]
    opponent = [*map(travelling, given)] if is_list(given) else travelling(given)
    return dataclasses.replace(spec, kwargs=spec.kwargs | {"opponent": opponent})
