"""Saving the game at the terminal, so that leaving never loses it."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_state_path

from primeclimb._rules import seat_letter
from primeclimb.bots import BUILT_IN
from primeclimb.terminal._table import Table

_PROGRAM = "primeclimb"


def save(table: Table, path: Path) -> None:
    table.session.save(path)
    table.path, table.saved = path, table.session.dumps()


def failure(path: Path, error: Exception) -> str:
    return f"Could not save to {path}: {getattr(error, 'strerror', None) or error}."


def report_saved(table: Table) -> None:
    """Say where the game is, with the command that takes it up again."""
    path = str(table.path)
    if table.state.winner is not None:
        purpose, words = "To review it", ["analyze", path]
    else:
        purpose, words = "To go on", ["play", "--resume", path]
        if any(seat.bot and seat.bot is not BUILT_IN.get(seat.name) for seat in table.seats):
            words += [seat.spec for seat in table.seats]
        if table.sums:
            words += ["--sums", ",".join(map(seat_letter, sorted(table.sums)))]
    words.insert(0, _program())
    line = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    table.screen.say(f"Saved. {purpose}:")
    table.screen.say_whole(f"  {line}")


def _program() -> str:
    """After `make play` the command is in a virtual environment that is not on the PATH."""
    started = Path(sys.argv[0])
    return str(started) if started.stem == _PROGRAM and not shutil.which(_PROGRAM) else _PROGRAM


def save_on_leaving(table: Table, wanted: Path | None) -> None:
    """Save to the file that was asked for. Failing that, keep an unfinished game in the user's own folder."""
    record = table.session.dumps()
    # Opening a game and leaving it must not replace the one that is kept.
    begun = table.has_moved or (bool(table.session.history) and (table.real_dice or not table.people))
    if wanted is None and (table.state.winner is not None or not begun or table.saved == record):
        return
    fallback = user_state_path("primeclimb", appauthor=False) / "last-game.txt"
    for path in filter(None, [wanted, fallback]):
        try:
            if path is fallback:
                path.parent.mkdir(parents=True, exist_ok=True)
            save(table, path)
        except OSError as error:
            table.screen.complain(failure(path, error))
        else:
            report_saved(table)
            return
    table.screen.say("Here is the game's record instead:")
    for line in record.splitlines():
        table.screen.say_whole(line)
