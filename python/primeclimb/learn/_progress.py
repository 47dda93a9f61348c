"""Each pupil's answers and puzzles, kept as they happen in one SQLite file."""

import errno
import re
import secrets
import sqlite3
import threading
import time
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from primeclimb._text import counted, listed, printable
from primeclimb.errors import InvalidArgument
from primeclimb.games import state_folder
from primeclimb.learn._puzzles import Puzzle
from primeclimb.learn._sums import Fact

THIS_COMPUTER = ""
"""The `browser` of those who play in the terminal, or in the browser of the computer's owner."""

_APPLICATION_ID = int.from_bytes(b"PCpr")
_VERSION = 1
# Times are seconds since 1970. `request` lets a repeated web request be stored only once.
_SCHEMA = (
    """CREATE TABLE pupils (
        id TEXT PRIMARY KEY, browser TEXT NOT NULL, name TEXT NOT NULL, folded_name TEXT NOT NULL,
        chosen REAL, UNIQUE (browser, folded_name))""",
    """CREATE TABLE answers (
        pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, time REAL NOT NULL,
        fact TEXT NOT NULL, correct INTEGER NOT NULL, helped INTEGER NOT NULL, request TEXT UNIQUE)""",
    """CREATE TABLE puzzles (
        pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, time REAL NOT NULL,
        puzzle TEXT NOT NULL, solved INTEGER NOT NULL)""",
    "CREATE INDEX answers_by_pupil ON answers (pupil, time)",
    "CREATE INDEX puzzles_by_pupil ON puzzles (pupil, time)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_VERSION}",
)

# Anyone who has a class's address can add pupils and answers, so both have a limit.
_MAX_GUESTS = 1000
_MAX_PAGES = 2**17  # of 4 KiB: 512 MiB, or some three million answers
_MAX_HELPED = 1000
_KINDS_IN_A_SUMMARY = 3


class Pupil(NamedTuple):
    """Someone who plays under one name in one browser. The name is empty if they gave none."""

    id: str
    browser: str
    name: str


@dataclass
class PupilReport:
    """What a pupil has done over some period."""

    pupil: Pupil
    tried: Counter[Fact] = field(default_factory=Counter)
    """How often each sum was asked."""
    missed: Counter[Fact] = field(default_factory=Counter)
    """How often it was answered wrongly, or help was asked for, at the first try."""
    puzzles_tried: int = 0
    puzzles_solved: int = 0
    last_active: datetime | None = None

    @property
    def right_at_first_try(self) -> int:
        return self.tried.total() - self.missed.total()

    @property
    def kinds(self) -> list[tuple[str, int, int]]:
        """Each kind of sum, with how often it was tried and missed. The most missed comes first."""
        tried: Counter[str] = Counter()
        missed: Counter[str] = Counter()
        for fact, count in self.tried.items():
            tried[fact.pattern] += count
            missed[fact.pattern] += self.missed[fact]
        rows = [(kind, count, missed[kind]) for kind, count in tried.items()]
        return sorted(rows, key=lambda row: (-row[2], -row[1], row[0]))

    def summary(self) -> list[str]:
        """Return a few sentences for the pupil, or none if they have done nothing."""
        lines = []
        if self.tried:
            sums = counted(self.tried.total(), "sum")
            lines.append(f"So far you have tried {sums}, and got {self.right_at_first_try} at the first try.")
        if self.puzzles_solved:
            lines.append(f"You have solved {counted(self.puzzles_solved, 'puzzle')}.")
        if hardest := [kind for kind, _, missed in self.kinds[:_KINDS_IN_A_SUMMARY] if missed]:
            lines.append(f"Keep practising {listed(hardest)}.")
        return lines


class ProgressStore:
    """The progress file, by default `progress.sqlite` in the user's state folder.

    Any number of threads and processes may share it. Every method raises `OSError` if the file cannot
    be used. A file that is damaged, or was written by a later version, is left as it is.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or state_folder() / "progress.sqlite"
        # SQLite polls for its own lock, which makes a class's threads wait far longer than this does.
        self._lock = threading.Lock()

    def pupil(self, name: str, browser: str = THIS_COMPUTER) -> Pupil:
        """Return the pupil of that name in that browser, who is added if new. Case does not matter."""
        with self._transaction() as db:
            return _find(db, name, browser) or _add(db, name, browser)

    def choose_pupil(self, name: str, browser: str) -> Pupil:
        """Say who is using a browser now. A guest keeps what they did before they gave a name."""
        with self._transaction() as db:
            pupil = _find(db, name, browser)
            if pupil is None and browser != THIS_COMPUTER and (nameless := _find(db, "", browser)):
                pupil = _rename(db, nameless, name)
            pupil = pupil or _add(db, name, browser)
            db.execute("UPDATE pupils SET chosen = NULL WHERE browser = ?", [browser])
            db.execute("UPDATE pupils SET chosen = ? WHERE id = ?", [time.time(), pupil.id])
            return pupil

    def chosen_name(self, browser: str) -> str:
        """Return the name of whoever is using a browser now, which is empty if they have not said."""
        with self._transaction() as db:
            query = "SELECT name FROM pupils WHERE browser = ? AND chosen IS NOT NULL"
            return next((str(name) for (name,) in db.execute(query, [browser])), "")

    def pupils(self) -> list[Pupil]:
        """Return every pupil, in order of name. Of namesakes, the earliest comes first."""
        with self._transaction() as db:
            rows = db.execute("SELECT id, browser, name FROM pupils ORDER BY folded_name, rowid")
            return [Pupil(*row) for row in rows]

    def record_answer(
        self, pupil: Pupil, fact: Fact, *, right: bool, helped: int, request: str | None = None
    ) -> None:
        """Keep one answer to a sum, given after `helped` steps of help. Asking for help is not `right`.

        A second answer with the same `request` id is ignored.
        """
        row = [pupil.id, time.time(), fact.text, right, min(helped, _MAX_HELPED), request]
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?)", row)

    def record_puzzle(self, pupil: Pupil, puzzle: Puzzle, *, solved: bool) -> None:
        """Keep one try at a puzzle. Reports count each puzzle once, however often it was tried."""
        row = [pupil.id, time.time(), f"{puzzle.kind} {puzzle.target or '-'} {puzzle.state}", solved]
        with self._transaction() as db:
            db.execute("INSERT INTO puzzles VALUES (?, ?, ?, ?)", row)

    def report(self, pupil: Pupil, since: float = 0) -> PupilReport:
        """Sum up what a pupil has done since a time, given in seconds as by `time.time()`."""
        report, wanted = PupilReport(pupil), [pupil.id, since]
        with self._transaction() as db:
            first_tries = db.execute(
                "SELECT fact, count(*), sum(NOT correct) FROM answers"
                " WHERE pupil = ? AND time >= ? AND helped = 0 GROUP BY fact",
                wanted,
            ).fetchall()
            report.puzzles_tried, report.puzzles_solved = db.execute(
                "SELECT count(DISTINCT puzzle), count(DISTINCT CASE WHEN solved THEN puzzle END)"
                " FROM puzzles WHERE pupil = ? AND time >= ?",
                wanted,
            ).fetchone()
            (latest,) = db.execute(
                "SELECT max(time) FROM (SELECT max(time) AS time FROM answers WHERE pupil = :id"
                " UNION SELECT max(time) FROM puzzles WHERE pupil = :id"
                " UNION SELECT chosen FROM pupils WHERE id = :id)",
                {"id": pupil.id},
            ).fetchone()
        for text, tried, missed in first_tries:
            fact = _stored_fact(text)
            report.tried[fact] = tried
            if missed:
                report.missed[fact] = missed
        report.last_active = latest and datetime.fromtimestamp(latest, UTC).astimezone()
        return report

    def rename(self, pupil: Pupil, name: str) -> None:
        with self._transaction() as db:
            if _find(db, name, pupil.browser) not in (None, pupil):
                raise InvalidArgument(f"That browser already has a pupil called {name}.")
            _rename(db, pupil, name)

    def merge(self, pupil: Pupil, into: Pupil) -> None:
        """Give one pupil's answers and puzzles to another, and remove the first pupil."""
        with self._transaction() as db:
            db.execute("UPDATE answers SET pupil = ? WHERE pupil = ?", [into.id, pupil.id])
            db.execute("UPDATE puzzles SET pupil = ? WHERE pupil = ?", [into.id, pupil.id])
            db.execute("DELETE FROM pupils WHERE id = ? AND id != ?", [pupil.id, into.id])

    def delete(self, pupil: Pupil) -> None:
        """Remove a pupil and all that they did. Nothing of it stays readable in the file."""
        with self._transaction() as db:
            db.execute("DELETE FROM pupils WHERE id = ?", [pupil.id])

    def settings(self) -> dict[str, str]:
        """Return what a shared server keeps from one lesson to the next, such as the class's key."""
        with self._transaction() as db:
            return dict(db.execute("SELECT name, value FROM settings"))

    def save_settings(self, **values: str) -> None:
        with self._transaction() as db:
            db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", values.items())

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)  # it holds children's names, and the teacher's key
            try:
                with closing(sqlite3.connect(self.path, timeout=10, isolation_level=None)) as db:
                    for pragma in (
                        "foreign_keys = ON",
                        "secure_delete = ON",
                        f"max_page_count = {_MAX_PAGES}",
                    ):
                        db.execute(f"PRAGMA {pragma}")
                    db.execute("BEGIN IMMEDIATE")
                    _prepare(db)
                    yield db
                    db.execute("COMMIT")
            except sqlite3.Error as error:
                raise OSError(
                    errno.EIO, f"the progress file cannot be used: {error}", str(self.path)
                ) from None


def _prepare(db: sqlite3.Connection) -> None:
    """Create the tables in an empty file, or check that the file is one that this version can read."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application == _APPLICATION_ID:
        if version > _VERSION:
            raise sqlite3.DatabaseError("it was written by a later version of primeclimb")
    elif db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is another program's database")
    else:
        for statement in _SCHEMA:
            db.execute(statement)


@cache
def _stored_fact(text: str) -> Fact:
    source, op, operand = re.split(r"(\D)", text)
    return Fact(int(source), op, int(operand))


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _folded(name: str) -> str:
    """Return the form in which names are compared. A record spells out any invisible letters in a name."""
    return printable(_tidy(name)).casefold()


def _find(db: sqlite3.Connection, name: str, browser: str) -> Pupil | None:
    query = "SELECT id, browser, name FROM pupils WHERE browser = ? AND folded_name = ?"
    row = db.execute(query, [browser, _folded(name)]).fetchone()
    return Pupil(*row) if row else None


def _add(db: sqlite3.Connection, name: str, browser: str) -> Pupil:
    (guests,) = db.execute("SELECT count(*) FROM pupils WHERE browser != ?", [THIS_COMPUTER]).fetchone()
    if browser != THIS_COMPUTER and guests >= _MAX_GUESTS:
        raise OSError(errno.ENOSPC, f"there are {guests:,} pupils already, so the teacher must delete some")
    # The id names the pupil's folder of games, so it must not come round again if this file is replaced.
    pupil = Pupil(secrets.token_hex(8), browser, _tidy(name))
    db.execute("INSERT INTO pupils VALUES (?, ?, ?, ?, NULL)", [*pupil, _folded(name)])
    return pupil


def _rename(db: sqlite3.Connection, pupil: Pupil, name: str) -> Pupil:
    name = _tidy(name)
    db.execute("UPDATE pupils SET name = ?, folded_name = ? WHERE id = ?", [name, _folded(name), pupil.id])
    return pupil._replace(name=name)
