"""The stated limits of a run."""

MAX_GAMES = 10**9
MAX_SECONDS = 10**9
MAX_BOTS = 256
MAX_WORKERS = 256
