"""Fit `expert`'s networks by self-play, and store them in the package.

    python scripts/fit_expert.py                 every table and network
    python scripts/fit_expert.py junior classic  only these networks, keeping the rest

Each round plays games with the network so far, then moves it towards the TD(lambda) returns of the last
few rounds. Seeded, but training uses BLAS, so another machine fits slightly different weights.
"""

import argparse
import time
from pathlib import Path
from random import Random

import expert_facts
import numpy as np
from expert_learner import Learner
from expert_selfplay import self_play

import primeclimb as pc
from primeclimb.judge import _network
from primeclimb.judge._estimate import Estimator
from primeclimb.judge._features import Features

JUDGE = Path(__file__).parents[1] / "python" / "primeclimb" / "judge"
ROUNDS = 24
REPLAYED_ROUNDS = 8
# By network: the games of a round, for each number of players. Solved games need a network only for
# hints while their table is on its way.
GAMES = {
    "duel": {2: 40},
    "classic-nocards": {2: 16, 3: 12, 4: 12},
    "classic": {2: 150, 3: 150, 4: 250},
    "classic+table": {2: 1000},
    "junior": {2: 160, 3: 14, 4: 10},
    "junior-instant": {2: 60, 3: 14, 4: 10},
}


def fit(name, facts, scale, seed):
    rules, _, with_table = name.partition("+")
    features = Features(rules, facts, pc.win_table("classic-nocards") if with_table else None)
    rng = Random(seed)
    learner = Learner(features, rules, seed)
    replay = []
    for number in range(ROUNDS):
        done = number / (ROUNDS - 1)
        estimator = Estimator(rules, features, learner.network())
        # Early rounds only need to get the policy roughly right.
        size = scale * min(1, 0.3 + 1.4 * done)
        fresh = [
            self_play(estimator, players, max(1, round(games * size)), rng)
            for players, games in GAMES[name].items()
        ]
        replay = [*replay[-(REPLAYED_ROUNDS - 1) * len(fresh) :], *map(learner.remember, fresh)]
        # Returns with the dice averaged out are quiet enough to follow far, and to learn from repeatedly.
        trace, passes = (0.7, 4) if estimator.looks_ahead else (max(0.4, 0.9 - done), 1)
        for _ in range(passes):
            error = learner.train(replay, trace, rate=0.003 * (1.02 - done))
        decisions = sum(len(games.following) for games in fresh)
        print(f"{name} {number + 1}: {decisions} decisions, error {error:.4f}, {time.process_time():.0f} s")
    return learner.network()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("networks", nargs="*", help=f"any of {', '.join(GAMES)}")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=JUDGE / _network.FILE)
    args = parser.parse_args()
    if unknown := set(args.networks) - set(GAMES):
        parser.error(f"no network is called {', '.join(sorted(unknown))}")

    arrays = dict(_network.archive()) if args.networks else {"version": _network.VERSION}
    for name in args.networks or GAMES:
        rules = name.partition("+")[0]
        facts = _network.folder(arrays, f"facts/{rules}") or expert_facts.facts(rules)
        arrays |= {f"facts/{rules}/{key}": fact for key, fact in facts.items()}
        network = fit(name, facts, args.scale, args.seed)
        arrays |= {f"network/{name}/{key}": weights for key, weights in network._asdict().items()}
    partial = args.output.with_suffix(".part.npz")
    np.savez_compressed(partial, **arrays)
    partial.replace(args.output)


if __name__ == "__main__":
    main()
