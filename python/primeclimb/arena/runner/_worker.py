"""The inside of a worker process, which plays batches until its parent hangs up."""

import os
import sys
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from primeclimb.arena.runner._host import Host
from primeclimb.arena.runner._job import Job
from primeclimb.arena.runner._processes import flush_output, settle_in
from primeclimb.arena.runner._referee import Limits, Referee


def serve(job: Job, orders: Connection, lifeline: Connection, limits: Limits | None, quiet: bool) -> None:
    """Without `limits` the bots share this process, which is faster."""
    if sys.platform != "win32":
        os.setsid()  # so that the parent can kill it and its orphans as one
    settle_in(lifeline, quiet)
    host = Host(job, remote=True) if limits is None else Referee(job, limits, lifeline, quiet)
    with closing(host), suppress(EOFError, ConnectionError):
        while True:
            batch = host.play_batch(*orders.recv())
            flush_output()
            orders.send(batch)
