"""What a journal knows a bot by, so that it can tell when one has changed. None of the bot's code is run."""

import ast
import dis
import hashlib
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, FunctionType, MethodType

import numpy as np

from primeclimb._core import __version__
from primeclimb.bots import FileBot, ModuleBot, bot_name, expert
from primeclimb.games import Entrant, FaultCause

_CONSTANTS = (type(None), bool, int, float, complex, str, bytes, range, np.generic)


def identity(entrant: Entrant) -> dict[str, str]:
    """A digest of each part of the bot, by the words for that part."""
    source = entrant.source
    if entrant.built_in:
        # Only `expert` may play differently in a later release.
        return {f"the built-in {bot_name(source)}": __version__ if source is expert else ""}  # type: ignore[arg-type]
    if isinstance(source, FaultCause):
        return {"nothing that can be loaded": ""}
    if isinstance(source, FileBot):
        return {f"the function {source.function}": ""} | _files(
            source.path, source.source, source.path.parent
        )
    if isinstance(source, ModuleBot):
        return {f"the function {source.module}:{source.function}": ""} | _module_files(source)
    return {"the code": _digest("\n".join(_Reader(source).words(source)).encode(errors="surrogatepass"))}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _module_files(bot: ModuleBot) -> dict[str, str]:
    folders, origin = [*sys.path, bot.folder], None
    for part in bot.module.split("."):
        if (spec := PathFinder.find_spec(part, folders)) is None:
            return {}
        origin = spec.origin
        folders = [str(Path(folder) / part) for folder in folders]
    if origin is None:
        return {}
    path = Path(origin)
    return _files(path, path.read_bytes(), path.parents[bot.module.count(".") + (path.stem == "__init__")])


def _files(path: Path, source: bytes, root: Path) -> dict[str, str]:
    """A file, and those under `root` that it imports, however indirectly."""
    sources, unread = {path: source}, [path]
    while unread:
        for found in _imported(unread[-1], sources[unread.pop()], root):
            if found not in sources:
                with suppress(OSError):
                    sources[found] = found.read_bytes()
                    unread.append(found)
    return {
        f"the file {file.relative_to(root).as_posix()}": _digest(data.replace(b"\r\n", b"\n"))
        for file, data in sources.items()
        if file.is_relative_to(root)
    }


def _imported(path: Path, source: bytes, root: Path) -> Iterator[Path]:
    """Where the modules that a file imports would be, if they are its neighbours."""
    with suppress(SyntaxError, ValueError, RecursionError, IndexError):
        for node in ast.walk(ast.parse(source)):
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
            for alias in node.names:
                parts = f"{package}.{alias.name}".strip(".").split(".")
                if level or parts[0] not in {*sys.stdlib_module_names, "primeclimb"}:
                    folder = path.parents[level - 1] if level else root
                    for part in parts:
                        yield from (folder / f"{part}.py", folder / part / "__init__.py")
                        folder /= part


class _Reader:
    """Reads a callable's code and constants, and those of what it uses from its own module.

    Lists, dicts and sets, and names that the code assigns to, are left out: they are how a bot remembers.
    """

    def __init__(self, bot: object) -> None:
        while isinstance(bot, partial):
            bot = bot.func
        self._module = getattr(bot, "__module__", None)
        self._seen: set[int] = set()
        self._assigned: set[str] = set()
        for _ in self.words(bot):  # one function may read what another assigns
            pass
        self._seen.clear()

    def words(self, thing: object) -> Iterator[str]:
        if isinstance(thing, _CONSTANTS):
            yield hex(thing) if type(thing) is int else repr(thing)
        elif isinstance(thing, np.ndarray):
            yield "" if thing.dtype.hasobject else _digest(thing.tobytes())
        elif isinstance(thing, frozenset):
            yield from sorted(" ".join(self.words(item)) for item in thing)
        else:
            for part in thing if isinstance(thing, tuple) else self._parts(thing):
                yield from self.words(part)

    def _parts(self, thing: object) -> tuple[object, ...]:
        if id(thing) in self._seen or isinstance(thing, list | dict | set):
            return ()
        self._seen.add(id(thing))
        if isinstance(thing, CodeType):
            return thing.co_code, thing.co_consts, thing.co_names
        if isinstance(thing, partial):
            return thing.func, thing.args, *sorted(thing.keywords.items())
        if isinstance(thing, MethodType):
            return thing.__func__, thing.__self__
        if isinstance(thing, FunctionType):
            return self._function_parts(thing)
        if isinstance(thing, type):
            methods = self._named(dict(vars(thing))) if thing.__module__ == self._module else ()
            return thing.__qualname__, *methods, *thing.__bases__
        # A wrapper, such as a scorer, keeps its function among its attributes.
        ours = type(thing).__module__ == self._module or callable(thing)
        return type(thing), *(self._named(getattr(thing, "__dict__", {})) if ours else ())

    def _function_parts(self, function: FunctionType) -> tuple[object, ...]:
        if function.__module__ != self._module:
            return function.__module__, function.__qualname__
        used = {}
        for instruction in _instructions(function.__code__):
            if instruction.opname == "LOAD_GLOBAL" and instruction.argval in function.__globals__:
                used[instruction.argval] = function.__globals__[instruction.argval]
            elif instruction.opname in ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR"):
                self._assigned |= set() if function.__name__ == "__init__" else {instruction.argval}
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # it is empty
                used[name] = cell.cell_contents
        used |= (function.__kwdefaults__ or {}) | vars(function)
        return function.__code__, function.__defaults__, *self._named(used)

    def _named(self, values: dict[str, object]) -> list[object]:
        return [
            value
            for name, value in values.items()
            if name not in self._assigned
            and not inspect.ismodule(value)
            and (callable(value) or not name.startswith("__"))
        ]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
