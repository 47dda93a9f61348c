"""What a record holds, and the text in which it is saved. docs/records.md describes the format."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from primeclimb._core import Move, State, Step
from primeclimb._rules import seat_letter
from primeclimb.errors import InvalidArgument, ParseError
from primeclimb.records._events import SKIPPED, Correction, Event, as_text, state_after

VERSION = 3
"""The newest. A record has the lowest version that holds it: 2 added corrections, and 3 the `sums` header."""
MAX_BYTES = 16 * 2**20
MAX_LINE = 2000
MAX_NAME = 100
TOO_BIG = f"a record holds at most {MAX_BYTES >> 20} MiB"

_STEP = r"[0-9]+[-+*/][0-9]+|end|[a-z0-9-]+:[A-D0-9][^\s.,;]*"
SAVED_TURN = re.compile(
    r"(?P<seat>[A-D]) (?:rolls (?P<a>[1-9]|10) (?P<b>[1-9]|10)|draws (?P<card>[a-z]+(?:-[a-z0-9]+)*)|moves)"
    rf"(?::(?P<steps>(?: (?:{_STEP}))+)(?P<unfinished> \.\.\.)?)?(?:  #(?P<comment>.*))?"
)
"""A roll, draw or move exactly as we write it. It is read without the grammar, so no name can confuse it."""


class RulesNotGiven(ParseError):
    """A typed record does not say which game it is, and neither does the caller."""


class Comment(NamedTuple):
    """A remark, above a line of a record or `beside` it."""

    text: str
    place: int | str
    """The line: the index of its first event, a header's key, `result`, or `end` for after the last."""
    beside: bool = False


@dataclass(frozen=True, repr=False)
class Record:
    """All that a record holds. `pending` is the steps so far of a move that is not finished."""

    start: State
    history: tuple[Event, ...]
    seed: int | None
    names: tuple[str, ...] = field(compare=False)
    pending: tuple[Step, ...] = ()
    comments: tuple[Comment, ...] = field(default=(), compare=False)
    sums: frozenset[int] = field(default=frozenset(), compare=False)

    @property
    def final(self) -> State:
        """The state in which the game ended or stopped."""
        return state_after(self.start, self.history, self.pending)


def write_record(record: Record) -> str:
    comments: defaultdict[int | str, list[Comment]] = defaultdict(list)
    for comment in record.comments:
        comments[comment.place].append(comment)
    lines = [f"primeclimb record v{_version(record)}"]
    for key, value in _headers(record):
        # The rest of a name's line would be read as part of the name.
        lines += _remarked(f"{key}: {value}", comments.pop(key, []), room=not key.startswith("name"))
    for key in [key for key in comments if isinstance(key, str) and key not in ("result", "end")]:
        lines += map(_remark, comments.pop(key))
    lines.append("")
    events = _event_lines(record)
    for index, line in events.items():
        shared = index + 1 not in events and index + 1 < len(record.history)
        lines += _remarked(line, comments.pop(index, []) + (comments.pop(index + 1, []) if shared else []))
    last, after = comments.pop("result", []), comments.pop("end", [])
    lines += [_remark(comment) for rest in comments.values() for comment in rest]
    lines += [*_remarked(f"result: {result_of(record.final)}", last), *map(_remark, after), ""]
    text = "\n".join(lines)
    if len(text.encode()) > MAX_BYTES:
        raise InvalidArgument(f"this game is too long to save: {TOO_BIG}")
    return text


def result_of(final: State) -> str:
    return "unfinished" if final.winner is None else f"{seat_letter(final.winner)} wins"


def _version(record: Record) -> int:
    if record.sums:
        return 3
    return 2 if any(isinstance(event.what, Correction) for event in record.history) else 1


def _remark(comment: Comment) -> str:
    return f"# {comment.text}".rstrip()


def _remarked(line: str, comments: list[Comment], *, room: bool = True) -> list[str]:
    """The line with its comments: above it, or beside it if one was written there and there is `room`."""
    if room and comments and comments[-1].beside and len(line + comments[-1].text) < MAX_LINE - 4:
        return [*map(_remark, comments[:-1]), f"{line}  {_remark(comments[-1])}"]
    return [*map(_remark, comments), line]


def _headers(record: Record) -> Iterator[tuple[str, object]]:
    start = record.start
    yield "rules", start.rules
    yield "players", start.players
    if start != State(rules=start.rules, players=start.players, player=start.player):
        yield "start", start
    elif start.player:
        yield "first", seat_letter(start.player)
    if record.seed is not None:
        yield "seed", record.seed
    for seat, name in enumerate(name[:MAX_NAME] for name in record.names):
        plain = name.isprintable() and name == " ".join(name.split()) and name[:1] not in '"'
        if name != seat_letter(seat):
            yield f"name {seat_letter(seat)}", name if plain else _quoted(name)
    if record.sums:
        yield "sums", ",".join(map(seat_letter, sorted(record.sums)))


def _quoted(text: str) -> str:
    """The text as a JSON string. Reading folds a run of spaces into one, so the extra ones are escaped."""
    return json.dumps(text).replace("  ", r" \u0020")


def _event_lines(record: Record) -> dict[int, str]:
    """Each line, by the index of its first event. A move shares the line of its roll or draw."""
    lines: dict[int, str] = {}

    def add_steps(index: int, mover: int, steps: str) -> None:
        if index and isinstance(record.history[index - 1].what, tuple | str):
            lines[index - 1] += f": {steps}"
        else:
            lines[index] = f"{seat_letter(mover)} moves: {steps}"

    for index, (before, what, _) in enumerate(record.history):
        if isinstance(what, Move):
            add_steps(index, before.player, str(what))
        elif isinstance(what, Correction):
            lines[index] = f"{seat_letter(what.seat)} {_correction(what, before)}"
        elif isinstance(what, str):
            lines[index] = f"{seat_letter(before.player)} draws {what}"
        else:
            lines[index] = f"{seat_letter(before.player)} rolls {what[0]} {what[1]}"
    if record.pending:
        add_steps(len(record.history), record.final.player, f"{as_text(record.pending)} ...")
    return lines or ({0: f"{seat_letter(record.start.player)} moves"} if record.start.phase == "move" else {})


def _correction(correction: Correction, before: State) -> str:
    match correction.kind:
        case "skip":
            return f"skips the {SKIPPED[before.phase]}"
        case "other-card":
            return f"draws another card: {_quoted(correction.card)}"
        case "put-back":
            return f"puts back {correction.card}"
        case "by-hand":
            return f"by hand: {correction.source} to {correction.target}"
