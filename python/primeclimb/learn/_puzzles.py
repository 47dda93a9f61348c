"""A puzzle: its question in words, and the verdict on a try."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from primeclimb._core import GOAL, RED, Move, State, rules_named
from primeclimb._rules import Settings
from primeclimb._text import listed
from primeclimb.errors import IllegalMove
from primeclimb.judge import why
from primeclimb.learn._sums import Fact
from primeclimb.show import YOU, as_choice
from primeclimb.tables import win_table

PuzzleKind: TypeAlias = Literal["reach", "bump", "win", "best"]
KINDS: tuple[PuzzleKind, ...] = get_args(PuzzleKind)
_NAMES = (YOU, "your rival")
_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


class Verdict(NamedTuple):
    """Whether a try at a puzzle is `right`, and the `reason` in words."""

    right: bool
    reason: str


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position, a question about it, and every move that is right.

    Attributes:
        kind: `reach` (leave a pawn on `target`), `bump`, `win`, or `best` (find the best move).
        level: 1 for adding, 2 subtracting, 3 multiplying, 4 dividing, and 5 both pawns or doubles.
        state: The position after the roll, with seat 0 to move.
        target: The space to reach, or `None` for the other kinds.
        answers: Every right `Move`. There are at most three.
    """

    __module__ = "primeclimb.learn"

    kind: PuzzleKind
    level: int
    state: State
    target: int | None
    answers: tuple[Move, ...]

    @property
    def rivals_matter(self) -> bool:
        """Whether the answer can depend on where the rivals are, so that the question must say."""
        rules = self.state.rules
        # A pawn that its owner bumps goes back in tens until it finds an empty space.
        own_bump = rules.bump == "back-10" and rules.bump_own and len(in_play(self.state, mine=True)) > 1
        return self.kind in ("bump", "best") or (self.kind == "reach" and own_bump)

    @property
    def setting(self) -> str:
        """The position and the roll, for someone who cannot see the board."""
        state = self.state
        mine, theirs = in_play(state, mine=True), in_play(state, mine=False)
        dice = state.dice
        roll = f"You rolled {listed(dice)}."
        if len(set(dice)) == 1:
            uses = "twice" if len(dice) == 2 else "four times"
            roll = f"You rolled double {dice[0]}, so you use {dice[0]} {uses}."
        yours = f"Your {_pawns_on(mine)}."
        if len(mine) < state.rules.pawns:
            yours = f"Your last pawn is on {_spaces(mine)}."
        rivals = "Your rival's" if state.players == 2 else "Your rivals'"
        return " ".join([yours, *[f"{rivals} {_pawns_on(theirs)}."] * self.rivals_matter, roll])

    @property
    def task(self) -> str:
        """What to find, as a question."""
        return {
            "reach": f"How can you end your move with a pawn on {self.target}?",
            "bump": "How can you land on a rival's pawn, and bump it?",
            "win": "How can you win on this move?",
            "best": "Which move gives you the best chance of winning?",
        }[self.kind]

    @property
    def question(self) -> str:
        """The whole puzzle in plain words."""
        return f"{self.setting} {self.task}"

    @property
    def solutions(self) -> list[str]:
        """Each answer's sums: `14 − 3 = 11, then 11 × 9 = 99`."""
        return [_worked(move) for move in self.answers]

    @property
    def clue(self) -> str:
        """A hint that names the first operation, and gives no answer away."""
        first, *_ = self.answers[0].steps
        fact = Fact.of(first)
        assert fact is not None
        pawn = f", with your pawn on {_spaces([fact.source])}" * (
            len(set(in_play(self.state, mine=True))) > 1
        )
        return f"Try {fact.doing} first{pawn}."

    def check(self, move: Move | str) -> Verdict:
        """Say whether a whole move, or its text, is right, and why."""
        if isinstance(move, str):
            move = self.state.move(move)
        if not isinstance(move, Move):
            raise TypeError(f"a try is a Move or its text, not {type(move).__name__}")
        if move.before != self.state:
            raise IllegalMove("that move belongs to another position")
        right = move in self.answers
        return Verdict(right, f"{_worked(move)}. {self._why_right(move) if right else self._why_wrong(move)}")

    def _why_right(self, move: Move) -> str:
        if self.kind == "best":
            (_, best), (_, second), *_ = win_table(self.state.rules).rank(self.state)
            return f"That is the best move. {why(best, second, names=_NAMES)}"
        bumped = [source for seat, source, _ in move.bumps if seat != move.player]
        return {
            "reach": f"That leaves a pawn on {self.target}.",
            "bump": f"That bumps the rival on {listed(bumped)}.",
            "win": f"That reaches exactly {GOAL}, and wins.",
        }[self.kind]

    def _why_wrong(self, move: Move) -> str:
        ends = in_play(move.after, mine=True)
        ending = f"That ends on {_spaces(ends or [GOAL])}"
        touched = {step.target for step in move.steps}
        rivals = set(in_play(self.state, mine=False)) - {0}
        if self.kind == "reach":
            passing = " Passing through it does not count." * (self.target in touched)
            return f"{ending}, not on {self.target}.{passing}"
        if self.kind == "bump":
            passing = " Only where the move ends counts." * bool(touched & rivals)
            return f"{ending}, and bumps no rival.{passing} Aim for {listed(sorted(rivals), 'or')}."
        if self.kind == "win":
            pawns = "your pawn" if len(in_play(self.state, mine=True)) == 1 else "both pawns"
            return f"{ending}. To win, {pawns} must land on exactly {GOAL}."
        return f"There is a better move. {why(self.answers[0], move, names=_NAMES)}"

    def to_dict(self) -> dict[str, Any]:
        """Return the puzzle as plain data, which is what `primeclimb puzzles --json` prints."""
        return {
            "kind": self.kind,
            "level": self.level,
            "state": str(self.state),
            "question": self.question,
            "target": self.target,
            "answers": [str(move) for move in self.answers],
        }

    def __str__(self) -> str:
        return self.question


def in_play(state: State, *, mine: bool) -> list[int]:
    """Return the spaces of the solver's unfinished pawns, or of everyone else's."""
    pairs = (pair for owner, pair in enumerate(state.pawns) if (owner == 0) == mine)
    return sorted(space for pair in pairs for space in pair if space != GOAL)


def _spaces(numbers: list[int]) -> str:
    return listed(dict.fromkeys(number or "Start" for number in numbers))


def _pawns_on(numbers: list[int]) -> str:
    return f"{'pawn is' if len(numbers) == 1 else 'pawns are'} on {_spaces(numbers)}"


def _worked(move: Move) -> str:
    return as_choice(move, [YOU] * move.before.players)


def instructions(rules: str, *, complete: bool = False) -> str:
    """Tell someone who has never played how to move.

    The `complete` instructions are for a printed page, which has no board to show which spaces are red
    or to refuse a step. They state every rule on which a puzzle's answer can depend.
    """
    known = rules_named(rules)
    doing = listed((_VERBS[op] for op in known.ops), "or")
    words = f"Use each die, one at a time and in any order, to {doing}. Stay on the board, from 0 to {GOAL}."
    if complete:
        return " ".join([words, *_small_print(known)])
    if known.red == "magic":
        double = ", or double your other pawn" * (known.pawns > 1)
        words += f" Landing on a red space earns a magic move: on to the next red space{double}."
    return words


def _small_print(rules: Settings) -> Iterator[str]:
    when = "after each die" if rules.timing == "die" else "after the last die"
    yield "Skip a die only if it cannot be used." + " A division must be exact." * rules.divide
    yield f"A pawn on {GOAL} is finished" + (
        ", and you win with your last one." if rules.pawns > 1 else ", and wins."
    )
    if rules.bump != "none":
        whose = "another pawn, even your own," if rules.bump_own and rules.pawns > 1 else "a rival's pawn"
        where = "to Start" if rules.bump == "start" else "back 10, and 10 more while that space is taken"
        yield f"If your pawn is on {whose} {when}, that pawn is bumped {where}."
    if rules.red == "magic":
        new = "a red space" if rules.timing == "die" else "a new red space"
        double = ", or double your other pawn if it is on 1 to 50" * (rules.pawns > 1)
        yield (
            f"Magic: if your pawn lands on {new} {when}, you must jump it to the next red space{double}. "
            "A magic move can bump, but earns no more magic. "
            f"The red spaces are {listed(sorted(RED))}. From {max(RED)} the jump goes to {GOAL}."
        )
