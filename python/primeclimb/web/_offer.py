"""What the command put on offer. Bots are loaded here, once; a request can only pick among them by name."""

import os
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from primeclimb._core import rules_named
from primeclimb._seeds import chosen_seed
from primeclimb._text import printable
from primeclimb.bots import BUILT_IN, Bot, BotSpec, bot_name, load_bot
from primeclimb.errors import InvalidArgument
from primeclimb.games import Shelf

_LONGEST_NAME = 60


class _Unsaid(str):
    __slots__ = ()


ANY_RULES = _Unsaid("duel")
"""The default of `rules`. With it the page proposes the last game played; any other is proposed itself."""


def _unused_name(name: str, taken: Collection[str]) -> str:
    """`greedy`, or else `greedy 2`, `greedy 3` and so on."""
    return name if name not in taken else next(f"{name} {n}" for n in count(2) if f"{name} {n}" not in taken)


class Offer:
    def __init__(
        self,
        bots: Iterable[BotSpec] | Mapping[str, BotSpec] = (),
        *,
        rules: str = ANY_RULES,
        seed: int | None = None,
    ) -> None:
        self.rules = None if rules is ANY_RULES else rules_named(rules)
        self.seed = None if seed is None else chosen_seed(seed)
        self.shelf = Shelf()
        self.bots = dict(BUILT_IN)
        if isinstance(bots, str | os.PathLike) or callable(bots):
            bots = [bots]
        named = bots.items() if isinstance(bots, Mapping) else [(bot_name(spec), spec) for spec in bots]
        added = [self._add(name, load_bot(spec)) for name, spec in named]
        self.opponent = added[0] if added else None

    def _add(self, name: str, bot: Bot) -> str:
        name = printable(name)[:_LONGEST_NAME] or "bot"
        if self.bots.get(name) is not bot:
            name = _unused_name(name, self.bots)
            self.bots[name] = bot
        return name

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise InvalidArgument(f"no bot called {name!r} is on offer here, only {', '.join(self.bots)}")
        return self.bots[name]
