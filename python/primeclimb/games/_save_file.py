"""The file that a user named for a game, which must not cost them whatever else it holds."""

import shutil
from itertools import count
from pathlib import Path

from primeclimb._files import remove_abandoned, write_whole
from primeclimb.errors import PrimeClimbError
from primeclimb.games._game import Game
from primeclimb.games._record_file import decode, read_bytes


class SaveFile:
    """Save to `path` as often as you like: after every turn, and after taking one back."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: bytes | None = None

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
            data = read_bytes(self.path)
            return data not in (b"", self._written) and not _leads_to(Game.loads(decode(data)), game)
        except PrimeClimbError:
            return True

    def _copy(self) -> Path:
        names = (self.path.with_stem(f"{self.path.stem}.{number}") for number in count(1))
        copy = next(path for path in names if not path.exists())
        shutil.copy2(self.path, copy)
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
