"""cloudpickle, taught the things in a bot's script that it would leave behind."""

import functools
import io
import linecache
import marshal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from primeclimb.bots.loading._helpers import helpers_in_use
from primeclimb.bots.loading._loader import FILE_MODULE


def pickled(bot: object) -> bytes:
    # Pickle refers to a function by its module's name, which is no use for a module that was loaded by path.
    module = sys.modules.get(getattr(bot, "__module__", None) or "")
    by_value = helpers_in_use()
    if module is not None and module.__name__ != "__main__" and _travels(module.__name__):
        by_value[module.__name__] = module
    with ExitStack() as stack:
        for name in by_value.keys() - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(by_value[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, by_value[name])
        return _dumps(bot)


def _travels(module: str | None) -> bool:
    """Whether what this module defines must be sent whole, since another process cannot import it."""
    if module in (None, "__main__", *cloudpickle.list_registry_pickle_by_value()):
        return True
    assert module is not None
    top = module.partition(".")[0]
    return module.startswith(FILE_MODULE) or not any(finder.find_spec(top, None) for finder in sys.meta_path)


def _dumps(bot: object) -> bytes:
    with io.BytesIO() as file:
        _Pickler(file).dump(bot)
        return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        kind = type(thing)
        if issubclass(kind, Path):  # a WindowsPath cannot be made on Linux
            return Path, (thing.as_posix(),)
        if kind is CodeType:  # cloudpickle drops the file's name, which a fault's traceback needs
            return _code, (marshal.dumps(thing), linecache.getlines(thing.co_filename))
        if kind is functools._lru_cache_wrapper and (
            "<" in getattr(thing, "__qualname__", "<") or _travels(thing.__module__)
        ):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if kind is functools.cached_property:
            return kind, (thing.func,), {"attrname": thing.attrname}
        if (
            kind is FunctionType
            and {"registry", "dispatch"} <= vars(thing).keys()
            and _travels(thing.__module__)
        ):
            return _dispatching, (dict(thing.registry),)
        return super().reducer_override(thing)


def _code(data: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(data)
    if lines:  # a notebook's cell, or a script on another machine, has no file to read them from
        linecache.cache[code.co_filename] = (0, None, lines, code.co_filename)
    return code


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _dispatching(registry: dict[type, Callable[..., object]]) -> object:
    generic = functools.singledispatch(registry[object])
    for kind, function in registry.items():
        generic.register(kind, function)
    return generic
