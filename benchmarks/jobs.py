"""The grid and the network that several benchmarks share."""

import numpy as np

from helpers.autodiff import Value, relu
from helpers.networks import cross_entropy, forward

ORDERS, LAMS = range(3, 12), np.exp(np.arange(-16.0, 1, 2))


def error(weights: list[Value], X: Value, T: Value) -> Value:
    return cross_entropy(forward(weights, X, relu), T)
