"""Copying a bot that is an object in this process, so that another process can load it."""

import pickle
import sys
from dataclasses import dataclass

from primeclimb.bots._registry import Bot


@dataclass(frozen=True)
class CopiedBot:
    """A pickled bot. Unpickling runs its code, so that waits until it is loaded."""

    data: bytes

    def __call__(self) -> Bot:
        bot: Bot = pickle.loads(self.data)
        return bot


def copy_of(bot: object) -> CopiedBot:
    return CopiedBot(_pickled(bot))


def _pickled(bot: object) -> bytes:
    import cloudpickle

    # Pickle refers to a function by its module's name, which is no use for a module that was loaded by path.
    module = sys.modules.get(getattr(bot, "__module__", None) or "")
    if (
        module is None
        or module.__name__ in cloudpickle.list_registry_pickle_by_value()
        or _importable(module.__name__)
    ):
        return bytes(cloudpickle.dumps(bot))
    cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(bot))
    finally:
        cloudpickle.unregister_pickle_by_value(module)


def _importable(name: str) -> bool:
    return any(finder.find_spec(name.partition(".")[0], None) for finder in sys.meta_path)
