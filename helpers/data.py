"""The data that we make ourselves: a known trend plus noise, two clouds, and XOR.

Every function returns the same numbers each time, in fresh arrays, so that each
notebook runs alone and any cell can be run twice.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers import inputs
from helpers.devices import Floats

SIGMA = 0.2  # the standard deviation of the noise
SEED = 676


class Sample(NamedTuple):
    """Inputs and their targets. Unpack it as `x, t`."""

    x: Floats
    t: Floats


class Split(NamedTuple):
    """Which points of the pool train, and which validate."""

    training: NDArray[np.int64]
    validation: NDArray[np.int64]


def trend(x: ArrayLike) -> Floats:
    """The function behind the data, which a learner never gets to see."""
    x = inputs.numbers(x, "x")
    return 0.6 * np.cos(4 * x) + 0.4 * x


def sample(N: int, seed: int | np.random.Generator, sigma: float = SIGMA) -> Sample:
    """N noisy points: one input from each of N equal slices of [−1, 1]."""
    N, rng = inputs.whole(N, "N", 1), np.random.default_rng(seed)
    x = -1 + 2 * (np.arange(N) + rng.uniform(0, 1, N)) / N
    return observe(x, rng, sigma)


def observe(x: ArrayLike, rng: np.random.Generator, sigma: float = SIGMA) -> Sample:
    """The inputs x with their targets: the trend plus Gaussian noise."""
    x = inputs.vector(x, "x")
    if not 0 <= sigma < np.inf:
        raise ValueError(f"sigma is {sigma}. Pass a standard deviation of 0 or more.")
    return Sample(x, trend(x) + rng.normal(0, sigma, len(x)))


def training_set() -> Sample:
    """The 12 points that the tutorial fits."""
    return _replay().training


def test_set() -> Sample:
    """1,000 points with inputs uniform on [−1, 1], on which every test error is measured."""
    return _replay().test


def pool() -> Sample:
    """The 30 points on which the tutorial selects a model."""
    return _replay().pool


def hold_out() -> Split:
    """A random split of the pool's indices: 20 to train and 10 to validate."""
    return _replay().split


def clouds() -> Sample:
    """Two clouds of 40 points: inputs (80, 3) with a leading 1, and targets −1 then +1."""
    return _replay().clouds


def xor() -> Sample:
    """The inputs 00, 01, 10, 11, shape (4, 3) with a leading 1, and targets −1, +1, +1, −1."""
    return Sample(with_bias([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, 1, 1, -1]))


def with_bias(X: ArrayLike) -> Floats:
    """X, shape (N, D), with a column of ones in front: (N, D + 1)."""
    X = inputs.numbers(X, "X")
    if X.ndim not in (1, 2):
        raise ValueError(f"X has shape {X.shape}. Pass one row for each point: (N, D).")
    return np.column_stack([np.ones(len(X)), X])


class _Stream(NamedTuple):
    training: Sample
    test: Sample
    pool: Sample
    split: Split
    clouds: Sample


def _replay() -> _Stream:
    """Draw everything from one generator. The published results depend on this order."""
    rng = np.random.default_rng(SEED)
    training = sample(12, rng)
    test = observe(rng.uniform(-1, 1, 1000), rng)
    pool = sample(30, rng)
    split = Split(*np.split(rng.permutation(30), [20]))
    points = [rng.normal(centre, 0.5, (40, 2)) for centre in [(-1, -0.5), (1, 0.5)]]
    clouds = Sample(with_bias(np.vstack(points)), np.repeat([-1.0, 1.0], 40))
    return _Stream(training, test, pool, split, clouds)
