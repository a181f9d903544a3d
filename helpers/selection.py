"""Cross-validation of polynomial fits, for a whole grid of orders and penalties at once."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers import inputs
from helpers.devices import Floats, to_numpy
from helpers.least_squares import PrecisionError, ridge, triangle
from helpers.polynomial import (
    finite,
    fit_distinct,
    library_for,
    powers,
    quietly,
    row_blocks,
    summarize,
)

Indices = NDArray[np.int64]


def make_folds(N: int, folds: int = 5, seed: int = 0) -> list[Indices]:
    """Shuffle the indices 0 to N − 1 and cut them into `folds` nearly equal parts."""
    N = inputs.whole(N, "N", 2)
    shuffled = np.random.default_rng(inputs.whole(seed, "seed", 0)).permutation(N)
    return np.array_split(shuffled, inputs.whole(folds, "folds", 2, N))


@quietly
def cv_grid(
    x: ArrayLike,
    t: ArrayLike,
    orders: Iterable[int],
    lams: ArrayLike,
    folds: int = 5,
    seed: int = 0,
) -> Floats:
    """The cross-validated RMS error of every order with every λ, shape (orders, lams).

    Each point is predicted by `fit_poly` on the other folds of `make_folds`, and the
    score is the root of the mean of all N squared errors. `folds=len(x)` is leave-one-out.
    """
    x, t = inputs.points(x, t)
    if len(x) < 2:
        raise ValueError("Cross-validation holds points out. Pass at least two.")
    Ms = [inputs.order(M) for M in orders] if np.iterable(orders) else []
    if not Ms:
        raise ValueError(f"orders is {orders!r}. Pass one or more, such as [3] or range(12).")
    lams = inputs.penalties(lams, "lams")
    if inputs.whole(folds, "folds", 2, len(x)) == len(x):
        try:
            squares = _by_leverage(x, t, Ms, lams)
        except PrecisionError:  # perhaps only for want of distinct inputs
            squares = _level_by_level(x, t, Ms, lams)
    else:
        parts = make_folds(len(x), folds, seed)
        try:
            squares = _by_triangles(x, t, Ms, lams, parts)
        except PrecisionError:
            squares = np.sum([(_refit(x, t, Ms, lams, p) ** 2).sum(axis=-1) for p in parts], axis=0)
    return finite(np.sqrt(squares / len(x)))


def _by_triangles(
    x: Floats, t: Floats, orders: list[int], lams: Floats, parts: list[Indices]
) -> Floats:
    """Summed squared errors, shape (orders, lams), from one pass over the data."""
    xp = library_for(x)
    x, t = xp.asarray(x), xp.asarray(t)
    triangles = []
    for size in {len(part) for part in parts}:  # folds of one size are factored as a stack
        groups = xp.asarray(np.array([part for part in parts if len(part) == size]))
        triangles.append(summarize(x, t, max(orders), groups))
    own = np.concatenate(triangles)
    others = _all_but_each(own)

    squares = np.zeros((max(orders) + 1, len(lams)))
    for start in range(0, len(parts), 64):  # a few folds at a time, to bound the memory
        some = slice(start, start + 64)
        R = own[some, None]
        errors = R[..., :-1] @ ridge(others[some], lams).weights - R[..., -1:]
        squares += np.einsum("flkm,flkm->ml", errors, errors)  # over folds f and rows k
    return squares[orders]


def _all_but_each(R: Floats) -> Floats:
    """For each of S triangles, shape (S, K, K), the triangle of all the others."""
    S, K, _ = R.shape
    if S <= 8:
        others = (np.arange(S)[:, None] + np.arange(1, S)) % S
        return np.asarray(triangle(R[others].reshape(S, -1, K)))
    # Pair them up. All the others are a triangle's partner, and all the other pairs.
    pairs = np.concatenate([R, np.zeros((S % 2, K, K))]).reshape(-1, 2, K, K)
    other_pairs = _all_but_each(triangle(pairs.reshape(-1, 2 * K, K)))
    partners = pairs[:, ::-1].reshape(-1, K, K)
    return np.asarray(triangle(partners[:S], other_pairs.repeat(2, axis=0)[:S]))


def _by_leverage(x: Floats, t: Floats, orders: list[int], lams: Floats) -> Floats:
    """Summed squared leave-one-out errors, shape (orders, lams), from a fit to all points.

    Leaving a point out divides its error by 1 − h, where h is its leverage. With
    U = ΦR⁻¹, both h and the prediction are running sums along that point's row of U.
    """
    xp, top = library_for(x), max(orders)
    xs, ts = xp.asarray(x), xp.asarray(t)
    fit = ridge(summarize(xs, ts, top), lams)
    running_sum = 1.0 * (np.arange(top + 1) <= np.array(orders)[:, None])
    # Closer to 0 than this, 1 − h is mostly rounding error. Leverages add up to at most
    # top + 1, so only a few points can be so close, and those are refitted.
    least = np.minimum(1e-8 * fit.condition, 0.5)[:, None]
    to_U, to_h, to_y, least = map(
        xp.asarray, (fit.inverse.mT, running_sum, running_sum * fit.z[:, None, :], least)
    )

    squares = np.zeros((len(lams), len(orders)))
    for rows in row_blocks(xs, len(lams) * (top + 1)):
        U = to_U @ xp.stack(powers(xs[rows], top))  # (lams, top + 1, rows)
        slack = 1.0 - to_h @ (U * U)
        errors = (to_y @ U - ts[rows]) / slack
        fragile = xp.any(slack[:, orders.index(top), :] < least, axis=0)
        if xp.any(fragile):
            errors = xp.where(fragile, 0.0, errors)
            for n in rows.start + np.flatnonzero(to_numpy(fragile)):
                squares += _refit(x, t, orders, lams, [n])[..., 0].T ** 2
        squares += to_numpy(xp.sum(errors * errors, axis=-1))
    return squares.T


def _level_by_level(x: Floats, t: Floats, orders: list[int], lams: Floats) -> Floats:
    """Summed squared leave-one-out errors where x takes too few values for `_by_leverage`.

    Among points with one input, the error is a straight-line function of the target
    that was left out. Two refits fix that line, however many points lie on it.
    """
    levels = np.unique(x)
    if len(levels) > max(orders):
        raise PrecisionError
    squares = np.zeros((len(orders), len(lams)))
    for level in levels:
        members = np.flatnonzero(x == level)
        ends = members[[t[members].argmin(), t[members].argmax()]]
        low, high = (_refit(x, t, orders, lams, [n])[..., 0] for n in ends)
        along = (t[members] - t[ends[0]]) / (np.ptp(t[ends]) or 1.0)
        mean = low + (high - low) * along.mean()
        squares += len(members) * (mean**2 + (high - low) ** 2 * along.var())
    return squares


def _refit(
    x: Floats, t: Floats, orders: list[int], lams: Floats, held_out: Indices | list[int]
) -> Floats:
    """Errors on the points `held_out`, shape (orders, lams, points), of fits to the rest."""
    weights = fit_distinct(np.delete(x, held_out), np.delete(t, held_out), orders, lams)
    return np.asarray(weights @ np.array(powers(x[held_out], max(orders))) - t[held_out])
