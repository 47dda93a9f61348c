"""Windows' clock ticks 64 times a second. Wine's is far finer, and Dask waits for ever to see it stand still."""

import time

time.time = lambda: time.time_ns() * 64 // 10**9 / 64
