"""A game that has been played."""

from functools import cached_property
from typing import Self

from primeclimb._core import Move, State
from primeclimb._files import StrPath, write_whole
from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb._text import counted
from primeclimb.records._events import turns_begun
from primeclimb.records._reader import read_record
from primeclimb.records._record import Record, write_record
from primeclimb.records._record_file import decode, read_bytes
from primeclimb.show import Report, board_svg, decisions_html


class Game(Record, Report):
    """A game, finished or not: its `start`, its `history` of events, and the `names` by seat.

    `seed` is `None` for a record that gives none. Games are equal when all but names and comments agree.
    """

    @property
    def rules(self) -> Rules | RuleSet:
        return self.start.rules

    @property
    def winner(self) -> int | None:
        """The winning seat, or `None` if the game stopped before anyone won."""
        return self.final.winner

    @cached_property
    def turns(self) -> int:
        """How many turns were begun, by all seats together."""
        return turns_begun(self.start) + sum(isinstance(event.what, tuple) for event in self.history)

    @cached_property
    def decisions(self) -> list[tuple[State, Move]]:
        """Each whole move, with the state in which it was chosen."""
        return [(before, what) for before, what, _ in self.history if isinstance(what, Move)]

    def dumps(self) -> str:
        """The game's record, as text."""
        return write_record(self)

    @classmethod
    def loads(cls, text: str) -> Self:
        """Replay the text of a record."""
        return cls(**vars(read_record(text)))

    def save(self, path: StrPath) -> None:
        """Write the record. If that fails, a file that was there is left as it was."""
        write_whole(path, self.dumps().encode())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Replay a record file."""
        return cls.loads(decode(read_bytes(path)))

    def _fields(self) -> dict[str, object]:
        names = ("rules", "names", "seed", "winner", "turns", "start", "final", "decisions")
        return {name: getattr(self, name) for name in names}

    def _repr_html_(self) -> str:
        moves = decisions_html([move for _, move in self.decisions], self.names)
        return super()._repr_html_() + board_svg(self.final) + moves

    def _lines(self) -> list[str]:
        seat = self.winner
        ending = "unfinished" if seat is None else f"{self.names[seat]} ({seat_letter(seat)}) won"
        seed = "" if self.seed is None else f", seed {self.seed}"
        title = f"{' vs '.join(self.names)}, {self.rules} rules{seed}"
        return [f"{title}: {ending} after {counted(self.turns, 'turn')}"]
