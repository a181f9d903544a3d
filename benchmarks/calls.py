"""Time everything else that a user calls, small and large, to find what is slowest.

Needs only the book's own environment. Run it as: python -m benchmarks.calls
"""

import contextlib
import io
import itertools
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import helpers
from benchmarks.jobs import error
from benchmarks.timing import ROOT, in_turns, timed
from course.exercise import definitions, exercises_of
from helpers import autodiff, checks, data, datasets, networks, neurons, plots
from helpers.figures import Drawing, Slider

Jobs = dict[str, Callable[[], Any]]


def of_size(N: int) -> Jobs:
    """Unlike the lessons' inputs, these are in no order, off centre and unevenly spread."""
    rng = np.random.default_rng(N)
    x, t, w = rng.beta(2, 5, N) * 3 - 1, rng.standard_t(3, N), rng.normal(size=8)
    few, X, labels = rng.integers(5, size=N), rng.normal(size=(N, 6)), rng.integers(4, size=N)
    biased, T = data.with_bias(X), networks.one_hot(labels, 4)
    weights = networks.initial_weights([6, 24, 4], seed=0)
    grid: Any = partial(helpers.cv_grid, orders=range(8), lams=[0, 1e-3, 0.1, 10])
    return {
        "data.sample": partial(data.sample, N, 0),
        "data.with_bias": partial(data.with_bias, X),
        "design_matrix": partial(helpers.design_matrix, x, 7),
        "predict": partial(helpers.predict, w, x),
        "rms": partial(helpers.rms, w, x, t),
        "fit_poly": partial(helpers.fit_poly, x, t, 7),
        "fit_poly, lists": partial(helpers.fit_poly, x.tolist(), t.tolist(), 7),
        "fit_poly, 5 distinct inputs": partial(helpers.fit_poly, few, t, 7),
        "make_folds": partial(helpers.make_folds, N, 7),
        "cv_grid, 7 folds": partial(grid, x, t, folds=7),
        "cv_grid, folds of 10": partial(grid, x, t, folds=N // 10),
        "cv_grid, leave-one-out": partial(grid, x, t, folds=N),
        "cv_grid, 5 distinct inputs": partial(grid, few, t),
        "the same, leave-one-out": partial(grid, few, t, folds=N),
        "perceptron": partial(helpers.perceptron, biased, np.sign(biased @ w[:7]), 10),
        "perceptron_updates": partial(
            neurons.perceptron_updates, biased, np.sign(biased @ w[:7]), 10
        ),
        "one_hot": partial(networks.one_hot, labels, 4),
        "forward": partial(networks.forward, weights, X),
        "softmax": partial(networks.softmax, T),
        "cross_entropy": partial(networks.cross_entropy, T, T),
        "squared_error": partial(networks.squared_error, T, T),
        "train, 1 step on all": partial(helpers.train, error, weights, X, T, steps=1, eta=0.1),
        "train, 100 batches of 32": partial(
            helpers.train, error, weights, X, T, steps=100, eta=0.1, batch=32
        ),
    }


def deep_graph() -> None:
    y = x = autodiff.Node(0.5)
    for _ in range(10_000):
        y = autodiff.tanh(y)
    autodiff.gradients(y, [x])


def fit_by_order(ax: Axes, M: int = 0) -> None:
    x, t = data.training_set()
    plots.fit(ax, helpers.fit_poly(x, t, M), x, t)
    plots.key(ax)


def others() -> Iterator[tuple[str, Callable[[], Any]]]:
    for load in (
        data.training_set, datasets.alice, datasets.breast_cancer, datasets.co2,
        datasets.digits, datasets.penguins, datasets.protein,
    ):  # fmt: skip
        yield load.__name__, load
    images = datasets.digits().images
    yield "place_at_random, 1,797 images", partial(datasets.place_at_random, images, 16, 0)
    yield "gradients, 10,000 operations deep", deep_graph
    rows = np.random.default_rng(0).normal(size=(1000, 5))
    yield "print_table, 1,000 rows", partial(helpers.print_table, list("abcde"), rows)

    drawing = Drawing(fit_by_order, "", (1, 1), 3.4, {"M": Slider("M", range(12))})
    slider, orders = drawing.widget().children[1].children[0], itertools.cycle(range(12))

    def move(is_new: bool) -> None:
        if is_new:
            drawing.encoded.cache_clear()
        slider.index = next(orders)

    yield "a slider, to a new value", partial(move, True)
    yield "a slider, to a value seen before", partial(move, False)


def slowest_check() -> tuple[str, float]:
    times = {}
    for exercise in exercises_of(ROOT):
        answers = definitions(exercise.cells)
        for name in exercise.functions:
            job = partial(checks.check, f"{exercise.name}.{name}", answers[name])
            times[f"{exercise.name}.{name}"] = in_turns(job, turns=1)[0].milliseconds
    slowest = max(times, key=times.__getitem__)
    return f"check, the slowest ({slowest})", times[slowest]


def commands() -> Iterator[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        for module in ("numpy", "helpers", "helpers.checks", "helpers.figures"):
            runs = [
                timed(sys.executable, "-c", f"import {module}", folder=Path(folder))
                for _ in range(5)
            ]
            yield f"python, import {module}", 1000 * min(runs)[0]
        yield "course --help", 1000 * timed("course", "--help", folder=Path(folder))[0]
        yield "course copy", 1000 * timed("course", "copy", "book", folder=Path(folder))[0]


def main() -> None:
    small, large = of_size(50), of_size(500_000)
    rows = [
        (name, *(timing.milliseconds for timing in in_turns(small[name], large[name], turns=2)))
        for name in small
    ]
    helpers.print_table(["call", "50 points, ms", "500,000, ms"], rows, [0, 3, 1])

    with contextlib.redirect_stdout(io.StringIO()):
        rest = [(name, in_turns(job, turns=8)[0].milliseconds) for name, job in others()]
        rest += [slowest_check(), *commands()]
    helpers.print_table(["call", "ms"], rest, 2)


if __name__ == "__main__":
    main()
