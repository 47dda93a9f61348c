"""The cache folder: where it is, what its files are called, and how it is kept small."""

import hashlib
import os
import re
import stat
import time
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from primeclimb import _core
from primeclimb._rules import Rules, RuleSet
from primeclimb.errors import ParseError

FOLDER_VARIABLE = "PRIMECLIMB_CACHE"
SIZE_VARIABLE = "PRIMECLIMB_CACHE_SIZE"

_DEFAULT_SIZE = "1 GB"
_SIZE = re.compile(r"0|(\d{1,9}(?:\.\d{1,9})?) *([MGT])(I?)B?", re.ASCII)
# The user may have named a folder that holds other things, and only ours are ever deleted.
_TABLE = rf"(?:{'|'.join(Rules)})(?:-[0-9a-f]{{12}})?-v\d+\.table"
_PARTIAL = rf"{_TABLE}\.[0-9a-f]+\.partial"
_ABANDONED_SECONDS = 3600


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
    """House rules go by a digest: their names are long, and Windows forbids their colon."""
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
    """The one most lately used comes first."""
    return _files(folder, _TABLE)


def mark_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def prune(keep: Path, room: int) -> None:
    """Drop the tables least lately used, until all but `keep` fit in `room` bytes.

    A table is read whole, so no process needs its file afterwards. Windows refuses to delete one during
    that read, and then the next oldest goes in its place.
    """
    for partial in _files(keep.parent, _PARTIAL):
        if partial.used < time.time() - _ABANDONED_SECONDS:
            with suppress(OSError):
                partial.path.unlink()
    others = [table for table in cached_tables(keep.parent) if table.path != keep]
    excess = sum(table.size for table in others) - room
    while excess > 0 and others:
        oldest = others.pop()
        with suppress(OSError):
            oldest.path.unlink(missing_ok=True)
            excess -= oldest.size


def _files(folder: Path, pattern: str) -> list[CachedTable]:
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):  # another process may have dropped it since
                if re.fullmatch(pattern, path.name) and stat.S_ISREG((status := path.stat()).st_mode):
                    found.append(CachedTable(path, status.st_size, status.st_mtime))
    return sorted(found, key=lambda table: (-table.used, table.path))
