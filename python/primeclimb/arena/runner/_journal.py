"""A run's finished games in an SQLite file, from which the same run goes on."""

import json
import sqlite3
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from primeclimb._core import State
from primeclimb._rules import seat_letter
from primeclimb._text import listed, printable
from primeclimb.arena._endings import Aborted
from primeclimb.arena.runner._job import GameReport, Job
from primeclimb.arena.runner._settings import differences
from primeclimb.errors import InvalidArgument
from primeclimb.games import Fault

_APPLICATION_ID = int.from_bytes(b"PrCl")
_VERSION = 1
_WRITE_SECONDS = 0.2
_MOST_UNWRITTEN = 2000

# `seed` has no type, since one that is too large for an integer is kept as its digits.
_TABLES = """
CREATE TABLE run (setting TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE games (
    game INTEGER PRIMARY KEY, seed, {seats}, winner TEXT, winner_seat INTEGER, turns INTEGER,
    forfeited TEXT, fingerprint INTEGER, findings TEXT
);
CREATE TABLE faults (
    game INTEGER, bot TEXT, kind TEXT, state TEXT, message TEXT, traceback TEXT, PRIMARY KEY (game, bot)
);
"""


class Journal:
    """`settings` are from `settings_of`. Without a seed, the run takes the journal's, or `fresh_seed`."""

    def __init__(self, path: Path, settings: dict[str, Any], fresh_seed: int) -> None:
        self._path = path
        self._games: list[tuple[object, ...]] = []
        self._faults: list[tuple[object, ...]] = []
        self._written_at = time.monotonic()
        self._due = 1  # games; it doubles, so that even a short run that is killed leaves some
        self._writable = True
        if not path.parent.is_dir():
            raise InvalidArgument(f"cannot write the journal {path}: there is no folder {path.parent}")
        if path.exists() and not path.is_file():
            raise InvalidArgument(f"the journal {path} is not a file")
        with self._explained():
            self._db = sqlite3.connect(path, isolation_level=None)
            try:
                self.seed = self._open(settings, fresh_seed)
            except BaseException:
                self._db.close()
                raise

    def _open(self, settings: dict[str, Any], fresh_seed: int) -> int:
        begun = self._holds_games()
        kept = {key: json.loads(text) for key, text in self._db.execute("SELECT * FROM run")} if begun else {}
        seed: int = kept.get("seed", fresh_seed) if settings["seed"] is None else settings["seed"]
        settings = settings | {"seed": seed}
        if begun and kept != settings:
            what = listed(differences(kept, settings))
            raise InvalidArgument(printable(f"the journal {self._path} is of another run: {what}"))
        # With a log, a reader does not block the run, and a power cut costs at most the latest games.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        if not begun:
            seats = ", ".join(f"seat_{seat_letter(seat).lower()} TEXT" for seat in range(settings["players"]))
            drops = "".join(f"DROP TABLE IF EXISTS {table};" for table in ("run", "games", "faults"))
            stamps = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {_VERSION};"
            with self._db:
                self._db.executescript(f"BEGIN IMMEDIATE; {drops} {_TABLES.format(seats=seats)} {stamps}")
                rows = [(key, json.dumps(value)) for key, value in settings.items()]
                self._db.executemany("INSERT INTO run VALUES (?, ?)", rows)
        return seed

    def _holds_games(self) -> bool:
        def value(query: str) -> Any:
            return self._db.execute(query).fetchone()[0]

        if value("PRAGMA application_id") != _APPLICATION_ID:
            if value("SELECT count(*) FROM sqlite_master"):
                raise InvalidArgument(f"{self._path} is some other database, not a journal")
            return False
        if (version := value("PRAGMA user_version")) != _VERSION:
            raise InvalidArgument(
                f"the journal {self._path} is version {version}, and this release reads {_VERSION}"
            )
        return bool(value("SELECT EXISTS (SELECT * FROM games)"))

    def read(self, job: Job) -> Generator[GameReport]:
        """The games that are kept, as far as they are the job's. `add` goes on from the last of them."""
        self._job = job
        self._names = [printable(entrant.name) for entrant in job.entrants]
        with self._explained():
            rows = self._db.execute("SELECT * FROM games ORDER BY game")
            for index, (game, _, *seated, _, seat, turns, forfeited, mark, findings) in enumerate(rows):
                if index == job.schedule.total:
                    break
                seats = job.schedule.seats(index)
                if game != index or tuple(seated) != self._seated(seats):
                    self._part_ways(index)
                    break
                yield GameReport(
                    seats,
                    None if seat is None else seats[seat],
                    turns,
                    mark,
                    self._read_faults(index, seats) if forfeited else (),
                    findings and json.loads(findings),
                )

    def _part_ways(self, index: int) -> None:
        """With over two seats, a run's last few games depend on its length. The longer run is kept."""
        (last,) = self._db.execute("SELECT max(game) FROM games").fetchone()
        self._writable = last < self._job.schedule.total
        if self._writable:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._db.execute("DELETE FROM games WHERE game >= ?", [index])
                self._db.execute("DELETE FROM faults WHERE game >= ?", [index])

    def _read_faults(self, index: int, seats: tuple[int, ...]) -> tuple[tuple[int, Fault], ...]:
        faults = []
        names, seed = self._job.names(seats), self._job.seed_of(index)
        rows = self._db.execute("SELECT * FROM faults WHERE game = ? ORDER BY rowid", [index])
        for _, bot, kind, state, message, traceback in rows:
            seat = self._seated(seats).index(bot)
            fault = Fault(
                names[seat], seed, State.parse(state), kind, _text(traceback), _text(message), names
            )
            faults.append((seats[seat], fault))
        return tuple(faults)

    def add(self, index: int, report: GameReport, forfeited: tuple[int, ...]) -> None:
        """The next game, as it was judged."""
        seats, winner, turns, mark, faults, observed = report
        seed = self._job.seed_of(index)
        for number, fault in faults:
            texts = map(_storable, (fault.message, fault.traceback))
            self._faults.append((index, self._names[number], fault.kind, str(fault.state), *texts))
        self._games.append(
            (
                index,
                seed if seed.bit_length() < 64 else str(seed),
                *self._seated(seats),
                None if winner is None else self._names[winner],
                None if winner is None else seats.index(winner),
                turns,
                "".join(seat_letter(seats.index(number)) for number in forfeited) if forfeited else None,
                mark,
                None if observed is None else json.dumps(observed),
            )
        )

    def write_if_due(self) -> None:
        if len(self._games) >= self._due or time.monotonic() - self._written_at > _WRITE_SECONDS:
            self._due = min(2 * self._due, _MOST_UNWRITTEN)
            self._write()

    def close(self) -> None:
        try:
            self._write()
        finally:
            self._db.close()

    def _write(self) -> None:
        games, faults, self._games, self._faults = self._games, self._faults, [], []
        if games and self._writable:
            with self._explained(), self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._db.executemany(f"INSERT INTO games VALUES ({', '.join('?' * len(games[0]))})", games)
                # Ctrl-C may have come between a fault and its game.
                whole = [fault for fault in faults if fault[0] <= games[-1][0]]  # type: ignore[operator]
                self._db.executemany("INSERT INTO faults VALUES (?, ?, ?, ?, ?, ?)", whole)
            self._written_at = time.monotonic()

    def _seated(self, seats: tuple[int, ...]) -> tuple[str, ...]:
        return tuple([self._names[number] for number in seats])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise Aborted(f"another run is writing the journal {self._path}") from error
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR"):
                raise InvalidArgument(f"{self._path} is not a journal, or is damaged: {error}") from error
            raise Aborted(
                f"cannot write the journal {self._path}: {error}. The same run will go on from it"
            ) from error


def _storable(text: str) -> str | bytes:
    """SQLite's text cannot hold half of a surrogate pair, as a file's name may."""
    data = text.encode(errors="surrogatepass")
    return text if data == text.encode(errors="ignore") else data


def _text(stored: str | bytes) -> str:
    return stored if isinstance(stored, str) else stored.decode(errors="surrogatepass")
