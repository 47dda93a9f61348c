"""Copying a bot that is an object in this process, so that another process can load it."""

import pickle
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
    from primeclimb.bots.loading._pickler import pickled  # cloudpickle is slow to import

    return CopiedBot(pickled(bot))
