"""Working out an answer in a thread, and stopping when nobody is waiting for it any more."""

import asyncio
import ctypes
import threading
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from primeclimb.web._lane import Lane
from primeclimb.web._requests import Json

_AGAIN_SECONDS = 0.1

_lane = Lane()


class Abandoned(KeyboardInterrupt):
    """It is Ctrl-C for one thread: the package lets that through, and leaves its tables and files whole."""


class News(NamedTuple):
    content: Json
    last: bool


class _Errand(threading.Thread):
    """A pool's threads are joined at exit, so a bot that never answers would outlast Ctrl-C in one."""

    def __init__(self, work: Callable[[], Json], heavy: bool) -> None:
        super().__init__(daemon=True)
        self._work, self._heavy, self._loop = work, heavy, asyncio.get_running_loop()
        self.outbox: asyncio.Queue[News | Exception] = asyncio.Queue()
        self.stoppable = self.abandoned = False

    def run(self) -> None:
        with suppress(Abandoned):
            try:
                self.post(News(self._in_its_turn() if self._heavy else self._work(), True))
            except Exception as error:
                self.post(error)

    def _in_its_turn(self) -> Json:
        _lane.enter(self)
        try:
            give_way()
            return self._work()
        finally:
            _lane.leave(self)

    def post(self, message: News | Exception) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self.outbox.put_nowait, message)

    def abandon(self) -> None:
        self.abandoned = True
        self.outbox.put_nowait(News({}, True))
        threading.Thread(target=self._interrupt, daemon=True).start()

    def _interrupt(self) -> None:
        """Again and again, since a bot may catch it."""
        while self.is_alive():
            if self.stoppable and self.ident is not None:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.ident), ctypes.py_object(Abandoned)
                )
            time.sleep(_AGAIN_SECONDS)


def _this_errand() -> _Errand:
    errand = threading.current_thread()
    assert isinstance(errand, _Errand)
    return errand


@contextmanager
def stoppable() -> Iterator[None]:
    """Within this, an answer's work is interrupted if its request is abandoned."""
    errand = _this_errand()
    errand.stoppable = True
    try:
        yield
    finally:
        errand.stoppable = False


def give_way(news: Json | None = None) -> None:
    """Heavy work calls this often: it tells the page any `news`, lets others run, and ends if abandoned."""
    errand = _this_errand()
    if news is not None:
        errand.post(News(news, False))
    if not errand.abandoned:
        _lane.give_way(errand)
    if errand.abandoned:
        raise Abandoned


async def run_errand(
    work: Callable[[], Json], hung_up: Awaitable[object], *, heavy: bool
) -> AsyncGenerator[News, None]:
    """The news that `work` gives, and last what it returns, unless `hung_up` comes first."""
    errand, finished = _Errand(work, heavy), False
    errand.start()
    gone = asyncio.ensure_future(hung_up)
    gone.add_done_callback(lambda _: None if finished else errand.abandon())
    try:
        while not finished:
            message = await errand.outbox.get()
            finished = isinstance(message, Exception) or message.last
            if isinstance(message, Exception):
                raise message
            yield message
    finally:
        gone.cancel()
