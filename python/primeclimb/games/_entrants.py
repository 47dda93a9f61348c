"""The bots of a game or a run: their names, and each in a form that loads where its games are played."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from primeclimb._core import State
from primeclimb.bots import (
    BUILT_IN,
    Bot,
    BotSpec,
    CopiedBot,
    FileBot,
    ModuleBot,
    bot_name,
    copy_of,
    find_bot,
    prepare,
)
from primeclimb.errors import BotError
from primeclimb.games._faults import FaultCause


@dataclass(frozen=True)
class Entrant:
    name: str
    source: Bot | FileBot | ModuleBot | CopiedBot | FaultCause

    def load(self) -> Bot | FaultCause:
        if not isinstance(self.source, FileBot | ModuleBot | CopiedBot):
            return self.source
        try:
            return self.source()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return FaultCause.raised(error, loading=True)

    def prepare(self, start: State) -> None:
        """Get the tables ready that the bot says it needs."""
        prepare(self.source, start.rules, start.players)

    def portable(self) -> Self:
        """This entrant, such that plain pickle can carry it to another process."""
        if self.built_in or isinstance(self.source, FileBot | ModuleBot | FaultCause):
            return self
        try:
            return replace(self, source=copy_of(self.source))
        except Exception as error:
            advice = "cannot be copied to a worker, so put it in a file and pass that file's name"
            cause = FaultCause.raised(error, loading=True)
            return replace(self, source=replace(cause, message=f"{advice}: {error}"))

    @property
    def built_in(self) -> bool:
        return any(self.source is bot for bot in BUILT_IN.values())


def enter(bots: Iterable[BotSpec] | Mapping[str, BotSpec]) -> tuple[Entrant, ...]:
    """Find each bot and give it a name of its own."""
    specs = list(bots.values() if isinstance(bots, Mapping) else bots)
    sources = [_source(spec) for spec in specs]
    if isinstance(bots, Mapping):
        names = [str(name) for name in bots]
    else:
        names = _with_homes([bot_name(spec) for spec in specs], sources)
    return tuple(map(Entrant, _numbered(names), sources))


def count_bots(bots: object) -> int:
    if isinstance(bots, str | os.PathLike) or not isinstance(bots, Sequence | Mapping):
        raise TypeError(f"bots must be a list of bots, or a dict of them by name, not {type(bots).__name__}")
    return len(bots)


def _source(spec: BotSpec) -> Bot | FileBot | ModuleBot | FaultCause:
    try:
        return find_bot(spec)
    except BotError as error:
        return FaultCause("load", f"could not be loaded: {error}")


def _with_homes(names: list[str], sources: Sequence[object]) -> list[str]:
    """Tell namesakes from different files apart by their folder or file: `team1/bot` and `team2/bot`."""
    homes = [
        (source.path.parent.name if name == source.path.stem else source.path.stem) + "/"
        if isinstance(source, FileBot)
        else ""
        for name, source in zip(names, sources, strict=True)
    ]
    variants = Counter(name for name, _ in set(zip(names, homes, strict=True)))
    return [home + name if variants[name] > 1 else name for name, home in zip(names, homes, strict=True)]


def _numbered(names: list[str]) -> list[str]:
    unique: list[str] = []
    for name in names:
        candidate, copy = name, 1
        while candidate in unique or (copy > 1 and candidate in names):
            copy += 1
            candidate = f"{name}#{copy}"
        unique.append(candidate)
    return unique
