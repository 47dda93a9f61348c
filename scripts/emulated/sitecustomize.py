"""Windows' clock ticks 64 times a second. Under Wine's finer one, Dask waits for ever for it to repeat."""

import time

time.time = lambda: time.time_ns() * 64 // 10**9 / 64
