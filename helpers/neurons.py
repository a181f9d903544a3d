"""Rosenblatt's perceptron."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.devices import Array, Floats, library, library_of, to_numpy


class Trained(NamedTuple):
    """What the perceptron ends with."""

    w: Floats  # the last weights, shape (D,)
    mistakes_per_pass: list[int]  # ends with 0 if a pass was clean


class Update(NamedTuple):
    """One correction."""

    pass_number: int  # counted from 0
    n: int  # the row of X that was a mistake
    w: Floats  # the weights after the correction


def perceptron(X: ArrayLike, t: ArrayLike, max_passes: int = 100) -> Trained:
    """Train from w = 0, visiting the points in order, until a pass makes no mistake.

    X has shape (N, D), with a first column of ones for the bias. Each target is −1 or +1.
    """
    mistakes: list[int] = []
    for pass_number, _, w in learn(*_checked(X, t, max_passes)):  # noqa: B007
        if pass_number == len(mistakes):
            mistakes.append(0)
        mistakes[-1] += 1
    clean_pass = [0] if len(mistakes) < max_passes else []
    return Trained(to_numpy(w), mistakes + clean_pass)  # w = 0 always errs, so there is a w


def perceptron_updates(X: ArrayLike, t: ArrayLike, max_passes: int = 100) -> list[Update]:
    """Every correction that `perceptron` makes on the way."""
    return [Update(p, n, to_numpy(w)) for p, n, w in learn(*_checked(X, t, max_passes))]


def learn(tx: Array, max_passes: int) -> Iterator[tuple[int, int, Array]]:
    """The perceptron rule. Row n of tx is tₙxₙ, and is a mistake if tx[n] @ w <= 0."""
    w, untested = library_of(tx).zeros_like(tx[0, :]), tx.shape[0]
    for pass_number in range(max_passes):
        # The points after the last mistake have already passed with this w.
        n = next_mistake(tx[:untested, :], w, start=0)
        if n is None:
            return  # a clean pass: every point is on its own side
        while n is not None:
            w, untested = w + tx[n, :], n + 1
            yield pass_number, n, w
            n = next_mistake(tx, w, start=n + 1)


def next_mistake(tx: Array, w: Array, start: int) -> int | None:
    """The first n from `start` on with tx[n] @ w <= 0, if there is one."""
    # w stays the same until then, so whole blocks of points can be tested at once.
    N, size = tx.shape[0], 128
    while start < N:
        wrong = to_numpy(tx[start : min(start + size, N), :] @ w <= 0.0)
        first = int(wrong.argmax())
        if wrong[first]:
            return start + first
        start, size = start + size, 2 * size
    return None


def _checked(X: ArrayLike, t: ArrayLike, max_passes: int) -> tuple[Array, int]:
    """The rows tₙxₙ, on the device, and the limit on passes."""
    X = inputs.numbers(X, "X")
    if X.ndim != 2 or X.size == 0:
        raise ValueError(f"X has shape {X.shape}. Pass one row for each point: (N, D).")
    t = inputs.targets(t, len(X))
    if (np.abs(t) != 1).any():
        raise ValueError("Each target must be -1 or +1. For labels 0 and 1, pass 2 * t - 1.")
    if (X[:, 0] != 1).any():
        raise ValueError(
            "The first column of X must be all ones, for the bias. Pass data.with_bias(X)."
        )
    if np.vdot(X, X) > 1e200:
        raise ValueError("X has values of 1e100 or so, whose products could overflow. Rescale X.")
    xp = library(large=False)  # each update waits for the last, which leaves a GPU idle
    return xp.asarray(X * t[:, None]), inputs.whole(max_passes, "max_passes", 1)
