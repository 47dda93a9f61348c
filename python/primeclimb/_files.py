"""Saving a file so that a failure leaves the old one whole."""

import errno
import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]

_PARTIAL = re.compile(r"(?P<name>.*)\.(?P<writer>[0-9a-f]{8})[0-9a-f]{8}\.partial")
_BUSY_SECONDS = 2.0


def write_whole(path: StrPath, data: bytes) -> None:
    """Save to a path that the user named."""
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(data)  # a pipe or a device must not be replaced
        return
    try:
        replace_file(Path(path).resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def replace_file(target: Path, *parts: bytes | memoryview) -> None:
    """Put a new file in place in one step, so that a reader sees all of it or none."""
    partial = target.with_name(f"{target.name[:50]}.{os.getpid():08x}{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if os.name == "nt":
            _replace_once_closed(partial, target)
        else:
            if target.is_file():
                shutil.copymode(target, partial)
            partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


def _replace_once_closed(partial: Path, target: Path) -> None:
    """Windows refuses while anything has the file open, as a reader or a virus scanner does for a moment."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            partial.replace(target)
            return
        time.sleep(0.02)
    raise PermissionError(errno.EACCES, "It is read-only, or another program has it open", str(target))


def remove_partials(target: Path) -> None:
    """Delete what killed writers left behind. No other process may be writing the file."""
    with suppress(OSError):
        for abandoned in target.parent.glob(f"{target.name[:50]}.*.partial"):
            abandoned.unlink()


def remove_abandoned(folder: Path, name: str | None = None) -> None:
    """Delete what writers that have died left in a folder, of the file `name` or of any."""
    with suppress(OSError):
        for path in folder.glob("*.partial"):
            import psutil

            found = _PARTIAL.fullmatch(path.name)
            wanted = found and (name is None or found["name"] == name[:50])
            if found and wanted and int(found["writer"], 16) not in psutil.pids():
                path.unlink(missing_ok=True)
