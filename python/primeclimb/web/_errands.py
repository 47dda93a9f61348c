"""Working out an answer in a thread, and stopping a bot in it when nobody is waiting any more."""

import asyncio
import ctypes
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_AGAIN_SECONDS = 0.1


class Abandoned(KeyboardInterrupt):
    """It is Ctrl-C for one thread: the package lets that through, and leaves its tables and files whole."""


class _Errand(threading.Thread, Generic[T]):
    """A pool's threads are joined at exit, so a bot that never answers would outlast Ctrl-C in one."""

    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.answer: Future[T] = Future()
        self.stoppable = False

    def run(self) -> None:
        with suppress(Abandoned):
            if self.answer.set_running_or_notify_cancel():
                try:
                    self.answer.set_result(self._work())
                except Exception as error:
                    self.answer.set_exception(error)

    def stop(self) -> None:
        """Again and again, since a bot may catch it."""
        while self.is_alive():
            if self.stoppable and self.ident is not None:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.ident), ctypes.py_object(Abandoned)
                )
            time.sleep(_AGAIN_SECONDS)


@contextmanager
def stoppable() -> Iterator[None]:
    """Within this, an answer's work is interrupted if its request is abandoned. Other work ends by itself."""
    errand = threading.current_thread()
    assert isinstance(errand, _Errand)
    errand.stoppable = True
    try:
        yield
    finally:
        errand.stoppable = False


async def run_errand(work: Callable[[], T], hung_up: Awaitable[object]) -> T | None:
    """What `work` returns, or `None` if `hung_up` comes first."""
    errand = _Errand(work)
    errand.start()
    answer, gone = asyncio.wrap_future(errand.answer), asyncio.ensure_future(hung_up)
    either: list[asyncio.Future[Any]] = [answer, gone]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        return answer.result() if answer.done() else None
    finally:
        gone.cancel()
        if answer.cancel():
            threading.Thread(target=errand.stop, daemon=True).start()
