"""What the command put on offer. Bots are loaded here, once; a request can only pick among them by name."""

import os
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from ipaddress import IPv4Address
from itertools import count
from typing import Self

from primeclimb._core import rules_named
from primeclimb._seeds import chosen_seed
from primeclimb._text import printable
from primeclimb.bots import BUILT_IN, Bot, BotSpec, bot_name, load_bot
from primeclimb.errors import InvalidArgument
from primeclimb.games import Shelf
from primeclimb.web._sharing import Invitation

_LONGEST_NAME = 60
_KEPT_FOR_A_GUEST = 40
"""Enough for a class that comes through one address."""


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
        self.invitation: Invitation | None = None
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

    def to(self, address: str | None) -> Self:
        """Each other device has a shelf of its own, so that it neither sees nor crowds out anyone's games."""
        if self.invitation is None or (device := IPv4Address(address)).is_loopback:
            return self
        theirs = copy(self)
        theirs.shelf = Shelf(self.shelf.folder / "guests" / str(device), kept=_KEPT_FOR_A_GUEST)
        return theirs

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise InvalidArgument(f"no bot called {name!r} is on offer here, only {', '.join(self.bots)}")
        return self.bots[name]
