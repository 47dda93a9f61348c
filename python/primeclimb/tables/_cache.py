"""Table files in the user's cache folder, which is kept small. A bad file costs a warning and a solve."""

import hashlib
import os
import re
import stat
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from primeclimb import _core
from primeclimb._files import remove_partials, replace_file
from primeclimb._rules import Rules, RuleSet
from primeclimb.errors import ParseError
from primeclimb.tables._value import PAIRS, read_only
from primeclimb.tables._win import TOLERANCE, WinTable, takes_time

FOLDER_VARIABLE = "PRIMECLIMB_CACHE"
SIZE_VARIABLE = "PRIMECLIMB_CACHE_SIZE"

_DEFAULT_SIZE = "1 GB"
_SIZE = re.compile(r"0|(\d{1,9}(?:\.\d{1,9})?) *([MGT])(I?)B?", re.ASCII)
# The user may have named a folder that holds other things, and only ours are ever deleted.
_TABLE = rf"(?:{'|'.join(Rules)})(?:-[0-9a-f]{{12}})?-v\d+\.table"


class CachedTable(NamedTuple):
    path: Path
    size: int
    used: float
    """When it was last saved or loaded, as `time.time()` counts."""

    def rules(self) -> str | None:
        """What the file's header names, or `None` if that cannot be read."""
        try:
            with self.path.open("rb") as file:
                return _core.table_rules(file.read(4096))
        except (OSError, ParseError):
            return None


def cache_folder() -> Path:
    if folder := os.environ.get(FOLDER_VARIABLE):
        return Path(os.path.expanduser(folder))  # noqa: PTH111 (Path's raises for an unknown user)
    from platformdirs import user_cache_dir

    return Path(user_cache_dir("primeclimb", appauthor=False))


def path_for(rules: Rules | RuleSet) -> Path:
    """Return the table's path. House rules are hashed, since Windows forbids the colon in their names."""
    version, _ = _core.table_format(rules)
    digest = f"-{hashlib.sha256(rules.encode()).hexdigest()[:12]}" if rules.changes else ""
    return cache_folder() / f"{rules.preset}{digest}-v{version}.table"


def cache_limit() -> int | None:
    """The most bytes that the tables may take. If that was set to nonsense, `None` and a warning."""
    text = os.environ.get(SIZE_VARIABLE, "").strip() or _DEFAULT_SIZE
    if not (size := _SIZE.fullmatch(text.upper())):
        warnings.warn(
            f"{SIZE_VARIABLE} must be a size like 500MB or 2.5GB, not {text[:30]!r}; no table is dropped.",
            RuntimeWarning,
            stacklevel=2,
        )
        return None
    number, unit, binary = size.groups()
    return round(float(number) * (1024 if binary else 1000) ** ("MGT".index(unit) + 2)) if unit else 0


def cached_tables(folder: Path) -> list[CachedTable]:
    """List the tables in a folder, with the most recently used first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):  # another process may have dropped it since
                if re.fullmatch(_TABLE, path.name) and stat.S_ISREG((status := path.stat()).st_mode):
                    found.append(CachedTable(path, status.st_size, status.st_mtime))
    return sorted(found, key=lambda table: (-table.used, table.path))


def mark_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def prune(keep: Path, room: int) -> None:
    """Drop the tables least recently used, until all but `keep` fit in `room` bytes.

    A table is read whole, so no process needs its file afterwards. Windows refuses to delete one during
    that read, and then the next oldest goes in its place.
    """
    remove_partials(keep.parent)
    others = [table for table in cached_tables(keep.parent) if table.path != keep]
    excess = sum(table.size for table in others) - room
    while excess > 0 and others:
        oldest = others.pop()
        with suppress(OSError):
            oldest.path.unlink(missing_ok=True)
            excess -= oldest.size


_SPARE_BYTES = 4096
"""Read this much extra, to notice a file that is too long or has another rule set's longer header."""
_LOCK_SECONDS = 60.0
"""How long another process's solve is waited for; it may have been suspended."""

_rejected: set[tuple[Path, int, int, int]] = set()
"""Bad files, each as it was when read, so that none is read or reported twice."""


def load(rules: Rules | RuleSet, path: Path) -> WinTable | None:
    """The table in this file, if it is there and sound."""
    try:
        status = path.stat()
    except OSError:
        return None
    identity = (path, status.st_ino, status.st_size, status.st_ctime_ns)
    if identity in _rejected:
        return None
    try:
        if not stat.S_ISREG(status.st_mode):
            raise ParseError("it is not a file")
        table = _read(rules, path)
    except FileNotFoundError:  # another process has just dropped it
        return None
    except (OSError, ParseError) as error:
        _rejected.add(identity)
        _warn(f"The cached table {str(path)!r} will be rebuilt, since {_cause(error)}.")
        return None
    mark_used(path)
    return table


def _file_bytes(rules: str) -> int:
    return _core.table_format(rules)[1] + 4 * PAIRS * PAIRS


def _read(rules: Rules | RuleSet, path: Path) -> WinTable:
    # Mapping would be quicker, but then a file cut short under us would end the process.
    data = np.empty(_file_bytes(rules) + _SPARE_BYTES, np.uint8)
    with path.open("rb") as file:
        size = file.readinto(data.data)
    data = read_only(data)[:size]
    named, residual = _core.parse_table(data)
    if named != rules:
        raise ParseError(f"it is the table of {named}")
    if size != _file_bytes(rules) or residual > TOLERANCE:
        raise ParseError("it is not a whole, fully solved table")
    entries = data[-4 * PAIRS * PAIRS :].view("<f4").astype(np.float32, copy=False)
    return WinTable(rules, entries.reshape(PAIRS, PAIRS), residual)


def save(table: WinTable, path: Path) -> bool:
    """Returns whether the table was saved: its file may be past the cache's limit, or fail to be written."""
    limit = cache_limit()
    room = sys.maxsize if limit is None else limit - _file_bytes(table.rules)
    if room < 0:
        prune(path, limit or 0)
        return False
    prune(path, room)
    body = table.array.astype("<f4", copy=False).reshape(-1).view(np.uint8)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, _core.table_header(table.rules, table.residual, body), body.data)
    except OSError as error:
        _warn(
            f"The table could not be saved as {str(path)!r} ({error.strerror or error}), so the next run "
            f"will solve it again. {FOLDER_VARIABLE} can name another folder."
        )
        return False
    prune(path, room)  # another process may have saved one meanwhile
    return True


def store(table: WinTable) -> Path | None:
    """Put a table that was solved afresh in the cache, and say where, if it is kept."""
    if not takes_time(table.rules):
        return None
    path = path_for(table.rules)
    with write_lock(path):
        return path if save(table, path) else None


@contextmanager
def write_lock(path: Path, waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Wait until no other process is making this file. This only saves work: `save` is safe without it."""
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f"{path.name}.lock"))
    deadline = time.monotonic() + _LOCK_SECONDS
    try:
        while not lock.is_locked and time.monotonic() < deadline:
            try:
                lock.acquire(timeout=0.1)
            except Timeout:
                waiting()
            except (OSError, NotImplementedError):  # a read-only folder, or a file system without locks
                break
        yield
    finally:
        lock.release()


def _cause(error: Exception) -> str:
    return f"it cannot be read ({error.strerror})" if isinstance(error, OSError) else str(error)


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=2)
