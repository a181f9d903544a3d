from math import comb

import exact
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import data, design_matrix, fit_poly, predict, rms

pytestmark = pytest.mark.usefixtures("on_device")
seeds = st.integers(0, 10**6)
YEARS = np.arange(1959.0, 2002.0)


@given(seeds, st.integers(1, 20), st.integers(0, 8), st.sampled_from([0, 1e-6, 0.1, 50]))
def test_fits_equal_the_exact_ones(seed, N, order, lam):
    x, t = data.sample(N, seed)
    assert exact.error(fit_poly(x, t, order, lam), x, t, order, lam) < 1e-10


@given(seeds, st.integers(1, 5), st.integers(0, 4), st.sampled_from([0, 1e-40, 1e-20]))
def test_too_few_distinct_inputs_give_the_minimum_norm_fit(seed, levels, spare, lam):
    rng = np.random.default_rng(seed)
    x = np.repeat(data.sample(levels, seed).x, rng.integers(1, 5, levels))
    t, order = rng.normal(size=len(x)), levels + spare
    assert exact.error(fit_poly(x, t, order, lam), x, t, order, lam) < 1e-10


def test_awkward_fits_are_right_or_refused():
    rng, answered = np.random.default_rng(0), 0
    for _ in range(300):
        levels = rng.uniform(-1, 1, rng.integers(1, 12)) * rng.choice([1e-3, 1, 10, 1000])
        x = np.repeat(levels + rng.choice([0, 1, 10, 2000]), rng.integers(1, 3, len(levels)))
        x *= 1 + rng.choice([0, 1e-14, 1e-9]) * rng.normal(size=len(x))
        t, order = rng.normal(size=len(x)), int(rng.integers(9))
        lam = rng.choice([0, 0, 1e-20, 1e-12, 1e-5, 1, 1e8])
        try:
            w = fit_poly(x, t, order, lam)
        except ValueError as error:
            assert "rescale x or lower the order" in str(error)
        else:
            answered += 1
            assert exact.error(w, x, t, order, lam) < 1e-3
    assert answered > 200


def test_an_ill_conditioned_fit_keeps_six_digits():
    x = np.linspace(-8.8, -3.1, 82)  # the range and order of NIST's hardest case, Filip
    t = 0.85 + 0.07 * np.tanh(2 * (x + 6.3)) + np.random.default_rng(0).normal(0, 0.003, 82)
    assert fit_poly(x, t, 10) == pytest.approx(exact.fit(x, t, 10).astype(float), rel=1e-6)


def test_a_large_residual_keeps_five_digits():
    x = np.arange(21.0)
    orthogonal = np.array([(-1) ** n * comb(20, n) for n in range(21)])
    t = design_matrix(x, 5).sum(axis=1) + 100 * orthogonal
    assert fit_poly(x, t, 5) == pytest.approx(np.ones(6), rel=1e-5)


@pytest.mark.parametrize(
    ("x", "order"),
    [(YEARS, 11), (YEARS, 6), (YEARS * 1e100, 4), (YEARS * 1e-200, 2), ([0.5, 1000], 11)],
)
def test_what_float64_cannot_hold_is_refused(x, order):
    with pytest.raises(ValueError, match="rescale x or lower the order"):
        fit_poly(x, np.cos(np.arange(len(x))), order)


def test_calendar_years_are_fine_at_a_low_order():
    t = np.sin(YEARS / 9)
    assert fit_poly(YEARS, t, 3) == pytest.approx(exact.fit(YEARS, t, 3).astype(float), rel=1e-6)


@pytest.mark.parametrize("N", [1023, 1024, 1025, 38_400, 38_401, 200_003])
def test_many_row_blocks_give_the_fit_of_one(N):
    x, t = data.sample(N, 0)
    expected = np.linalg.lstsq(np.vander(x, 8, increasing=True), t)[0]
    assert fit_poly(x, t, 7) == pytest.approx(expected, rel=1e-9)


def test_overflow_in_a_late_block_is_refused_without_a_warning():
    x, t = data.sample(100_000, 0)
    x[-1] = 1e200
    with pytest.raises(ValueError, match="rescale x or lower the order"):
        fit_poly(x, t, 7)


def test_many_points_at_a_few_inputs():
    x = np.tile([-0.7, 0.1, 0.9], 50_000)
    t = np.random.default_rng(0).normal(x, 1)
    expected = exact.fit(x[:3], t.reshape(-1, 3).mean(axis=0), 4).astype(float)
    assert fit_poly(x, t, 4) == pytest.approx(expected, rel=1e-9)


def test_small_cases_by_hand():
    assert design_matrix([2, 3], 2).tolist() == [[1, 2, 4], [1, 3, 9]]
    assert predict([1, 2, 3], 2) == 17
    assert predict([1, 2], [[0, 1], [2, 3]]).tolist() == [[1, 3], [5, 7]]
    assert rms([1], [0, 0], [2, 8]) == 5
    assert fit_poly([0, 0], [1, 3], 2) == pytest.approx([2, 0, 0])
    assert fit_poly([5], [6], 0, lam=2) == pytest.approx([2])  # w₀ is penalized too
    assert fit_poly([1, 2], [0, 0], 3).tolist() == [0, 0, 0, 0]


def test_integers_do_not_overflow():
    assert design_matrix(np.array([100], np.int8), 11)[0, 11] == 1e22


def test_overflow_is_refused():
    for job in (
        lambda: design_matrix([1e200], 2),
        lambda: predict([0, 0, 1], 1e200),
        lambda: rms([0, 0, 1], [1e200], [0]),
    ):
        with pytest.raises(ValueError, match="rescale"):
            job()
