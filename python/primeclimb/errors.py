"""Every error that the package raises on purpose."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from primeclimb._core import State

__all__ = [
    "BotError",
    "IllegalMove",
    "InvalidArgument",
    "InvalidState",
    "MissingExtra",
    "ParseError",
    "PrimeClimbError",
    "Unsolved",
]


class PrimeClimbError(Exception):
    """The base of all the package's errors."""


class InvalidState(PrimeClimbError, ValueError):
    """A position, hand or rule set that the rules cannot hold."""


class ParseError(PrimeClimbError, ValueError):
    """Text that does not spell a move, a state or a record."""


class IllegalMove(PrimeClimbError, ValueError):
    """A step, roll or draw that this state does not allow."""


class InvalidArgument(PrimeClimbError, ValueError):
    """An argument of the right type that makes no sense, or is past a stated limit."""


class Unsolved(PrimeClimbError, ValueError):
    """Exact play was asked of rules, or a number of players, that are not solved."""


class MissingExtra(PrimeClimbError, ImportError):
    """A feature needs an optional dependency that is not installed."""


class BotError(PrimeClimbError):
    """A bot could not be loaded, or failed to answer with a legal move.

    `bot` is its name, `state` the position that it was asked about, and `seed` the seed of that game.
    Each is `None` where there is none.
    """

    def __init__(
        self, *message: object, bot: str | None = None, state: "State | None" = None, seed: int | None = None
    ) -> None:
        super().__init__(*message)
        self.bot, self.state, self.seed = bot, state, seed


class Stopped(KeyboardInterrupt):
    """Another thread stopped this one's work with a `StopFlag`. All code treats it as it does Ctrl-C."""
