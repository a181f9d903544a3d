"""Time each routine on the CPU, on the GPU, and where `helpers` chooses to run it.

Times include the copies to and from the GPU. Run it as: python -m benchmarks.devices
"""

import os
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.jobs import LAMS, ORDERS, error
from helpers import cv_grid, data, device, fit_poly, perceptron, predict, print_table, rms, train
from helpers.devices import Floats, library
from helpers.networks import initial_weights, one_hot


def train_network(start: list[Floats], X: Floats, T: Floats) -> Floats:
    return train(error, start, X, T, steps=20, eta=1e-3, method="adam", batch=256).errors


def perceptron_weights(X: Floats, t: Floats) -> Floats:
    return perceptron(X, t, max_passes=3).w


def jobs() -> Iterator[tuple[str, int, Callable[[], Any]]]:
    rng = np.random.default_rng(0)
    for N in (10**4, 10**5, 3 * 10**5, 10**6, 10**7):
        x, t = data.sample(N, 0)
        w = fit_poly(x, t, 11)
        yield "fit_poly, points", N, partial(fit_poly, x, t, 11)
        yield "predict, points", N, partial(predict, w, x)
        yield "rms, points", N, partial(rms, w, x, t)
        yield "5-fold grid, points", N, partial(cv_grid, x, t, ORDERS, LAMS)
        yield "leave-one-out grid, points", N, partial(cv_grid, x, t, ORDERS, LAMS, N)
    X, T = rng.normal(size=(4096, 64)), one_hot(rng.integers(10, size=4096), 10)
    for width in (64, 128, 256, 512, 2048):
        start = initial_weights([64, width, width, 10], seed=0, gain=2)
        yield "20 training steps, width", width, partial(train_network, start, X, T)
    X = data.with_bias(rng.normal(size=(10**5, 20)))
    yield "perceptron, points", len(X), partial(perceptron_weights, X, np.sign(X[:, 1:].sum(1)))


def measure(job: Callable[[], Any], where: str) -> tuple[Any, float]:
    """The result of a first call, and the best of three more in milliseconds."""
    os.environ["HELPERS_DEVICE"] = where
    return job(), 1000 * min(timeit.repeat(job, number=1, repeat=3))


def main() -> None:
    if device() != "gpu":
        sys.exit("This benchmark compares the CPU with a GPU, and no GPU works here.")
    cupy = library(large=True)
    card = cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()
    print(f"{card}, CuPy {cupy.__version__}, NumPy {np.__version__}, {os.cpu_count()} CPU cores")
    probe = partial(
        subprocess.check_call, [sys.executable, "-c", "import helpers; helpers.device()"]
    )
    print(f"Starting Python and CuPy: {timeit.timeit(probe, number=1):.1f} s")

    rows = []
    for name, size, job in jobs():
        (expected, cpu), (found, gpu), (_, chosen) = (measure(job, d) for d in ("cpu", "gpu", ""))
        np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-9)
        rows.append((name, size, cpu, gpu, chosen, cpu / gpu))
    print_table(["job", "size", "CPU ms", "GPU ms", "automatic ms", "CPU / GPU"], sorted(rows), 2)


if __name__ == "__main__":
    main()
