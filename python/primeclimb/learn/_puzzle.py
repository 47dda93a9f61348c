"""A puzzle, and what to say of a try at it."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from primeclimb._core import GOAL, Move, State, rules_named
from primeclimb._text import listed
from primeclimb.errors import IllegalMove
from primeclimb.judge import why
from primeclimb.learn._facts import Fact
from primeclimb.show import YOU, describe_move
from primeclimb.tables import win_table

Kind: TypeAlias = Literal["reach", "bump", "win", "best"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_NAMES = (YOU, "your rival")
_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


class Verdict(NamedTuple):
    right: bool
    reason: str


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position after the roll, with the first seat to move, and every move that is right."""

    __module__ = "primeclimb.learn"

    kind: Kind
    level: int
    state: State
    target: int | None
    answers: tuple[Move, ...]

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
            yours = f"Your last pawn is on {spaces(mine)}."
        rivals = "Your rival's" if state.players == 2 else "Your rivals'"
        return " ".join([yours, *[f"{rivals} {_pawns_on(theirs)}."] * (self.kind in ("bump", "best")), roll])

    @property
    def task(self) -> str:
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
        """A nudge that gives no answer away."""
        first, *_ = self.answers[0].steps
        fact = Fact.of(first)
        assert fact is not None
        pawn = f", with your pawn on {spaces([fact.source])}" * (len(set(in_play(self.state, mine=True))) > 1)
        return f"Try {fact.doing} first{pawn}."

    def check(self, move: Move | str) -> Verdict:
        """Whether a whole move is right, and why."""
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
        ending = f"That ends on {spaces(ends or [GOAL])}"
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
    """The spaces of the solver's unfinished pawns, or of everyone else's."""
    pairs = (pair for owner, pair in enumerate(state.pawns) if (owner == 0) == mine)
    return sorted(space for pair in pairs for space in pair if space != GOAL)


def spaces(numbers: list[int]) -> str:
    return listed(dict.fromkeys(number or "Start" for number in numbers))


def _pawns_on(numbers: list[int]) -> str:
    return f"{'pawn is' if len(numbers) == 1 else 'pawns are'} on {spaces(numbers)}"


def _worked(move: Move) -> str:
    return describe_move(move, [YOU] * move.before.players)


def instructions(rules: str) -> str:
    """What someone who has never played needs to know."""
    known = rules_named(rules)
    doing = listed((_VERBS[op] for op in known.ops), "or")
    words = f"Use each die, one at a time and in any order, to {doing}. Stay on the board, from 0 to {GOAL}."
    if known.red == "magic":
        double = ", or double your other pawn" * (known.pawns > 1)
        words += f" Landing on a red space earns a magic move: on to the next red space{double}."
    return words
