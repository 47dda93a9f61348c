"""Every game is kept as it goes, each as a record of its own, so that no way of ending loses it."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from primeclimb._files import remove_abandoned, replace_file
from primeclimb.errors import InvalidArgument, PrimeClimbError
from primeclimb.records import Game, decode, read_bytes

KEPT = 100
"""So many unfinished games are kept, and as many finished ones: those played most lately."""

_OURS = re.compile(r"game-[0-9]{8}-[0-9]{6}-[0-9a-f]{8}\.txt")
_FIRST_RELEASES = "last-game.txt"
_WON = re.compile(rb"^result: . wins", re.MULTILINE)


class Kept(NamedTuple):
    game: Game
    path: Path
    played: datetime
    ticket: str
    """For `Shelf.keep`, to go on in the same file."""


def state_folder() -> Path:
    return user_state_path("primeclimb", appauthor=False)


class Shelf:
    """A folder of kept games, by default the user's own. Any number of processes may share it."""

    def __init__(self, folder: Path | None = None, *, kept: int = KEPT) -> None:
        self.folder = folder or state_folder()
        self._kept = kept

    def keep(self, game: Game, ticket: str | None = None) -> str:
        """Write the game, and return the ticket to hand in with its next turn. It may raise `OSError`.

        A ticket names a file and what it held. If the file holds something else by now, a second
        table has taken the same game further, so this one goes on in a new file.
        """
        data = game.dumps().encode()
        path = self.path(ticket or "")
        if path is not None and self.ticket_for(path) == ticket:
            if _ticket(path, data) != ticket:
                replace_file(path, data)
            return _ticket(path, data)
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / f"game-{datetime.now().astimezone():%Y%m%d-%H%M%S}-{os.urandom(4).hex()}.txt"
        replace_file(path, data)
        self._prune()
        return _ticket(path, data)

    def path(self, ticket: str) -> Path | None:
        """The file that a ticket names. A ticket may come from a browser, so it can name no other."""
        name = ticket.partition(":")[0]
        return self.folder / name if _OURS.fullmatch(name) or name == _FIRST_RELEASES else None

    def ticket_for(self, path: Path) -> str | None:
        """The ticket with which to resume a file, if it is one of this shelf's."""
        with suppress(OSError, PrimeClimbError):
            if self.path(path.name) and path.parent.samefile(self.folder):
                return _ticket(path, read_bytes(path))
        return None

    def open(self, ticket: str) -> Kept:
        """The game as it is kept now."""
        path = self.path(ticket)
        if path is None or not path.is_file():
            raise InvalidArgument("that game is no longer kept")
        data = read_bytes(path)
        played = datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone()
        return Kept(Game.loads(decode(data)), path, played, _ticket(path, data))

    def recent(self, count: int = 5, *, finished: bool | None = False) -> list[Kept]:
        """The games played most lately: unfinished, finished, or with `None` both. Bad files are left out."""
        remove_abandoned(self.folder)
        return list(islice(self._readable(finished), count))

    def _readable(self, finished: bool | None) -> Iterator[Kept]:
        for path in self._newest_first():
            with suppress(OSError, PrimeClimbError):
                if finished in (None, _is_won(path)):
                    yield self.open(path.name)

    def _newest_first(self) -> list[Path]:
        times = {}
        with suppress(OSError):
            for path in self.folder.iterdir():
                with suppress(OSError):  # another process may be pruning
                    if self.path(path.name) and path.is_file():
                        times[path] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def _prune(self) -> None:
        remove_abandoned(self.folder)
        paths = [path for path in self._newest_first() if path.name != _FIRST_RELEASES]
        if len(paths) <= self._kept:
            return
        room = {True: self._kept, False: self._kept}
        for path in paths:
            with suppress(OSError, PrimeClimbError):
                won = _is_won(path)
                room[won] -= 1
                if room[won] < 0:
                    path.unlink()


def _is_won(path: Path) -> bool:
    return bool(_WON.search(read_bytes(path)))


def _ticket(path: Path, data: bytes) -> str:
    return f"{path.name}:{hashlib.sha256(data).hexdigest()[:16]}"
