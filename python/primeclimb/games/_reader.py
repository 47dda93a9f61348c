"""Replaying the text of a record through the engine."""

import json
import re
from typing import Any

from primeclimb._core import State, Step, rules_named
from primeclimb._rules import seat_letter
from primeclimb._seeds import chosen_seed
from primeclimb._text import printable
from primeclimb.errors import IllegalMove, InvalidState, ParseError, PrimeClimbError
from primeclimb.games._corrections import Correction, card_label, corrected
from primeclimb.games._events import Event, chance_event
from primeclimb.games._record import (
    MAX_BYTES,
    MAX_LINE,
    MAX_NAME,
    TOO_BIG,
    VERSION,
    Comment,
    Record,
    result_of,
)

_SEATS = [seat_letter(seat) for seat in range(4)]
_LINE = re.compile(r"^[^\S\n]*+(\S.*)", re.MULTILINE)
_CORRECTION = re.compile(
    r"(?P<seat>[a-d]) (?:skips the (?:turn|move|draw)|puts back (?P<back>[a-z0-9-]+)"
    r'|draws another card: (?P<other>"(?:[^"\\]|\\.)*")|by hand: (?P<source>[0-9]{1,3}) to (?P<target>[0-9]{1,3}))'
    r" ?(?:#(?P<remark>.*))?",
    re.IGNORECASE | re.ASCII,
)
_TITLE = re.compile(r"primeclimb ?record ?v? ?([0-9]{1,9})")
_HEADER = re.compile(r"(rules|players|first|start|seed|name ?[a-d]) ?: ?(.*)", re.IGNORECASE)
_OTHER_HEADER = re.compile(r"([a-z]{2,20}) ?:")
_RESULT = re.compile(r"result ?: ?(.*)")
_EVENT = re.compile(
    r"(?:(?P<seat>[a-d]) ?)?"
    r"(?:rolls? ?(?P<a>[0-9]{1,2})(?: ?(?:,|and) ?| )(?P<b>[0-9]{1,2})|draws? ?(?P<card>[^:]+?)|moves?)"
    r"(?: ?: ?(?P<steps>.*?) ?(?P<open>\.\.\.|…)?)?"
)


def read_record(text: str) -> Record:
    """Replay a record through the engine. An error names the line at fault."""
    if not isinstance(text, str):
        raise TypeError(f"a record is text, not {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise ParseError(f"this text is too large: {TOO_BIG}")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    reader = _Reader()
    position = 0
    try:
        for found in _LINE.finditer(text):
            if found[1].startswith("#"):
                reader.above.append(found[1][1:])
                continue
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
        self.comments: list[Comment] = []
        self.above: list[str] = []

    def read(self, line: str) -> None:
        if len(line) > MAX_LINE:
            raise ParseError(f"a line holds at most {MAX_LINE:,} characters")
        plain, _, remark = line.partition("#")
        plain = plain.rstrip().lower()
        place: int | str = len(self.history)
        if not self.titled:
            self._title(plain)
            place = "rules"
        elif self.ended:
            raise ParseError("nothing may follow the result")
        elif correction := _CORRECTION.fullmatch(line):
            self._correct(correction)
            remark = correction["remark"]
        elif event := _EVENT.fullmatch(plain):
            self._event(event)
        elif result := _RESULT.fullmatch(plain):
            self._end(result[1])
            place = "result"
        elif header := _HEADER.fullmatch(line):
            place = header[1].lower().replace(" ", "")
            self._header(place, header[2])
            if place.startswith("name"):
                place, remark = f"name {place[-1].upper()}", ""
        elif not self.playing and (key := _OTHER_HEADER.match(plain)):
            raise ParseError(
                f"there is no header {key[1]!r}: use rules, players, first, start, seed or a seat's 'name A'"
            )
        else:
            raise ParseError(f"cannot read {line[:60]!r}: a turn is written like 'A rolls 3 9: 0+3 3*9'")
        self._keep_comments(place, remark)

    def _keep_comments(self, place: int | str, beside: str = "") -> None:
        self.comments += [Comment(printable(" ".join(text.split())), place) for text in self.above]
        self.above.clear()
        if beside:
            self.comments.append(Comment(printable(beside.strip()), place, beside=True))

    def _correct(self, line: re.Match[str]) -> None:
        self._begin()
        if self.pending:
            raise IllegalMove("the move before this line is not finished")
        seat = _SEATS.index(line["seat"].upper())
        if line["source"]:
            what = Correction("by-hand", seat, source=int(line["source"]), target=int(line["target"]))
        elif line["other"]:
            what = Correction("other-card", seat, card_label(_name(line["other"])))
        else:
            what = (
                Correction("put-back", seat, line["back"].lower())
                if line["back"]
                else Correction("skip", seat)
            )
        self._add(Event(self.state, what, corrected(self.state, what)))

    def finish(self) -> Record:
        if not self.titled:
            self._title("")
        if not self.ended:
            raise ParseError(f"the record is cut off: it should end with 'result: {result_of(self.state)}'")
        names = tuple(self.names.get(letter, letter) for letter in _SEATS[: self.start.players])
        self._keep_comments("end")
        return Record(
            self.start, tuple(self.history), self.seed, names, tuple(self.pending), tuple(self.comments)
        )

    def _title(self, line: str) -> None:
        title = _TITLE.fullmatch(line)
        if not title:
            raise ParseError("this is not a game record, which begins 'primeclimb record v1'")
        if not 1 <= int(title[1]) <= VERSION:
            raise ParseError(f"this record is version {title[1]}, and this release reads 1 to {VERSION}")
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
        if claim.replace(" ", "") != result_of(self.state).lower().replace(" ", ""):
            raise ParseError(
                f"the result is given as {claim[:40]!r}, but the turns give '{result_of(self.state)}'"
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
