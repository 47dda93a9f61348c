"""Saving games as they are played: always in the state folder, and also in a file that the user names.

A *guest* is another device that plays on this computer's web server. Each has a folder of its own.
"""

import errno
import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from primeclimb._files import copy_aside, remove_partials, replace_file, write_whole
from primeclimb.errors import InvalidArgument, PrimeClimbError
from primeclimb.records import Game, decode, read_bytes

_BOTS = "bots"
"""The subfolder for games among bots alone. It is the only place from which we delete games."""
_BOT_GAMES_KEPT = 100

_GUESTS = "guests"
_GUEST_NAME = re.compile(r"[A-Za-z0-9_-][A-Za-z0-9._-]{0,99}")
_BYTES_FOR_A_GUEST = 5 * 2**20
_BYTES_FOR_ALL_GUESTS = 100 * 2**20
_BLOCK = 4096
"""A file or folder takes up a whole number of disk blocks, however little it holds."""

_FILE_NAME = r"game-[0-9]{8}-[0-9]{6}-[0-9a-f]{8}\.txt"
_OUR_FILE = re.compile(rf"({_BOTS}/)?{_FILE_NAME}|last-game\.txt")  # The first release kept just one game.
_WON = re.compile(rb"^result: . wins", re.MULTILINE)


class StoreFull(OSError):
    """A guest's games, or those of all guests, take up as much of the disk as they may."""


class SavedGame(NamedTuple):
    game: Game
    path: Path
    played: datetime
    ticket: str
    """Pass it to `AutosaveStore.save` to go on in the same file."""


def state_folder() -> Path:
    """Where this user's games and progress are kept."""
    return user_state_path("primeclimb", appauthor=False)


class AutosaveStore:
    """A folder with a record for each game, by default the state folder. Many processes may share it.

    A game with a person in it is never deleted. Of those among bots alone, the latest hundred are kept.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or state_folder()

    def save(self, game: Game, ticket: str | None = None, *, bots_only: bool = False) -> str:
        """Write the game, and return the ticket to pass with its next turn. It may raise `OSError`.

        A ticket names a file and what it held. If the file has changed since, the same game has been
        taken further somewhere else, so this one goes on in a new file.
        """
        data = game.dumps().encode()
        name = self._file_to_continue(ticket, bots_only)
        if name is None:
            self.check_room()
            name = self._new_file(bots_only)
        elif _ticket(name, data) == ticket:
            return ticket
        elif _on_disk(len(data)) > _on_disk((self.folder / name).stat().st_size):
            self.check_room(growth=len(data))
        replace_file(self.folder / name, data)
        return _ticket(name, data)

    def check_room(self, *, growth: int = 0) -> None:
        """Raise `StoreFull` if there is no room for a new game, or for a game to grow by so many bytes.

        Only a guest's store is ever full.
        """

    def path(self, ticket: str) -> Path | None:
        """The file that a ticket names. A ticket may come from a browser, so it can name only our files."""
        name = ticket.partition(":")[0]
        return self.folder / name if _OUR_FILE.fullmatch(name) else None

    def ticket_for(self, path: Path) -> str | None:
        """The ticket with which to resume a file, if it belongs to this store."""
        for name in (path.name, f"{_BOTS}/{path.name}"):
            with suppress(OSError, PrimeClimbError):
                if (ours := self.path(name)) and ours.samefile(path):
                    return _ticket(name, read_bytes(path))
        return None

    def open(self, ticket: str) -> SavedGame:
        """The game as its file has it now."""
        path = self.path(ticket)
        if path is None or not path.is_file():
            raise InvalidArgument("that game is no longer kept")
        data = read_bytes(path)
        played = datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone()
        return SavedGame(Game.loads(decode(data)), path, played, _ticket(ticket.partition(":")[0], data))

    def paths(self) -> list[Path]:
        """The files of the games with a person in them, the one played last first."""
        return [self.folder / name for name in _newest_first(self.folder)]

    def recent(self, count: int = 5, *, finished: bool | None = False) -> list[SavedGame]:
        """The games that people played last: unfinished, finished, or with `None` both."""
        return list(islice(self.games(finished=finished), count))

    def games(self, *, finished: bool | None = False) -> Iterator[SavedGame]:
        """Like `recent`, but each is replayed only when it is asked for. Damaged files are left out."""
        remove_partials(self.folder)
        folder = os.fspath(self.folder)
        for name in _newest_first(self.folder):
            with suppress(OSError, PrimeClimbError):
                if finished is None or finished == _is_won(f"{folder}/{name}"):
                    yield self.open(name)

    def guest(self, name: str) -> "GuestStore":
        """The store of another device that plays on this computer's server."""
        if not _GUEST_NAME.fullmatch(name):
            raise InvalidArgument(f"{name[:40]!r} cannot name a guest's folder")
        return GuestStore(self.folder / _GUESTS / name)

    def guests(self) -> list[str]:
        """The names of the guests that have a folder."""
        entries = _entries(self.folder / _GUESTS)
        return sorted(entry.name for entry in entries if entry.is_dir() and _GUEST_NAME.fullmatch(entry.name))

    def _file_to_continue(self, ticket: str | None, bots_only: bool) -> str | None:
        path = self.path(ticket or "")
        if ticket is None or path is None or self.ticket_for(path) != ticket:
            return None
        # When a person joins a game among bots, it must leave the folder that is pruned.
        return None if ticket.startswith(_BOTS) and not bots_only else ticket.partition(":")[0]

    def _new_file(self, bots_only: bool) -> str:
        folder = self.folder / _BOTS if bots_only else self.folder
        folder.mkdir(parents=True, exist_ok=True)
        remove_partials(folder)
        for old in _newest_first(folder)[_BOT_GAMES_KEPT - 1 :] if bots_only else ():
            with suppress(OSError):
                (folder / old).unlink()
        name = f"game-{datetime.now().astimezone():%Y%m%d-%H%M%S}-{os.urandom(4).hex()}.txt"
        return f"{_BOTS}/{name}" if bots_only else name


class GuestStore(AutosaveStore):
    """A guest's games. Anyone on the network may be a guest, so their room on the disk is limited."""

    def check_room(self, *, growth: int = 0) -> None:
        # A game in progress may use twice the room, so that nobody is stopped in the middle of one.
        slack = 2 if growth else 1
        for folder, limit, whose in (
            (self.folder, _BYTES_FOR_A_GUEST, "this device's"),
            (self.folder.parent, _BYTES_FOR_ALL_GUESTS, "its guests'"),
        ):
            if _disk_usage(folder) + growth >= slack * limit:
                advice = "Ask whoever runs it to delete some old ones"
                raise StoreFull(errno.ENOSPC, f"The computer has no more room for {whose} games. {advice}")

    def move_games_to(self, other: AutosaveStore) -> int:
        """Give the games with a person in them to another store, and return how many there were."""
        if other.folder == self.folder:
            return 0
        paths = [path for path in self.paths() if not (other.folder / path.name).exists()]
        other.folder.mkdir(parents=True, exist_ok=True)
        for path in paths:
            path.rename(other.folder / path.name)
        with suppress(OSError):
            self.folder.rmdir()
        return len(paths)

    def delete_games(self) -> None:
        """Delete the guest's folder. This is for a teacher who asks for it."""
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder)


def _entries(folder: Path | str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError:
        return []


def _newest_first(folder: Path) -> list[str]:
    times = {}
    for entry in _entries(folder):
        with suppress(OSError):  # Another process may have just moved it.
            if _OUR_FILE.fullmatch(entry.name) and entry.is_file():
                times[entry.name] = entry.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def _on_disk(size: int) -> int:
    return (size // _BLOCK + 1) * _BLOCK


def _disk_usage(folder: Path | str) -> int:
    total = 0
    for entry in _entries(folder):
        with suppress(OSError):
            is_folder = entry.is_dir(follow_symlinks=False)
            total += _BLOCK + _disk_usage(entry.path) if is_folder else _on_disk(entry.stat().st_size)
    return total


def _is_won(path: str) -> bool:
    """Look for the result near the end of the record, which is far quicker than replaying it."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        file.seek(max(0, file.seek(0, os.SEEK_END) - _BLOCK))
        return _WON.search(file.read(_BLOCK)) is not None


def _ticket(name: str, data: bytes) -> str:
    return f"{name}:{hashlib.sha256(data).hexdigest()[:16]}"


class SaveFile:
    """A file that the user named for a game. Saving never loses anything else that the file held."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: bytes | None = None
        self._last_copy: Path | None = None

    def save(self, game: Game) -> Path | None:
        """Write the game, which may raise `OSError`.

        If the file held anything but an earlier save of this game, that is copied aside.
        The copy's path is returned.
        """
        data = game.dumps().encode()
        if self._written is None:
            real = self.path.resolve()
            remove_partials(real.parent, real.name)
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
        copy = copy_aside(self.path)
        # Two games that are saved to one file would otherwise leave a copy of every turn.
        with suppress(OSError, PrimeClimbError):
            if self._last_copy and _leads_to(Game.load(self._last_copy), Game.load(copy)):
                copy = copy.replace(self._last_copy)
        self._last_copy = copy
        return copy


def _leads_to(earlier: Game, game: Game) -> bool:
    """Whether `game` holds all that `earlier` does, so that nothing is lost by replacing it."""
    return (
        earlier.start == game.start
        and earlier.history == game.history[: len(earlier.history)]
        and (earlier.seed == game.seed if game.seed is not None and earlier.seed is not None else True)
        and (bool(earlier.history) or earlier.names == game.names)
        and {comment.text for comment in earlier.comments} <= {comment.text for comment in game.comments}
    )
