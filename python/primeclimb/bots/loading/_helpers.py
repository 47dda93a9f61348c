"""Lets a bot file import the modules beside it, so that each bot gets its own `helper.py`.

A helper stays in `sys.modules` under its own name, where numba's cache and pickle look for it. Python has
only one such table, so when two bots use the same name, each puts its own there before it plays. A name that
the user's own program uses is handed back afterwards.
"""

import builtins
import copy
import functools
import operator
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Self, TypeAlias
from weakref import WeakValueDictionary

from primeclimb.bots._scorer import limit_of, scorer, scoring_of

_Modules: TypeAlias = dict[str, ModuleType]
"""A top-level module and its submodules, by their full names."""

_LOCK = threading.RLock()  # an executor's threads load and import at the same time
_every_helper: WeakValueDictionary[int, ModuleType] = WeakValueDictionary()


def helpers_in_use() -> _Modules:
    """Return the top-level modules in `sys.modules` that belong to some bot."""
    named = ((helper.__name__, helper) for helper in list(_every_helper.values()))
    return {name: helper for name, helper in named if sys.modules.get(name) is helper}


class Helpers:
    """The modules in one bot file's folder. While that bot imports, this is first on `sys.meta_path`."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._imported: dict[str, _Modules] = {}
        # The bot's code gets an `__import__` of its own, which tells us whose a late import is.
        self._builtins = {**vars(builtins), "__import__": self._import}
        with _LOCK:
            self._names = _names_supplied(file.parent)

    def run(self, code: CodeType, module: ModuleType) -> None:
        """Run the bot's file in its module."""
        vars(module)["__builtins__"] = self._builtins
        with self._importing():
            sys.modules[module.__name__] = module
            exec(code, vars(module))

    def serve(self, bot: Callable[..., Any]) -> Callable[..., Any]:
        """Return the bot in a form that has these helpers in `sys.modules` whenever it plays."""
        if not self._imported and self._names <= {self._file.stem}:
            return bot
        scoring = scoring_of(bot)
        if scoring is None:
            return _WithHelpers(bot, self)
        return scorer(_WithHelpers(scoring, self), limit=limit_of(bot))

    def call(self, function: Callable[..., object], *arguments: object) -> object:
        absent = [name for name, own in self._imported.items() if sys.modules.get(name) is not own[name]]
        if not absent:
            return function(*arguments)
        with self._installed(absent):
            return function(*arguments)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self._names:
            return None
        spec = PathFinder.find_spec(name, path or [str(self._file.parent)])
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self._builtins)
        if spec and spec.submodule_search_locations:
            # Otherwise a package without an __init__.py would look for its parts on sys.path again.
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        return spec

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if not level and top not in self._names and not _is_helper(sys.modules.get(top)):
            return __import__(name, globals, locals, fromlist, level)
        with self._importing():
            return __import__(name, globals, locals, fromlist, level)

    @contextmanager
    def _importing(self) -> Iterator[None]:
        """Let imports find this bot's helpers, and no other bot's."""
        with _LOCK:
            if self in sys.meta_path:
                yield
                return
            with self._installed(self._names | helpers_in_use().keys()):
                sys.meta_path.insert(0, self)
                try:
                    yield
                finally:
                    sys.meta_path.remove(self)
                    for name in self._names & sys.modules.keys():
                        self._imported = self._imported | {name: _with_submodules(name)}
                        _every_helper[id(sys.modules[name])] = sys.modules[name]

    @contextmanager
    def _installed(self, names: Iterable[str]) -> Iterator[None]:
        """Put this bot's modules under these names, or nothing where it has none."""
        with _LOCK:
            displaced = {name: _exchange(name, self._imported.get(name, {})) for name in names}
        try:
            yield
        finally:
            with _LOCK:
                for name, modules in displaced.items():
                    if not self._may_stay(name, modules):
                        _exchange(name, modules)

    def _may_stay(self, name: str, displaced: _Modules) -> bool:
        """Whether this bot has a module of this name, and the user's own program does not."""
        if name not in self._imported:
            return name not in displaced
        if name in displaced:
            return _is_helper(displaced[name])
        on_path = PathFinder.find_spec(name)
        return on_path is None or on_path.origin == getattr(self._imported[name][name], "__file__", None)


class _WithHelpers:
    """A bot file's function, called with its own helpers in place. It passes for the function itself."""

    def __init__(self, function: Callable[..., object], helpers: Helpers) -> None:
        self._function, self._helpers = function, helpers
        functools.update_wrapper(self, function, updated=())

    def __call__(self, *arguments: object) -> Any:
        return self._helpers.call(self._function, *arguments)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return type(self)(copy.deepcopy(self._function, memo), self._helpers)

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.getitem, ([self._function], 0)  # another process gets the bare function


class _Loader(SourceFileLoader):
    """Gives a helper the same `__import__` as its bot."""

    def __init__(self, name: str, path: str, names: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = names

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)


def _is_helper(module: ModuleType | None) -> bool:
    return id(module) in _every_helper


def _with_submodules(name: str) -> _Modules:
    if name not in sys.modules:
        return {}
    everything = dict(sys.modules) if hasattr(sys.modules[name], "__path__") else {name: sys.modules[name]}
    return {full: module for full, module in everything.items() if full.partition(".")[0] == name}


def _exchange(name: str, modules: _Modules) -> _Modules:
    """Put `modules` in `sys.modules`, and return whatever had that name."""
    before = _with_submodules(name)
    if before.get(name) is not modules.get(name):
        for full in before:
            del sys.modules[full]
        sys.modules.update(modules)
    return before


def _names_supplied(folder: Path) -> set[str]:
    """Return the modules that a folder supplies. A file called `random.py` or `numpy.py` hides nothing."""
    try:
        names = {entry.name.partition(".")[0] for entry in folder.iterdir()}
    except OSError:  # the bot's source has been sent to a machine that lacks its folder
        return set()
    PathFinder.invalidate_caches()
    installed = [entry for entry in sys.path if any(Path(entry).glob("*.dist-info"))]
    return {
        name
        for name in names - sys.stdlib_module_names - {"primeclimb"}
        if name.isidentifier()
        and not name.startswith("__")
        and PathFinder.find_spec(name, [str(folder)])
        and not PathFinder.find_spec(name, installed)
        and not _shared_with_program(folder, name)
    }


def _shared_with_program(folder: Path, name: str) -> bool:
    """Whether the user's own program has imported this very module. If so, the bot shares it."""
    module = sys.modules.get(name)
    file = getattr(module, "__file__", None)
    return (
        bool(file) and not _is_helper(module) and Path(str(file)).resolve().parent in (folder, folder / name)
    )
