import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import cv_grid, data, fit_poly, make_folds, predict

pytestmark = pytest.mark.usefixtures("on_device")


def refitting(x, t, orders, lams, folds, seed=0):
    squares = np.zeros((len(orders), len(lams)))
    for held in np.array_split(np.random.default_rng(seed).permutation(len(x)), folds):
        for i, j in np.ndindex(squares.shape):
            w = fit_poly(np.delete(x, held), np.delete(t, held), orders[i], lams[j])
            squares[i, j] += np.sum((predict(w, x[held]) - t[held]) ** 2)
    return np.sqrt(squares / len(x))


def agrees(*case):
    return cv_grid(*case) == pytest.approx(refitting(*case), rel=1e-6)


@settings(max_examples=40)
@given(
    seed=st.integers(0, 10**6),
    N=st.integers(2, 20),
    folds=st.sampled_from([2, 3, 5, 7, 20]),
    orders=st.lists(st.integers(0, 9), min_size=1, max_size=3),
    lams=st.lists(st.sampled_from([0, 1e-7, 0.01, 3]), min_size=1, max_size=2),
    repeats=st.booleans(),
)
def test_agrees_with_refitting(seed, N, folds, orders, lams, repeats):
    x, t = data.sample(N, seed)
    assert agrees(np.round(2 * x) / 2 if repeats else x, t, orders, lams, min(folds, N), seed)


@pytest.mark.parametrize("folds", [2, 5, 11, 12])
def test_folds_with_too_few_points(folds):
    assert agrees(*data.training_set(), [9, 10, 11, 12], [0, 1e-30, 1e-9], folds)


def test_leave_one_out_with_a_point_far_from_the_rest():
    x, t = data.sample(25, 0)
    x[3] = 40
    assert agrees(x, t, [1, 4, 6], [0, 0.01], 25)


def test_leave_one_out_with_repeated_and_lone_inputs():
    x = np.array([-1, -1, -1, -1, 0, 0.5, 0.5, 0.5, 1])
    t = np.random.default_rng(0).normal(size=9)
    for orders in ([2, 3], [2, 3, 4, 7]):
        assert agrees(x, t, orders, [0, 0.1], 9)


@pytest.mark.parametrize(("N", "folds"), [(9001, 3), (150, 131)])
def test_many_points_or_many_folds(N, folds):
    assert agrees(*data.sample(N, 1), [5, 2], [0, 2], folds)


def test_folds_over_many_row_blocks():
    x, t = data.sample(120_003, 0)
    Phi, errors = np.vander(x, 8), []
    for part in make_folds(len(x)):
        w = np.linalg.lstsq(np.delete(Phi, part, axis=0), np.delete(t, part))[0]
        errors.extend(Phi[part] @ w - t[part])
    expected = np.sqrt(np.mean(np.square(errors)))
    assert cv_grid(x, t, [7], [0]).item() == pytest.approx(expected, rel=1e-11)


def test_leave_one_out_over_many_row_blocks():
    x, t = data.sample(9001, 0)
    Q, _ = np.linalg.qr(np.vander(x, 6))
    errors = (Q @ (Q.T @ t) - t) / (1 - np.sum(Q**2, axis=1))
    assert cv_grid(x, t, [5], [0], len(x)).item() == pytest.approx(np.sqrt(np.mean(errors**2)))


@pytest.mark.parametrize("folds", [5, 43])
def test_what_float64_cannot_hold_is_refused(folds):
    years = np.arange(1959, 2002)
    with pytest.raises(ValueError, match="rescale x or lower the order"):
        cv_grid(years, np.sin(years), range(12), [0], folds)
