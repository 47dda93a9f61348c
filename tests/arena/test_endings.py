"""Every orderly end of a run reports the games that were finished."""

import signal
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

import primeclimb as pc


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_is_like_ctrl_c_though_it_comes_twice(name):
    number = getattr(signal, name, None) or pytest.skip(f"this system has no {name}")

    def progress(done, total):
        if done == 7:
            try:
                signal.raise_signal(number)
            finally:
                signal.raise_signal(number)

    before = signal.signal(number, signal.SIG_DFL)
    try:
        with pytest.raises(pc.arena.Interrupted) as caught:
            pc.match("greedy", "vtable", seed=1, progress=progress)
        assert signal.getsignal(number) == signal.SIG_DFL
    finally:
        signal.signal(number, before)
    assert (caught.value.signal, caught.value.result.games) == (number, 7)


def test_a_programs_own_handler_is_left_alone():
    heard = []
    before = signal.signal(signal.SIGTERM, lambda *_: heard.append(1))
    try:
        result = pc.match(
            "greedy", "vtable", games=2, progress=lambda *_: signal.raise_signal(signal.SIGTERM)
        )
    finally:
        signal.signal(signal.SIGTERM, before)
    assert (result.games, len(heard)) == (2, 3)


def test_a_broken_executor_is_our_own_error_with_the_finished_games():
    class Breaking:
        _max_workers, left = 1, 5

        def submit(self, *call):
            future = Future()
            self.left -= 1
            if self.left < 0:
                future.set_exception(BrokenProcessPool("a child died"))
            else:
                future.set_result(call[0](*call[1:]))
            return future

    with pytest.raises(pc.arena.Aborted, match="BrokenProcessPool: a child died") as caught:
        pc.match("greedy", "vtable", seed=1, executor=Breaking())
    result = caught.value.result
    assert result.interrupted
    assert result.wins == pc.match("greedy", "vtable", seed=1, games=result.games).wins


def test_an_executor_that_was_shut_down_has_no_games_to_show():
    with ThreadPoolExecutor(1) as executor:
        pass
    with pytest.raises(pc.arena.Aborted, match="shutdown") as caught:
        pc.match("greedy", "vtable", executor=executor)
    assert caught.value.result is None
