import signal
import subprocess
import sys

import pytest

from tests.reference import KEEPERS

INTERRUPTED = 0xC000013A if sys.platform == "win32" else -signal.SIGINT

# The signal comes from a second thread, which only runs if the call has given up the GIL.
PROGRAM = """
import signal, threading, numpy as np, primeclimb as pc
signal.signal(signal.SIGINT, signal.default_int_handler)
pawns, dice = np.tile([[14, 30], [3, 50]], (3_000_000, 1, 1)), np.full((3_000_000, 2), 2)
successors = pc.batch.successors
threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
{call}
print("finished")
"""


@pytest.mark.parametrize(
    "call",
    [
        "pc.rollout(pc.State(rules='classic'), games=10**6, threads=2)",
        "pc.hint(pc.State(rules='classic').roll(2, 2), depth=3)",
        "pc.perft(pc.State(), 10)",
        "successors(pawns, dice, rules='classic-nocards', threads=2)",
        f"pc.State([(30, 60), (10, 20), (40, 50)], rules='classic', hands=[{KEEPERS}, [], []])"
        ".roll(2, 2).moves()",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    run = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(call=call)], capture_output=True, text=True, timeout=120
    )
    assert (run.returncode, run.stdout) == (INTERRUPTED, "")
    assert "KeyboardInterrupt" in run.stderr
