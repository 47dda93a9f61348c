"""Running someone else's bot in our process, and undoing what it would otherwise do to the run."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from primeclimb.bots import Bot, scorer, scoring_of
from primeclimb.games import Entrant, FaultCause

_T = TypeVar("_T")


class Guest:
    """One bot. If it changes the current folder, that holds for its own turns only."""

    def __init__(self, remote: bool) -> None:
        self._remote = remote
        self._process = os.getpid()
        self._home = self._folder = _current_folder()

    def load(self, entrant: Entrant) -> Bot | FaultCause:
        try:
            bot = self._run(entrant.load)
        except SystemExit as error:
            return FaultCause.raised(error.__cause__ or error, loading=True)
        if isinstance(bot, FaultCause):
            return bot
        scoring = scoring_of(bot)
        return partial(self._run, bot) if scoring is None else scorer(partial(self._run, scoring))

    def _run(self, code: Callable[..., _T], *arguments: object) -> _T:
        if self._folder != self._home:
            _enter(self._folder)
        try:
            return code(*arguments)
        except KeyboardInterrupt as error:
            if self._remote:
                raise SystemExit("KeyboardInterrupt") from error
            raise
        except SystemExit as error:
            if os.getpid() != self._process:  # the bot may be waiting for this status
                os._exit(error.code if isinstance(error.code, int) else int(error.code is not None))
            raise
        finally:
            if os.getpid() != self._process:  # it forked, and only one copy may go on with the run
                os._exit(0)
            self._folder = _current_folder()
            if self._folder != self._home:
                _enter(self._home)


def _current_folder() -> str:
    try:
        return os.getcwd()  # noqa: PTH109  (a Path would cost more than many a decision)
    except OSError:  # it was deleted
        return ""


def _enter(folder: str) -> None:
    with suppress(OSError):
        os.chdir(folder)
