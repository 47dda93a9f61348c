"""A player in a game or a run: a name, and the bot that plays under it, if it is not a person."""

import copy
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

from primeclimb._core import State
from primeclimb._text import printable
from primeclimb.bots._needs import prepare
from primeclimb.bots.loading import (
    BUILT_IN,
    Bot,
    BotSource,
    BotSpec,
    FileBot,
    MissingBot,
    ModuleBot,
    bot_name,
    copy_of,
    find_bot,
    summarize,
)
from primeclimb.errors import BotError


@dataclass(frozen=True)
class Player:
    """A bot or a person. It can be pickled and copied, and its bot's code runs only when it is loaded."""

    name: str
    source: Bot | BotSource | None = None
    """The bot itself, or where to load it from. A person has `None`."""
    spec: str = ""
    """The text that names this player on the command line, if there is any."""

    @classmethod
    def of(cls, spec: "PlayerSpec") -> "Player":
        """Find the bot that `spec` is or names. If there is none, `load` says so."""
        if isinstance(spec, Player):
            return spec
        text = "" if callable(spec) else str(spec)
        try:
            return cls(bot_name(spec), find_bot(spec), text)
        except BotError as error:
            return cls(bot_name(spec), MissingBot(str(error)), text)

    @property
    def is_person(self) -> bool:
        return self.source is None

    @property
    def built_in(self) -> bool:
        return any(self.source is bot for bot in BUILT_IN.values())

    @cached_property
    def bot(self) -> Bot:
        """The bot, loaded on first use."""
        return self.load()

    def load(self) -> Bot:
        """Load the bot afresh. A failure is a `BotError`, whose `__cause__` is what went wrong."""
        if self.source is None:
            raise BotError(printable(f"{self.name} is a person, not a bot"), bot=self.name)
        if not isinstance(self.source, BotSource):
            return self.source
        try:
            return self.source.load()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            message = printable(f"{self.name} could not be loaded: {summarize(error)}")
            raise BotError(message, bot=self.name) from error

    def prepare(self, start: State) -> None:
        """Get ready the tables that the bot says it needs in this game."""
        prepare(self.source, start.rules, start.players)

    def portable(self) -> Self:
        """Return this player with its bot copied as it is now. One that cannot be copied will not load."""
        try:
            return replace(self, source=self._portable_source())
        except BotError as error:
            return replace(self, source=MissingBot(str(error)))

    def _portable_source(self) -> Bot | BotSource | None:
        if self.source is None or self.built_in or isinstance(self.source, FileBot | ModuleBot):
            return self.source
        bot = vars(self).get("bot", self.source)
        try:
            return bot if isinstance(bot, BotSource) else copy_of(bot)
        except Exception as error:
            advice = "cannot be copied to another process, so put it in a file and pass that file's name"
            raise BotError(printable(f"{self.name} {advice}: {error}"), bot=self.name) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Player, (self.name, self._portable_source(), self.spec)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        def copied(thing: Any) -> Any:
            with suppress(Exception):
                return copy.deepcopy(thing, memo)
            return thing  # a bot that holds a lock or a socket can still play in both copies

        twin = replace(self, source=copied(self.source))
        if "bot" in vars(self):
            vars(twin)["bot"] = copied(self.bot)
        return twin


PlayerSpec: TypeAlias = BotSpec | Player


def players(bots: Iterable[PlayerSpec] | Mapping[str, PlayerSpec]) -> tuple[Player, ...]:
    """Find each bot and give it a name of its own. A dict's keys are the names."""
    if isinstance(bots, Mapping):
        found, names = [*map(Player.of, bots.values())], [*map(str, bots)]
    else:
        found = [*map(Player.of, bots)]
        names = _names_with_folders(found)
    return tuple(replace(player, name=name) for player, name in zip(found, unique_names(names), strict=True))


def count_bots(bots: object) -> int:
    if isinstance(bots, str | os.PathLike) or not isinstance(bots, Sequence | Mapping):
        raise TypeError(f"bots must be a list of bots, or a dict of them by name, not {type(bots).__name__}")
    return len(bots)


def unique_names(names: Sequence[str]) -> list[str]:
    """Number the namesakes: `greedy`, `greedy#2`, `greedy#3`."""
    unique: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in unique or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name}#{number}"
        unique.append(candidate)
    return unique


def _names_with_folders(found: Sequence[Player]) -> list[str]:
    """Tell namesakes from different files apart by their folder or file: `team1/bot` and `team2/bot`."""

    def prefix(player: Player) -> str:
        if not isinstance(player.source, FileBot):
            return ""
        path = player.source.path
        return f"{path.parent.name if player.name == path.stem else path.stem}/"

    prefixed = [(prefix(player), player.name) for player in found]
    places = Counter(name for _, name in set(prefixed))
    return [start + name if places[name] > 1 else name for start, name in prefixed]
