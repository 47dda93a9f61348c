"""The file that a user named for a game, which must not cost them whatever else it holds."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from primeclimb._files import remove_abandoned, write_whole
from primeclimb.errors import PrimeClimbError
from primeclimb.records import Game, read_bytes


class SaveFile:
    """Save to `path` as often as you like: after every turn, and after taking one back."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: bytes | None = None
        self._last_copy: Path | None = None

    def save(self, game: Game) -> Path | None:
        """If the file held anything but this game, return where a copy of that is. It may raise `OSError`."""
        data = game.dumps().encode()
        if self._written is None:
            real = self.path.resolve()
            remove_abandoned(real.parent, real.name)
        copy = self._copy() if self._holds_another(game) else None
        write_whole(self.path, data)
        self._written = data
        return copy

    def _holds_another(self, game: Game) -> bool:
        if not self.path.is_file():
            return False
        try:
            written = read_bytes(self.path) in (b"", self._written)
            return not written and not _leads_to(Game.load(self.path), game)
        except PrimeClimbError:
            return True

    def _copy(self) -> Path:
        names = (self.path.with_stem(f"{self.path.stem}.{number}") for number in count(1))
        copy = next(path for path in names if not os.path.lexists(path))
        try:
            shutil.copy2(self.path, copy)
        except OSError:
            copy.unlink(missing_ok=True)
            raise
        # Two tables that save to one file would else leave a copy of every turn.
        with suppress(OSError, PrimeClimbError):
            if self._last_copy and _leads_to(Game.load(self._last_copy), Game.load(copy)):
                copy = copy.replace(self._last_copy)
        self._last_copy = copy
        return copy


def _leads_to(earlier: Game, game: Game) -> bool:
    """Whether `game` says all that `earlier` does."""
    return (
        earlier.start == game.start
        and earlier.history == game.history[: len(earlier.history)]
        and (earlier.seed == game.seed if game.seed is not None and earlier.seed is not None else True)
        and (bool(earlier.history) or earlier.names == game.names)
        and {comment.text for comment in earlier.comments} <= {comment.text for comment in game.comments}
    )
