"""A run's finished games in an SQLite file, and the checks that stop another run from using them."""

import ast
import hashlib
import heapq
import json
import os
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, NoReturn, TypeAlias
from urllib.parse import quote

from primeclimb._core import State, __version__
from primeclimb._files import StrPath
from primeclimb._rules import seat_letter
from primeclimb._text import listed, printable
from primeclimb.arena._results import (
    Aborted,
    MatchResult,
    TournamentResult,
    common_fields,
    match_result,
    tournament_result,
)
from primeclimb.arena._runner import PROCESS_FAULTS
from primeclimb.arena._schedule import GameReport, Job
from primeclimb.arena._scoreboard import Scoreboard
from primeclimb.bots import BUILT_IN, FileBot, MissingBot, ModuleBot, Player
from primeclimb.errors import InvalidArgument, PrimeClimbError
from primeclimb.games import Fault

_APPLICATION_ID = int.from_bytes(b"PrCl")
_VERSION = 1
_WRITE_SECONDS = 0.2
_MOST_UNWRITTEN = 2000
_REPLAYS = 50  # for each bot
_FAILURES_REPLAYED = 3  # of a bot's timeouts and crashes
_GOLDEN_RATIO = (5**0.5 - 1) / 2

_Play: TypeAlias = Callable[[list[int]], Generator[list[GameReport]]]
"""Plays the games with these numbers, and yields their reports in order."""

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


def read_journal(path: StrPath) -> MatchResult | TournamentResult:
    """Return the counted wins in a journal that any release wrote. No bot is loaded and no game is played.

    A tournament's journal gives a `TournamentResult`. That of a match, a comparison or a grade gives a
    `MatchResult`. The journal may be in a read-only folder, or its run may still be going on.
    """
    journal = JournalReader(journal_path(path))
    if not journal.games:
        cause = "it holds no games" if journal.path.exists() else "there is no such file"
        raise InvalidArgument(printable(f"cannot read the journal {journal.path}: {cause}"))
    with _explained(journal.path, "read"):
        kept = journal.settings
        tournament, start, seed = kept["kind"] == "tournament", State.parse(kept["start"]), kept["seed"]
        board = Scoreboard(tuple(kept["bots"]), start.players, tournament=tournament)
        for report in journal.reports():
            forfeit = report.faults or not board.out.isdisjoint(report.seats)
            board.add(*(board.book_faults(report) if forfeit else (report, ())))
        interrupted = board.games < kept.get("games", 0)
    common = common_fields(
        board, start.rules, seed, interrupted=interrupted, replay=_no_replay, reused=board.games
    )
    return tournament_result(board, common) if tournament else match_result(board, common)


def _no_replay(index: int) -> NoReturn:
    raise PrimeClimbError(
        "this result was read from a journal, which has no bots: run it again to see a game"
    )


def journal_path(journal: StrPath) -> Path:
    try:
        return Path(journal).expanduser().resolve()
    except TypeError:
        raise TypeError(f"journal must be a file's path, not {type(journal).__name__}") from None


class JournalReader:
    """What a journal holds. `games` is 0 and `settings` is empty if it has no games or does not exist."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.games = 0
        self.settings: dict[str, Any] = {}
        if not path.exists():
            return
        if not path.is_file():
            raise InvalidArgument(f"the journal {path} is not a file")
        with self._connection() as db:
            if _is_journal(db, path):
                (self.games,) = db.execute("SELECT coalesce(max(game) + 1, 0) FROM games").fetchone()
            if self.games:
                self.settings = {key: json.loads(text) for key, text in db.execute("SELECT * FROM run")}

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        # With no log beside it, the file is whole. Calling it immutable stops SQLite from starting a log,
        # which it could not do in a read-only folder.
        mode = "mode=ro" if Path(f"{self.path}-wal").exists() else "immutable=1"
        uri = f"file:///{quote(os.fsencode(self.path.as_posix().removeprefix('/')))}?{mode}"
        with _explained(self.path, "read"), closing(sqlite3.connect(uri, uri=True)) as db:
            yield db

    def reports(self, job: Job | None = None) -> Generator[GameReport]:
        """Yield the games in order. Given a job, stop at the first game that is not in its schedule.

        With over two seats, a tournament's last few seatings depend on its length, so that can come early.
        """
        with self._connection() as db:
            numbers = {printable(name): number for number, name in enumerate(self.settings["bots"])}
            count = min(self.games, job.schedule.total) if job else self.games
            rows = db.execute("SELECT * FROM games WHERE game < ? ORDER BY game", [count])
            for index, row in enumerate(rows):
                game, seed, *seated, _, winner_seat, turns, forfeited, mark, findings = row
                seats = tuple([numbers[name] for name in seated])
                if job and (game != index or seats != job.schedule.seats(index)):
                    return
                faults = []
                if forfeited:
                    names = tuple(self.settings["bots"][number] for number in seats)
                    for _, bot, kind, state, message, trace in db.execute(
                        "SELECT * FROM faults WHERE game = ? ORDER BY rowid", [game]
                    ):
                        name, state = names[seated.index(bot)], State.parse(state)
                        fault = Fault(name, int(seed), state, kind, _text(trace), _text(message), names)
                        faults.append((numbers[bot], fault))
                yield GameReport(
                    seats, winner_seat, turns, mark, tuple(faults), findings and json.loads(findings)
                )

    def check_settings(self, settings: Mapping[str, Any]) -> None:
        """Refuse the journal if it is of a run with other settings, or if a bot's file has changed."""
        with _explained(self.path, "read"):
            if differences := listed(_differences(self.settings, settings)):
                self._refuse(f"is of another run: {differences}")

    def check_replays(self, job: Job, play: _Play, *, isolated: bool) -> None:
        """Play some of the games again, and refuse the journal if any goes differently.

        Crashes are replayed only if `play` is `isolated`: it uses processes that it can replace.
        """
        kept = self._games_to_replay(job)
        if isolated and job.forfeit and not job.all_built_in:
            self._check_failures_repeat(job, play, kept)
        with closing(play(sorted(kept))) as batches:
            replays = (report for batch in batches for report in batch)
            for (index, then), now in zip(sorted(kept.items()), replays, strict=True):
                if change := _change_in_play(then, now):
                    bots = [job.bots[number] for number in dict.fromkeys(then.seats)]
                    suspects = [bot.name for bot in bots if not bot.built_in] or [bot.name for bot in bots]
                    self._refuse_replay(f"game {index} {change}", suspects)

    def _check_failures_repeat(self, job: Job, play: _Play, replayed: Mapping[int, GameReport]) -> None:
        """Refuse the journal if a bot's result rests on timeouts or crashes that no longer happen.

        That is so if they disqualified the bot, or if it has no other games to replay. These replays are
        slow, so a bot from a file is spared them: its text has been compared instead.
        """
        unchecked = {n for n, bot in enumerate(job.bots) if not isinstance(bot.source, FileBot | ModuleBot)}
        board = Scoreboard(job.names(range(len(job.bots))), job.start.players, tournament=True)
        failed: defaultdict[int, list[int]] = defaultdict(list)
        for index, report in enumerate(self.reports(job)):
            for number, fault in board.book_faults(report)[0].faults if report.faults else ():
                if fault.kind in PROCESS_FAULTS and number in unchecked:
                    failed[number].append(index)
        finished = {number for report in replayed.values() if not report.faults for number in report.seats}
        for number, games in failed.items():
            if number in finished and number not in board.out:
                continue
            with closing(play(games[:_FAILURES_REPLAYED])) as batches:
                if not any(bot == number for batch in batches for now in batch for bot, _ in now.faults):
                    self._refuse_replay(f"game {games[0]} no longer has its fault", [job.bots[number].name])

    def _games_to_replay(self, job: Job) -> dict[int, GameReport]:
        """Pick some of each bot's unforfeited games, and some of those in which it made a mistake.

        Mistakes are replayed because mending a bot may change only the games that it forfeited. Timeouts and
        crashes are left out, since any one of them may not happen again.
        """
        picked: defaultdict[tuple[int, bool], list[tuple[float, int, GameReport]]] = defaultdict(list)
        for index, report in enumerate(self.reports(job)):
            groups = {(bot, True) for bot, fault in report.faults if fault.kind not in PROCESS_FAULTS}
            if report.turns is not None:
                groups |= {(bot, False) for bot in report.seats}
            # The games with the largest of these keys are evenly spread, and cover all seats and rivals.
            entry = -(index * _GOLDEN_RATIO % 1), index, report
            for heap in map(picked.__getitem__, groups):
                (heapq.heappush if len(heap) < _REPLAYS else heapq.heappushpop)(heap, entry)
        return {index: report for heap in picked.values() for _, index, report in heap}

    def _refuse_replay(self, change: str, suspects: list[str]) -> NoReturn:
        self._refuse(
            f"does not replay: {change}. So {listed(suspects, 'or')} has changed, or does not repeat itself. "
            "Use a new journal, or trust_journal=True (--trust-journal) to go on with this one anyway"
        )

    def _refuse(self, reason: str) -> NoReturn:
        raise InvalidArgument(printable(f"the journal {self.path} {reason}"))


def _change_in_play(then: GameReport, now: GameReport) -> str | None:
    if then.faults:
        # The state matters, because a partly mended bot may fail later in the same game.
        before, after = ({(number, fault.state) for number, fault in each.faults} for each in (then, now))
        return None if before <= after else "no longer has its fault"
    if now.faults:
        fault = now.faults[0][1]
        return f"now has a fault ({fault.bot} {fault.message})"
    same = (then.winner_seat, then.turns) == (now.winner_seat, now.turns)
    return None if same and then.fingerprint in (0, now.fingerprint) else "went differently"


class JournalWriter:
    """Adds a job's games to a journal from number `first` on. Any that it had from there on are dropped."""

    def __init__(self, kept: JournalReader, job: Job, settings: Mapping[str, Any], first: int) -> None:
        self._path, self._job = kept.path, job
        self._names = [printable(bot.name) for bot in job.bots]
        self._games: list[tuple[Any, ...]] = []
        self._faults: list[tuple[Any, ...]] = []
        self._written_at = time.monotonic()
        self._due = 1  # games; it doubles, so that even a short run that is killed leaves some
        # These go in with the first games, so that if two runs race, the settings are those of the winner.
        self._settings = [(key, json.dumps(value)) for key, value in settings.items()]
        self._drop_from = first if first < kept.games else None
        if not self._path.parent.is_dir():
            raise InvalidArgument(
                f"cannot write the journal {self._path}: there is no folder {self._path.parent}"
            )
        with _explained(self._path, "write"):
            self._db = sqlite3.connect(self._path, isolation_level=None)
            try:
                # With a log, a reader does not block the run, and a power cut costs only the latest games.
                self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
                if not kept.games:
                    self._create_tables()
            except BaseException:
                self._db.close()
                raise

    def _create_tables(self) -> None:
        seats = ", ".join(f"seat_{seat_letter(seat).lower()} TEXT" for seat in range(self._job.start.players))
        drops = "".join(f"DROP TABLE IF EXISTS {table};" for table in ("run", "games", "faults"))
        stamps = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {_VERSION}"
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if _is_journal(self._db, self._path) and self._db.execute("SELECT * FROM games").fetchone():
                raise sqlite3.IntegrityError
            for statement in f"{drops} {_TABLES.format(seats=seats)} {stamps}".split(";"):
                self._db.execute(statement)

    def add(self, index: int, report: GameReport, forfeited: tuple[int, ...]) -> None:
        seats, winner_seat, seed = report.seats, report.winner_seat, self._job.seed_of(index)
        for number, fault in report.faults:
            texts = map(_storable, (fault.message, fault.traceback))
            self._faults.append((index, self._names[number], fault.kind, str(fault.state), *texts))
        letters = (
            [seat_letter(seat) for seat, bot in enumerate(seats) if bot in forfeited] if forfeited else ()
        )
        self._games.append(
            (
                index,
                seed if seed.bit_length() < 64 else str(seed),
                *[self._names[number] for number in seats],
                None if winner_seat is None else self._names[seats[winner_seat]],
                winner_seat,
                report.turns,
                "".join(letters) or None,
                report.fingerprint,
                None if report.findings is None else json.dumps(report.findings),
            )
        )

    def write_if_due(self) -> None:
        if len(self._games) >= self._due or time.monotonic() - self._written_at > _WRITE_SECONDS:
            self._due = min(2 * self._due, _MOST_UNWRITTEN)
            self._write()

    def close(self) -> None:
        with closing(self._db):
            self._write()
            # Without its log, any program can read the file from a read-only folder. A reader prevents this.
            with suppress(sqlite3.Error):
                self._db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")

    def _write(self) -> None:
        games, faults, self._games, self._faults = self._games, self._faults, [], []
        if not games:
            return
        with _explained(self._path, "write"), self._db as db:
            db.execute("BEGIN IMMEDIATE")
            for table in ("games", "faults") if self._drop_from is not None else ():
                db.execute(f"DELETE FROM {table} WHERE game >= ?", [self._drop_from])
            db.executemany("INSERT OR REPLACE INTO run VALUES (?, ?)", self._settings)
            db.executemany(f"INSERT INTO games VALUES ({', '.join('?' * len(games[0]))})", games)
            # Ctrl-C may have come between adding a fault and adding its game.
            whole = [fault for fault in faults if fault[0] <= games[-1][0]]
            db.executemany("INSERT INTO faults VALUES (?, ?, ?, ?, ?, ?)", whole)
        self._settings, self._drop_from, self._written_at = [], None, time.monotonic()


def _is_journal(db: sqlite3.Connection, path: Path) -> bool:
    """Return whether a database is a journal, or false if it is empty. Anything else is refused."""
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        if db.execute("SELECT * FROM sqlite_master").fetchone():
            raise InvalidArgument(f"{path} is some other database, not a journal")
        return False
    if (version := db.execute("PRAGMA user_version").fetchone()[0]) != _VERSION:
        raise InvalidArgument(f"the journal {path} is version {version}, and this release reads {_VERSION}")
    return True


@contextmanager
def _explained(path: Path, verb: str) -> Iterator[None]:
    """Turn SQLite's errors, and those of reading rows that someone has edited, into ours."""
    try:
        yield
    except InvalidArgument:
        raise
    except sqlite3.IntegrityError as error:
        raise Aborted(f"another run is writing the journal {path}") from error
    except (sqlite3.Error, LookupError, TypeError, ValueError) as error:
        if getattr(error, "sqlite_errorname", "SQLITE_ERROR") in (
            "SQLITE_NOTADB",
            "SQLITE_CORRUPT",
            "SQLITE_ERROR",
        ):
            raise InvalidArgument(printable(f"{path} is not a journal, or is damaged: {error}")) from error
        advice = ". The same run will go on from it" if verb == "write" else ""
        raise Aborted(f"cannot {verb} the journal {path}: {error}{advice}") from error


def _storable(text: str) -> str | bytes:
    """Return the text, or its bytes if it has a lone surrogate (from a file's name), which SQLite refuses."""
    data = text.encode(errors="surrogatepass")
    return text if data == text.encode(errors="ignore") else data


def _text(stored: str | bytes) -> str:
    return stored if isinstance(stored, str) else stored.decode(errors="surrogatepass")


def settings_of(kind: str, job: Job, timeout: float | None) -> dict[str, Any]:
    """Return the settings that identify a run."""
    return {
        "kind": kind,
        "bots": [bot.name for bot in job.bots],
        "code": [_parts(bot) for bot in job.bots],
        "rules": str(job.start.rules),
        "players": job.start.players,
        "start": str(job.start),
        "seed": job.seed,
        "max_turns": job.max_turns,
        "on_error": "forfeit" if job.forfeit else "raise",
        "timeout": timeout,
        "findings of release": __version__ if job.observe else None,  # the engine's estimates may change
    }


def _differences(kept: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    for key, value in now.items():
        then = kept.get(key)
        if then == value or (key == "start" and any(kept.get(k) != now[k] for k in ("rules", "players"))):
            continue
        if key == "findings of release":
            if then and value:
                yield f"its estimates are from release {then} (`primeclimb report` counts its wins)"
        elif key != "code":
            shown = (", ".join(each) if isinstance(each, list) else each for each in (then, value))
            yield "it has {} {}, not {}".format(key, *shown)
        elif kept.get("bots") == now["bots"] and then:
            yield from filter(None, map(_change_in_code, now["bots"], then, value))


def _change_in_code(name: str, then: Mapping[str, str], now: Mapping[str, str]) -> str | None:
    if changed := [part for part, digest in now.items() if digest and then.get(part, digest) != digest]:
        return f"{listed(changed)} of {name} changed since"
    had, has = listed(sorted(then.keys() - now.keys())), listed(sorted(now.keys() - then.keys()))
    return f"{name} had {had or 'nothing'} where it has {has or 'nothing'}" if had or has else None


def _parts(bot: Player) -> dict[str, str]:
    """Name each part of a bot, with a digest if it is a file. None of the bot's code is run."""
    source = bot.source
    for name, built_in in BUILT_IN.items():
        if source is built_in:
            return {f"the built-in {name}": ""}
    if isinstance(source, MissingBot):
        return {"nothing that can be loaded": ""}
    if isinstance(source, FileBot):
        return {f"the function {source.function}": ""} | _files(
            source.path, source.source, source.path.parent
        )
    if isinstance(source, ModuleBot):
        return {f"the function {source.module}:{source.function}": ""} | _module_files(source)
    return {"the code": ""}


def _module_files(bot: ModuleBot) -> dict[str, str]:
    folders, origin = [*sys.path, bot.folder], None
    for part in bot.module.split("."):
        if (spec := PathFinder.find_spec(part, folders)) is None:
            return {}
        origin = spec.origin
        folders = [str(Path(folder) / part) for folder in folders]
    if origin is None:
        return {}
    path = Path(origin)
    return _files(path, path.read_bytes(), path.parents[bot.module.count(".") + (path.stem == "__init__")])


def _files(path: Path, source: bytes, root: Path) -> dict[str, str]:
    """Return a digest of a file, and of each file under `root` that it imports, however indirectly."""
    sources, unread = {path: source}, [path]
    while unread:
        for found in _imported(unread[-1], sources[unread.pop()], root):
            if found not in sources:
                with suppress(OSError):
                    sources[found] = found.read_bytes()
                    unread.append(found)
    return {
        f"the file {file.relative_to(root).as_posix()}": hashlib.sha256(
            data.replace(b"\r\n", b"\n")
        ).hexdigest()
        for file, data in sources.items()
        if file.is_relative_to(root)
    }


def _imported(path: Path, source: bytes, root: Path) -> Iterator[Path]:
    """Yield where each module that a file imports would be, if it is one of the files beside the bot."""
    with suppress(SyntaxError, ValueError, RecursionError, IndexError):
        for node in ast.walk(ast.parse(source)):
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
            for alias in node.names:
                parts = f"{package}.{alias.name}".strip(".").split(".")
                if level or parts[0] not in {*sys.stdlib_module_names, "primeclimb"}:
                    folder = path.parents[level - 1] if level else root
                    for part in parts:
                        yield from (folder / f"{part}.py", folder / part / "__init__.py")
                        folder /= part
