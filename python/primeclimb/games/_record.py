"""The text of a saved game. docs/records.md describes the format."""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from primeclimb._core import Move, State, Step, rules_named
from primeclimb._files import StrPath
from primeclimb._rules import seat_letter
from primeclimb._seeds import chosen_seed
from primeclimb._text import printable
from primeclimb.errors import IllegalMove, InvalidArgument, InvalidState, ParseError, PrimeClimbError
from primeclimb.games._events import Event, chance_event, spell

VERSION = 1
MAX_BYTES = 16 * 2**20
MAX_LINE = 2000
MAX_NAME = 100

_SEATS = [seat_letter(seat) for seat in range(4)]
_TOO_BIG = f"a record holds at most {MAX_BYTES >> 20} MiB"
_LINE = re.compile(r"^[^\S\n]*+([^\s#].*)", re.MULTILINE)  # neither blank nor a comment
_TITLE = re.compile(r"primeclimb ?record ?v? ?([0-9]{1,9})")
_HEADER = re.compile(r"(rules|players|first|start|seed|name ?[a-d]) ?: ?(.*)", re.IGNORECASE)
_OTHER_HEADER = re.compile(r"([a-z]{2,20}) ?:")
_RESULT = re.compile(r"result ?: ?(.*)")
_EVENT = re.compile(
    r"(?:(?P<seat>[a-d]) ?)?"
    r"(?:rolls? ?(?P<a>[0-9]{1,2})(?: ?(?:,|and) ?| )(?P<b>[0-9]{1,2})|draws? ?(?P<card>[^:]+?)|moves?)"
    r"(?: ?: ?(?P<steps>.*?) ?(?P<open>\.\.\.|…)?)?"
)


@dataclass(frozen=True, repr=False)
class Record:
    """All that a record holds. `pending` is the steps so far of a move that is not finished."""

    start: State
    history: tuple[Event, ...]
    seed: int | None
    names: tuple[str, ...] = field(compare=False)
    pending: tuple[Step, ...] = ()

    @property
    def final(self) -> State:
        """The state in which the game ended or stopped."""
        if self.pending:
            return self.pending[-1].after
        return self.history[-1].after if self.history else self.start


def write_record(record: Record) -> str:
    text = "\n".join(
        [*_header_lines(record), "", *_event_lines(record), f"result: {_result(record.final)}\n"]
    )
    if len(text.encode()) > MAX_BYTES:
        raise InvalidArgument(f"this game is too long to save: {_TOO_BIG}")
    return text


def _header_lines(record: Record) -> Iterator[str]:
    start = record.start
    yield f"primeclimb record v{VERSION}"
    yield f"rules: {start.rules}"
    yield f"players: {start.players}"
    if start != State(rules=start.rules, players=start.players, player=start.player):
        yield f"start: {start}"
    elif start.player:
        yield f"first: {seat_letter(start.player)}"
    if record.seed is not None:
        yield f"seed: {record.seed}"
    for seat, name in enumerate(name[:MAX_NAME] for name in record.names):
        plain = name.isprintable() and name == " ".join(name.split()) and name[:1] not in '"'
        if name != seat_letter(seat):
            yield f"name {seat_letter(seat)}: {name if plain else _quoted(name)}"


def _quoted(name: str) -> str:
    """Reading folds a run of spaces into one, so the others are escaped."""
    return json.dumps(name).replace("  ", r" \u0020")


def _event_lines(record: Record) -> list[str]:
    lines = [] if record.start.phase != "move" else [f"{seat_letter(record.start.player)} moves"]
    for before, what, _ in record.history:
        if isinstance(what, Move):
            lines[-1] += f": {what}"
        elif isinstance(what, str):
            lines.append(f"{seat_letter(before.player)} draws {what}")
        else:
            lines.append(f"{seat_letter(before.player)} rolls {what[0]} {what[1]}")
    if record.pending:
        lines[-1] += f": {spell(record.pending)} ..."
    return lines


def _result(final: State) -> str:
    return "unfinished" if final.winner is None else f"{seat_letter(final.winner)} wins"


def read_file(path: StrPath) -> str:
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ParseError(f"this file is too large: {_TOO_BIG}")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8", errors="replace")


def read_record(text: str) -> Record:
    """Replay a record through the engine. An error names the line at fault."""
    if not isinstance(text, str):
        raise TypeError(f"a record is text, not {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise ParseError(f"this text is too large: {_TOO_BIG}")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    reader = _Reader()
    position = 0
    try:
        for found in _LINE.finditer(text):
            position = found.start()
            reader.read(" ".join(found[1].split(maxsplit=MAX_LINE)))
        return reader.finish()
    except PrimeClimbError as error:
        number = text.count("\n", 0, position) + 1
        raise type(error)(printable(f"line {number}: {error}")) from None


class _Reader:
    """Takes a record's lines in order: the title, the headers, the events, the result."""

    def __init__(self) -> None:
        self.titled = self.playing = self.ended = False
        self.seen: set[str] = set()
        self.setup: dict[str, Any] = {}
        self.given_start: State | None = None
        self.names: dict[str, str] = {}
        self.seed: int | None = None
        self.start = self.state = State()
        self.history: list[Event] = []
        self.pending: list[Step] = []

    def read(self, line: str) -> None:
        if len(line) > MAX_LINE:
            raise ParseError(f"a line holds at most {MAX_LINE:,} characters")
        plain = line.partition("#")[0].rstrip().lower()
        if not self.titled:
            self._title(plain)
        elif self.ended:
            raise ParseError("nothing may follow the result")
        elif event := _EVENT.fullmatch(plain):
            self._event(event)
        elif result := _RESULT.fullmatch(plain):
            self._end(result[1])
        elif header := _HEADER.fullmatch(line):
            self._header(header[1].lower().replace(" ", ""), header[2])
        elif not self.playing and (key := _OTHER_HEADER.match(plain)):
            raise ParseError(
                f"there is no header {key[1]!r}: use rules, players, first, start, seed or a seat's 'name A'"
            )
        else:
            raise ParseError(f"cannot read {line[:60]!r}: a turn is written like 'A rolls 3 9: 0+3 3*9'")

    def finish(self) -> Record:
        if not self.titled:
            self._title("")
        if not self.ended:
            raise ParseError(f"the record is cut off: it should end with 'result: {_result(self.state)}'")
        names = tuple(self.names.get(letter, letter) for letter in _SEATS[: self.start.players])
        return Record(self.start, tuple(self.history), self.seed, names, tuple(self.pending))

    def _title(self, line: str) -> None:
        title = _TITLE.fullmatch(line)
        if not title:
            raise ParseError(f"this is not a game record, which begins 'primeclimb record v{VERSION}'")
        if int(title[1]) != VERSION:
            raise ParseError(f"this record is version {title[1]}, and this release reads version {VERSION}")
        self.titled = True

    def _header(self, key: str, text: str) -> None:
        if self.playing:
            raise ParseError(f"'{key}' belongs before the first turn")
        if key in self.seen:
            raise ParseError(f"'{key}' is given twice")
        self.seen.add(key)
        value = text.partition("#")[0].strip()
        if key.startswith("name"):
            self.names[key[-1].upper()] = _name(text)
        elif key == "seed":
            self.seed = chosen_seed(_number(key, value))
        elif key == "rules":
            self.setup[key] = rules_named(value)
        elif key == "players":
            self.setup[key] = _number(key, value)
        elif key == "start":
            self.given_start = State.parse(value)
        elif value.upper() in _SEATS:
            self.setup["player"] = _SEATS.index(value.upper())
        else:
            raise ParseError(f"'first' is the letter of a seat, not {value[:40]!r}")

    def _begin(self) -> None:
        """Set the board up, now that all the headers are in."""
        if self.playing:
            return
        self.playing = True
        named = [_SEATS.index(letter) + 1 for letter in self.names]
        setup: dict[str, Any] = {"players": max([2, *named]), **self.setup}
        try:
            self.start = self.state = self.given_start or State(**setup)
        except InvalidState as error:
            raise InvalidState(f"the headers above do not fit together: {error}") from None
        if any(getattr(self.start, key) != value for key, value in self.setup.items()):
            raise InvalidState("'start' contradicts another header above")
        if max(named, default=0) > self.start.players:
            raise InvalidState(f"a name above is for a seat that a game of {self.start.players} lacks")

    def _event(self, event: re.Match[str]) -> None:
        self._begin()
        if self.pending:
            raise IllegalMove("the move before this line is not finished")
        mover = seat_letter(self.state.player)
        if self.state.phase == "over":
            raise IllegalMove(f"the game is over: {mover} has won")
        due = "roll" if event["a"] else "draw" if event["card"] else "move"
        if due != self.state.phase or (event["seat"] or mover).upper() != mover:
            raise IllegalMove(f"{mover} is to {self.state.phase} here")
        if event["a"]:
            self._add(chance_event(self.state, (int(event["a"]) or 10, int(event["b"]) or 10)))
        elif event["card"]:
            self._add(chance_event(self.state, event["card"]))
        if event["steps"]:
            self._move(event["steps"], unfinished=bool(event["open"]))

    def _move(self, text: str, unfinished: bool) -> None:
        if self.state.phase != "move":
            raise IllegalMove("that card leaves nothing to choose, so write no step after it")
        if unfinished and (steps := self.state._spell(text))[-1].after.phase == "move":
            self.pending = steps
            self.state = steps[-1].after
        else:
            move = self.state.move(text)
            self._add(Event(self.state, move, move.after))

    def _add(self, event: Event) -> None:
        self.history.append(event)
        self.state = event.after

    def _end(self, claim: str) -> None:
        self._begin()
        if claim.replace(" ", "") != _result(self.state).lower().replace(" ", ""):
            raise ParseError(
                f"the result is given as {claim[:40]!r}, but the turns give '{_result(self.state)}'"
            )
        self.ended = True


def _number(key: str, text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,40}", text):
        raise ParseError(f"'{key}' must be a whole number, not {text[:40]!r}")
    return int(text)


def _name(text: str) -> str:
    """A name as it stands, or as a JSON string if it is quoted."""
    try:
        name: str = json.loads(text) if text.startswith('"') else text
    except ValueError:
        name = text
    return name[:MAX_NAME]
