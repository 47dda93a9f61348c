"""Train a small network to judge `classic` moves as the engine does, and enter it as a scorer.

pip install scikit-learn
python examples/distill.py
"""

import numpy as np
from sklearn.neural_network import MLPRegressor

import primeclimb as pc

RULES = "classic"
LIMIT = 2000
ROWS_A_DECISION = 16


def lesson(games: pc.batch.Games, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Play a move in every game. Return the observations after some of the moves, and their labels."""
    inputs, labels = [], []
    for options in games.options(limit=LIMIT):
        # Keep about as many rows of a long list as of a short one, so that large hands do not swamp the rest.
        keep = rng.random(len(options)) * np.bincount(options.game)[options.game] < ROWS_A_DECISION
        worth = pc.evaluate(options)[:, 0]  # the mover's chance of winning
        keep[games.play(options, worth + rng.normal(0, 0.01, len(worth)))] = True
        inputs.append(options[keep].observations())
        labels.append(worth[keep])
    games.reset(games.done)
    return np.concatenate(inputs), np.concatenate(labels)


def train(lessons: int = 100, at_once: int = 2000) -> pc.bots.Bot:
    games, rng = pc.batch.Games(at_once, rules=RULES, seed=1), np.random.default_rng(1)
    network = MLPRegressor(hidden_layer_sizes=(96, 32), learning_rate_init=0.002, random_state=1)
    for done in range(lessons):
        inputs, chances = lesson(games, rng)
        # Batches grow, so that the weights settle. The labels are log odds, kept finite.
        network.batch_size = min(int(128 * 32 ** (done / lessons)), len(inputs))
        network.partial_fit(inputs, np.log((chances + 0.02) / (1.02 - chances), dtype=np.float32))

    @pc.scorer(limit=LIMIT)
    def student(options: pc.Options) -> pc.bots.Scores:
        return options.pawns[:, 0, 0] == 101, network.predict(options.observations())

    return student


if __name__ == "__main__":
    print(pc.grade(train(), rules=RULES, games=200, seed=2))
