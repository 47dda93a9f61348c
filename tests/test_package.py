import importlib
import pkgutil
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import primeclimb as pc
from scripts import smoke

ROOT = Path(__file__).parents[1]
PUBLIC_MODULES = [
    module.name for module in pkgutil.iter_modules(pc.__path__, "primeclimb.") if "._" not in module.name
]


def test_importing_loads_no_terminal_plotting_or_web_library():
    program = "import sys, primeclimb as pc; [getattr(pc, name) for name in pc.__all__]; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "primeclimb.arena" in loaded
    assert not loaded & {"rich", "typer", "prompt_toolkit", "matplotlib", "starlette", "uvicorn"}


def test_the_reference_names_everything_public():
    reference = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs/reference").iterdir())
    named = set(re.findall(r"(?:primeclimb|pc)\.(?:\w+\.)?(\w+)", reference))
    packages = (pc, pc.arena, pc.batch, pc.bots, pc.learn)
    public = {name for package in packages for name in package.__all__}
    assert public - named == {"arena", "batch", "bots", "learn"}


@pytest.mark.parametrize("name", PUBLIC_MODULES)
def test_a_public_module_lists_its_names(name):
    assert isinstance(importlib.import_module(name).__all__, list)


@pytest.mark.skipif(not shutil.which("cargo"), reason="needs cargo")
def test_every_crate_in_the_extension_has_its_licence_notice():
    tree = "cargo tree --locked --package primeclimb-bindings --edges normal --prefix none"
    built = subprocess.check_output(tree.split(), cwd=ROOT, text=True)
    crates = re.findall(r"^(?!primeclimb)(\S+) v(\S+)", built, re.MULTILINE)
    notices = (ROOT / "THIRD-PARTY.yaml").read_text(encoding="utf-8")
    listed = re.findall(r"package_name: (\S+)\n  package_version: (\S+)", notices)
    assert crates and set(crates) - set(listed) == set(), "run `make notices`"
    assert "NOT FOUND" not in notices


def test_the_smoke_test_has_a_check_for_each_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert set(smoke.EXTRAS) == set(project["optional-dependencies"])
