"""Saving the game as it goes, saying how to resume it, and offering the unfinished games."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, tee
from pathlib import Path

from primeclimb._text import counted, listed
from primeclimb.bots import Player
from primeclimb.errors import InvalidArgument, ParseError, PrimeClimbError
from primeclimb.games import AutosaveStore, SavedGame, SaveFile, Session, seat_names, seats_in_record
from primeclimb.records import Game, RulesNotGiven
from primeclimb.show import rules_title
from primeclimb.terminal._console import Keyboard, Menu, Screen

_PROGRAM = "primeclimb"
_GAMES_OFFERED = 5
_GAMES_SEARCHED = 150


class Saver:
    """Saves one game: in the autosave store, and in any file that the user names."""

    def __init__(self, screen: Screen, resumed: Path | None = None, follow: Path | None = None) -> None:
        self._screen, self._store = screen, AutosaveStore()
        self._ticket = self._store.ticket_for(resumed) if resumed else None
        self.autosaving = self._ticket is not None
        """It begins once somebody has played, since a game that was only looked at would be clutter."""
        self.follow = follow
        """The file of `--save`, which is written after every turn."""
        self.last_file = follow or (None if self._ticket else resumed)
        """The user's own file in which this game was last saved or found."""
        self.warn: Callable[[str], object] = screen.complain
        self._files: dict[Path, SaveFile] = {}
        self._last_saved: str | None = None
        self._failing: set[Path] = set()

    def save_as(self, game: Game, path: Path) -> None:
        """Write a file of the user's. It may raise `OSError`."""
        if copy := self._files.setdefault(path, SaveFile(path)).save(game):
            self._screen.say(f"What {path} held before is kept as {copy}.")
        self.last_file, self._last_saved = path, game.dumps()

    def autosave(self, session: Session, *, leaving: bool = False) -> Path | None:
        """Write the game wherever it belongs, and return the best place that took it, if any."""
        game, place = session.game(), None
        if self.autosaving:
            with self._trying(self._store.folder):
                bots_only = not any(player.is_person for player in session.seats)
                self._ticket = self._store.save(game, self._ticket, bots_only=bots_only)
                place = self._store.path(self._ticket)
        # A pipe or a device can't be written over, so it gets the game only once.
        if self.follow and (leaving or self.follow.is_file()):
            with self._trying(self.follow):
                self.save_as(game, self.follow)
                place = self.follow
        return place

    def say_where(self, session: Session, path: Path | None, *, quietly: bool) -> None:
        """On leaving, say where the game is. If no place would take it, print its record."""
        record = session.dumps()
        if self.follow is None and self._last_saved == record:
            return  # `save` has just said so
        if path is None and (self.autosaving or self.follow):
            self._screen.say("Here is the game's record instead:")
            for line in record.splitlines():
                self._screen.say_whole(line)
        elif path is not None and not quietly:
            self.say_saved(session, path)

    def say_saved(self, session: Session, path: Path) -> None:
        if session.state.winner is not None:
            purpose, words = "To review it", ["analyze", str(path)]
        else:
            purpose, words = "To go on", ["play", "--resume", str(path)]
            if not all(player.is_person or player.built_in for player in session.seats):
                words += [player.spec for player in session.seats]
        self._screen.say(f"Saved. {purpose}:")
        self._screen.say_whole(f"  {command_line(words)}")

    @contextmanager
    def _trying(self, place: Path) -> Iterator[None]:
        """A full disk must not stop the game, nor be announced at every turn."""
        try:
            yield
        except (OSError, InvalidArgument) as error:
            if place not in self._failing:
                self.warn(could_not_save(place, error))
            self._failing.add(place)
        else:
            self._failing.discard(place)


def load_record(path: Path, rules: str | None) -> Game:
    """Read a record file. `rules` is the `--rules` option, for a typed record that doesn't name its game."""
    try:
        return Game.load(path, rules=rules)
    except RulesNotGiven as error:
        raise ParseError(f"{error}\nOr add --rules to this command, as in --rules classic.") from None


def could_not_save(path: Path, error: Exception) -> str:
    return f"Could not save to {path}: {getattr(error, 'strerror', None) or error}."


def command_line(words: Sequence[str] = ()) -> str:
    """What to type for this command. After `make play` the program is not on the PATH."""
    started = Path(sys.argv[0])
    program = str(started) if started.stem == _PROGRAM and not shutil.which(_PROGRAM) else _PROGRAM
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([program, *words])


def choose_unfinished(fits: Callable[[Game], bool], screen: Screen, keyboard: Keyboard) -> Path | None:
    """Offer the recent unfinished games that fit. Return the file that is picked, or `None` for none."""
    recent = islice(AutosaveStore().games(), _GAMES_SEARCHED)
    # Earlier releases kept games among bots in the same folder.
    with_people, spare = tee(
        saved for saved in recent if any(each.is_person for each in _players(saved.game))
    )
    offered = list(islice((saved for saved in with_people if fits(saved.game)), _GAMES_OFFERED))
    if not offered:
        if any(spare):
            screen.say(f"To go on with an unfinished game instead, run just {command_line()}", "dim")
        return None
    screen.say("Unfinished games:", "bold")
    menu = Menu(len(offered), offered.__getitem__, lambda index: _label(offered[index]), across=1)
    menu.show_page(screen)
    while True:
        try:
            line = keyboard.answer("Type a number to go on, or press Enter for a new game> ")
            if line in ("", "n", "no", "new"):
                return None
            if not line.isdecimal():
                raise InvalidArgument("That is not a number from the list.")
            return menu.pick(int(line)).path
        except PrimeClimbError as error:
            screen.complain(error)


def _players(game: Game) -> list[Player]:
    return seats_in_record(game.names, game.start)


def _label(saved: SavedGame) -> str:
    game, played = saved.game, saved.played
    names = listed(seat_names(_players(game)))
    return (
        f"{played.day} {played:%b %H:%M}  {names}: {rules_title(game.rules)}, {counted(game.turns, 'turn')}"
    )
