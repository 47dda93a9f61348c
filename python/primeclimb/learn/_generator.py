"""Making puzzles: deal a random position, and keep it if it has a few right moves that fit the level."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, cycle, islice
from random import Random
from typing import NamedTuple, SupportsIndex, TypeVar

from primeclimb._checks import bounded
from primeclimb._core import GOAL, MAX_PLAYERS, Move, State, Step, rules_named
from primeclimb._rules import Settings
from primeclimb._seeds import chosen_seed
from primeclimb._text import listed
from primeclimb.errors import InvalidArgument
from primeclimb.learn._puzzles import KINDS, Puzzle, PuzzleKind
from primeclimb.learn._sums import Fact, read_facts, write_facts
from primeclimb.learn._worksheets import LONGEST_NOTE
from primeclimb.tables import require_solvable, win_table

T = TypeVar("T")

LEVELS = {1: "Adding", 2: "Subtracting", 3: "Multiplying", 4: "Dividing", 5: "Both pawns, and doubles"}
PRACTICE_ROUND = 5

_MAX_PUZZLES = 10_000
_MOST_ANSWERS = 3
_PUZZLES_AT_EACH_LEVEL = 2
_HIGHEST_SPACE_AT_LEVEL_1 = 20
_CLEAR_MARGIN = 0.03
"""A `best` move wins at least this much more often than any other."""
_MOST_DEALS = 30_000
"""After this many deals without a new puzzle, we take it that there are no more."""
_DEALS_FOR_NEW_SUMS = 400
"""For this many deals, a puzzle must have new sums. After that it may just move the rivals."""
_REPEATS = 10
"""When this many deals for one puzzle repeat earlier sums, its kind and level have few new sums left."""
_FINDABLE_SHARE = 0.8
"""The share of all the puzzles of a kind and level that random deals find in good time."""
_SHORT_SEEDS = 100_000


def puzzles(
    count: SupportsIndex,
    *,
    kind: str | None = None,
    level: SupportsIndex | None = None,
    rules: str = "classic-nocards",
    seed: SupportsIndex | None = None,
    players: SupportsIndex = 2,
) -> list[Puzzle]:
    """Return a list of puzzles, with at most three right moves each and no position and roll twice.

    Args:
        count: How many, up to 10,000.
        kind: `reach`, `bump`, `win` or `best`. By default, the first three in turn.
        level: From 1 to 5. By default, each ten puzzles climb from 1 to 5.
        rules: Any rule set.
        seed: The same seed gives the same puzzles everywhere, and a longer list begins with the shorter.
        players: The number of seats.

    Raises:
        InvalidArgument: These rules do not have so many puzzles of this kind and level.
        Unsolved: `best` puzzles were asked for in a game that cannot be solved.
    """
    wanted = bounded("count", count, 0, _MAX_PUZZLES)
    generator = _Generator(rules, players, seed)
    plan = list(islice(generator.plan(kind, level), wanted))
    generator.check_there_are_enough(plan)
    return [generator.make(*each) for each in plan]


def endless_puzzles(
    *,
    kind: str | None = None,
    level: SupportsIndex | None = None,
    rules: str = "classic-nocards",
    seed: SupportsIndex | None = None,
) -> Iterator[Puzzle]:
    """Yield the puzzles that `puzzles` lists, one at a time."""
    generator = _Generator(rules, 2, seed)
    return (generator.make(*each) for each in generator.plan(kind, level))


def practice(
    facts: Iterable[Fact],
    count: int = PRACTICE_ROUND,
    *,
    rules: str = "classic-nocards",
    seed: SupportsIndex | None = None,
) -> list[Puzzle]:
    """Return puzzles that practise these sums, taken in turn.

    Each puzzle's answers begin with its sum, and it cannot be solved without a sum of the same `pattern`.
    A sum that the rules' dice cannot ask, such as a card's, is passed over, so the list may be empty.
    """
    wanted = bounded("count", count, 0, _MAX_PUZZLES)
    given = [facts] if isinstance(facts, str | Fact) else list(facts)
    for fact in given:
        if not isinstance(fact, Fact):
            raise TypeError(f"facts must be Facts, not {type(fact).__name__}: try [Fact.parse('7x8')]")
    generator = _Generator(rules, 2, seed)
    usable = [
        fact for fact in given if fact.op in generator.rules.ops and fact.operand <= generator.rules.die
    ]
    made: list[Puzzle] = []
    while usable and len(made) < wanted:
        fact = usable.pop(0)
        if puzzle := generator.make_for(fact):
            made.append(puzzle)
            usable.append(fact)
    return made


class PuzzleSet(NamedTuple):
    """A set of puzzles, and the command-line options that give it again."""

    puzzles: list[Puzzle]
    options: str

    @property
    def practising(self) -> str:
        """For a set on chosen facts, their patterns: `Practising crossing a ten`. For any other, nothing."""
        facts = (Fact.of(puzzle.answers[0].steps[0]) for puzzle in self.puzzles if "--facts" in self.options)
        patterns = listed(dict.fromkeys(fact.pattern for fact in facts if fact))
        return patterns and f"Practising {patterns}"

    @property
    def note(self) -> str:
        """What to print at the foot of the set's pages. A long list of facts ends in an ellipsis."""
        note = " · ".join(filter(None, [self.options, self.practising])) if self.puzzles else ""
        return note if len(note) <= LONGEST_NOTE else f"{note[: LONGEST_NOTE - 1]}…"


def puzzle_set(
    count: int, kind: str | None, level: int | None, facts: str | None, rules: str, seed: int | None
) -> PuzzleSet:
    """Return the set that these choices name, which is the same in the terminal, the browser and print."""
    seed = short_seed() if seed is None else seed
    if facts is None:
        chosen = puzzles(count, kind=kind and kind.lower(), level=level, rules=rules, seed=seed)
    elif kind or level:
        raise InvalidArgument("the facts decide the kind and the level, so leave those out")
    else:
        sums = read_facts(facts)
        facts = write_facts(sums)
        chosen = practice(sums, count, rules=rules, seed=seed)
        if count and not chosen:
            raise InvalidArgument(f"no puzzle of {rules} can turn on {facts}")
    given = {"seed": seed, "rules": rules, "kind": kind, "level": level, "facts": facts}
    options = " ".join(f"--{name} {value}" for name, value in given.items() if value is not None)
    return PuzzleSet(chosen, options)


def short_seed() -> int:
    """Return a new seed that is short enough to write on the wall."""
    return chosen_seed(None) % _SHORT_SEEDS


class _Shape(NamedTuple):
    """What a level asks of a puzzle and its answers."""

    ops: str
    """The operations that an answer may use."""
    needs: str = ""
    """An operation that no right move can do without."""
    pawns: int = 1
    """How many of the solver's pawns are still in play."""
    doubles: bool = False

    def allows(self, move: Move) -> bool:
        steps = move.steps
        ops = {step.op or "magic" for step in steps}
        allowed = {*self.ops, "magic"} if self.pawns == 2 else {*self.ops}
        # A step that goes nowhere, such as multiplying by 1, practises nothing.
        if any(step.source == step.target for step in steps) or not {*self.needs} <= ops <= allowed:
            return False
        both_move = not set(move.before.pawns[0]) & set(move.after.pawns[0])
        return len(steps) > 1 and (self.pawns == 1 or self.doubles or both_move)


def _shapes(kind: PuzzleKind, level: int, rules: Settings) -> tuple[_Shape, ...]:
    """Return a level's shapes. Where the rules lack its operation, it takes the hardest that they have."""
    ops, pawns = rules.ops, rules.pawns
    if level == 5:
        return (_Shape(ops, pawns=2),) * (pawns == 2) + (_Shape(ops, pawns=pawns, doubles=True),)
    new = "+-*/"[level - 1]
    # 101 is prime, and further from half the board than a die can carry, so no win needs a division.
    if new in ops and (new, kind) != ("/", "win"):
        return (_Shape("".join(op for op in "+-*/"[:level] if op in ops), needs=new),)
    both = (_Shape(ops.replace("/", ""), pawns=2),) * (level == 4 and pawns == 2)
    # A bump with the first die leaves the other free, which is nearly always too many right answers.
    is_rare = kind == "bump" and rules.timing == "die"
    return both if both and not is_rare else both + _shapes(kind, level - 1, rules)


def _can_be_solved_without(puzzle: Puzzle, is_banned: Callable[[Step], bool]) -> bool:
    """Try every order of steps, since a move lists only one way to its end: 2 × 2 may also be 2 + 2."""
    ends = {move.after for move in puzzle.answers}

    def search(state: State) -> bool:
        if state.phase != "move":
            return state in ends
        return any(search(step.after) for step in state.steps() if not is_banned(step))

    return search(puzzle.state)


class _Generator:
    """Makes puzzles from one seed, and remembers them so that none comes twice.

    Nobody holds a card in a puzzle, so its list of moves is short.
    """

    def __init__(self, rules: str, players: SupportsIndex, seed: SupportsIndex | None) -> None:
        self.rules = rules_named(rules)
        self._players = bounded("players", players, 2, MAX_PLAYERS)
        # The seed is given as text, since `Random` drops a number's sign.
        self._rng = Random(f"puzzles {chosen_seed(seed)}")
        self._states: set[State] = set()
        self._pawns: set[object] = set()
        self._sums: set[str] = set()
        self._short_of_sums: set[tuple[PuzzleKind, int]] = set()

    def plan(self, kind: str | None, level: SupportsIndex | None) -> Iterator[tuple[PuzzleKind, int]]:
        """Return the kind and the level of each puzzle, without end."""
        levels = list(LEVELS) if level is None else [bounded("level", level, min(LEVELS), max(LEVELS))]
        climb = [each for each in levels for _ in range(_PUZZLES_AT_EACH_LEVEL)]
        return zip(cycle(self._kinds(kind)), cycle(climb))

    def _kinds(self, kind: str | None) -> list[PuzzleKind]:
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

    def check_there_are_enough(self, plan: Sequence[tuple[PuzzleKind, int]]) -> None:
        """Refuse a plan that would run out of puzzles, before any time is spent on making them.

        Only puzzles with one pawn each are few enough to run out, or to count.
        """
        wanted: Counter[tuple[PuzzleKind, _Shape]] = Counter()
        levels: dict[tuple[PuzzleKind, _Shape], int] = {}
        for (kind, level), count in Counter(plan).items():
            shape, *others = _shapes(kind, level, self.rules)
            if shape.pawns == 1 and not others:
                wanted[kind, shape] += count
                levels.setdefault((kind, shape), level)
        for (kind, shape), count in wanted.items():
            level = levels[kind, shape]
            found = self._count(kind, level, shape, math.ceil(count / _FINDABLE_SHARE))
            if (most := math.ceil(found * _FINDABLE_SHARE)) < count:
                raise InvalidArgument(
                    f"{self.rules} can set only {most:,} {kind} puzzles at level {level}, and this needs "
                    f"{count:,}: ask for fewer, or for another kind or level"
                )

    def _count(self, kind: PuzzleKind, level: int, shape: _Shape, enough: int) -> int:
        """Count the positions that make a one-pawn puzzle, and stop once there are `enough`.

        A rival who is no part of the question is put on Start, out of the way. That placing stands for all.
        """

        def deal(mine: list[int], dice: tuple[int, int], rival: int = 0) -> State:
            rest = [[0, GOAL]] * (self._players - 2)
            return State([mine, [rival, GOAL], *rest], rules=self.rules).roll(*dice)

        faces = range(1, self.rules.die + 1)
        rolls = [(face, face) for face in faces] if shape.doubles else list(combinations(faces, 2))
        placings = math.perm(GOAL - 3, self._players - 1 - (kind == "bump"))
        low, high = self._spaces(kind, level, shape)
        found = 0
        for space in range(low, high + 1):
            mine = [space, GOAL]
            for dice in rolls:
                state = deal(mine, dice)
                ends = {end for move in state.moves() if shape.allows(move) for end in move.after.pawns[0]}
                ends -= {0, *mine}
                if kind == "bump":
                    tries = [(deal(mine, dice, rival=end), None) for end in ends]
                    found += placings * sum(
                        self._fits(self._puzzle(kind, level, *each), shape) for each in tries
                    )
                else:
                    targets = ends if kind == "reach" else [None]
                    found += placings * any(
                        self._fits(self._puzzle(kind, level, state, each), shape) for each in targets
                    )
                if found >= enough:
                    return found
        return found

    def make(self, kind: PuzzleKind, level: int) -> Puzzle:
        shapes = _shapes(kind, level, self.rules)
        shape, repeats = self._pick(shapes), 0
        for deal in range(_MOST_DEALS):
            if deal >= _DEALS_FOR_NEW_SUMS:
                shape = self._pick(shapes)
            if puzzle := self._deal(kind, level, shape):
                new_sums = deal < _DEALS_FOR_NEW_SUMS and (kind, level) not in self._short_of_sums
                if self._keep_if_new(puzzle, new_sums=new_sums):
                    return puzzle
                if (repeats := repeats + 1) == _REPEATS:
                    self._short_of_sums.add((kind, level))
        raise InvalidArgument(
            f"{self.rules} has no more {kind} puzzles at level {level}, after {len(self._states):,}: "
            "ask for fewer, or for another kind or level"
        )

    def make_for(self, fact: Fact) -> Puzzle | None:
        """Make a puzzle whose answers begin with this sum and need its pattern, if there is a new one."""

        def has_the_pattern(step: Step) -> bool:
            return (other := Fact.of(step)) is not None and other.pattern == fact.pattern

        for deal in range(_DEALS_FOR_NEW_SUMS):
            puzzle = self._deal_for(fact)
            if puzzle is None or _can_be_solved_without(puzzle, has_the_pattern):
                continue
            if self._keep_if_new(puzzle, new_sums=deal < _DEALS_FOR_NEW_SUMS // 2):
                return puzzle
        return None

    def _deal(self, kind: PuzzleKind, level: int, shape: _Shape) -> Puzzle | None:
        die = self.rules.die
        first = self._between(1, die)
        dice = first, first if shape.doubles else (first + self._between(0, die - 2)) % die + 1
        mine = [self._between(*self._spaces(kind, level, shape)) for _ in range(shape.pawns)]
        if len(set(mine)) < len(mine):
            return None
        mine = [*mine, GOAL][:2]
        state, target = self._state(mine, dice, shape.pawns), None
        if kind in ("reach", "bump"):
            move = self._pick(state.moves())
            ends = [space for space in move.after.pawns[0] if space not in (0, GOAL, *mine)]
            if not ends or not shape.allows(move):
                return None
            if kind == "reach":
                target = self._pick(ends)
            else:
                state = self._state(mine, dice, shape.pawns, rival=self._pick(ends))
        puzzle = self._puzzle(kind, level, state, target)
        return puzzle if self._fits(puzzle, shape) else None

    def _deal_for(self, fact: Fact) -> Puzzle | None:
        other = self._between(2, self.rules.die)
        if other == fact.operand:
            return None
        mine, dice = [fact.source, GOAL], (fact.operand, other)
        if fact.answer == GOAL:
            puzzle = self._puzzle("win", 1, self._state(mine, dice, 1), None)
        else:
            after = self._state(mine, dice, 1).step(fact.text).after
            if after.phase != "move":
                return None
            target = self._pick(after.moves()).after.pawns[0][0]
            state = self._state(mine, dice, 1, avoiding=(fact.answer, target))
            puzzle = self._puzzle("reach", "+-*/".index(fact.op) + 1, state, target)
        if puzzle is None or puzzle.target in mine:
            return None
        # Equal moves may be spelt with different steps. Take the spelling that begins with the fact.
        after = puzzle.state.play(fact.text)
        endings = [""] if after.phase != "move" else [str(move) for move in after.moves()]
        spelt = {move: move for move in (puzzle.state.move(f"{fact.text} {ending}") for ending in endings)}
        if not all(answer in spelt for answer in puzzle.answers):
            return None
        return replace(puzzle, answers=tuple(spelt[answer] for answer in puzzle.answers))

    def _spaces(self, kind: PuzzleKind, level: int, shape: _Shape) -> tuple[int, int]:
        """Return the lowest and the highest space for the solver's pawns."""
        if kind == "win" and shape.needs != "*":
            return GOAL - self.rules.doubles * self.rules.die, GOAL - 1
        return 1, _HIGHEST_SPACE_AT_LEVEL_1 if level == 1 and kind != "best" else GOAL - 1

    def _state(
        self,
        mine: list[int],
        dice: tuple[int, int],
        in_play: int,
        rival: int | None = None,
        avoiding: tuple[int, ...] = (),
    ) -> State:
        """Give each rival as many pawns in play as the solver has, on random empty spaces."""
        theirs = [] if rival is None else [rival]
        while len(theirs) < in_play * (self._players - 1):
            if (space := self._between(1, GOAL - 1)) not in (*mine, *theirs, *avoiding):
                theirs.append(space)
        pairs = [[*theirs[at : at + in_play], GOAL][:2] for at in range(0, len(theirs), in_play)]
        return State([mine, *pairs], rules=self.rules).roll(*dice)

    def _puzzle(self, kind: PuzzleKind, level: int, state: State, target: int | None) -> Puzzle | None:
        """Return the puzzle in this position, if it has few right moves and at least as many wrong ones."""
        # Nobody should be asked to pass up a win.
        if (state.winning_move() is not None) != (kind == "win"):
            return None
        moves = state.moves()
        pawns = moves.pawns
        if kind == "win":
            right = pawns[:, 0, 0] == GOAL
        elif kind == "reach":
            right = (pawns[:, 0] == target).any(axis=1)
        elif kind == "bump":
            right = (pawns[:, 1:] != state.pawns[1:]).any(axis=(1, 2))
        else:
            scores = win_table(self.rules).scores(moves)
            right = scores > scores.max() - _CLEAR_MARGIN
        most = 1 if kind == "best" else _MOST_ANSWERS
        if not 1 <= right.sum() <= min(most, len(moves) // 2):
            return None
        return Puzzle(kind, level, state, target, tuple(moves[right]))

    def _fits(self, puzzle: Puzzle | None, shape: _Shape) -> bool:
        if puzzle is None or not all(map(shape.allows, puzzle.answers)):
            return False
        return not (shape.needs and _can_be_solved_without(puzzle, lambda step: step.op == shape.needs))

    def _keep_if_new(self, puzzle: Puzzle, *, new_sums: bool) -> bool:
        """With `new_sums`, the pawns' places and the answer's sums must be new too, not just the state."""
        pawns, sums = puzzle.state.pawns, str(puzzle.answers[0])
        if puzzle.state in self._states or (new_sums and (pawns in self._pawns or sums in self._sums)):
            return False
        self._states.add(puzzle.state)
        self._pawns.add(pawns)
        self._sums.add(sums)
        return True

    def _between(self, low: int, high: int) -> int:
        # Python keeps `random()` the same in every release, and promises nothing for `randint()`.
        return low + int(self._rng.random() * (high - low + 1))

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[self._between(0, len(choices) - 1)]
