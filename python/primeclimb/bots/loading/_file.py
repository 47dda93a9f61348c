"""Lets a new process import a bot file by its module's name, as the workers of a bot's own `Pool` must.

That name is this module's, a dot, and the file's quoted path. So only such a process imports this one.
"""

import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from urllib.parse import unquote

from primeclimb.bots.loading._loader import FileBot

__path__: list[str] = []


class _Importer:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(f"{__name__}.") else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = Path(unquote(module.__name__.rpartition(".")[2], errors="surrogatepass"))
        FileBot(path, path.read_bytes(), "bot").fill(module)


sys.meta_path.append(_Importer())
