"""Reading a record, saved or typed: telling its lines apart, and keeping its remarks."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from primeclimb._text import printable
from primeclimb.errors import ParseError, PrimeClimbError
from primeclimb.records import _grammar as grammar
from primeclimb.records._grammar import Clause, rule, visible
from primeclimb.records._saved import (
    MAX_BYTES,
    MAX_LINE,
    SAVED_TURN,
    TOO_BIG,
    VERSION,
    Comment,
    Record,
    result_of,
)
from primeclimb.records._setup import LETTERS, Setup, unquoted
from primeclimb.records._turns import Turns

_MOST_TITLES = 1000
"""A text with more remarks than this in a row before its first turn is some other document."""
_LOOK_AHEAD = 60
"""Every player has had a turn within this many lines of the first."""
_NOT_A_RECORD = "this is not a game record, which has turns like 'A rolls 3 9: 0+3 3*9'"
_TWO_GAMES = "a second game seems to begin here, and a file holds one: give each game a file of its own"
_LINE = re.compile(r"^(?=[^\S\n]*+\S).+", re.MULTILINE)
_SAVED_COMMENT = re.compile(r"\s*(?:#|//)")
_DAY_AND_MONTH = re.compile(r"[1-9][0-9]?/[0-9]{1,2}")

_QUOTED_CELL = re.compile(r'(?:^|(?P<before>[,;\t]) ?)"(?:[^"]|"")*"(?: ?(?P<after>[,;\t])|$)')
_COLUMNS = {
    "number": rule(r"turn|round|go|no\.?|#|time|date"),
    "who": rule("player|who|name|seat"),
    "dice": rule("(?:dice|die|rolls?|rolled|d) [12]?"),
    "move": rule("(?:moves?|steps?|sums?|working) [1-4]?"),
    "from": rule("from|start"),
    "to": rule("to|end|(?:new)? (?:position|space)|(?:ends|lands|landed) on"),
    "pawn": rule("pawn [12]"),
    "card": rule("cards?(?: drawn)?|draws?|drew"),
    "remark": rule("notes?|comments?|remarks?"),
}
_PLAYERS_COLUMN = re.compile(rf"(?P<who>{grammar.LETTER}+(?: [1-4])?)(?:'s)?(?: (?P<what>.+))?")
"""`Parent`, or `Parent's roll`."""
_COLUMN_EACH = (
    "this sheet has a column for each player, and we read a row for each turn: "
    "write a heading like 'Player,Dice,Move', and then rows like 'Parent,4 6,0 to 24'"
)


def read_record(text: str, rules: str | None = None) -> Record:
    """Replay a record. An error names the line at fault."""
    if not isinstance(text, str):
        raise TypeError(f"a record is text, not {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise ParseError(f"this text is too large: {TOO_BIG}")
    reader = _Reader(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), Setup(rules))
    try:
        return reader.read()
    except PrimeClimbError as error:
        raise type(error)(printable(f"line {reader.line_at_fault()}: {error}")) from None


class _Reader:
    """Goes through the lines: titles and headers, turns, the result, and remarks anywhere."""

    def __init__(self, text: str, setup: Setup) -> None:
        self._text, self._setup, self._sheet = text, setup, _Sheet()
        self._line, self._position = 1, 0
        """The number of the current line, and where in the text it begins."""
        self._blamed: int | None = None
        """The number of an earlier or a later line that an error is about."""
        self._turns: Turns | None = None
        self._list_number = 0
        self._second_game: int | None = None
        """The number of a line that begins another game, if any turn follows it."""
        self._result: tuple[int, str] | None = None
        """The number of the result's line, and what it claims."""
        self._ended = False
        self._comments: list[Comment] = []
        self._above: list[str] = []
        """The remarks since the last header or turn."""

    def line_at_fault(self) -> int:
        return self._blamed or (self._turns.line if self._turns else self._line)

    def read(self) -> Record:
        for number, found in self._lines():
            line, self._line, self._position = found[0], number, found.start()
            if len(self._above) > _MOST_TITLES and not (self._turns or self._setup.saved):
                raise self._error(1, _NOT_A_RECORD)
            if mark := (_SAVED_COMMENT if self._setup.saved else grammar.COMMENT_LINE).match(line):
                self._above.append(line[mark.end() :])
                continue
            try:
                self._read_line(line)
            except PrimeClimbError as error:
                if self._second_game:
                    raise self._error(self._second_game, _TWO_GAMES) from None
                if self._setup.saved and not self._result and not _LINE.search(self._text, found.end()):
                    raise type(error)(f"the record is cut off: it has no result, and {error}") from None
                raise
        return self._finish()

    def _lines(self) -> Iterator[tuple[int, re.Match[str]]]:
        """Each line that is not blank, with its number, from the current one on."""
        number, position = self._line, self._position
        for found in _LINE.finditer(self._text, position):
            number, position = number + self._text.count("\n", position, found.start()), found.start()
            yield number, found

    def _error(self, line: int, message: str) -> ParseError:
        self._blamed = line
        return ParseError(message)

    def _read_line(self, line: str) -> None:
        if self._turns:
            self._turns.begin_line(self._line)
        # A run of spaces counts as one, within reason.
        if len(line) > MAX_LINE and (len(line) > 50 * MAX_LINE or len(visible(line)) > MAX_LINE):
            raise ParseError(f"a line holds at most {MAX_LINE:,} characters")
        remarks: list[str] = []
        if self._setup.saved and (found := SAVED_TURN.fullmatch(line)):
            turns = self._next_turn()
            turns.play_saved(found)
            self._keep_comments(turns.place, [visible(found["comment"] or "")])
        else:
            self._keep_comments(self._read_typed(line, remarks), remarks)

    def _read_typed(self, raw: str, remarks: list[str]) -> int | str | None:
        """Return the line's place in the record, as a `Comment` has it, or `None` if it is only a remark."""
        whole = visible(raw) if self._setup.saved else self._sheet.as_line(raw)
        marker, line = grammar.split_marker(whole)
        if not line or (not self._setup.saved and self._sheet.read_heading(raw)):
            self._list_number = 0
            self._above += filter(None, [whole])
            return None
        if key := self._setup.read_header(line, remarks, late=self._turns is not None):
            return key
        if not (self._turns or self._setup.saved) and _has_a_column_for_each_player(raw, self._next_row()):
            raise ParseError(_COLUMN_EACH)
        lettered = self._setup.with_first_letter(line)
        if found := grammar.OTHER_CARD.fullmatch(lettered):
            turns, (name, remark) = self._next_turn(), unquoted(found["name"])
            turns.draw_other(found["who"].strip(), name)
            remarks.append(remark)
            return turns.place
        body, asides = grammar.split_remarks(lettered)
        place: int | str | None
        if found := grammar.FORMAT.fullmatch(body):
            place = self._read_format(int(found["version"]), body)
        elif self._read_result(body):
            place = "result"
        elif clause := self._first_clause(body):
            self._check_numbering(marker, clause)
            if not self._turns and self._is_a_stray_sum(body):
                raise self._error(1, _NOT_A_RECORD)
            turns = self._next_turn()
            remarks.append(turns.play_typed(body))
            place = turns.place
        else:
            return self._read_remark(whole, line, remarks)
        remarks += asides
        return place

    def _next_row(self) -> str:
        """The next line with a word or a number, which passes over the dashes under a table's heading."""
        rows = (found[0][: 2 * MAX_LINE] for _, found in islice(self._lines(), 1, 3))
        return next((row for row in rows if re.search(r"\w", row)), "")

    def _first_clause(self, body: str) -> Clause | None:
        """The clause that a turn's line begins with. A sentence such as `Lucky 13!` has none."""
        if (
            self._is_dated(body)
            or grammar.WHEN.match(body)
            or (not self._turns and grammar.STARTS.fullmatch(body))
        ):
            return None
        clause = grammar.clause_in(body)
        if clause and clause.who:
            return clause if clause.is_surely_play() or self._setup.seat(clause.who) is not None else None
        is_expected = self._turns and self._turns.awaits_move()
        return (
            clause if clause and (clause.action != "move" or is_expected or grammar.turn_like(body)) else None
        )

    def _is_a_stray_sum(self, line: str) -> bool:
        """Whether a bare sum, such as a program may have, is all that looks like a record in this text."""
        if self._setup.given or self._setup.knows_the_game or not rule(grammar.SUM).fullmatch(line):
            return False
        return len(list(self._players_ahead())) == 1

    def _is_dated(self, words: str) -> bool:
        """Whether the numbers in this line are about the day. Among the turns, `14/2` is a step."""
        return bool(
            grammar.ABOUT_THE_DAY.match(words) or (not self._turns and _DAY_AND_MONTH.fullmatch(words))
        )

    def _check_numbering(self, marker: str, clause: Clause) -> None:
        if clause.action == "roll" and (found := re.search(r"(?<![0-9:])[0-9]{1,6}+(?!:[0-9])", marker)):
            if int(found[0]) == 1 < self._list_number:
                raise ParseError(f"the numbers start again, so {_TWO_GAMES}")
            self._list_number = int(found[0])

    def _read_remark(self, whole: str, line: str, remarks: list[str]) -> str | None:
        """Read a line that is no header, turn or result. It is refused if it may change the game."""
        setup, words = self._setup, grammar.split_comment(line)[0]
        if self._turns and not self._second_game and grammar.ANOTHER_GAME.search(words):
            self._second_game = self._line
        also = grammar.WORD_OF_PLAY if self._turns and setup.begins_with_a_player(words) else None
        if not self._is_dated(words) and grammar.turn_like(words, also):
            if not (self._turns or setup.given or setup.names_its_game or any(self._players_ahead())):
                raise self._error(1, _NOT_A_RECORD)
            advice = "write a turn like 'A rolls 3 9: 0+3 3*9', or begin a remark with #"
            raise ParseError(f"cannot read {whole[:60]!r}: {advice}")
        if self._turns and setup.may_change(words):
            raise ParseError(
                f"{words[:60]!r} may change the game, and cannot be read: write the turns as they were "
                "played, with the rules and the players above them, and put # before a remark"
            )
        if self._turns:
            self._turns.check_bump(words)
        elif key := setup.read_names(line, remarks):
            return key
        else:
            setup.read_title(words)
        self._above.append(whole)
        return None

    def _read_format(self, version: int, line: str) -> str:
        if self._turns or "format" in self._setup.given:
            raise ParseError("a second record begins here, and a file holds one game")
        if not 1 <= version <= VERSION:
            raise ParseError(f"this record is version {version}, and this release reads 1 to {VERSION}")
        self._setup.given.add("format")
        self._setup.saved = bool(rule("primeclimb record v? [0-9]+").fullmatch(line))
        return "rules"

    def _players_ahead(self) -> Iterator[tuple[int, str]]:
        """Who plays each turn from this line on, with the number of the turn's line."""
        lines = ((number, found[0]) for number, found in self._lines())
        for number, raw in islice(
            (each for each in lines if not grammar.COMMENT_LINE.match(each[1])), _LOOK_AHEAD
        ):
            with suppress(PrimeClimbError):
                line = grammar.split_marker(self._sheet.as_line(raw[: 2 * MAX_LINE]))[1]
                first = self._first_clause(grammar.split_remarks(self._setup.with_first_letter(line))[0])
                if first and first.action != "by hand":
                    yield from ((number, who) for who in (first.who, *grammar.later_rollers(first.rest)))

    def _begin(self) -> Turns:
        """The turns. At the first, the seats are settled, from who plays if no header says."""
        if self._turns is None:
            players = self._players_ahead()
            ahead = list(islice(players, 1))
            if ahead and not self._setup.has_seats(ahead[0][1]):
                ahead += players
            if doubt := self._setup.name_seats([who for _, who in ahead if who]):
                question = "is {!r} the same as {!r}, or another player?".format(*doubt)
                line = next(number for number, who in ahead if who == doubt[0])
                raise self._error(line, f"{question} Name the players above, as in 'players: Parent, Child'")
            self._turns = Turns(self._setup, self._setup.start([who for _, who in ahead]))
            self._turns.begin_line(self._line)
        return self._turns

    def _next_turn(self) -> Turns:
        if self._ended or self._second_game:
            raise ParseError("nothing may follow the result but remarks")
        return self._begin()

    def _read_result(self, body: str) -> bool:
        """Take the line if it is the result. A typed record may have it above the turns."""
        found = grammar.RESULT.fullmatch(body.rstrip(" .!"))
        key, claim = found.group("key", "claim") if found else ("", "")
        wins = grammar.WINS.fullmatch(claim)
        if grammar.UNFINISHED.match(claim) or (key and claim.lower() in ("none", "nobody", "no winner", "*")):
            claim = "unfinished"
        elif wins and (key or self._setup.seat(wins["who"].strip()) is not None):
            claim = f"{wins['who'].strip()} wins"
        elif key and not self._setup.saved:
            claim = f"{claim} wins"
        elif not key:
            return False
        if not (key or self._turns):
            return False
        if self._ended and key:
            raise ParseError("the result is given twice")
        self._result = self._line, claim
        if self._turns or self._setup.saved:
            self._ended = True
            self._check_result(*self._result)
        return True

    def _check_result(self, line: int, claim: str) -> None:
        turns = self._begin()
        turns.finish_move()
        seat = self._setup.seat(claim.removesuffix(" wins")) if claim.endswith(" wins") else None
        result = result_of(turns.game.state)
        if result != (claim if seat is None else f"{LETTERS[seat]} wins"):
            raise self._error(
                line, f"the result is given as {claim[:40].lower()!r}, but the turns give '{result}'"
            )

    def _keep_comments(self, place: int | str | None, beside: list[str]) -> None:
        if place is None:
            return
        if self._above:
            self._comments += [Comment(printable(" ".join(text.split())), place) for text in self._above]
            self._above.clear()
        if any(beside):
            self._comments.append(Comment(printable("; ".join(filter(None, beside))), place, beside=True))

    def _finish(self) -> Record:
        setup = self._setup
        if not (self._turns or setup.saved or setup.given & {"rules", "start"}):
            raise self._error(1, _NOT_A_RECORD)
        if setup.saved and not self._result:
            raise ParseError("the record is cut off: it should end with a line like 'result: unfinished'")
        turns = self._begin()
        turns.finish_move()
        if self._result and not self._ended:
            self._check_result(*self._result)
        game, players = turns.game, turns.game.start.players
        self._keep_comments("end" if self._ended else len(game.history), [])
        names = tuple(setup.names.get(seat, LETTERS[seat]) for seat in range(players))
        history, pending, comments = tuple(game.history), tuple(game.pending), tuple(self._comments)
        return Record(game.start, history, setup.seed, names, pending, comments, setup.sums(players))


class _Sheet:
    """Turns the rows of a spreadsheet into lines. A row of column names says what the cells below it are."""

    def __init__(self) -> None:
        self._separator = ""
        self._names: list[str] = []

    def read_heading(self, row: str) -> bool:
        """Take the row if it names the columns."""
        for separator in (mark for mark in ",;\t|" if mark in row):
            names = _cells(row, separator)
            kinds = set(map(_kind_of_column, names)) - {""}
            if (
                len(kinds) > 1
                and kinds & {"dice", "move", "to"}
                and not rule(rf"{grammar.SUM}|:|\w\s+#").search(row)
            ):
                self._separator, self._names = separator, names
                return True
        return False

    def as_line(self, row: str) -> str:
        """The row without its quotes and empty cells. Under column names, it is worded as a turn."""
        if self._separator and (turn := self._as_turn(_cells(row, self._separator))):
            return turn
        if quoted := _QUOTED_CELL.search(row.strip()):
            row = ", ".join(filter(None, _cells(row.strip(), quoted["before"] or quoted["after"] or ",")))
        return visible(row).strip(" ,;|")

    def _as_turn(self, cells: list[str]) -> str:
        told: defaultdict[str, list[str]] = defaultdict(list)
        for name, cell in zip(self._names + ["move"] * len(cells), cells, strict=False):
            kind = _kind_of_column(name)
            if cell.strip("-–—") and cell.lower() not in ("no", "none", "n/a"):
                # A column that we do not know is a remark, and so is refused if it has numbers.
                told[kind or "remark"].append(cell if kind else f"{name} {cell}")
        has_play = told["card"] or re.search(
            "[0-9]", "".join(told["dice"] + told["move"] + told["pawn"] + told["to"])
        )
        if not has_play or rule(grammar.ROLLS).search("".join(told["number"])):
            return ""  # This is a sentence, which only happens to have the separator in it.
        ends_on = len(told["pawn"]) == 2 and "".join(told["pawn"]).isdecimal()
        parts = [
            *told["move"],
            *([f"ends on {' and '.join(told['pawn'])}"] if ends_on else told["pawn"]),
            *(
                f"{source} to {to}"
                for source, to in zip(told["from"] + [""] * len(cells), told["to"], strict=False)
            ),
            *(f"({remark})" for remark in told["remark"]),
            *(f"draws {card}" for card in told["card"]),
        ]
        marker = next((f"{int(cell[:6])}. " for cell in told["number"] if cell.isdecimal()), "")
        roll = f" rolls {' '.join(told['dice'])}" if told["dice"] else ""
        return visible(f"{marker}{' '.join(told['who'])}{roll}: {', '.join(parts)}").lstrip(": ")


def _has_a_column_for_each_player(row: str, next_row: str) -> bool:
    """Whether the row heads such a sheet. `Parent, Child` may only be a title, so the next row decides."""
    for separator in (mark for mark in ",;\t|" if mark in row and mark in next_row):
        names, below = _cells(row, separator), _cells(next_row, separator)
        players = [_player_of_column(name) for name in names]
        cells = [cell for player, cell in zip(players, below, strict=False) if player]
        if len(set(players) - {""}) < 2 or len(below) != len(names):
            continue
        if any(clause and clause.who for clause in map(grammar.clause_in, cells)):
            continue
        # A word such as `Turn` or `roll` shows that this is a heading. Without one, each cell must be a turn.
        if any(_kind_of_column(name.rpartition(" ")[2]) for name in names):
            return bool(re.search("[0-9]", "".join(cells)))
        whole_move = rule(rf"{grammar.SUM}|{grammar.TO} [0-9]")
        return all(map(str.isdecimal, cells)) or all(map(whole_move.search, cells))
    return False


def _player_of_column(name: str) -> str:
    found = None if _kind_of_column(name) else _PLAYERS_COLUMN.fullmatch(name)
    return found["who"] if found and (not found["what"] or _kind_of_column(found["what"])) else ""


def _kind_of_column(name: str) -> str:
    return next((kind for kind, names in _COLUMNS.items() if names.fullmatch(name)), "")


def _cells(row: str, separator: str) -> list[str]:
    cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    return [re.sub(r"^([0-9]+)\.0+$", r"\1", visible(cell)) for cell in cells]
