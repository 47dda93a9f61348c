"""What every question about a position names."""

from typing import Annotated

from pydantic import Field

from primeclimb._core import MAX_PLAYERS, State
from primeclimb._rules import seat_letter
from primeclimb.show import as_rivals
from primeclimb.web._requests import Body, Word

StateText = Annotated[str, Field(max_length=2000)]


class Seated(Body):
    names: list[Word] = Field(default_factory=list, max_length=MAX_PLAYERS)
    """Of the game that the position came from."""

    def called(self, state: State) -> list[str]:
        """A seat that has no name goes by its letter."""
        return [*self.names, *map(seat_letter, range(len(self.names), state.players))][: state.players]

    def rivals(self, state: State) -> list[str]:
        return as_rivals(self.called(state))


class Subject(Seated):
    state: StateText
    played: Word | None = None
    """The move that was made there."""
