"""Gradient descent on any error function that autodiff can follow."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.autodiff import Node, gradients
from helpers.devices import Array, Floats, library, library_of, to_numpy

Step = Callable[[Array, Array], Array]  # (weights, their gradient) -> new weights


class Run(NamedTuple):
    """What training ends with."""

    weights: list[Floats]  # after the last step
    errors: Floats  # on each step's batch, before that step's update; shape (steps,)
    kept: dict[int, list[Floats]]  # the weights after each number of steps in `keep`


def train(
    error: Callable[..., Node],
    weights: Sequence[ArrayLike],
    *data: ArrayLike,
    steps: int,
    eta: float,
    method: Literal["plain", "adam"] = "plain",
    batch: int | None = None,
    seed: int = 0,
    keep: Sequence[int] = (),
) -> Run:
    """Lower `error(weights, *data)` by `steps` updates, with the learning rate `eta`.

    Each array of `data` has one row for each example. With `batch`, a step sees only that
    many rows, in an order shuffled by `seed`. `method` is "plain" gradient descent or "adam".
    """
    start = [inputs.numbers(w, "weights") for w in weights]
    arrays = [inputs.numbers(array, "data") for array in data]
    steps = inputs.whole(steps, "steps", 1)
    wanted = {inputs.whole(step, "A step to keep", 0, steps) for step in keep}
    lengths = {array.shape[:1] for array in arrays}
    if len(lengths) > 1 or lengths & {(), (0,)}:
        raise ValueError("Give every array of data one row for each example, and at least one.")
    if not start or not 0 < eta < np.inf or method not in METHODS:
        raise ValueError('Pass a list of weights, an eta above 0, and "plain" or "adam".')
    N = len(arrays[0]) if arrays else 1
    batch = N if batch is None else min(inputs.whole(batch, "batch", 1), N)

    xp = library(large=batch * sum(array.size for array in start) >= 30_000_000)
    w, update = joined([xp.asarray(array) for array in start]), METHODS[method](eta)
    shapes = [array.shape for array in start]
    source = batches([xp.asarray(array) for array in arrays], batch, seed)
    errors, kept = [], {}
    with np.errstate(all="ignore"):  # overflow is reported below
        for step in range(steps):
            if step in wanted:
                kept[step] = pieces(to_numpy(w), shapes)
            nodes = [Node(array) for array in pieces(w, shapes)]
            E = error(nodes, *next(source))
            w = update(w, joined(gradients(E, nodes)))
            errors.append(E.value)
    run = Run(pieces(to_numpy(w), shapes), to_numpy(xp.stack(errors)).ravel(), kept)
    if not all(np.isfinite(array).all() for array in [run.errors, *run.weights]):
        raise ValueError("Training ran off to infinity or NaN. Lower eta, or rescale the data.")
    if steps in wanted:
        kept[steps] = run.weights
    return run


def joined(arrays: list[Array]) -> Array:
    """The entries of all `arrays` as one long vector, which one step can update at once."""
    xp = library_of(arrays[0])
    return xp.concatenate([xp.reshape(array, (-1,)) for array in arrays])


def pieces(w: Array, shapes: list[tuple[int, ...]]) -> list[Array]:
    """Undo `joined`: cut the vector w into arrays of these shapes."""
    xp, ends = library_of(w), pairwise(accumulate(map(math.prod, shapes), initial=0))
    return [xp.reshape(w[i:j], shape) for (i, j), shape in zip(ends, shapes, strict=True)]


def plain(eta: float) -> Step:
    """Gradient descent: a step against the gradient g."""
    return lambda w, g: w - eta * g


def adam(eta: float) -> Step:
    """Kingma and Ba (2015): average the recent gradients, and divide by their size."""
    total, squares, count = 0.0, 0.0, 0

    def step(w: Array, g: Array) -> Array:
        nonlocal total, squares, count
        total *= 0.9
        total += g
        squares *= 0.999
        squares += g * g
        count += 1
        # total / a is the average gradient, and √squares / b is its typical size.
        a, b = (1 - 0.9**count) / 0.1, math.sqrt((1 - 0.999**count) / 0.001)
        return w - eta * b / a * total / (squares**0.5 + 1e-8 * b)

    return step


METHODS = {"plain": plain, "adam": adam}


def batches(data: list[Array], size: int, seed: int) -> Iterator[list[Array]]:
    """Endless batches of `size` rows, reshuffled for each pass. A last short one is skipped."""
    rng = np.random.default_rng(inputs.whole(seed, "seed", 0))
    while not data or size == data[0].shape[0]:
        yield data
    xp, N = library_of(data[0]), data[0].shape[0]
    while True:
        shuffled = xp.asarray(rng.permutation(N))
        for start in range(0, N - size + 1, size):
            yield [xp.take(array, shuffled[start : start + size], axis=0) for array in data]
