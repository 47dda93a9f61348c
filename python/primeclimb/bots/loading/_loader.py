"""Turn what people write for a bot (a name, `module:function`, `file.py[:function]`) into the bot."""

import hashlib
import importlib
import inspect
import os
import pickle
import re
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, reduce
from pathlib import Path, PureWindowsPath
from random import Random
from types import ModuleType
from typing import Any, TypeAlias
from urllib.parse import quote

from primeclimb._core import Move, State, Step
from primeclimb._text import printable
from primeclimb.bots._basic import aggressive, greedy, positional, random, vtable
from primeclimb.bots._learners import easy, hard, medium
from primeclimb.bots._strong import expert, perfect
from primeclimb.bots.loading._helpers import Helpers
from primeclimb.errors import BotError

Bot: TypeAlias = Callable[[State, Random], Move | Step | str]
"""A function of `(state, rng)` that returns a move, a step of one, or the text of either."""

BotSpec: TypeAlias = Bot | str | os.PathLike[str]

BUILT_IN: dict[str, Bot] = {
    bot.__name__: bot
    for bot in (random, greedy, positional, vtable, aggressive, perfect, expert, easy, medium, hard)
}

FILE_MODULE = "primeclimb.bots.loading._file."
"""How the name of a bot file's module begins."""

_FILE = re.compile(r"(?P<where>.+\.py)(?:\s*:\s*(?P<function>[\w.]+))?", re.IGNORECASE | re.DOTALL)
_MODULE = re.compile(r"(?P<where>\w[\w.]*)\s*:\s*(?P<function>[\w.]+)")
_MAX_FILE = 64 * 2**20
_PACKAGE = str(Path(__file__).parents[2]) + os.sep


class BotSource(ABC):
    """Where a bot comes from. It can be pickled, and runs none of the bot's code until it is loaded."""

    @abstractmethod
    def load(self) -> Bot: ...


@dataclass(frozen=True)
class FileBot(BotSource):
    """A function in a file. It carries the source, so it loads on a machine that lacks the file."""

    path: Path
    source: bytes
    function: str

    def load(self) -> Bot:
        quoted = quote(self.path.as_posix(), errors="surrogatepass").replace(".", "%2E")
        module = ModuleType(FILE_MODULE + quoted)
        helpers = self.fill(module)
        bot = _function_of(module, self.function, self.path.name)
        return bot if any(bot is ours for ours in BUILT_IN.values()) else helpers.serve(bot)

    def fill(self, module: ModuleType) -> Helpers:
        """Run the file in this module."""
        module.__file__, module.__package__ = str(self.path), ""
        # A bot's stored pickles of its own classes may know the module by this name.
        sys.modules["_primeclimb_bot_" + hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]] = module
        code = compile(self.source, self.path, "exec", dont_inherit=True)
        helpers = Helpers(self.path)
        helpers.run(code, module)
        return helpers

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"path": self.path.as_posix()}  # a WindowsPath cannot be made on Linux

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, path=Path(state["path"]))


@dataclass(frozen=True)
class ModuleBot(BotSource):
    """A function in a module that is installed, or in the `folder` that was current when it was named."""

    module: str
    function: str
    folder: str = field(default="", compare=False)

    def load(self) -> Bot:
        # A cluster's worker has a current folder of its own.
        for here in filter(None, [self.folder, str(Path.cwd())]):
            if here not in sys.path:
                sys.path.append(here)
        importlib.invalidate_caches()
        return _function_of(importlib.import_module(self.module), self.function, self.module)


@dataclass(frozen=True)
class CopiedBot(BotSource):
    """A bot that was an object in another process, pickled."""

    data: bytes

    def load(self) -> Bot:
        bot: Bot = pickle.loads(self.data)
        return bot


@dataclass(frozen=True)
class MissingBot(BotSource):
    """A bot that could not be found or copied. A tournament goes on without it."""

    reason: str

    def load(self) -> Bot:
        raise BotError(self.reason)


def copy_of(bot: object) -> CopiedBot:
    from primeclimb.bots.loading._pickler import pickled  # cloudpickle is slow to import

    return CopiedBot(pickled(bot))


def find_bot(spec: BotSpec) -> Bot | FileBot | ModuleBot:
    """Return the bot itself if it is at hand, or else its source. This runs none of the bot's code."""
    if callable(spec):
        return spec
    text = _text_of(spec)
    if text.lower() in BUILT_IN:
        return BUILT_IN[text.lower()]
    if parts := _FILE.fullmatch(text):
        return _read_file(parts["where"], parts["function"] or "bot")
    if parts := _MODULE.fullmatch(text):
        return ModuleBot(parts["where"], parts["function"], str(Path.cwd()))
    raise BotError(
        f"there is no bot called {text[:80]!r}: use {', '.join(BUILT_IN)}, "
        "file.py, file.py:function or module:function"
    )


def bot_name(spec: BotSpec) -> str:
    """A short name for the bot: its function's, or its file's if the function is just `bot`."""
    if isinstance(spec, partial):
        return bot_name(spec.func)
    if callable(spec):
        return str(getattr(spec, "__name__", type(spec).__name__))
    text = _text_of(spec)
    if parts := _FILE.fullmatch(text):
        # Windows paths take either slash, so this reads both kinds.
        home = PureWindowsPath(parts["where"]).stem
    elif parts := _MODULE.fullmatch(text):
        home = parts["where"]
    else:
        return text.lower() if text.lower() in BUILT_IN else text
    return home if parts["function"] in (None, "bot") else parts["function"]


def describe(bot: Bot) -> str:
    """Return the first line of the bot's docstring, or nothing if it has none."""
    if isinstance(bot, partial):
        return describe(bot.func)
    return (inspect.getdoc(bot) or "").partition("\n")[0]


def summarize(error: BaseException) -> str:
    """An exception in one line, with the last place in the bot's own code that it passed."""
    if isinstance(error, BotError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error}"
    report = traceback.TracebackException.from_exception(error, lookup_lines=False)
    line = f"{type(error).__name__}: {' '.join(str(report)[:200].split())}".removesuffix(": ")
    for frame in reversed(report.stack):
        if not frame.filename.startswith((_PACKAGE, "<frozen", str(Path(os.__file__).parent))):
            return f"{line} ({Path(frame.filename).name}, line {frame.lineno})"
    return line


def _text_of(spec: object) -> str:
    if not isinstance(spec, str | os.PathLike):
        raise TypeError(f"a bot is a function (state, rng), a name or a file, not {type(spec).__name__}")
    return os.fsdecode(spec).strip()


def _read_file(where: str, function: str) -> FileBot:
    try:
        path = Path(where).expanduser()
        if not path.exists():
            path = Path(where.replace("\\", "/")).expanduser()
        with path.open("rb") as file:
            source = file.read(_MAX_FILE + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BotError(printable(f"cannot read the bot file {where[:300]}: {cause}")) from error
    if len(source) > _MAX_FILE:
        raise BotError(printable(f"the bot file {where} is larger than {_MAX_FILE >> 20} MiB"))
    return FileBot(path.resolve(), source, function)


def _function_of(module: ModuleType, name: str, where: str) -> Bot:
    try:
        found: object = reduce(getattr, name.split("."), module)
    except AttributeError:
        own = [
            key
            for key, value in vars(module).items()
            if callable(value) and getattr(value, "__module__", None) == module.__name__
        ]
        hint = f" (it has {', '.join(own[:8])})" if own else ""
        raise BotError(f"{where} has no function called {name}{hint}") from None
    if not callable(found):
        raise BotError(f"{name} in {where} is not a function but {type(found).__name__}")
    return found
