"""Reading a record, saved or typed: each line is told apart by `_grammar`, and each turn is played."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations_with_replacement, islice

from primeclimb._core import State, move_length, read_move
from primeclimb._rules import seat_letter
from primeclimb._text import printable
from primeclimb.errors import IllegalMove, ParseError, PrimeClimbError
from primeclimb.records import _grammar as grammar
from primeclimb.records._events import Recorder, what_is_due
from primeclimb.records._grammar import Clause, Sheet, clause_in, split_comment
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
from primeclimb.records._setup import LETTERS, Setup, names_a_game, unquoted
from primeclimb.show import card_named

_MOST_TITLES = 1000
"""A text with more lines than this before any header or turn is some other document."""
_LOOK_AHEAD = 60
"""Every player has had a turn within this many lines of the first."""
_NOT_A_RECORD = "this is not a game record, which has turns like 'A rolls 3 9: 0+3 3*9'"
_TWO_GAMES = "a second game seems to begin here, and a file holds one: give each game a file of its own"
_SKIPPED_PHASES = {"roll": "roll", "move": "move", "draw": "draw", "card": "draw", "thin": "draw"}

_LINE = re.compile(r"^(?=[^\S\n]*+\S).+", re.MULTILINE)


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
        number = reader.text.count("\n", 0, reader.position) + 1
        raise type(error)(printable(f"line {number}: {error}")) from None


class _Reader:
    """Goes through the lines: titles and headers, turns, the result, and remarks anywhere."""

    def __init__(self, text: str, setup: Setup) -> None:
        self.text = text
        self.position = 0
        """Where in the text the line begins that an error is about."""
        self._setup = setup
        self._sheet = Sheet()
        self._turns: _Turns | None = None
        self._titles = self._list_number = 0
        self._second_game: int | None = None
        """The position of a line that begins another game, if a turn follows it."""
        self._result: tuple[int, str] | None = None
        """The position of the result, and what it claims."""
        self._ended = False
        self._comments: list[Comment] = []
        self._above: list[str] = []
        """The remarks since the last header or turn."""

    def read(self) -> Record:
        for found in _LINE.finditer(self.text):
            line = found[0]
            if grammar.is_comment(line) or (self._setup.saved and line.lstrip().startswith("#")):
                self._above.append(re.sub(r"^\s*(?:#|//)", "", line))
                continue
            self.position = found.start()
            try:
                self._read_line(line)
            except PrimeClimbError as error:
                if self._second_game is not None:
                    raise self._at(self._second_game, ParseError(_TWO_GAMES)) from None
                if self._setup.saved and not self._result and not _LINE.search(self.text, found.end()):
                    raise type(error)(f"the record is cut off: it has no result, and {error}") from None
                raise
        return self._finish()

    def _at(self, position: int, error: PrimeClimbError) -> PrimeClimbError:
        self.position = position
        return error

    def _read_line(self, line: str) -> None:
        if len(" ".join(line.split(maxsplit=MAX_LINE))) > MAX_LINE:
            raise ParseError(f"a line holds at most {MAX_LINE:,} characters")
        remarks: list[str] = []
        place: int | str | None
        if self._setup.saved and (found := SAVED_TURN.fullmatch(line)):
            place, remarks = self._next_turn().play_saved(found), [grammar.visible(found["comment"] or "")]
        else:
            place = self._read_typed(line, remarks)
        if place is not None:
            self._keep_comments(place, "; ".join(filter(None, remarks)))

    def _read_typed(self, raw: str, remarks: list[str]) -> int | str | None:
        """Return the line's place in the record, as a `Comment` has it, or `None` if it is only a remark."""
        is_saved_name = self._setup.saved and raw.lstrip().lower().startswith("name")
        whole = grammar.visible(raw) if is_saved_name else self._sheet.as_line(raw)
        marker, line = grammar.split_marker(whole)
        playing = self._turns is not None
        if not line or self._sheet.is_heading(raw):
            self._list_number = 0
            self._above += filter(None, [whole])
            return None
        if key := self._setup.read_header(line, remarks, late=playing):
            return key
        if found := grammar.OTHER_CARD.fullmatch(line):
            name, remark = unquoted(found["name"])
            remarks.append(remark)
            return self._next_turn().other_card(found["who"], name)
        body, aside = grammar.split_remarks(self._with_letter(line))
        if found := grammar.FORMAT.fullmatch(body):
            remarks += aside
            return self._read_format(int(found["version"]), body)
        if self._read_result(body):
            remarks += aside
            return "result"
        if clause := self._first_clause(body):
            self._check_numbering(marker, clause)
            place = self._next_turn().play_line(body, remarks)
            remarks += aside
            return place
        return self._read_remark(whole, line, remarks)

    def _with_letter(self, line: str) -> str:
        """The line with a seat's letter for the name that it begins with, which may hold any character."""
        if line.partition(" ")[0].upper() in LETTERS or line.lower().startswith("result"):
            return line
        for name in sorted(filter(None, self._setup.names.values()), key=len, reverse=True):
            if re.match(rf"(?i)(?!\d+\b){re.escape(name)}(?!\w)", line):
                return LETTERS[self._setup.known_seat(name)] + line[len(name) :]
        return line

    def _first_clause(self, body: str) -> Clause | None:
        """The clause that a turn's line begins with. A sentence such as `Lucky 13!` has none."""
        is_a_title = self._turns is None and (grammar.DAY.fullmatch(body) or grammar.STARTS.fullmatch(body))
        if is_a_title or grammar.WHEN.match(body) or grammar.ABOUT_THE_DAY.match(body):
            return None
        clause = clause_in(body)
        if clause and clause.who:
            return clause if clause.is_surely_play() or self._setup.seat(clause.who) is not None else None
        return (
            clause
            if clause and (clause.action != "move" or grammar.turn_like(body) or self._is_move_due())
            else None
        )

    def _is_move_due(self) -> bool:
        return self._turns is not None and self._turns.awaits_move()

    def _check_numbering(self, marker: str, clause: Clause) -> None:
        if clause.action == "roll" and (found := re.search(r"(?<![0-9:])[0-9]++(?!:[0-9])", marker)):
            if int(found[0][:9]) == 1 < self._list_number:
                raise ParseError(f"the numbers start again: {_TWO_GAMES}")
            self._list_number = int(found[0][:9])

    def _read_remark(self, whole: str, line: str, remarks: list[str]) -> str | None:
        """Read a line that is no header, turn or result. It is refused if it may be a turn, or change the game."""
        setup, playing = self._setup, self._turns is not None
        words = split_comment(line)[0]
        may_hold_numbers = grammar.ABOUT_THE_DAY.match(words) or (
            not playing and grammar.DAY.fullmatch(words)
        )
        if playing and self._second_game is None and grammar.ANOTHER_GAME.search(words):
            self._second_game = self.position
        about_a_player = playing and self._is_about_a_player(words)
        if not may_hold_numbers and grammar.turn_like(words, about_a_player=about_a_player):
            if not (playing or setup.given or setup.names_its_game or any(self._players_ahead())):
                raise self._at(0, ParseError(_NOT_A_RECORD))
            advice = "write a turn like 'A rolls 3 9: 0+3 3*9', or begin a remark with #"
            raise ParseError(f"cannot read {whole[:60]!r}: {advice}")
        if playing and (grammar.rule_like(words) or names_a_game(words, setup.names.values())):
            raise _unsafe_remark(words)
        if not playing:
            if key := setup.read_names(line, remarks):
                return key
            self._titles += 1
            if self._titles > _MOST_TITLES and not setup.given:
                raise self._at(0, ParseError(_NOT_A_RECORD))
            setup.read_title(grammar.NOTE.sub("", words))
        self._above.append(whole)
        return None

    def _is_about_a_player(self, words: str) -> bool:
        names = [re.escape(name) for name in self._setup.names.values() if name]
        letter = r"[b-d]\b|a\b(?! [a-z]+ )|a (?=is |[a-z]+(?:s|ed|ew) )"  # but not the A of "A game for 3"
        return bool(
            re.match(rf"(?i)(?:\w+: ?)?(?:(?:and|then|player) )*(?:{'|'.join([letter, *names])})", words)
        )

    def _read_format(self, version: int, line: str) -> str:
        if self._turns or "format" in self._setup.given:
            raise ParseError("a second record begins here, and a file holds one game")
        if not 1 <= version <= VERSION:
            raise ParseError(f"this record is version {version}, and this release reads 1 to {VERSION}")
        self._setup.given.add("format")
        self._setup.saved = bool(re.fullmatch(r"(?i)primeclimb ?record ?v? ?[0-9]+", line))
        return "rules"

    def _players_ahead(self) -> Iterator[tuple[int, str]]:
        """Who plays each turn from this line on, with the position of the turn's line."""
        for found in islice(_LINE.finditer(self.text, self.position), _LOOK_AHEAD):
            with suppress(PrimeClimbError):
                line = grammar.split_marker(self._sheet.as_line(found[0][: 2 * MAX_LINE]))[1]
                body = grammar.split_remarks(self._with_letter(line))[0]
                first = self._first_clause(body)
                if first and first.action != "by hand":
                    yield found.start(), first.who
                    yield from ((found.start(), who) for who in grammar.later_rollers(first.rest))

    def _begin(self) -> "_Turns":
        if self._turns is None:
            ahead = list(self._players_ahead())
            if doubt := self._setup.doubtful_name([who for _, who in ahead if who]):
                question = "is {!r} the same as {!r}, or another player?".format(*doubt)
                error = ParseError(f"{question} Name the players above, as in 'players: Parent, Child'")
                raise self._at(next(position for position, who in ahead if who == doubt[0]), error)
            self._turns = _Turns(self, self._setup, self._setup.start([who for _, who in ahead]))
        return self._turns

    def _next_turn(self) -> "_Turns":
        if self._ended or self._second_game is not None:
            raise ParseError("nothing may follow the result but remarks")
        return self._begin()

    def _read_result(self, body: str) -> bool:
        """Take the line if it is the result. A typed record may have it above the turns."""
        found = grammar.RESULT.fullmatch(body)
        assert found, "it matches any line"
        key, claim = (found["key"] or "").lower(), found["claim"]
        wins = grammar.WINS.fullmatch(claim)
        if grammar.UNFINISHED.match(claim) or (key and claim.lower() in ("none", "nobody", "no winner", "*")):
            claim = "unfinished"
        elif wins or (key and not self._setup.saved):
            seat = self._setup.seat(wins["who"] if wins else claim)
            claim = f"{wins['who'] if wins else claim} wins" if seat is not None or key else ""
        elif not key:
            claim = ""
        if not key and not (claim and self._turns):
            return False
        if self._ended and key:
            raise ParseError("the result is given twice")
        self._result = self.position, claim
        if self._turns or self._setup.saved:
            self._ended = True
            self._check_result()
        return True

    def _check_result(self) -> None:
        turns = self._begin()
        turns.finish_move()
        assert self._result
        position, claim = self._result
        seat = self._setup.seat(claim.removesuffix(" wins")) if claim.endswith(" wins") else None
        result = result_of(turns.game.state)
        if result != (claim if seat is None else f"{LETTERS[seat]} wins"):
            message = f"the result is given as {claim[:40].lower()!r}, but the turns give '{result}'"
            raise self._at(position, ParseError(message))

    def _keep_comments(self, place: int | str, beside: str = "") -> None:
        if self._above:
            self._comments += [Comment(printable(" ".join(text.split())), place) for text in self._above]
            self._above.clear()
        if beside:
            self._comments.append(Comment(printable(beside), place, beside=True))

    def _finish(self) -> Record:
        setup = self._setup
        if not (self._turns or setup.saved or setup.given & {"rules", "start"}):
            raise self._at(0, ParseError(_NOT_A_RECORD))
        if setup.saved and not self._result:
            raise ParseError("the record is cut off: it should end with a line like 'result: unfinished'")
        turns = self._begin()
        turns.finish_move()
        if self._result and not self._ended:
            self._check_result()
        game, players = turns.game, turns.game.start.players
        self._keep_comments("end" if self._ended else len(game.history))
        names = tuple(setup.names.get(seat, LETTERS[seat]) for seat in range(players))
        history, pending, comments = tuple(game.history), tuple(game.pending), tuple(self._comments)
        return Record(game.start, history, setup.seed, names, pending, comments, setup.sums(players))


class _Turns:
    """Plays what the turns' lines say. A move is played only once the next clause shows that it is all there."""

    def __init__(self, reader: _Reader, setup: Setup, start: State) -> None:
        self.game = Recorder(start)
        self._reader, self._setup = reader, setup
        self._move, self._move_position = "", 0
        """The text of the move that is being read, and the position of its first line."""
        self._place: int | None = None
        """The index of the first event on the current line."""

    def awaits_move(self) -> bool:
        return self.game.state.phase == "move" and not self._move

    def play_saved(self, line: re.Match[str]) -> int:
        """Play a match of `SAVED_TURN`, and return the index of its first event."""
        self._place = None
        place = self._expect(
            LETTERS.index(line["seat"]), "roll" if line["a"] else "draw" if line["card"] else "move"
        )
        if line["a"] or line["card"]:
            self.game.chance(line["card"] or (int(line["a"]), int(line["b"])))
        if line["unfinished"]:
            self.game.play(line["steps"])
        elif line["steps"]:
            self._move, self._move_position = line["steps"], self._reader.position
        return place

    def other_card(self, who: str, name: str) -> int:
        self._place = None
        place = self._expect(self._setup.known_seat(who) if who else None, "draw")
        self.game.draw_other(name)
        return place

    def play_line(self, text: str, remarks: list[str]) -> int:
        """Play each clause, add what follows them to `remarks`, and return the index of the line's first event."""
        self._place = None
        while clause := clause_in(text, first=self._place is None):
            known = not clause.who or self._setup.seat(clause.who) is not None
            is_play = (
                grammar.turn_like(text) if known else clause.action != "move" and clause.is_surely_play()
            )
            if self._place is not None and not is_play:
                break
            rest = self._play(clause, self._setup.known_seat(clause.who) if clause.who else None)
            if len(rest) >= len(text):
                break
            text = rest
        remark = text.strip(" ,;.!?:|()[]–—-")
        if grammar.changes_a_move(remark) or names_a_game(remark, self._setup.names.values()):
            raise _unreadable_move(remark)
        remarks.append(remark)
        return len(self.game.history) if self._place is None else self._place

    def finish_move(self) -> None:
        """Play the move that has been read, if there is one."""
        text, self._move = self._move, ""
        if not text:
            return
        try:
            if self.game.state.phase == "roll":
                self.game.chance(_roll_shown_by(self.game.state, text))
            self.game.play(self.game.state.move(text))
        except PrimeClimbError:
            self._reader.position = self._move_position
            raise

    def _play(self, clause: Clause, seat: int | None) -> str:
        """Play one clause, and return the text after it."""
        found, rest = clause.found, clause.rest
        match clause.action:
            case "roll":
                # The dice may be told after their move: 0 to 13 (rolled 10 and 3).
                if not (seat is None and self._place is not None and self.game.state.phase == "roll"):
                    self._expect(seat, "roll")
                self.game.chance(grammar.dice_of(found))
                return self._read_move(grammar.after(grammar.BEFORE_MOVE, rest), needed=not self._move)
            case "draw":
                return self._draw(seat, rest)
            case "move":
                if not self._goes_on(seat, rest):
                    self.finish_move()
                    self._expect(seat, "roll" if rest and self.game.state.phase == "roll" else "move")
                self._place = len(self.game.history) if self._place is None else self._place
                return self._read_move(rest, needed=True)
            case "skip":
                self._expect(seat, _SKIPPED_PHASES.get((found["what"] or "").lower()[:4]))
                self.game.skip()
            case "put back":
                self._expect(seat, "draw")
                card, rest = _card_in(self.game.state, rest)
                self.game.put_back(card)
            case _:
                self._expect(None, None)
                source, target = grammar.number(found["source"]), grammar.number(found["target"])
                self.game.move_by_hand(self.game.state.player if seat is None else seat, source, target)
        return rest

    def _expect(self, seat: int | None, phase: str | None) -> int:
        """Finish the last move, check whose turn it is and what is due, and return the line's place."""
        self.finish_move()
        state = self.game.state
        if self.game.pending:
            raise IllegalMove("the move before this line is not finished")
        if state.phase == "over" or seat not in (None, state.player) or phase not in (None, state.phase):
            letter, name = seat_letter(state.player), self._setup.names.get(state.player)
            way_out = f": name the card, or write '{letter} skips the draw'" * (state.phase == "draw")
            raise IllegalMove(what_is_due(state) + way_out + f" ({letter} is {name})" * bool(name))
        if self._place is None:
            self._place = len(self.game.history)
        return self._place

    def _goes_on(self, seat: int | None, text: str) -> bool:
        """Whether this text is more of the move that is being read, and not the next player's move."""
        state = self.game.state
        if not self._move or seat is not None or self._place is not None:
            return bool(self._move) and seat in (None, state.player)
        with suppress(PrimeClimbError):
            rolled = state.roll(*_roll_shown_by(state, self._move)) if state.phase == "roll" else state
            rolled.move(self._move)
            more = _move_in(rolled, self._lettered(text))
            return bool(more) and read_move(rolled, f"{self._move}, {more}").refusal is None
        return True

    def _read_move(self, text: str, *, needed: bool) -> str:
        """Add the move that the text begins with to the one being read, and return the text after it."""
        state, end = self.game.state, grammar.NEXT_CLAUSE.search(text)
        move = self._lettered(text[: end.start()] if end else text)
        if not state.card and re.fullmatch(r"[0-9]{1,3}[.!]?", move):
            move, rest = f"to {move}", text[len(move) :]
        else:
            move = _move_in(state, move)
            rest = text[len(move) :]
        if move:
            self._move_position = self._move_position if self._move else self._reader.position
            self._move = f"{self._move}, {move}" if self._move else move
        elif needed and re.search(r"\w", rest) and not clause_in(rest, first=False):
            raise _unreadable_move(rest)
        if move and rest.startswith("...") and state.phase == "move":
            move, self._move = self._move, ""
            self.game.play(move)
        return rest

    def _lettered(self, text: str) -> str:
        """The text with each seat's letter for its name, as the core reads it. No character changes its index."""
        names = [name for name in self._setup.names.values() if len(name) > 1 and name[0].isalpha()]
        if not names:
            return text
        anyone = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))

        def letter(found: re.Match[str]) -> str:
            seat = self._setup.seat(found[0])
            return found[0] if seat is None else LETTERS[seat].rjust(len(found[0]))

        return re.sub(rf"(?i)(?<!\w)(?:{anyone})(?!\w)", letter, text)

    def _draw(self, seat: int | None, text: str) -> str:
        if not self.game.start.rules.cards:
            raise IllegalMove(
                f"{self.game.start.rules} has no cards: name the rules above, as in 'rules: classic'"
            )
        self._expect(seat, "draw")
        before = self.game.state
        card, rest = _card_in(before, text)
        self.game.chance(card)
        rest = grammar.after(grammar.BEFORE_MOVE, rest)
        if self.game.state.phase == "move":
            return self._read_move(rest, needed=False)
        # A card that leaves no choice has been played, but the text may say what it did.
        forced, end = before._forced(card), grammar.NEXT_CLAUSE.search(rest)
        said = self._lettered(rest[: end.start()] if end else rest)
        said = _move_in(forced.before, said) if forced else ""
        if not forced or not (re.search("[0-9]", said) or forced.card):
            return rest
        if said and read_move(forced.before, said).refusal:
            raise IllegalMove(f"{card} cannot do {said.strip(' :,')[:40]!r}: here it is {forced}")
        return rest[len(said) :]


def _move_in(state: State, text: str) -> str:
    """As much of the text's beginning as the core reads as a move."""
    return text[: move_length(state, text)].rstrip()


def _card_in(state: State, text: str) -> tuple[str, str]:
    """The card that the text begins with, and the text after it."""
    text = grammar.SHIFT_FACE.sub("shift-", grammar.after(grammar.BEFORE_CARD, text))
    cards = {card.name for card in state.rules.cards}
    if (name := text.partition(":")[0]) in cards:
        return name, text[len(name) :]
    for end in reversed([word.end() for word in re.finditer(r"[^\W_]+", text[:30])]):
        if (name := card_named(re.sub(r"^64$", "sixty-four", text[:end]), state.rules)) in cards:
            return name, re.sub(r"(?i)^[\"”']? ?(?:card\b)?", "", text[end:])
    raise ParseError(
        f"there is no card {text[:40]!r} in {state.rules}: check its name, "
        f"or write '{seat_letter(state.player)} draws another card: NAME'"
    )


def _roll_shown_by(state: State, move: str) -> tuple[int, int]:
    """The roll that was left out, if the sums of its move show both dice."""
    rolls = []
    for roll in (
        combinations_with_replacement(range(1, state.rules.die + 1), 2) if grammar.has_sum(move) else ()
    ):
        with suppress(IllegalMove):
            first = state.roll(*roll).move(move).steps[0].operand
            rolls.append(roll[::-1] if first == roll[1] else roll)
    if len(rolls) != 1:
        raise ParseError(
            f"the dice are missing, and {move[:40]!r} does not show them: "
            f"begin with '{seat_letter(state.player)} rolls' and both of them"
        )
    return rolls[0]


def _unreadable_move(text: str) -> ParseError:
    return ParseError(
        f"cannot read {text.strip()[:40]!r}: write steps like 14-3 11*9, or where a pawn went like 14 to 99, "
        "and put # before a remark"
    )


def _unsafe_remark(remark: str) -> ParseError:
    return ParseError(
        f"{remark[:60]!r} may change the game, and cannot be read: write the turns as they were played, "
        "with the rules and the players above them, and put # before a remark"
    )
