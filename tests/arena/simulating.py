"""Comparisons on drawn scores, in place of played games."""

import numpy as np

from primeclimb.arena._compare import Evidence


def simulate(draw, mean, runs, margin, most_pairs):
    """Each run's verdict, interval and games. `draw(rng, count, mean)` gives the scores of pairs."""
    rng = np.random.default_rng(1)
    for _ in range(runs):
        evidence = Evidence(margin)
        for score in draw(rng, most_pairs, mean).tolist():
            if evidence.add(score) or evidence.add(score):
                break
        interval = evidence.pairs.interval()
        yield evidence.verdict(interval), interval, 2 * evidence.pairs.count
