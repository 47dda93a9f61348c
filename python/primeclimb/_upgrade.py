"""Opens the pickles that earlier releases stored, which name modules that have since gone.

Each such module is in `sys.modules` as a stand-in, which finds a class at its present address when a pickle
asks for it. An old environment also has to be rebuilt inside, and `envs/_stored.py` does that.
"""

import sys
from importlib import import_module
from types import ModuleType

_MOVED = {
    "arena._result": {"Interrupted": "arena"},
    "arena._session": {"Session": "games"},
    "bots._loader": {"FileBot": "bots", "ModuleBot": "bots"},
    "bots.loading._copies": {"CopiedBot": "bots"},
    "envs._episodes": {"Episodes": "envs._stored"},
    "envs._observations": {"observation": "envs"},
    "envs._opponents": {"Opponent": "envs._stored"},
    "envs._table": {"Table": "envs._stored"},
    "games._corrections": {"Correction": "records"},
    "games._record": {"Comment": "records"},
    "learn._facts": {"Fact": "learn"},
    "learn._puzzle": {"Puzzle": "learn", "Verdict": "learn"},
}
"""For each module that has gone, the module that now has each of its names."""


class _Gone(ModuleType):
    def __getattr__(self, name: str) -> object:
        home = _MOVED[self.__name__.removeprefix("primeclimb.")].get(name)
        if home is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"primeclimb.{home}"), name)


sys.modules.update({f"primeclimb.{name}": _Gone(f"primeclimb.{name}") for name in _MOVED})
