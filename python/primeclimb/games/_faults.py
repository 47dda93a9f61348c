"""What is known about a bot that went wrong."""

import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, TypeAlias

from primeclimb._core import State
from primeclimb._text import printable
from primeclimb.bots import summarize
from primeclimb.errors import BotError
from primeclimb.show import Data

FaultKind: TypeAlias = Literal["load", "error", "exit", "illegal", "timeout", "crash"]

_LONGEST_TRACEBACK = 8000
_CALLERS = tuple(str(Path(__file__).parents[1] / package) for package in ("games", "arena", "bots/loading"))
"""The code that calls bots, which is left out of their tracebacks."""


@dataclass(frozen=True)
class Fault(Data):
    """A bot's failure in one game, which `play` repeats given the bots in `seats` and this `seed`.

    `kind` is `load`, `error` (it raised), `exit`, `illegal`, `timeout` or `crash` (it killed its process).
    """

    bot: str
    seed: int
    state: State
    kind: FaultKind
    traceback: str
    message: str
    seats: tuple[str, ...]

    def __str__(self) -> str:
        where = f"in the game {' vs '.join(self.seats)} with seed {self.seed}, at {self.state}"
        return f"{printable(f'{self.bot} {self.message}')}\n{printable(where)}"


@dataclass(frozen=True)
class FaultCause:
    """A `Fault` without its game. `message` is a sentence without its subject: "took more than 2 s"."""

    kind: FaultKind
    message: str
    traceback: str = ""

    @classmethod
    def raised(cls, error: BaseException, *, loading: bool = False) -> Self:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename.startswith(_CALLERS):
            frames = frames.tb_next
        text = "".join(traceback.format_exception(type(error), error, frames))
        if len(text) > _LONGEST_TRACEBACK:
            text = f"{text[: _LONGEST_TRACEBACK // 2]}\n...\n{text[-_LONGEST_TRACEBACK // 2 :]}"
        if loading:
            return cls("load", f"could not be loaded: {summarize(error)}", text)
        message = f"raised {summarize(error)}"
        if isinstance(error, TypeError) and not frames and "positional argument" in message:
            # None of the bot's code ran, so it was the call that failed.
            message += "; a bot takes (state, rng), and a function of the options needs @pc.scorer"
        return cls("exit" if isinstance(error, SystemExit) else "error", message, text)

    @classmethod
    def unloadable(cls, error: BotError) -> Self:
        """Describe the error that `Player.load` raised."""
        cause = error.__cause__ or error
        if isinstance(cause, BotError):  # none of the bot's code failed, so there is no traceback to show
            return cls("load", f"could not be loaded: {cause}")
        return cls.raised(cause, loading=True)

    def fault(self, seats: tuple[str, ...], seat: int, seed: int, state: State) -> Fault:
        return Fault(seats[seat], seed, state, self.kind, self.traceback or self.message, self.message, seats)


class DecisionFailed(Exception):
    """Carries a fault's cause from a decision up to whoever knows the game's names and seed."""

    def __init__(self, cause: FaultCause, state: State) -> None:
        self.cause = cause
        self.state = state

    def error(self, seats: tuple[str, ...], seed: int) -> BotError:
        return fault_error(self.cause.fault(seats, self.state.player, seed, self.state), self.__cause__)


def fault_error(fault: Fault, raised: BaseException | None = None) -> BotError:
    """Return a fault's `BotError`. Its cause is `raised`, or else it has the traceback as a note."""
    error = BotError(str(fault), bot=fault.bot, state=fault.state, seed=fault.seed)
    error.__cause__ = raised
    if raised is None and fault.traceback != fault.message:
        error.add_note("\n".join(map(printable, fault.traceback.splitlines())))
    return error
