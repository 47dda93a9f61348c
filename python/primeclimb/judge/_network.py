"""The small neural network that turns features into win probabilities, and the file that holds it.

Each seat gets a strength from its own features and its rivals' average, and a softmax shares out the win.

Inputs and weights are multiples of 2**-12. Their products and sums then fit a float64 exactly, so the
strengths do not depend on the order in which a BLAS adds, and a seeded game replays on another machine.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from primeclimb.errors import PrimeClimbError
from primeclimb.judge._features import Floats
from primeclimb.judge._seats import LOW, Positions

FILE = "expert.npz"
VERSION = 1
"""Of the file, and of the list of features that its weights belong to."""

_GRID = 2.0**12
_DOUBT = 1e-4
"""No estimate comes closer than this to 0 or 1, so that a real win ranks above them all."""


class Network(NamedTuple):
    hidden: Floats
    """`(1 + units, inputs)`. The first row goes straight to the strength, with no ReLU."""
    output: Floats

    def chances(self, positions: Positions, features: Mapping[str, Floats]) -> Floats:
        """`(players, n)` win probabilities."""
        shape = positions.shape[1:]
        units = self.hidden @ inputs(features, shape).reshape(self.hidden.shape[1], -1)
        strength = (units[0] + self.output @ np.maximum(units[1:], 0)).reshape(shape)
        shares = np.exp(strength - strength.max(axis=0))
        shares = shares / shares.sum(axis=0) * (1 - len(shares) * _DOUBT) + _DOUBT
        won = positions[LOW] == 101
        # `exp` may differ in its last bit between processors; rounding keeps that from breaking a tie.
        chances: Floats = np.where(won.any(axis=0), won, shares.round(9))
        return chances


def inputs(features: Mapping[str, Floats], shape: tuple[int, ...]) -> Floats:
    """`(2 * features, players, n)`: each seat's features, then its rivals' average."""
    both = np.empty((2 * len(features), *shape))
    own, rivals = both[: len(features)], both[len(features) :]
    for row, feature in zip(own, features.values(), strict=True):
        row[...] = feature
    np.subtract(own.sum(axis=1, keepdims=True), own, out=rivals)
    rivals /= shape[0] - 1
    return snap(both)


def snap(values: Floats) -> Floats:
    """Round to the grid, in place."""
    values *= _GRID
    np.rint(values, out=values)
    values /= _GRID
    return values


def folder(arrays: Mapping[str, NDArray[Any]], name: str) -> dict[str, NDArray[Any]]:
    """The arrays whose keys start with `name/`."""
    return {key.removeprefix(f"{name}/"): arrays[key] for key in arrays if key.startswith(f"{name}/")}


@cache
def archive() -> dict[str, NDArray[Any]]:
    """`facts/<rules>/...` and `network/<rules>[+table]/...`, as scripts/fit_expert.py stored them."""
    with files("primeclimb.judge").joinpath(FILE).open("rb") as file, np.load(file) as arrays:
        if arrays["version"] != VERSION:
            raise PrimeClimbError(
                f"{FILE} is version {arrays['version']}, not {VERSION}: reinstall primeclimb"
            )
        return dict(arrays)
