"""A pickle names the module that defined each class and function, so those names outlive a move."""

import sys
from types import ModuleType


def moved_from(module: str, **names: object) -> None:
    """Let pickles find these in a module that is gone. Call it while that module's package is imported."""
    vars(sys.modules.setdefault(module, ModuleType(module))).update(names)
