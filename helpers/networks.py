"""Feed-forward networks and their error functions.

A network is a list of weights, [W₁, b₁, W₂, b₂, …]. Given arrays, these functions return
arrays. Given autodiff's Nodes they return Nodes, which is how `train` differentiates them.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.autodiff import Node, Value, as_floats, exp, mean, record, tanh, total, values
from helpers.devices import Floats, library_of

Activation = Callable[[Value], Value]


def initial_weights(sizes: Sequence[int], seed: int, gain: float = 1.0) -> list[Floats]:
    """Random weights for layers of these sizes, inputs first, and biases of zero.

    A unit with D inputs gets weights of variance gain / D. Use gain=2 for ReLU.
    """
    if np.ndim(sizes) != 1 or len(sizes) < 2 or not gain > 0:
        raise ValueError("Pass at least two sizes, such as [2, 4, 1], and a positive gain.")
    rng, weights = np.random.default_rng(seed), []
    for D, units in pairwise(inputs.whole(size, "A size", 1) for size in sizes):
        weights += [rng.normal(0, np.sqrt(gain / D), (D, units)), np.zeros(units)]
    return weights


def layers(weights: Sequence[Value], X: Value, h: Activation = tanh) -> list[Value]:
    """X, shape (N, D), then each hidden layer's activations, then the outputs."""
    Z = [X]
    for W, b in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        Z.append(h(Z[-1] @ W + b))
    W, b = weights[-2:]
    return [*Z, Z[-1] @ W + b]  # the last layer has no activation function


def forward(weights: Sequence[Value], X: Value, h: Activation = tanh) -> Value:
    """The network's outputs, shape (N, outputs), for inputs X of shape (N, D)."""
    if len(weights) < 2 or len(weights) % 2:
        raise ValueError("Pass a matrix and a bias for each layer, as initial_weights makes.")
    X = _operand(X)
    rows, W = values(X, weights[0])
    if W.ndim == 2 and rows.shape[-1:] != W.shape[:1]:
        raise ValueError(
            f"X has shape {rows.shape}, but the network takes (N, {W.shape[0]}). "
            "Pass one row for each example, such as x[:, None] for a single input."
        )
    return layers(weights, X, h)[-1]


def squared_error(Y: Value, T: Value) -> Value:
    """The mean of ½(y − t)² over all the outputs Y and targets T."""
    _same_shape(Y, T)
    return 0.5 * mean((_operand(Y) - _operand(T)) ** 2)


def cross_entropy(scores: Value, T: Value) -> Value:
    """The mean of −ln(the probability given to the right class). T is one-hot, (N, K)."""
    _same_shape(scores, T)
    return total(log_softmax(scores) * _operand(T)) * (-1 / math.prod(values(T)[0].shape[:-1]))


def softmax(scores: Value) -> Value:
    """Turn each row of scores into probabilities: exp(a) over the row's total."""
    return exp(log_softmax(scores))


def log_softmax(scores: Value) -> Value:
    (A,) = values(scores)
    xp = library_of(A)
    # Shifting a row changes no probability, and keeps exp from overflowing.
    shifted = A - xp.max(A, axis=-1, keepdims=True)
    Y = shifted - xp.log(xp.sum(xp.exp(shifted), axis=-1, keepdims=True))
    # One operation with its own rule is quicker than a graph of six.
    return record(Y, (scores, lambda g: g - xp.exp(Y) * xp.sum(g, axis=-1, keepdims=True)))


def one_hot(labels: ArrayLike, K: int) -> Floats:
    """Each label from 0 to K − 1 as a row of K zeros with a one in that place."""
    rows = inputs.numbers(labels, "labels")[..., None] == np.arange(inputs.whole(K, "K", 1))
    if not rows.any(axis=-1).all():
        raise ValueError(f"Each label must be an integer from 0 to {K - 1}. Renumber them.")
    return np.asarray(rows, dtype=np.float64)


def _operand(a: Value) -> Value:
    # Small integers would wrap round, and pandas would pair rows by their labels.
    return a if isinstance(a, Node) else as_floats(a)


def _same_shape(Y: Value, T: Value) -> None:
    # (N, 1) against (N,) would broadcast to (N, N), and train on nonsense without a word.
    y, t = values(Y, T)
    if y.shape != t.shape:
        raise ValueError(
            f"The outputs have shape {y.shape} but the targets {t.shape}. "
            "Pass t[:, None] for one output, or one_hot(labels, K) for K classes."
        )
