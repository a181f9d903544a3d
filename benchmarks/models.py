"""Time `helpers` beside what people would use instead, and check that the answers agree.

Needs the extra [bench]. Run it as: python -m benchmarks.models
"""

import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from benchmarks import peers
from benchmarks.jobs import LAMS, ORDERS, error
from benchmarks.timing import in_turns
from helpers import cv_grid, data, datasets, fit_poly, perceptron, print_table, train
from helpers.autodiff import relu
from helpers.devices import Floats
from helpers.networks import forward, initial_weights, one_hot


class Contest(NamedTuple):
    work: str
    ours: Callable[[], Any]
    peer_name: str
    peer: Callable[[], Any]


def grids() -> Iterator[Contest]:
    for N, name, peer in [
        (30, "GridSearchCV", peers.grid_search),
        (30, "textbook loop", peers.grid_loop),
        (10**4, "GridSearchCV", peers.grid_search),
        (10**6, "Gram matrices", peers.grid_by_gram),
    ]:
        job = *data.sample(N, 1), ORDERS, LAMS
        yield Contest(f"5-fold grid, {N:,}", partial(cv_grid, *job), name, partial(peer, *job))
    for N in (30, 3000, 300_000):
        job = *data.sample(N, 1), ORDERS, LAMS
        ours = partial(cv_grid, *job, folds=N)
        yield Contest(f"leave-one-out, {N:,}", ours, "RidgeCV", partial(peers.ridge_cv, *job))
    x, t = data.sample(10**6, 1)
    theirs = partial(peers.polyfit, x, t, 11)
    yield Contest("fit_poly, 1,000,000", partial(fit_poly, x, t, 11), "numpy.polyfit", theirs)


def last_weights(X: Floats, t: Floats, passes: int) -> Floats:
    return perceptron(X, t, passes).w


def perceptrons() -> Iterator[Contest]:
    rng = np.random.default_rng(1)
    X, w = data.with_bias(rng.normal(size=(120_000, 20))), rng.normal(size=21)
    X = X[np.abs(X @ w) > 0.1 * np.linalg.norm(w)][:100_000]
    t = np.sign(X @ w)
    noisy = np.where(rng.random(len(t)) < 0.05, -t, t)
    for work, points, limit, name, peer in [
        ("80 × 2", data.clouds(), 100, "Perceptron", peers.perceptron),
        ("100,000 × 20", (X, t), 100, "Perceptron", peers.perceptron),
        ("5% wrong labels", (X, noisy), 3, "textbook loop", peers.perceptron_loop),
        ("5% wrong labels", (X, noisy), 3, "Perceptron", peers.perceptron),
    ]:
        job = *points, len(perceptron(*points, limit).mistakes_per_pass)
        yield Contest(f"perceptron, {work}", partial(last_weights, *job), name, partial(peer, *job))


def networks() -> Iterator[Contest]:
    images, labels = datasets.digits()
    X, labels, start = (
        images[:1792].reshape(-1, 64),
        labels[:1792],
        initial_weights([64, 128, 10], 0, 2),
    )

    def ours() -> Floats:
        T = one_hot(labels, 10)
        run = train(error, start, X, T, steps=28 * 50, eta=1e-3, method="adam", batch=64)
        return np.asarray(forward(run.weights, X, relu).argmax(axis=1), float)

    theirs = partial(peers.network, start, X, labels, epochs=50, batch=64, eta=1e-3)
    yield Contest("digits network", ours, "MLPClassifier", theirs)


def main() -> None:
    warnings.simplefilter("ignore")  # scikit-learn's, that a fixed number of passes was too few
    rows = []
    for work, ours, name, peer in (*grids(), *perceptrons(), *networks()):
        (found, time), (expected, peer_time) = in_turns(ours, peer)
        np.testing.assert_allclose(found, expected, rtol=1e-5, err_msg=work)
        rows.append((work, name, time, peer_time, peer_time / time))
    print_table(["work", "peer", "ours ms", "peer ms", "ratio"], rows, 2)

    rows_by_size = []
    for N in (10**6, 10**7):
        x, t = data.sample(N, 1)
        job = partial(cv_grid, x, t, ORDERS, LAMS)
        tracemalloc.start()
        job()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        rows_by_size.append((f"{N:,}", in_turns(job)[0].milliseconds, peak / (x.nbytes + t.nbytes)))
    print_table(["5-fold grid", "ms", "extra memory ÷ input"], rows_by_size, 1)


if __name__ == "__main__":
    main()
