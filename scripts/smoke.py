"""Check an installed primeclimb: it plays a game, runs a bot file and solves.

    python scripts/smoke.py            the package itself
    python scripts/smoke.py plot web   these extras instead

It needs only the standard library, runs on Linux, macOS and Windows, and works in a temporary
folder with a table cache of its own.
"""

import contextlib
import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import threading
import urllib.request
from pathlib import Path

COMMAND = [sys.executable, "-m", "primeclimb"]
PATIENCE = 600
BOT = """
def bot(state, rng):
    return max(state.moves(), key=lambda move: sum(move.after.pawns[state.player]))
"""


def expect(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {complaint}")


def run(*command: str) -> str:
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE,
    )
    expect(done.returncode == 0, f"{' '.join(command)}\n{done.stdout}{done.stderr}")
    return done.stdout


def script_is_installed() -> None:
    import primeclimb as pc

    script = Path(sysconfig.get_path("scripts"), "primeclimb")
    expect(pc.__version__ in run(str(script), "--version"), "the command reports another version")


def plays_a_game() -> None:
    import primeclimb as pc

    for rules in pc.Rules:
        game = pc.play(["vtable", "greedy"], rules=rules, seed=1)
        game.save("game.txt")
        expect(game.winner is not None, f"nobody won {rules}")
        expect(pc.Game.load("game.txt").final == game.final, f"the {rules} record replays differently")
    told = run(*COMMAND, "play", "vtable", "greedy", "--seed", "1")
    expect("wins" in told, f"the game in the terminal had no winner:\n{told}")


def runs_a_bot_file() -> None:
    path = Path("my bot.py").resolve()
    path.write_text(BOT, encoding="utf-8")
    match = [*COMMAND, "match", str(path), "random", "--games", "40", "--seed", "1", "--json"]
    alone, shared = (json.loads(run(*match, "--workers", workers))["wins"] for workers in "12")
    expect(sum(alone) == 40 and alone[0] > 30, f"the bot should beat random, but the wins were {alone}")
    expect(alone == shared, f"one worker gave {alone}, and two gave {shared}")


def solves() -> None:
    run(*COMMAND, "solve")
    chance = run(sys.executable, "-c", "import primeclimb as pc; print(pc.win_table().array[0, 0])")
    expect(abs(float(chance) - 0.525906) < 1e-5, f"the first player's chance came out as {chance}")


def dask() -> None:
    from distributed import Client

    import primeclimb as pc

    with Client(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        wins = pc.match("vtable", "greedy", games=20, seed=1, executor=client).wins
    expect(wins == pc.match("vtable", "greedy", games=20, seed=1).wins, "Dask played other games")


def gymnasium() -> None:
    from gymnasium import make
    from gymnasium.utils.env_checker import check_env

    check_env(make("primeclimb.envs.gymnasium:PrimeClimb-v0").unwrapped)


def openspiel() -> None:
    import pyspiel

    from primeclimb.envs.openspiel import PrimeClimbGame

    pyspiel.random_sim_test(PrimeClimbGame(), num_sims=1, serialize=True, verbose=False)


def pettingzoo() -> None:
    from pettingzoo.test import api_test

    from primeclimb.envs.pettingzoo import env

    api_test(env(), num_cycles=100)


def plot() -> None:
    run(*COMMAND, "plot", "one-pawn")
    expect(Path("duel-one-pawn.png").read_bytes().startswith(b"\x89PNG"), "the plot is not a PNG")


def worksheet() -> None:
    run(*COMMAND, "worksheet", "sheet.pdf", "--count", "2")
    expect(Path("sheet.pdf").read_bytes().startswith(b"%PDF"), "the worksheet is not a PDF")


def web() -> None:
    command = [*COMMAND, "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        watchdog = threading.Timer(PATIENCE, server.kill)
        watchdog.start()
        try:
            told = server.stdout.readline()
            address = re.search(r"http://(127\.0\.0\.1|localhost):\d+", told)
            expect(address is not None, f"the server gave no address: {told}")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(address[0], timeout=PATIENCE).read().decode()
            files = re.findall(r'(?:src|href)="/?([\w/-]+\.(?:js|css))"', page)
            expect(bool(files), "the page loads no script or style sheet")
            for file in files:
                direct.open(f"{address[0]}/{file}", timeout=PATIENCE).close()
        finally:
            watchdog.cancel()
            server.kill()


PACKAGE = (script_is_installed, plays_a_game, runs_a_bot_file, solves)
EXTRAS = {check.__name__: check for check in (dask, gymnasium, openspiel, pettingzoo, plot, web)}
EXTRAS["print"] = worksheet


def main() -> None:
    unknown = set(sys.argv[1:]) - set(EXTRAS)
    expect(not unknown, f"no check for {', '.join(sorted(unknown))}; the extras are {', '.join(EXTRAS)}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, contextlib.chdir(folder):
        os.environ["PRIMECLIMB_CACHE"] = str(Path(folder, "cache"))
        for check in [EXTRAS[name] for name in sys.argv[1:]] or PACKAGE:
            check()
            print(f"ok: {check.__name__.replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    main()
