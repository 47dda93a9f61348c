from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, Protocol, Self, SupportsIndex, final, overload, type_check_only

import numpy as np
from numpy.typing import NDArray

from primeclimb._rules import Rules, RuleSet

__version__: str
RED: frozenset[int]
GOAL: int
MAX_PLAYERS: int
MAX_BLANKS: int
MAX_ROWS: int
MAX_TEXT: int
SETTINGS: list[tuple[str, list[str]]]
"""Each setting but the two lists of cards, with the words for its values."""
BLANK_FAMILIES: list[tuple[str, int, int]]
"""What a blank may be: a name, and the least and the greatest number that may follow it."""

@type_check_only
class _Random(Protocol):
    def random(self) -> float: ...

@final
class State:
    """A position, immutable, in any phase of a turn."""

    def __new__(
        cls,
        pawns: Iterable[Iterable[SupportsIndex]] | None = None,
        *,
        rules: str = "duel",
        players: SupportsIndex | None = None,
        player: SupportsIndex = 0,
        hands: Iterable[Iterable[str]] | None = None,
        discard: Iterable[str] = (),
        restricted: Iterable[SupportsIndex] = (),
    ) -> Self: ...
    @classmethod
    def parse(cls, text: str) -> State: ...
    @property
    def rules(self) -> Rules | RuleSet: ...
    @property
    def players(self) -> int: ...
    @property
    def pawns(self) -> tuple[tuple[int, int], ...]: ...
    @property
    def player(self) -> int: ...
    @property
    def phase(self) -> Literal["roll", "move", "draw", "over"]: ...
    @property
    def dice(self) -> tuple[int, ...]: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def hands(self) -> tuple[tuple[str, ...], ...]: ...
    @property
    def deck(self) -> tuple[str, ...]: ...
    @property
    def discard(self) -> tuple[str, ...]: ...
    @property
    def restricted(self) -> tuple[int, ...]: ...
    @property
    def landed(self) -> tuple[int, ...]: ...
    @property
    def card(self) -> str | None: ...
    @property
    def magic(self) -> tuple[int, ...]:
        """The spaces of the pawns that have earned the magic move now due; else `()`."""
    @property
    def began(self) -> tuple[int | None, int | None]:
        """During a move, the red space on which each of the mover's pawns began, and so cannot land."""
    def roll(self, a: SupportsIndex, b: SupportsIndex) -> State: ...
    def draw(self, card: str) -> State: ...
    def chances(self) -> list[tuple[float, tuple[int, int] | str, State]]: ...
    def sample(self, rng: _Random) -> State: ...
    def outcome(self, uniform: float) -> tuple[int, int] | str:
        """The roll or card that `sample` picks when `rng.random()` gives `uniform`."""
    def moves(self, limit: SupportsIndex | None = 50_000) -> Moves: ...
    def steps(self) -> list[Step]: ...
    def move(self, text: str) -> Move: ...
    def step(self, text: str) -> Step: ...
    def play(self, what: Move | Step | str) -> State: ...
    def _spell(self, text: str) -> list[Step]:
        """The steps that this text spells, which need not finish the move."""
    def _forced(self, card: str) -> Step | None:
        """The choice that drawing this action card applies at once, if it does."""
    def _repr_svg_(self) -> str: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Step:
    """One die, keeper, magic move or choice."""

    @property
    def kind(self) -> str:
        """`die`, `shift`, `sweep`, `restrict`, `magic`, `end`, or the name of an action card."""
    @property
    def player(self) -> int: ...
    @property
    def source(self) -> int | None: ...
    @property
    def op(self) -> Literal["+", "-", "*", "/"] | None: ...
    @property
    def operand(self) -> int | None: ...
    @property
    def target(self) -> int | None: ...
    @property
    def magic(self) -> Literal["next-red", "double"] | None:
        """Which magic move it is."""
    @property
    def seats(self) -> tuple[int, ...]:
        """Whom the step names: a rival (`restrict`, `steal`) or the pawns' owners (`sixty-four`, `swap`)."""
    @property
    def card(self) -> str | None:
        """The keeper that the step spends or steals."""
    @property
    def bumps(self) -> tuple[tuple[int, int, int], ...]: ...
    @property
    def before(self) -> State: ...
    @property
    def after(self) -> State: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Move:
    """A whole decision, up to the next roll or draw."""

    @property
    def player(self) -> int: ...
    @property
    def steps(self) -> tuple[Step, ...]: ...
    @property
    def bumps(self) -> tuple[tuple[int, int, int], ...]: ...
    @property
    def before(self) -> State: ...
    @property
    def after(self) -> State: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Move, /) -> bool: ...
    def __le__(self, other: Move, /) -> bool: ...
    def __gt__(self, other: Move, /) -> bool: ...
    def __ge__(self, other: Move, /) -> bool: ...

@final
class Moves(Sequence[Move]):
    """One move for each distinct state in which a decision can end."""

    @property
    def complete(self) -> bool: ...
    @property
    def pawns(self) -> NDArray[np.int16]: ...
    @property
    def draws(self) -> NDArray[np.bool_]:
        """Whether each move earns a card."""
    @property
    def keepers(self) -> tuple[str, ...]:
        """The sorted names of the rule set's keepers."""
    @property
    def hands(self) -> NDArray[np.int8]:
        """How many of each of `keepers` each seat holds after each move."""
    @property
    def restricted(self) -> NDArray[np.bool_]:
        """Whether each seat is restricted after each move."""
    @property
    def _features(self) -> NDArray[np.int16]:
        """A row for each move: pawns that earn a draw, the mover's keepers left, restricted seats.

        The keepers are `shift-1` to `shift-9`, `sweep` and `restrict`: the shape is `(n, 12 + players)`.
        """
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Move]: ...
    @overload
    def __getitem__(self, index: int | np.integer, /) -> Move: ...
    @overload
    def __getitem__(self, index: slice | NDArray[np.integer | np.bool_], /) -> list[Move]: ...

def factors(n: SupportsIndex) -> tuple[int, ...]: ...
def colors(n: SupportsIndex) -> tuple[str, ...]:
    """One of `orange`, `green`, `blue`, `purple` and `red` for each prime factor; `("grey",)` for 0 and 1."""

def perft(state: State, depth: SupportsIndex) -> int: ...
def successors(
    pawns: NDArray[np.int64], dice: NDArray[np.int64], rules: str, threads: SupportsIndex
) -> tuple[NDArray[np.int16], NDArray[np.int64]]: ...
def rules_named(name: str, changes: Sequence[tuple[str, str]] = ...) -> Rules | RuleSet:
    """The member of `Rules` for a preset, however it is spelt, and else the `RuleSet`."""

def describe_rules(
    rules: str,
) -> tuple[list[tuple[str, str]], str, list[str], str, str, list[tuple[str, str, int | None, int, bool]]]: ...
def cards() -> list[tuple[str, int, bool]]: ...
def pairs() -> NDArray[np.int16]:
    """Each pair of spaces as a row, in the order of the tables' rows."""

def pair_index(pair: Iterable[SupportsIndex]) -> int: ...

SOLVABLE: tuple[str, ...]
TABLE_VERSION: int
TABLE_HEADER_BYTES: int

def expected_turns(rules: str) -> NDArray[np.float64]:
    """The cooperative table, by pair index."""

def solve_into(
    table: NDArray[np.float32],
    rules: str,
    threads: SupportsIndex | None,
    tolerance: float,
    watch: Callable[[int, float], object],
) -> float:
    """Fill the table and return its residual.

    `watch(sweeps, residual)` is called after each sweep and many times a second between; it may raise.
    """

def table_header(rules: str, residual: float, body: NDArray[np.uint8]) -> bytes: ...
def parse_table(data: NDArray[np.uint8]) -> tuple[str, float]:
    """The rules and residual of a sound table file; else a `ParseError` that says what is wrong."""
