"""Ending a worker along with whatever its bots started."""

import os
import signal
import sys
from contextlib import suppress

import psutil


def end_tree(root: psutil.Process) -> None:
    """Kill a process and its descendants. It may be this one, or have died already."""
    with suppress(psutil.Error):
        for process in root.children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
    if sys.platform != "win32":  # an orphan is nobody's descendant, but is still in the worker's group
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(root.pid, signal.SIGKILL)
    with suppress(psutil.Error):
        root.kill()
