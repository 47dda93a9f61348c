"""TD(lambda) for `expert`'s network: Adam on the cross-entropy, in whitened coordinates."""

import numpy as np

import primeclimb as pc
from primeclimb.judge import _network, _seats

UNITS = 32
BATCH = 256
DECAY = 0.02
RACE = {"turns": -0.4, "draws": 0.3, "saving": 0.3}
"""The strength that learning starts from: enough for games to end."""


class Learner:
    def __init__(self, features, rules, seed):
        self.features = features
        self.rng = np.random.default_rng(seed)
        names = list(features(_seats.of_states([pc.State(rules=rules)])))
        size = 2 * len(names)
        self.prior = np.zeros((1 + UNITS, size))
        self.prior[0, : len(names)] = [RACE.get(name, 0) for name in names]
        self.whiten = None
        hidden = self.rng.normal(0, size**-0.5, self.prior.shape)
        hidden[0] = 0
        self.weights = [hidden.astype(np.float32), np.zeros(UNITS, np.float32)]
        self.moments = [np.zeros((2, *weights.shape), np.float32) for weights in self.weights]
        self.steps = 0

    def network(self):
        hidden, output = (weights.astype(np.float64) for weights in self.weights)
        learned = 0 if self.whiten is None else hidden @ self.whiten
        return _network.Network(_network.snap(self.prior + learned), _network.snap(output))

    def remember(self, games):
        """The games, their whitened inputs `(n, players, inputs)`, and the prior's strengths."""
        inputs = _network.inputs(self.features(games.positions), games.positions.shape[1:]).T
        if self.whiten is None:
            self.whiten = whitening(inputs.reshape(-1, inputs.shape[2]))
        inputs = np.ascontiguousarray(inputs, np.float32)
        white = inputs.reshape(-1, inputs.shape[2]) @ self.whiten.T.astype(np.float32)
        return games, white.reshape(inputs.shape), inputs @ self.prior[0].astype(np.float32)

    def train(self, replay, trace, rate):
        """One pass over the replayed games. Returns the root mean square error against the targets."""
        batches = []
        for games, inputs, prior in replay:
            targets = returns(games, self.forward(inputs, prior)[1], trace)
            rows = self.rng.permutation(np.flatnonzero(games.following != np.arange(len(targets))))
            batches += [
                (inputs, prior, targets, part) for part in np.array_split(rows, -(-len(rows) // BATCH))
            ]
        errors = []
        for index in self.rng.permutation(len(batches)):
            inputs, prior, targets, rows = batches[index]
            errors.append(self.step(inputs[rows], prior[rows], targets[rows], rate))
        return np.mean(errors) ** 0.5

    def forward(self, inputs, prior):
        hidden, output = self.weights
        units = inputs.reshape(-1, inputs.shape[2]) @ hidden.T
        active = np.maximum(units[:, 1:], 0)
        shares = np.exp(prior + (units[:, 0] + active @ output).reshape(prior.shape))
        return active, shares / shares.sum(axis=1, keepdims=True)

    def step(self, inputs, prior, targets, rate):
        active, chances = self.forward(inputs, prior)
        error = (chances - targets).ravel()
        back = np.column_stack([error, error[:, None] * self.weights[1] * (active > 0)])
        gradients = back.T @ inputs.reshape(len(error), -1), error @ active
        self.steps += 1
        for weights, (mean, square), gradient in zip(self.weights, self.moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self.steps) * (gradient**2 - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * weights)
        return np.mean(error**2)


def whitening(inputs):
    """A matrix that centres and decorrelates the inputs, but for the first, which is the constant 1."""
    spread, axes = np.linalg.eigh(np.cov(inputs[:, 1:].T))
    matrix = np.eye(inputs.shape[1])
    matrix[1:, 1:] = axes / np.sqrt(spread + 0.05) @ axes.T
    matrix[1:, 0] = -matrix[1:, 1:] @ inputs[:, 1:].mean(axis=0)
    return matrix


def returns(games, chances, trace):
    """The lambda-return of each position, by seat."""
    won = games.positions[_seats.LOW].T == 101
    chances = np.where(won.any(axis=1, keepdims=True), won, chances)
    count, players = chances.shape
    ahead = games.following
    # Where each seat of a position stands in the next one.
    same_seat = ahead[:, None], (np.arange(players) + (games.first - games.first[ahead])[:, None]) % players
    surprise = (chances + games.correction.T)[same_seat] - chances
    surprise[ahead == np.arange(count)] = 0
    total = surprise
    for _ in range(int(np.log(0.02) / np.log(trace))):
        total = surprise + trace * total[same_seat]
    return (chances + total).astype(np.float32)
