"""Keeping the game as it goes: on the shelf always, and in any file that the user names."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from primeclimb.errors import InvalidArgument
from primeclimb.games import Game, SaveFile, Shelf
from primeclimb.terminal._screen import Screen

_PROGRAM = "primeclimb"


class Saver:
    def __init__(self, screen: Screen, resumed: Path | None, wanted: Path | None) -> None:
        self._screen, self._shelf = screen, Shelf()
        self._ticket = self._shelf.ticket_for(resumed) if resumed else None
        self.shelving = self._ticket is not None
        """Until somebody has played, a game would only clutter the shelf."""
        self.wanted = wanted
        """The file of `--save`."""
        self.named = wanted or (None if self._ticket else resumed)
        """The user's own file in which this game was last saved or found."""
        self._files: dict[Path, SaveFile] = {}
        self._saved: str | None = None
        self._failing: set[Path] = set()

    def save(self, game: Game, path: Path) -> None:
        """Write a file of the user's. It may raise `OSError`."""
        if copy := self._files.setdefault(path, SaveFile(path)).save(game):
            self._screen.say(f"What {path} held before is kept as {copy}.")
        self.named, self._saved = path, game.dumps()

    def keep(self, game: Game, *, last: bool = False) -> Path | None:
        """Write the game wherever it belongs, and return the best place that took it, if any."""
        place = None
        if self.shelving:
            with self._trying(self._shelf.folder):
                self._ticket = self._shelf.keep(game, self._ticket)
                place = self._shelf.path(self._ticket)
        # A pipe or a device can't be written over, so it is spared the turns between.
        if self.wanted and (last or self.wanted.is_file()):
            with self._trying(self.wanted):
                self.save(game, self.wanted)
                place = self.wanted
        return place

    def has_saved(self, game: Game) -> bool:
        return self._saved == game.dumps()

    @contextmanager
    def _trying(self, place: Path) -> Iterator[None]:
        """A full disk must not stop the game, nor be announced at every turn."""
        try:
            yield
        except (OSError, InvalidArgument) as error:
            if place not in self._failing:
                self._screen.complain(failure(place, error))
            self._failing.add(place)
        else:
            self._failing.discard(place)


def failure(path: Path, error: Exception) -> str:
    return f"Could not save to {path}: {getattr(error, 'strerror', None) or error}."


def command_line(words: Sequence[str] = ()) -> str:
    """What to type for this command. After `make play` the program is not on the PATH."""
    started = Path(sys.argv[0])
    program = str(started) if started.stem == _PROGRAM and not shutil.which(_PROGRAM) else _PROGRAM
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([program, *words])
