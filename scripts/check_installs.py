"""Install the package in each way that a user might, and run `smoke.py` on it.

    python scripts/check_installs.py [CHECK ...] [--dist FOLDER] [--python PATH ...]

Each install goes into a new virtual environment outside the checkout. The checks are `wheel` (with
no Rust on the PATH), `extras` (each alone), `sdist` and `git` (the last commit, not the working tree).
`lowest` is run only when named: it builds and runs with the lowest declared version of every dependency.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]
CHECKS = ("wheel", "extras", "sdist", "git")


class Install(NamedTuple):
    name: str
    python: str
    requirement: str
    needs_rust: bool = False
    extra: str | None = None


def only(folder: Path, pattern: str) -> Path:
    found = sorted(folder.glob(pattern))
    if len(found) != 1:
        sys.exit(f"expected one {pattern} in {folder}, but found {len(found)}: run `make dist`")
    return found[0].resolve()


def oldest_and_newest(scratch: Path) -> Iterator[str]:
    """The two ends of the supported range, from conda-forge."""
    if shutil.which("micromamba") is None:
        sys.exit("micromamba is not installed: install it, or name each Python to try with --python")
    oldest = PROJECT["requires-python"].removeprefix(">=")
    for end, spec in (("oldest", f"python={oldest}"), ("newest", "python")):
        prefix = scratch / end
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", spec], check=True)
        yield str(prefix / ("python.exe" if os.name == "nt" else "bin/python"))


def installs(options: argparse.Namespace, scratch: Path) -> Iterator[Install]:
    checks = options.checks or CHECKS
    if "wheel" in checks:
        wheel = only(options.dist, "*.whl")
        for python in options.python or oldest_and_newest(scratch):
            yield Install("wheel", python, str(wheel))
    if "extras" in checks:
        wheel = only(options.dist, "*.whl")
        for extra in PROJECT["optional-dependencies"]:
            yield Install(f"wheel[{extra}]", sys.executable, f"{wheel}[{extra}]", extra=extra)
    if "sdist" in checks:
        yield Install("sdist", sys.executable, str(only(options.dist, "*.tar.gz")), needs_rust=True)
    if "git" in checks:
        yield Install("git", sys.executable, f"git+{ROOT.as_uri()}", needs_rust=True)


def environment(needs_rust: bool) -> dict[str, str]:
    """Ours, less whatever would lead Python or cargo back to the checkout."""
    leaks = ("PYTHON", "PYO3_", "VIRTUAL_ENV", "CARGO_TARGET_DIR")
    env = {name: value for name, value in os.environ.items() if not name.startswith(leaks)}
    if not needs_rust:
        env["PATH"] = os.pathsep.join(
            folder
            for folder in os.get_exec_path()
            if not any(shutil.which(tool, path=folder) for tool in ("cargo", "rustc"))
        )
    return env


def passes(install: Install, folder: Path) -> bool:
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    if not install.needs_rust:
        pip.append("--only-binary=:all:")
    commands = (
        [install.python, "-m", "venv", folder],
        [*pip, install.requirement],
        [python, "-I", ROOT / "scripts/smoke.py", *filter(None, [install.extra])],
    )
    env = environment(install.needs_rust)
    return all(subprocess.run(command, cwd=folder, env=env).returncode == 0 for command in commands)


def lowest_passes(folder: Path) -> bool:
    """Build with the lowest maturin, and smoke-test the package and every extra on the lowest versions."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    uv = [sys.executable, "-m", "uv"]
    install = [*uv, "pip", "install", "--quiet", "--python", python]
    lowest = [*install, "--resolution", "lowest-direct", "--only-binary", ":all:"]
    build = PYPROJECT["build-system"]["requires"]
    commands = (
        [*uv, "venv", "--quiet", "--python", sys.executable, folder],
        [*lowest, "--requirements", ROOT / "pyproject.toml", "--all-extras", *build],
        [*install, "--no-deps", "--no-build-isolation", "--no-cache", ROOT],
        [python, "-I", ROOT / "scripts/smoke.py"],
        *([python, "-I", ROOT / "scripts/smoke.py", extra] for extra in PROJECT["optional-dependencies"]),
    )
    env = environment(needs_rust=True) | {"CARGO_TARGET_DIR": str(ROOT / "target/lowest")}
    env["PATH"] = f"{python.parent}{os.pathsep}{env['PATH']}"
    return all(subprocess.run(command, cwd=folder.parent, env=env).returncode == 0 for command in commands)


def interpreter(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise argparse.ArgumentTypeError(f"there is no Python at {name}")
    return str(Path(found).absolute())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help="by default, all four")
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="holds one sdist and one wheel")
    parser.add_argument(
        "--python",
        action="append",
        type=interpreter,
        help="run the wheel on this one; by default, micromamba fetches the oldest and the newest",
    )
    options = parser.parse_args()
    if not set(options.checks) <= {*CHECKS, "lowest"}:
        parser.error(f"the checks are {', '.join(CHECKS)} and lowest")

    results = []
    with tempfile.TemporaryDirectory(prefix="primeclimb-") as scratch:
        for install in installs(options, Path(scratch)):
            version = subprocess.check_output([install.python, "--version"], text=True).strip()
            label = f"{install.name} on {version}"
            print(f"== {label}", flush=True)
            began = time.monotonic()
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                results.append((passes(install, Path(folder)), label, time.monotonic() - began))
        if "lowest" in options.checks:
            began = time.monotonic()
            results.append(
                (lowest_passes(Path(scratch, "lowest")), "lowest versions", time.monotonic() - began)
            )
    print()
    for passed, label, seconds in results:
        print(f"{'ok' if passed else 'FAILED':6} {label} ({seconds:.0f} s)")
    sys.exit(0 if all(passed for passed, _, _ in results) else 1)


if __name__ == "__main__":
    main()
