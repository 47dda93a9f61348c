"""Bots that misbehave, and a look at the processes that a run leaves."""

import os
import time

import psutil

import primeclimb as pc


def first(state, rng):
    return state.moves()[0]


def dawdler(state, rng):
    """Stays near Start, so its games run to the cap."""
    return min(state.moves(), key=lambda move: sum(move.after.pawns[state.player]))


def flaky(state, rng):
    """Greedy, but it raises on double tens."""
    if state.dice == (10, 10):
        raise RuntimeError("double tens")
    return pc.bots.greedy(state, rng)


def fragile(state, rng):
    """Like `flaky`, but it takes its process with it."""
    if state.dice == (10, 10):
        os._exit(7)
    return pc.bots.greedy(state, rng)


def sleeper(state, rng):
    time.sleep(600)


def counting(log):
    """A scorer that notes how many games it is asked about at once."""

    @pc.scorer
    def racer(options):
        if (games := len(set(options.game.tolist()))) > 1:
            with log.open("a") as file:
                print(games, file=file)
        return options.pawns[:, 0].sum(axis=1)

    return racer


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def workers():
    return [child for child in psutil.Process().children() if "popen_loky" in " ".join(child.cmdline())]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
