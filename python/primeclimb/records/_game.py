"""A game that has been played, and its record as text and as a file."""

from functools import cached_property
from pathlib import Path
from typing import Self

from primeclimb._core import Move, State
from primeclimb._files import StrPath, write_whole
from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb._text import counted
from primeclimb.errors import ParseError
from primeclimb.records._events import turns_begun
from primeclimb.records._saved import MAX_BYTES, TOO_BIG, Record, write_record
from primeclimb.show import Report, board_svg, decisions_html


class Game(Record, Report):
    """A game, finished or not. It comes from `play`, or from a record through `load` and `loads`.

    Two games are equal when all but their names, comments and sums agree.

    Attributes:
        start: The state in which it began.
        history: Each roll, draw, whole move and correction, as an `Event`.
        pending: The steps so far of a last move that is not finished.
        seed: What decides its dice and cards, or `None` if they were real.
        names: What each seat is called.
        sums: The seats whose players do their own sums.
    """

    @property
    def rules(self) -> Rules | RuleSet:
        """The rule set."""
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
        """Return the game's record, as text."""
        return write_record(self)

    @classmethod
    def loads(cls, text: str, *, rules: str | None = None) -> Self:
        """Replay the text of a record, whether we saved it or a person typed it. It runs no code.

        Args:
            text: The record.
            rules: The game that was played, for a typed record that does not say. A record that names
                another game is refused.

        Raises:
            ParseError: A line cannot be read, or nothing says which game this is.
            IllegalMove: A line says something that the rules do not allow.
            InvalidState: The headers describe no possible game.
        """
        from primeclimb.records._reader import read_record  # slow to import, and playing does not need it

        return cls(**vars(read_record(text, rules)))

    def save(self, path: StrPath) -> None:
        """Write the record in UTF-8. If that fails, a file that was there is left as it was."""
        write_whole(path, self.dumps().encode())

    @classmethod
    def load(cls, path: StrPath, *, rules: str | None = None) -> Self:
        """Replay a record file, as `loads` does its text. The file's encoding is detected."""
        return cls.loads(decode(read_bytes(path)), rules=rules)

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


def read_bytes(path: StrPath) -> bytes:
    """The contents of a record file. One that is too large is refused without being read to its end."""
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ParseError(f"this file is too large: {TOO_BIG}")
    return data


def decode(data: bytes) -> str:
    """The text of a record file, in whatever encoding an editor saved it."""
    import chardet  # slow to import, and playing does not need it

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=MAX_BYTES)
    if found["encoding"] is None:
        raise ParseError("this is not a game record: save it as plain text, in UTF-8")
    return data.decode(found["encoding"], errors="replace")
