"""Replaying the text of a record through the engine. docs/records.md says what may be written."""

import re
from collections.abc import Iterator
from contextlib import suppress

from primeclimb._text import printable
from primeclimb.errors import IllegalMove, ParseError, PrimeClimbError
from primeclimb.records._headers import LETTERS, Headers, unquoted
from primeclimb.records._phrases import may_be_a_turn, pattern, unlisted, visible, without_remarks
from primeclimb.records._saved import MAX_BYTES, MAX_LINE, TOO_BIG, VERSION, Comment, Record, result_of
from primeclimb.records._replay import Replay
from primeclimb.records._turn_lines import Said, is_play, turns_in

_MOST_PROSE = 1000
_LOOK_AHEAD = 40
"""The lines in which every player has had a turn."""
_NOT_A_RECORD = "this is not a game record, which has turns like 'A rolls 3 9: 0+3 3*9'"

_LINE = re.compile(r"^[^\S\n]*+(\S.*)", re.MULTILINE)
_AS_WRITTEN = re.compile(r"([A-D]) rolls ([1-9]|10) ([1-9]|10): ([-+*/0-9 ]+)")
_OURS = pattern(r"primeclimb ?record ?v? ?[0-9]+")
_TITLE = pattern(r"prime[ -]?climb\W*(?:game )?record\W*(?:v|version)?\.? ?([0-9]{1,9})\W*")
_OTHER_CARD = pattern(r"(.{0,100}?) ?(?:draws?|drew) another card ?: ?(.+)")
_NOTE = pattern(
    r"(?:date|day|time|when|where|place|venue|site|event|title|location|score|ages?"
    r"|notes?|n\.?b\.?|p\.?s\.?|comments?|remarks?) ?:"
)
_DAY = re.compile(r"[1-9][0-9]?/[0-9]{1,2}")
_RESULT = pattern(
    r"(?:(?P<key>(?:final )?result|outcome|winner)(?: ?[:=]| is| [–—-]) ?)?(?P<claim>.*?)[ .!]*"
)
_RESULT_KEY = pattern(r"result ?:")
_WINS = pattern(r"(?:player )?(.+?) ?(?:wins|won|is the winner)(?: the game)?")
_UNFINISHED = pattern(
    r"(?:game )?(?:un ?finished|not (?:yet )?finished|in progress|incomplete|abandoned|to be continued|\*)"
    r"(?:[,;] .*| [–—-] .*)?"
    r"|(?P<bare>none|nobody|no winner|stopped|paused|ongoing)(?: yet)?"
)
_SEAT_FIRST = pattern(r"(?:(?:and|then|player) )*(?:[b-d]\b|a\b(?! [a-z]+ )|a (?=is |[a-z]+(?:s|ed|ew) ))")
"""But for the `A` of `A game with 3 of us`."""


class RulesNotGiven(ParseError):
    """A typed record does not say which game it is."""


def read_record(text: str, rules: str | None = None) -> Record:
    """Replay a record through the engine. An error names the line at fault."""
    if not isinstance(text, str):
        raise TypeError(f"a record is text, not {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise ParseError(f"this text is too large: {TOO_BIG}")
    reader = _Reader(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if rules:
        reader._headers._setup["rules"] = rules
    try:
        return reader.read()
    except PrimeClimbError as error:
        number = reader.text.count("\n", 0, reader.position) + 1
        raise type(error)(printable(f"line {number}: {error}")) from None


class _Reader:
    """Tells a record's lines apart: titles and headers, turns, the result, and remarks anywhere."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        """Where the line begins that an error is about."""
        self._headers = Headers()
        self._replay: Replay | None = None
        self._titled = self._ended = False
        self._result: tuple[int, str] | None = None
        self._unread: tuple[int, Said, PrimeClimbError] | None = None
        self._prose = 0
        self._comments: list[Comment] = []
        self._above: list[str] = []

    def read(self) -> Record:
        for found in _LINE.finditer(self.text):
            line = found[1]
            if line.startswith("#") and (self._headers.ours or not re.match(r"#[0-9]", line)):
                self._above.append(line[1:])
                continue
            self.position = found.start()
            try:
                self._line(" ".join(line.split(maxsplit=MAX_LINE)))
            except PrimeClimbError as error:
                last = not _LINE.search(self.text, found.end())
                if last and self._headers.ours and not (self._result or _RESULT_KEY.match(line)):
                    raise type(error)(f"the record is cut off: it has no result, and {error}") from None
                raise
        return self._finish()

    def _line(self, line: str) -> None:
        if len(line) > MAX_LINE:
            raise ParseError(f"a line holds at most {MAX_LINE:,} characters")
        remarks: list[str] = []
        place: int | str | None
        if self._replay and (found := _AS_WRITTEN.fullmatch(line)):
            place = self._play([Said(found[1], (int(found[2]), int(found[3])), steps=found[4])], remarks)
        else:
            place = self._typed_line(visible(line), remarks)
        if place is not None:
            self._keep_comments(place, "; ".join(remarks))

    def _typed_line(self, whole: str, remarks: list[str]) -> int | str | None:
        """Return the line's place in the record, or `None` if it is only a remark."""
        line = unlisted(whole)
        dated = self._replay is None and _DAY.fullmatch(line)
        if not line or line.startswith("//") or _NOTE.match(line) or dated:
            self._remark(whole.removeprefix("//"))
            return None
        if key := self._headers.read(line, remarks, late=self._replay is not None):
            return key
        if found := _OTHER_CARD.fullmatch(line):
            name, remark = unquoted(found[2])
            remarks += filter(None, [remark])
            return self._other_card(found[1], name)
        body, aside = self._parts(line)
        if title := _TITLE.fullmatch(body):
            self._title(int(title[1]), ours=bool(_OURS.fullmatch(body)))
            remarks += aside
            return "rules"
        if self._is_result(body):
            remarks += aside
            return "result"
        if said := self._turns(body):
            remarks += aside
            return self._play(said, remarks)
        return self._sentence(whole, line.partition("#")[0] if body else line, remarks)

    def _sentence(self, whole: str, words: str, remarks: list[str]) -> str | None:
        """A line that is neither a header nor a turn. `words` is without its bullet and its comment."""
        playing, line, words = self._replay is not None, unlisted(whole), self._headers.lettered(words)
        if may_be_a_turn(words, of_a_seat=bool(_SEAT_FIRST.match(words))):
            if not (playing or self._titled or self._headers.given or any(self._players())):
                self.position = 0
                raise ParseError(_NOT_A_RECORD)
            raise ParseError(
                f"cannot read {whole[:60]!r}: write a turn like 'A rolls 3 9: 0+3 3*9', "
                "or begin a remark with #"
            )
        if not playing and (key := self._headers.read_sentence(line, remarks)):
            return key
        if not playing:
            self._headers.note_title(whole)
        self._remark(whole)
        return None

    def _parts(self, line: str) -> tuple[str, list[str]]:
        """A name may hold a `#`, brackets or digits, so a seat's letter is put for it first."""
        if line.partition(" ")[0].upper() in LETTERS or _RESULT_KEY.match(line):
            return without_remarks(line)
        for name in sorted(self._headers.names.values(), key=len, reverse=True):
            if (
                name
                and re.match(rf"(?i){re.escape(name)}(?!\w)", line)
                and self._headers.lettered(name) != name
            ):
                return without_remarks(self._headers.lettered(name) + line[len(name) :])
        return without_remarks(line)

    def _turns(self, body: str) -> list[Said] | None:
        """What the line plays. With a stranger's name and none of a turn's numbers, it is a sentence."""
        said = turns_in(body) if body else None
        if not said:
            return None
        first = said[0]
        seated = self._headers.seat(first.who) is not None
        if not may_be_a_turn(body, of_a_seat=seated or bool(first.skipped and not first.who)):
            return None
        worded = re.search(r"(?i)roll|thr[eo]w", body) and first.dice
        unnamed = not first.who and (first.dice or self._replay or self._titled or self._headers.given)
        return said if seated or unnamed or worded or is_play(first) or first.card else None

    def _players(self) -> Iterator[str]:
        """Who plays each turn from this line on."""
        for found, _ in zip(_LINE.finditer(self.text, self.position), range(_LOOK_AHEAD), strict=False):
            with suppress(PrimeClimbError):
                line = unlisted(visible(" ".join(found[1][:MAX_LINE].split())))
                for said in [] if _NOTE.match(line) else self._turns(self._parts(line)[0]) or []:
                    if said.dice or said.skipped or is_play(said):
                        yield said.who

    def _begun(self) -> Replay:
        if self._replay is None:
            self._replay = Replay(self._headers.start(self._players()))
        return self._replay

    def _may_play(self) -> Replay:
        if self._ended:
            raise ParseError("nothing may follow the result but remarks")
        return self._begun()

    def _play(self, turns: list[Said], remarks: list[str]) -> int:
        replay = self._may_play()
        place = len(replay.history)
        for said in turns:
            seat = self._headers.known_seat(said.who) if said.who else replay.state.player
            if self._unread and said.steps and not said.dice and seat == replay.state.player:
                said = said._replace(steps=f"{self._unread[1].steps}, {said.steps}")
                self._unread = None
            self._settle()
            if steps := replay.open(seat, said, self._headers.lettered, remarks):
                try:
                    replay.move(steps, self._headers.lettered, remarks)
                except IllegalMove as error:
                    self._unread = self.position, said._replace(steps=steps), error
        return place

    def _settle(self) -> None:
        """A move may go on in the next line, so it is refused only once that line is something else."""
        if self._unread:
            self.position, _, error = self._unread
            raise error

    def _other_card(self, who: str, name: str) -> int:
        replay = self._may_play()
        self._settle()
        replay.draw_other(name)
        return len(replay.history) - 1

    def _title(self, version: int, *, ours: bool) -> None:
        if self._replay or (self._headers.ours and ours):
            raise ParseError("a second record begins here, and a file holds one game")
        if not 1 <= version <= VERSION:
            raise ParseError(f"this record is version {version}, and this release reads 1 to {VERSION}")
        self._titled, self._headers.ours = True, self._headers.ours or ours

    def _is_result(self, body: str) -> bool:
        found = _RESULT.fullmatch(body)
        if not found:
            return False
        key, claim = (found["key"] or "").lower(), found["claim"]
        unfinished = _UNFINISHED.fullmatch(claim) or _UNFINISHED.fullmatch(claim.replace(" ", ""))
        wins = _WINS.fullmatch(claim)
        who = wins[1] if wins else claim if key == "winner" or (key and not self._headers.ours) else ""
        seat = self._headers.seat(who) if who else None
        if not key and not (self._replay and (seat is not None or (unfinished and not unfinished["bare"]))):
            return False
        if self._result and key and self._ended:
            raise ParseError("the result is given twice")
        if self._replay or self._headers.ours:
            self._settle()
            self._begun()
            self._ended = True
        self._result = self.position, "unfinished" if unfinished else who or claim
        if self._ended:
            self._check_result(whole=bool(unfinished or who))
        return True

    def _check_result(self, *, whole: bool = True) -> None:
        assert self._result is not None
        self.position, claim = self._result
        final = self._begun().state
        if not whole or (
            claim != "unfinished" if final.winner is None else self._headers.seat(claim) != final.winner
        ):
            given = f"{claim} wins" if whole and self._headers.seat(claim) is not None else claim
            raise ParseError(
                f"the result is given as {given[:40].lower()!r}, but the turns give '{result_of(final)}'"
            )

    def _remark(self, text: str) -> None:
        self._prose += 1
        if self._prose > _MOST_PROSE and not (self._replay or self._titled or self._headers.given):
            self.position = 0
            raise ParseError(_NOT_A_RECORD)
        self._above += filter(None, [text])

    def _keep_comments(self, place: int | str, beside: str = "") -> None:
        if self._above:
            self._comments += [Comment(printable(" ".join(text.split())), place) for text in self._above]
            self._above.clear()
        if beside:
            self._comments.append(Comment(printable(beside), place, beside=True))

    def _finish(self) -> Record:
        if not (
            self._replay
            or self._headers.ours
            or "rules" in self._headers.given
            or "start" in self._headers.given
        ):
            self.position = 0
            raise ParseError(_NOT_A_RECORD)
        if self._headers.ours and not self._result:
            ending = f"result: {result_of(self._begun().state)}"
            raise ParseError(f"the record is cut off: it should end with '{ending}'")
        self._settle()
        replay = self._begun()
        if self._result and not self._ended:
            self._check_result()
        self._keep_comments("end" if self._ended else len(replay.history))
        names = tuple(self._headers.names.get(letter, letter) for letter in LETTERS[: replay.start.players])
        history, pending = tuple(replay.history), tuple(replay.pending)
        return Record(
            replay.start,
            history,
            self._headers.seed,
            names,
            pending,
            tuple(self._comments),
            self._headers.sums(),
        )
