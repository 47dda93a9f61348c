"""Playing what the turns of a record say, each checked against the position."""

import re
from contextlib import suppress
from itertools import combinations_with_replacement

from primeclimb._core import GOAL, Move, State, move_length, read_move
from primeclimb._rules import seat_letter
from primeclimb.errors import IllegalMove, ParseError, PrimeClimbError
from primeclimb.records import _grammar as grammar
from primeclimb.records._events import Recorder, what_is_due
from primeclimb.records._grammar import Clause, after, clause_in
from primeclimb.records._setup import LETTERS, Setup
from primeclimb.show import card_named

_SKIPPED_PHASES = {"roll": "roll", "move": "move", "draw": "draw", "card": "draw", "thin": "draw"}
"""By the first four letters of what is skipped. `thin` is from `draws nothing`."""


class Turns:
    """Plays one line at a time. A move may go on in the next line, so playing it waits for that line."""

    def __init__(self, setup: Setup, start: State) -> None:
        self.game = Recorder(start)
        self.line = 0
        """The number of the line being played. After an error, it is the line at fault."""
        self.place: int | None = None
        """The index of that line's first event, once it has one."""
        self._setup = setup
        self._move, self._move_line = "", 0

    def begin_line(self, number: int) -> None:
        self.line, self.place = number, None

    def awaits_move(self) -> bool:
        return self.game.state.phase == "move" and not self._move

    def play_saved(self, turn: re.Match[str]) -> None:
        """Play a match of `SAVED_TURN`."""
        self._expect(turn["seat"], "roll" if turn["a"] else "draw" if turn["card"] else "move")
        if turn["a"] or turn["card"]:
            self.game.chance(turn["card"] or (int(turn["a"]), int(turn["b"])))
        if turn["unfinished"]:
            self.game.play(turn["steps"])
        elif turn["steps"]:
            self._move, self._move_line = turn["steps"], self.line

    def draw_other(self, who: str, name: str) -> None:
        self._expect(who, "draw")
        self.game.draw_other(name)

    def play_typed(self, text: str) -> str:
        """Play each clause of a line, and return the remark that follows them."""
        while clause := clause_in(text, first=self.place is None):
            if self.place is not None and not self._is_play(clause, text):
                break
            text, before = self._play(clause), text
            if len(text) >= len(before):
                break
        remark = text.strip(" ,;.!?:|()[]–—-")
        if grammar.turn_like(remark, grammar.MORE_OF_A_MOVE) or self._setup.may_change(remark):
            raise _unreadable(remark)
        self.check_bump(remark)
        return remark

    def check_bump(self, remark: str) -> None:
        """Refuse a remark that tells of a bump, if neither the last move nor its card sent a pawn back."""
        if grammar.BUMPED.search(remark):
            self.finish_move()
            for event in self.game.history[-3:]:
                if (
                    event.what.bumps
                    if isinstance(event.what, Move)
                    else event.before.pawns != event.after.pawns
                ):
                    return
            raise IllegalMove(f"{remark[:60]!r} tells of a bump, but the last move made none: check it")

    def finish_move(self) -> None:
        """Play the move that has been read, if there is one."""
        text, self._move = self._move, ""
        if text:
            line, self.line = self.line, self._move_line
            if self.game.state.phase == "roll":
                self.game.chance(_roll_shown_by(self.game.state, text))
            self.game.play(self.game.state.move(text))
            self.line = line

    def _is_play(self, clause: Clause, text: str) -> bool:
        """Whether what looks like another clause on the line is one, and not a remark."""
        if clause.who and self._setup.seat(clause.who) is None:
            return clause.action != "move" and clause.is_surely_play()
        return grammar.turn_like(text)

    def _play(self, clause: Clause) -> str:
        """Play one clause, and return the text after it."""
        who, action, found, rest = clause
        match action:
            case "roll":
                # The dice may be told after their move: 0 to 13 (rolled 10 and 3).
                if who or self.place is None or self.game.state.phase != "roll":
                    self._expect(who, "roll")
                dice = grammar.dice_of(found)
                self.game.chance(dice)
                rest = re.sub(rf"^ ?= ?{sum(dice)}(?=$|[,;:.])", "", rest)  # rolled 3 + 4 = 7
                return self._read_move(after(grammar.BEFORE_MOVE, rest), needed=not self._move)
            case "draw":
                return self._draw(who, rest)
            case "move":
                if self._goes_on(who, rest):
                    self.place = len(self.game.history) if self.place is None else self.place
                else:
                    self.finish_move()
                    self._expect(who, "roll" if rest and self.game.state.phase == "roll" else "move")
                return self._read_move(rest, needed=True)
            case "skip":
                self._expect(who, _SKIPPED_PHASES.get((found["what"] or "").lower()[:4]))
                self.game.skip()
            case "put back":
                self._expect(who, "draw")
                card, rest = _card_in(self.game.state, rest)
                self.game.put_back(card)
            case "by hand":
                self._expect("", None)
                source, target = grammar.number(found["source"]), grammar.number(found["target"])
                self.game.move_by_hand(self._seat(who), source, target)
        return rest

    def _seat(self, who: str) -> int:
        return self._setup.known_seat(who) if who else self.game.state.player

    def _expect(self, who: str, phase: str | None) -> None:
        """Finish the last move, and then check that it is this player's turn and that this phase is due."""
        self.finish_move()
        state, seat = self.game.state, self._seat(who)
        if self.game.pending:
            raise IllegalMove("the move before this line is not finished")
        if state.phase == "over" or seat != state.player or phase not in (None, state.phase):
            letter, name = seat_letter(state.player), self._setup.names.get(state.player)
            way_out = f": name the card, or write '{letter} skips the draw'" * (state.phase == "draw")
            raise IllegalMove(what_is_due(state) + way_out + f" ({letter} is {name})" * bool(name))
        if self.place is None:
            self.place = len(self.game.history)

    def _goes_on(self, who: str, text: str) -> bool:
        """Whether this text is more of the move that is being read, and not the next player's move."""
        state = self.game.state
        if not self._move or who or self.place is not None:
            return bool(self._move) and self._seat(who) == state.player
        # A new line that names nobody goes on with a move that is not whole, or that it can add to.
        with suppress(PrimeClimbError):
            rolled = state.roll(*_roll_shown_by(state, self._move)) if state.phase == "roll" else state
            rolled.move(self._move)
            more = self._move_in(rolled, text)
            return bool(more) and read_move(rolled, f"{self._move}, {more}").refusal is None
        return True

    def _move_in(self, state: State, text: str) -> str:
        """As much of the text's beginning as the core reads as a move, with letters in place of names."""
        end = grammar.AFTER_MOVE.search(text)
        text = self._setup.with_letters(text[: end.start()] if end else text)
        return text[: move_length(state, text)].rstrip()

    def _read_move(self, text: str, *, needed: bool) -> str:
        """Add the move that the text begins with to the one being read, and return the text after it."""
        state = self.game.state
        lone_number = re.fullmatch(r"([0-9]{1,3})[.!]?", text)
        if lone_number and not state.card and not _may_be_the_total(state, int(lone_number[1])):
            text = f"to {text}"
        move = self._move_in(state, text)
        rest = text[len(move) :]
        if move:
            self._move_line = self._move_line if self._move else self.line
            self._move = f"{self._move}, {move}" if self._move else move
        elif needed and re.search(r"\w", rest):
            clause = clause_in(rest, first=False)
            if not (clause and self._is_play(clause, rest)):
                raise _unreadable(rest)
        if move and rest.lstrip().startswith("...") and state.phase == "move":
            move, self._move = self._move, ""
            self.game.play(move)
        return rest

    def _draw(self, who: str, text: str) -> str:
        rules = self.game.start.rules
        if not rules.cards:
            raise IllegalMove(f"{rules} has no cards: name the rules above, as in 'rules: classic'")
        self._expect(who, "draw")
        before = self.game.state
        card, rest = _card_in(before, text)
        self.game.chance(card)
        rest = after(grammar.BEFORE_MOVE, rest)
        if self.game.state.phase == "move":
            return self._read_move(rest, needed=False)
        # A card that leaves no choice has been played already, but the text may say what it did.
        forced = before._forced(card)
        said = self._move_in(forced.before, rest) if forced else ""
        if not (forced and said and (forced.card or re.search("[0-9]", said))):
            return rest
        try:
            forced.before.move(said)
        except IllegalMove:
            raise IllegalMove(f"{card} cannot do {said[:40]!r}: here it plays {forced}") from None
        return rest[len(said) :]


def _card_in(state: State, text: str) -> tuple[str, str]:
    """The card that the text begins with, and the text after it."""
    text = grammar.SHIFT_FACE.sub("shift-", after(grammar.BEFORE_CARD, text))
    cards = {card.name for card in state.rules.cards}
    for end in reversed([word.end() for word in re.finditer(r"[^\W_]+", text[:30])]):
        if (name := card_named("sixty-four" if text[:end] == "64" else text[:end], state.rules)) in cards:
            return name, re.sub(r"(?i)^[\"”']? ?(?:card\b)?", "", text[end:])
    raise ParseError(
        f"there is no card {text[:40]!r} in {state.rules}: check its name, "
        f"or write '{LETTERS[state.player]} draws another card: NAME'"
    )


def _may_be_the_total(state: State, number: int) -> bool:
    """Whether a lone number after the dice may be their total, and so not where a pawn went."""
    return number == sum(state.dice[:2]) and any(0 < space < GOAL for space in state.pawns[state.player])


def _roll_shown_by(state: State, move: str) -> tuple[int, int]:
    """The roll that was left out, if only one allows these sums."""
    sums = grammar.rule(rf"([0-9]{{0,3}}) {grammar.SIGN} ([0-9]{{1,3}})").findall(move)
    shown = sorted(
        {int(number) for pair in sums for number in pair if number} & {*range(1, state.rules.die + 1)}
    )
    rolls = []
    for a, b in combinations_with_replacement(shown, 2):
        with suppress(IllegalMove):
            first = state.roll(a, b).move(move).steps[0]
            rolls.append((b, a) if first.operand == b else (a, b))
    if len(rolls) != 1:
        raise ParseError(
            f"the dice are missing, and {move[:40]!r} does not show them: "
            f"begin with '{LETTERS[state.player]} rolls' and both of them"
        )
    return rolls[0]


def _unreadable(text: str) -> ParseError:
    return ParseError(
        f"cannot read {text.strip()[:40]!r}: write steps like 14-3 11*9, "
        "or where a pawn went like 14 to 99, and put # before a remark"
    )
