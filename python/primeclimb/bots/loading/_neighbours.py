"""Lets a bot file import the files beside it, without one entrant's `helper.py` standing in for another's.

Python has one table of modules, so a bot's neighbours are in it only while that bot loads or runs an
`import` statement. Its code gets an `__import__` of its own, which is how a late import is told whose it is.
"""

import builtins
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

# An executor's threads load and import at the same time.
_LOCK = threading.RLock()


class Neighbours:
    """The modules in one bot file's folder. While they are visible, this is first on `sys.meta_path`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stowed: dict[str, ModuleType] = {}
        self._builtins = {**vars(builtins), "__import__": self._import}
        with _LOCK:
            self._names = _own_names(folder)

    def run(self, code: CodeType, module: ModuleType) -> None:
        """Fill the bot's module."""
        vars(module)["__builtins__"] = self._builtins
        with self._visible():
            sys.modules[module.__name__] = module
            exec(code, vars(module))

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path or [str(self._folder)]) if self._owns(name) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self._builtins)
        if spec and spec.submodule_search_locations:
            # Or a package without an __init__.py would look for its parts on sys.path again.
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        return spec

    def _owns(self, name: str) -> bool:
        return name.partition(".")[0] in self._names

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if not level and not self._owns(name):
            return __import__(name, globals, locals, fromlist, level)
        with self._visible():
            return __import__(name, globals, locals, fromlist, level)

    @contextmanager
    def _visible(self) -> Iterator[None]:
        with _LOCK:
            if self in sys.meta_path:
                yield
                return
            self._swap()
            sys.meta_path.insert(0, self)
            try:
                yield
            finally:
                sys.meta_path.remove(self)
                self._swap()

    def _swap(self) -> None:
        """Exchange whatever has our names in `sys.modules` for what was stowed."""
        taken = {name: sys.modules.pop(name) for name in list(sys.modules) if self._owns(name)}
        sys.modules.update(self._stowed)
        self._stowed = taken


class _Loader(SourceFileLoader):
    """Gives a neighbour the same `__import__` as its bot."""

    def __init__(self, name: str, path: str, names: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = names

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)


def _own_names(folder: Path) -> set[str]:
    """What the folder supplies. An entry called `random.py` or `numpy.py` must hide nothing."""
    try:
        names = {entry.name.partition(".")[0] for entry in folder.iterdir()}
    except OSError:  # the bot's source has travelled to a machine without its folder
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
        and not _imported_from(folder, name)
    }


def _imported_from(folder: Path, name: str) -> bool:
    """Whether the user's own program has this very module already, and so shares it with the bot."""
    file = getattr(sys.modules.get(name), "__file__", None)
    return file is not None and Path(file).resolve().parent in (folder, folder / name)
