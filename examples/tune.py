"""Tune a readable heuristic for `classic` on a suite of positions, and enter it as a scorer.

    pip install cma
    python examples/tune.py

Each trial grades the bot on the same decisions, so it takes a few hundredths of a second and has no noise.
"""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice

import cma
import numpy as np

import primeclimb as pc

RULES = "classic"
TURNS = pc.value_table(RULES).array  # TURNS[low, high] is how many turns those pawns need to finish


def features(options: pc.Options) -> dict[str, np.ndarray]:
    """What a player might look at after each move. In the arrays of `options`, the mover comes first."""
    (low, their_low), (high, their_high) = options.pawns.T
    held = dict(zip(options.keepers, options.hands[:, 0].T, strict=True))
    shifts = sum(held[f"shift-{number}"] for number in range(1, 10))
    mine, theirs = TURNS[low, high], TURNS[their_low, their_high]
    return {
        "turns that I need": mine,
        "a pawn safely home": high == 101,
        "turns that they need": theirs,
        "turns that they need, with a pawn home": theirs * (their_high == 101),
        "their pawns on Start": (their_low == 0) * 1 + (their_high == 0),
        "shifts held": shifts,
        "shifts held, with a pawn home": shifts * (high == 101),
        "sweeps held": held["sweep"],
        "their last pawn restricted": options.restricted[:, 1] * (their_high == 101),
        "draws a card": options.draws,
    }


def score(weights: np.ndarray, options: pc.Options) -> pc.bots.Scores:
    """Take a win, or else the move with the highest weighted sum of the features."""
    values = features(options).values()
    return options.pawns[:, 0, 0] == 101, sum(w * value for w, value in zip(weights, values, strict=True))


def bot_with(weights: np.ndarray) -> pc.bots.Bot:
    return pc.scorer(partial(score, weights), limit=1000)


def decisions_of(bot: pc.bots.Bot) -> Iterator[pc.State]:
    """The bot's own decisions against `expert`. They tune it better than those of `Suite.sample`."""
    for seed in count():
        seat = seed % 2
        game = pc.play(["expert", bot] if seat else [bot, "expert"], rules=RULES, seed=seed)
        yield from (state for state, _ in game.decisions if state.player == seat)


def tune(decisions: int = 3000, trials: int = 500) -> np.ndarray:
    """Search for the weights that lose least on a suite of this many decisions."""
    start = [1, 1, 0, 0, 2, 0, 1, 1, 2]  # a shift or a draw is worth two turns
    suite = pc.Suite(islice(decisions_of(bot_with(np.r_[-1, start])), decisions))
    names = list(features(pc.Options(suite.states[0])))

    def loss(others: np.ndarray) -> float:
        """Only the weights' ratios matter, so the first stays at -1."""
        return suite.grade(bot_with(np.r_[-1, others])).loss_per_move

    _, search = cma.fmin2(loss, start, 0.5, {"maxfevals": trials, "seed": 1, "verbose": -9})
    weights = np.r_[-1, search.result.xfavorite]
    for name, weight in zip(names, weights, strict=True):
        print(f"{weight:6.2f}  {name}")
    return weights


if __name__ == "__main__":
    print(pc.match(bot_with(tune()), "vtable", rules=RULES, games=2000, seed=2))
