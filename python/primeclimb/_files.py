"""Saving files so that nothing of the user's is lost, even if the save fails."""

import errno
import os
import re
import shutil
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeAlias

from primeclimb._text import listed, printable
from primeclimb.errors import InvalidArgument

StrPath: TypeAlias = str | os.PathLike[str]

_PARTIAL = re.compile(r"(?P<name>.*)\.(?P<writer>[0-9a-f]{8})[0-9a-f]{8}\.partial")
_BUSY_SECONDS = 2.0


def check_output(path: StrPath, *suffixes: str) -> Path:
    """Refuse, before any work is done, an output that has the wrong suffix or cannot be written."""
    target = Path(path)
    shown = printable(str(target))
    if target.is_dir():
        raise InvalidArgument(f"{shown} is a folder: name a file to write")
    if _is_stream(target):
        return target
    if target.suffix.lower() not in suffixes:
        raise InvalidArgument(f"{shown} will not be written: its name must end in {listed(suffixes, 'or')}")
    folder = target.resolve().parent
    if not folder.is_dir():
        raise InvalidArgument(f"{shown} cannot be written: there is no folder of that name")
    if not os.access(folder, os.W_OK):
        raise InvalidArgument(f"{shown} cannot be written: its folder is read-only")
    return target


def save_output(path: StrPath, data: bytes) -> Path | None:
    """Write a command's output. A different file that is there is first copied aside, and we say where."""
    target, copy = Path(path), None
    size = target.stat().st_size if target.is_file() and not _is_stream(target) else 0
    if size and (size != len(data) or target.read_bytes() != data):
        copy = copy_aside(target)
        print(printable(f"What {target} held before is now in {copy}."), file=sys.stderr)
    write_whole(target, data)
    return copy


def copy_aside(path: Path) -> Path:
    """Copy `game.txt` to `game.1.txt`, or to the first such name that is free."""
    names = (path.with_stem(f"{path.stem}.{number}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    try:
        shutil.copy2(path, copy)
    except OSError:
        copy.unlink(missing_ok=True)
        raise
    return copy


def _is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, such as /dev/stdout, which is written to and never replaced."""
    return path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd")))


def write_whole(path: StrPath, data: bytes) -> None:
    """Save to a path that the user named. If that fails, a file that was there is left as it was."""
    if _is_stream(Path(path)):
        Path(path).write_bytes(data)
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


def remove_partials(folder: Path, name: str | None = None) -> None:
    """Delete the partial files that dead processes left in a folder, of the file `name` or of any."""
    with suppress(OSError):
        for path in folder.glob("*.partial"):
            import psutil

            found = _PARTIAL.fullmatch(path.name)
            wanted = found and (name is None or found["name"] == name[:50])
            if found and wanted and int(found["writer"], 16) not in psutil.pids():
                path.unlink(missing_ok=True)
