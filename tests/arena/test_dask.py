"""A Dask cluster plays the games of one process, whatever becomes of its workers."""

import logging
import os
import warnings
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import psutil
import pytest

import primeclimb as pc
from primeclimb.arena import _executors
from tests.arena.players import counting, eventually, fragile

distributed = pytest.importorskip("distributed")


@contextmanager
def dask(workers, *, processes=False):
    options = {"threads_per_worker": 1, "dashboard_address": None, "silence_logs": logging.CRITICAL}
    options |= {"host": "127.0.0.1", "protocol": "tcp", "processes": processes}
    with (
        distributed.LocalCluster(n_workers=workers, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_the_job_is_sent_once_with_no_path_in_it_and_scorers_play_side_by_side(tmp_path):
    (tmp_path / "entry.py").write_text("from primeclimb.bots import greedy as bot")
    bots = [counting(log := tmp_path / "log"), tmp_path / "entry.py"]
    run = partial(pc.match, *bots, games=200, seed=1)
    with dask(1) as client, patch.object(client, "scatter", wraps=client.scatter) as scatter:
        result = run(executor=client)
    assert max(map(int, log.read_text().split())) >= 8
    assert result == run()
    ((packed,),) = (call.args for call in scatter.call_args_list)
    assert type(Path()).__name__.encode() not in packed  # another system could not make one


def test_a_run_waits_for_an_empty_cluster_and_follows_it_as_it_grows_and_shrinks(monkeypatch):
    monkeypatch.setattr(_executors, "_DESERTED_SECONDS", 0)
    monkeypatch.setattr(_executors, "_CENSUS_SECONDS", 0.1)
    run, heard = partial(pc.match, "greedy", "vtable", games=300, seed=1), []

    def hear(message, *_):
        if "no workers" in str(message):
            heard.append(message)
            client.cluster.scale(len(heard))

    def progress(done, total):
        if done == 5:
            client.cluster.scale(0)
            eventually(lambda: not client.cluster.workers)

    with dask(0) as client, warnings.catch_warnings(action="always"):
        warnings.showwarning = hear
        assert run(executor=client, progress=progress) == run()
    assert len(heard) == 2


def test_a_killed_worker_is_our_own_error_with_the_finished_games(monkeypatch):
    def fatal(token, packed, games, out):
        if games.start > 20:
            raise distributed.KilledWorker("batch", SimpleNamespace(address="here"), 3)
        return play_batch(token, packed, games, out)

    play_batch = _executors._play_batch
    with dask(1) as client, pytest.raises(pc.arena.Aborted, match="KilledWorker") as caught:
        submit = client.submit
        monkeypatch.setattr(client, "submit", lambda _, *given, **more: submit(fatal, *given, **more))
        pc.match("greedy", "vtable", seed=1, executor=client)
    result = caught.value.result
    assert result.wins == pc.match("greedy", "vtable", seed=1, games=result.games).wins


@pytest.mark.slow
def test_a_worker_process_that_is_killed_changes_nothing():
    def progress(done, total):
        if done == 50:
            psutil.Process(victims.pop()).kill()

    run = partial(pc.match, lambda state, rng: pc.bots.greedy(state, rng), "vtable", games=600, seed=1)
    with dask(2, processes=True) as client:
        victims = list(client.run(os.getpid).values())[:1]
        assert run(executor=client, progress=progress) == run()
        client.wait_for_workers(2)  # a cluster is slow to close while a worker restarts
    assert not victims


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_kills_every_worker_ends_the_run(workers):
    """A local cluster gives up on a worker that keeps dying, and may be left with none."""
    with (
        dask(workers, processes=True) as client,
        pytest.raises(pc.arena.Aborted, match=r"KilledWorker|keep dying"),
    ):
        pc.match(fragile, "greedy", seed=1, executor=client)
