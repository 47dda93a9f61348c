"""Comparisons on drawn scores, in place of played games."""

import numpy as np

from primeclimb.arena._compare import Evidence


def simulate(draw, mean, runs, margin, most_seeds, players=2):
    """Each run's verdict, interval and games. `draw(rng, count, mean)` gives the mean score of each seed."""
    rng = np.random.default_rng(1)
    for _ in range(runs):
        evidence = Evidence(margin, players)
        for score in draw(rng, most_seeds, mean).tolist():
            if any(evidence.add(score) for _ in range(players)):
                break
        interval = evidence.seeds.interval()
        yield evidence.verdict(interval), interval, players * evidence.seeds.count
