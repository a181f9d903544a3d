"""What every public function accepts, and how it refuses the rest."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from helpers import (
    cv_grid,
    data,
    datasets,
    design_matrix,
    fit_poly,
    make_folds,
    perceptron,
    plots,
    predict,
    print_table,
    rms,
)
from helpers.networks import cross_entropy, forward, initial_weights, softmax, squared_error

x, t = [0, 1, 2, 3, 4, 5], [1, 0, 2, 5, 4, 7]
X, labels = [[1, 0], [1, 2]], [-1, 1]
NETWORK = initial_weights([2, 3, 2], seed=0)
JOBS = [
    lambda x, t: fit_poly(x, t, 2),
    lambda x, t: fit_poly(x, t, 8),
    lambda x, t: rms([1, 2], x, t),
    lambda x, t: cv_grid(x, t, [1, 5], [0, 1], folds=3),
    lambda x, t: cv_grid(x, t, [1, 5], [0, 1], folds=6),
]


def read_only(values):
    array = np.array(values, float)
    array.flags.writeable = False
    return array


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(
    "form",
    [
        tuple,
        read_only,
        lambda v: np.array(v, np.uint8),
        lambda v: np.array(v, np.float32),
        lambda v: pd.Series(v, index=range(60, 0, -10)),
        lambda v: pd.Series(v, dtype="Int64"),
        lambda v: pd.Series(v, dtype=object),
    ],
)
def test_any_column_of_numbers_gives_the_same_result(job, form):
    assert np.array_equal(job(form(x), form(t)), job(x, t))


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ([0, 1, 2, 3, 4, np.nan], "Drop those rows"),
        ([0, 1, 2, 3, 4, np.inf], "Drop those rows"),
        ([0, 1, 2, 3, 4, None], "Drop those rows"),
        (pd.Series([0, 1, 2, 3, 4, None], dtype="Int64"), "missing"),
        (np.ma.masked_equal(x, 3), "Drop those rows"),
        (list("012345"), "Convert text"),
        (pd.Series(list("abcdef")), "Convert text"),
        (np.array(x, "datetime64[D]"), "Convert text and dates"),
        (np.array(x) * 1j, "real numbers"),
        ([[0, 1], [2]], "real numbers"),
        (np.ones((6, 1)), "np.ravel"),
        ([], "at least one"),
        ([0, 1, 2], "one target for each input"),
    ],
)
def test_bad_data_are_refused(job, bad, message):
    for arguments in [(bad, t), (x, bad)]:
        with pytest.raises(ValueError, match=message):
            job(*arguments)


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda: fit_poly(x, t, -1), "integer from 0 to 1000"),
        (lambda: fit_poly(x, t, 2.5), "integer from 0 to 1000"),
        (lambda: design_matrix(x, 10**9), "integer from 0 to 1000"),
        (lambda: fit_poly(x, t, 2, lam=-7), "np.exp"),
        (lambda: fit_poly(x, t, 2, lam=np.nan), "lam has missing"),
        (lambda: fit_poly(x, t, 2, lam=[1, 2]), "one number"),
        (lambda: predict([], x), "at least one"),
        (lambda: cv_grid(x, t, [1], [1, -2]), "np.exp"),
        (lambda: cv_grid(x, t, [], [0]), "one or more"),
        (lambda: cv_grid(x, t, 3, [0]), "one or more"),
        (lambda: cv_grid(x, t, [1], [0], folds=1), "integer from 2 to 6"),
        (lambda: cv_grid(x, t, [1], [0], folds=7), "integer from 2 to 6"),
        (lambda: cv_grid(x, t, [1], [0], seed=None), "seed"),
        (lambda: cv_grid([1], [1], [0], [0]), "at least two"),
        (lambda: perceptron(X, [0, 1]), r"2 \* t - 1"),
        (lambda: perceptron(X, [1]), "one target for each input"),
        (lambda: perceptron([[0.5], [2]], labels), "with_bias"),
        (lambda: perceptron([0, 2], labels), "one row for each point"),
        (lambda: perceptron([[1, 1e200], [1, 0]], labels), "Rescale"),
        (lambda: perceptron(X, labels, max_passes=0), "1 or more"),
        (lambda: data.sample(0, 0), "1 or more"),
        (lambda: data.sample(5, 0, sigma=-1), "0 or more"),
        (lambda: data.observe(np.zeros((3, 1)), np.random.default_rng(0)), "np.ravel"),
        (lambda: make_folds(x), "N is"),
        (lambda: datasets.place_at_random(X, 4, 0), "Pass a stack"),
        (lambda: initial_weights(3, 0), "at least two sizes"),
        (lambda: forward(NETWORK[:3], X), "for each layer"),
        (lambda: forward(NETWORK, x), r"takes \(N, 2\)"),
        (lambda: print_table(["a", "b"], [[1]]), "2 entries"),
    ],
)
def test_bad_settings_are_refused(job, message):
    with pytest.raises(ValueError, match=message):
        job()


def test_the_perceptron_takes_a_data_frame_and_leaves_it_alone():
    expected = perceptron(X, labels).w
    assert np.array_equal(perceptron(pd.DataFrame(X), pd.Series(labels)).w, expected)
    assert np.array_equal(perceptron(read_only(X), read_only(labels)).w, expected)


def drawn(X, T):
    ax = Figure().subplots()
    plots.classes(ax, X, np.asarray(T)[:, 0].tolist())
    return np.vstack([marks.get_offsets() for marks in ax.collections])


@pytest.mark.parametrize(
    "job",
    [
        squared_error,
        cross_entropy,
        drawn,
        lambda X, _: softmax(X),
        lambda X, _: forward(NETWORK, X),
        lambda X, _: forward([w.tolist() for w in NETWORK], X),
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda rows: np.array(rows, np.uint8),
        lambda rows: pd.DataFrame(rows, index=np.argsort(rows, axis=0)[:, 0]),
    ],
)
def test_any_table_of_numbers_gives_the_same_result(job, form):
    X, T = [[0, 200], [90, 3]], [[1, 0], [0, 1]]
    assert np.array_equal(job(form(X), form(T)), job(read_only(X), read_only(T)))


def test_a_table_takes_numpy_settings(capsys):
    print_table(np.arange(2), [[0.5, 1]], np.int64(2))
    assert capsys.readouterr().out == "   0  1\n0.50  1\n"
