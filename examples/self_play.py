"""A learner that starts from nothing, plays only itself, and ends up beating `vtable` in `classic`.

    python examples/self_play.py [games]

It is an n-tuple network, trained by TD(0) on a thousand games at a time. Its odds of winning after a move
are a sum of weights, each looked up by two small numbers, such as the spaces of two pawns.
"""

import sys
import time

import numpy as np

import primeclimb as pc

RULES = "classic"
AT_ONCE = 1000
SIDE = 102  # Every number that looks up a weight is below this.
RATE = 0.05
HURRY = 0.99  # Each move costs a little, or two beginners may settle into never leaving the first spaces.


def features(options: pc.Options) -> np.ndarray:
    """Which weights count for each option: a row for each feature, and a column for each option."""
    (low, their_low), (high, their_high) = options.pawns.T
    keepers, their_keepers = options.hands.sum(axis=2, dtype=np.int16).T
    nothing, progress, their_progress = np.zeros_like(low), low // 20, their_low // 20
    pairs = [
        *[(pawn, nothing) for pawn in (low, high, their_low, their_high)],
        (low, high),
        (their_low, their_high),
        *[(mine, theirs) for mine in (low, high) for theirs in (their_low, their_high)],  # who can bump whom
        (progress, keepers),
        (their_progress, their_keepers),
        (progress, options.draws),
        (their_progress, options.restricted[:, 1]),
    ]
    return np.array([a * SIDE + b for a, b in pairs])


class Learner:
    def __init__(self) -> None:
        count = len(features(pc.Options(pc.State(rules=RULES).roll(1, 2))))
        self.weights = np.zeros((count, SIDE * SIDE), np.float32)
        self.squares = np.ones_like(self.weights)  # AdaGrad's sums, which slow the weights that are used most

    def log_odds(self, seen: np.ndarray) -> np.ndarray:
        return sum(weights.take(row) for weights, row in zip(self.weights, seen, strict=True))

    def scores(self, options: pc.Options, seen: np.ndarray | None = None) -> np.ndarray:
        odds = self.log_odds(features(options) if seen is None else seen)
        return np.where(options.pawns[:, 0, 0] == 101, np.inf, odds)

    def learn(self, seen: np.ndarray, target: np.ndarray) -> None:
        """Nudge the chances of winning after these moves toward `target`."""
        error = target - chance(self.log_odds(seen))
        for weights, squares, row in zip(self.weights, self.squares, seen, strict=True):
            slope = np.bincount(row, error, len(weights))
            squares += slope**2
            weights += RATE * slope / np.sqrt(squares)

    def practise(self, total: int, seed: int) -> None:
        games = pc.batch.Games(AT_ONCE, rules=RULES, seed=seed)
        last_seen, last_mover, going = None, games.player, np.zeros(AT_ONCE, bool)
        while total > 0:
            mover, picks = games.player, []
            for options in games.options():
                seen = features(options)
                scores = self.scores(options, seen)
                chosen = games.play(options, scores)
                picks.append((seen[:, chosen], scores[chosen]))
            seen, scores = (np.concatenate(parts, axis=-1) for parts in zip(*picks, strict=True))
            if going.any():
                # A move was as good as the next one is: for the same player, or else for the rival.
                target = HURRY * chance(np.where(mover == last_mover, scores, -scores))
                self.learn(last_seen[:, going], target[going])
            last_seen, last_mover, going = seen, mover, ~games.done
            total -= AT_ONCE - going.sum()
            games.reset(~going)


def chance(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


def main(games: int = 50_000, stages: int = 5, match: int = 2000) -> pc.arena.MatchResult:
    learner, began = Learner(), time.perf_counter()
    for stage in range(1, stages + 1):
        learner.practise(games // stages, seed=stage << 32)
        result = pc.match(pc.scorer(learner.scores), "vtable", rules=RULES, games=match, seed=0)
        low, high = result.interval
        print(
            f"{time.perf_counter() - began:3.0f} s, {stage * (games // stages):7,} games of self-play: "
            f"it wins {result.win_rate:.1%} against vtable ({low:.1%} to {high:.1%})"
        )
    return result


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
