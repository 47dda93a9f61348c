"""Setting puzzles: deal a position, and keep it if the engine finds a few right moves that fit the level."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count as counting, cycle, islice
from random import Random
from typing import SupportsIndex, TypeVar

from primeclimb._checks import bounded
from primeclimb._core import GOAL, MAX_PLAYERS, Move, State, rules_named
from primeclimb._seeds import chosen_seed
from primeclimb.errors import InvalidArgument
from primeclimb.learn._facts import Fact
from primeclimb.learn._levels import LEVELS, Lesson, lessons
from primeclimb.learn._puzzle import KINDS, Kind, Puzzle
from primeclimb.tables import require_solvable, win_table

T = TypeVar("T")

MAX_PUZZLES = 10_000
PRACTICE_ROUND = 5
MOST_ANSWERS = 3
CLEAR_MARGIN = 0.03
"""A `best` move wins at least this much more often than any other."""
_DEALS = 30_000
"""After this many deals without a new puzzle, there are taken to be no more."""
_FUSSY_DEALS = 400
"""For this many, a puzzle must also ask a new sum, and not merely move the rivals."""
_FIRST_SPACES = 20
_AT_EACH_LEVEL = 2


def puzzles(
    count: SupportsIndex,
    *,
    kind: str | None = None,
    level: SupportsIndex | None = None,
    rules: str = "classic-nocards",
    seed: SupportsIndex | None = None,
    players: SupportsIndex = 2,
) -> list[Puzzle]:
    """Puzzles with at most three right moves each, and no position twice.

    Without a `kind` they are `reach`, `bump` and `win` in turn, and without a `level` each ten climb
    from 1 to 5. A seed gives the same puzzles everywhere, and a longer list begins with the shorter.
    """
    wanted = bounded("count", count, 0, MAX_PUZZLES)
    return list(islice(endless(kind=kind, level=level, rules=rules, seed=seed, players=players), wanted))


def endless(
    *,
    kind: str | None = None,
    level: SupportsIndex | None = None,
    rules: str = "classic-nocards",
    seed: SupportsIndex | None = None,
    players: SupportsIndex = 2,
) -> Iterator[Puzzle]:
    """The puzzles of `puzzles`, one at a time."""
    setter = _Setter(rules, players, seed)
    kinds = setter.kinds(kind)
    levels = list(LEVELS) if level is None else [bounded("level", level, min(LEVELS), max(LEVELS))]
    return (setter.set(kinds[n % len(kinds)], levels[n // _AT_EACH_LEVEL % len(levels)]) for n in counting())


def practice(
    facts: Iterable[Fact],
    count: int = PRACTICE_ROUND,
    *,
    rules: str = "classic-nocards",
    seed: SupportsIndex | None = None,
) -> list[Puzzle]:
    """`reach` puzzles that each turn on one of these facts, taken in turn.

    A fact that no die of these rules can ask, such as a big shift's, is passed over, so there may be none.
    """
    wanted = bounded("count", count, 0, MAX_PUZZLES)
    setter = _Setter(rules, 2, seed)
    usable = [fact for fact in facts if fact.op in setter.rules.ops and fact.operand <= setter.rules.die]
    set_ = (setter.set_on(fact) for fact in islice(cycle(usable), wanted + len(usable)))
    return list(islice(filter(None, set_), wanted))


class _Setter:
    def __init__(self, rules: str, players: SupportsIndex, seed: SupportsIndex | None) -> None:
        self.rules = rules_named(rules)
        self._players = bounded("players", players, 2, MAX_PLAYERS)
        # As text, since `Random` drops a number's sign.
        self._rng = Random(f"puzzles {chosen_seed(seed)}")
        self._positions: set[object] = set()
        self._sums: set[object] = set()

    def kinds(self, kind: str | None) -> list[Kind]:
        bumping = self.rules.bump != "none"
        if kind is None:
            return ["reach", "bump", "win"] if bumping else ["reach", "win"]
        if not isinstance(kind, str):
            raise TypeError(f"kind must be text, not {type(kind).__name__}")
        if kind not in KINDS:
            raise InvalidArgument(f"kind must be one of {', '.join(KINDS)}, not {kind[:20]!r}")
        if kind == "bump" and not bumping:
            raise InvalidArgument(f"nobody is bumped in {self.rules}, so it has no bump puzzles")
        if kind == "best":
            require_solvable(self.rules, self._players)
        return [known for known in KINDS if known == kind]

    def set(self, kind: Kind, level: int) -> Puzzle:
        choices = lessons(level, kind, self.rules)
        lesson = self._pick(choices)
        for deal in range(_DEALS):
            if deal >= _FUSSY_DEALS:
                lesson = self._pick(choices)
            puzzle = self._deal(kind, level, lesson)
            if puzzle and self._is_new(puzzle, fussy=deal < _FUSSY_DEALS):
                return puzzle
        raise InvalidArgument(
            f"{self.rules} has no more {kind} puzzles at level {level}, after {len(self._positions):,}: "
            "ask for fewer, or for another kind or level"
        )

    def set_on(self, fact: Fact) -> Puzzle | None:
        for deal in range(_FUSSY_DEALS):
            other = self._between(2, self.rules.die)
            if other == fact.operand:
                continue
            mine, dice = [fact.source, GOAL], (fact.operand, other)
            if fact.answer == GOAL:
                puzzle = self._puzzle("win", 1, self._state(mine, dice, 1), None)
            else:
                step = self._state(mine, dice, 1).step(fact.text)
                if step.after.phase != "move":
                    continue
                target = self._pick(step.after.moves()).after.pawns[0][0]
                state = self._state(mine, dice, 1, avoiding=(fact.answer, target))
                puzzle = self._puzzle("reach", "+-*/".index(fact.op) + 1, state, target)
            if puzzle is None or puzzle.target in mine:
                continue
            # A move lists one way to its end; spell the one that has the fact in it.
            rest = puzzle.state.play(fact.text)
            ways = [""] if rest.phase != "move" else [str(move) for move in rest.moves()]
            spelt = {move: move for move in (puzzle.state.move(f"{fact.text} {way}") for way in ways)}
            if all(answer in spelt for answer in puzzle.answers):
                answers = tuple(spelt[answer] for answer in puzzle.answers)
                puzzle = Puzzle(puzzle.kind, puzzle.level, puzzle.state, puzzle.target, answers)
                if self._is_new(puzzle, fussy=deal < _FUSSY_DEALS // 2):
                    return puzzle
        return None

    def _deal(self, kind: Kind, level: int, lesson: Lesson) -> Puzzle | None:
        die = self.rules.die
        first = self._between(1, die)
        dice = first, first if lesson.doubles else (first + self._between(0, die - 2)) % die + 1
        low, high = 1, GOAL - 1
        if kind == "win" and lesson.needs != "*":
            low = GOAL - self.rules.doubles * die
        elif level == 1 and kind != "best":
            high = _FIRST_SPACES
        mine = [self._between(low, high) for _ in range(lesson.pawns)]
        if len(set(mine)) < len(mine):
            return None
        mine = [*mine, GOAL][:2]
        state, target = self._state(mine, dice, lesson.pawns), None
        if kind in ("reach", "bump"):
            move = self._pick(state.moves())
            ends = [space for space in move.after.pawns[0] if space not in (0, GOAL, *mine)]
            if not ends or not lesson.suits(move):
                return None
            if kind == "reach":
                target = self._pick(ends)
            else:
                state = self._state(mine, dice, lesson.pawns, rival=self._pick(ends))
        puzzle = self._puzzle(kind, level, state, target)
        if (
            puzzle
            and all(map(lesson.suits, puzzle.answers))
            and not lesson.can_be_dodged(state, puzzle.answers)
        ):
            return puzzle
        return None

    def _state(
        self,
        mine: list[int],
        dice: tuple[int, int],
        in_play: int,
        rival: int | None = None,
        avoiding: tuple[int, ...] = (),
    ) -> State:
        """Each rival has as many pawns in play as the solver, on spaces of their own."""
        theirs = [] if rival is None else [rival]
        while len(theirs) < in_play * (self._players - 1):
            if (space := self._between(1, GOAL - 1)) not in (*mine, *theirs, *avoiding):
                theirs.append(space)
        pairs = [[*theirs[at : at + in_play], GOAL][:2] for at in range(0, len(theirs), in_play)]
        return State([mine, *pairs], rules=self.rules).roll(*dice)

    def _puzzle(self, kind: Kind, level: int, state: State, target: int | None) -> Puzzle | None:
        moves = state.moves()
        pawns = moves.pawns
        wins = pawns[:, 0, 0] == GOAL
        if kind == "win":
            right = wins
        elif wins.any():
            # Nobody should be asked to pass up a win.
            return None
        elif kind == "reach":
            right = (pawns[:, 0] == target).any(axis=1)
        elif kind == "bump":
            right = (pawns[:, 1:] != state.pawns[1:]).any(axis=(1, 2))
        else:
            scores = win_table(self.rules).scores(moves)
            right = scores > scores.max() - CLEAR_MARGIN
        answers: Sequence[Move] = moves[right]
        most = 1 if kind == "best" else MOST_ANSWERS
        if not 1 <= len(answers) <= min(most, len(moves) // 2):
            return None
        return Puzzle(kind, level, state, target, tuple(answers))

    def _is_new(self, puzzle: Puzzle, *, fussy: bool) -> bool:
        position, sums = puzzle.state.pawns, str(puzzle.answers[0])
        if position in self._positions or (fussy and sums in self._sums):
            return False
        self._positions.add(position)
        self._sums.add(sums)
        return True

    def _between(self, low: int, high: int) -> int:
        # Python keeps `random()` the same in every release, and promises nothing for `randint()`.
        return low + int(self._rng.random() * (high - low + 1))

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[self._between(0, len(choices) - 1)]
