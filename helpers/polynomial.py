"""Polynomials y(x, w) = w₀ + w₁x + … + w_M x^M: evaluate them, score them and fit them."""

import math
from collections.abc import Sequence
from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.devices import Array, Floats, library, library_of, side_by_side, to_numpy
from helpers.least_squares import SHORT, PrecisionError, minimum_norm, ridge, triangle

# Overflow needs no warning here: it ends in a PrecisionError, which says what to do.
quietly = np.errstate(all="ignore")


@quietly
def design_matrix(x: ArrayLike, order: int) -> Floats:
    """Φ, shape (N, order + 1), whose row n is 1, xₙ, xₙ², …"""
    x = inputs.vector(x, "x")
    xp = library(large=False)  # copying Φ back from a GPU takes longer than making it
    return finite(xp.stack(powers(xp.asarray(x), inputs.order(order))).T)


@quietly
def predict(w: ArrayLike, x: ArrayLike) -> Floats:
    """y(x, w), in the shape of x. The coefficients w start with the lowest power."""
    x = inputs.numbers(x, "x")
    return finite(horner(inputs.vector(w, "w"), library_for(x).asarray(x)))[()]


@quietly
def rms(w: ArrayLike, x: ArrayLike, t: ArrayLike) -> float:
    """The root-mean-square error of the polynomial w on inputs x and targets t."""
    w, (x, t) = inputs.vector(w, "w"), inputs.points(x, t)
    xp = library_for(x)
    errors = horner(w, xp.asarray(x)) - xp.asarray(t)
    return float(finite(xp.sqrt(xp.mean(errors**2))))


@quietly
def fit_poly(x: ArrayLike, t: ArrayLike, order: int, lam: float = 0.0) -> Floats:
    """The w, shape (order + 1,), that minimizes ½‖Φw − t‖² + (lam/2)‖w‖².

    The lowest power comes first. If lam is 0 and x has too few distinct values to fix w,
    this is the best fit with the smallest ‖w‖. Raises ValueError if float64 cannot hold it.
    """
    x, t = inputs.points(x, t)
    order, lams = inputs.order(order), inputs.penalty(lam)
    xp = library_for(x)
    R = summarize(xp.asarray(x), xp.asarray(t), order)
    try:
        return ridge(R, lams).weights[0, :, order].copy()
    except PrecisionError:  # perhaps only for want of distinct inputs
        return fit_distinct(x, t, [order], lams).ravel()


def powers(x: Array, order: int) -> list[Array]:
    """The columns of the design matrix: 1, x, x², … up to x to the power `order`."""
    columns = [library_of(x).ones_like(x)]
    for _ in range(order):
        columns.append(columns[-1] * x)
    return columns


def horner(w: Floats, x: Array) -> Array:
    """y(x, w) as w₀ + x(w₁ + x(w₂ + …)), which needs no design matrix."""
    y = library_of(x).zeros_like(x)
    for coefficient in reversed(w.tolist()):
        y *= x
        y += coefficient
    return y


def summarize(x: Array, t: Array, order: int, groups: Array = None) -> Floats:
    """The triangle R of [Φ | t], shape (order + 2, order + 2).

    With `groups`, whose rows are indices of points, there is one triangle for each row.
    """
    xp = library_of(x)

    @quietly
    def of_block(rows: slice) -> Array:
        xs, ts = (a[rows] if groups is None else xp.take(a, groups[:, rows]) for a in (x, t))
        columns = xp.concatenate([*powers(xs, order), ts], axis=-1)
        return triangle(xp.reshape(columns, (*xs.shape[:-1], order + 2, -1)).mT)

    blocks = row_blocks(x if groups is None else groups, order + 2, cells=350_000)
    triangles = side_by_side(of_block, blocks, xp)
    return to_numpy(triangles[0] if len(triangles) == 1 else triangle(*triangles))


def fit_distinct(x: Floats, t: Floats, orders: Sequence[int], lams: Floats) -> Floats:
    """Fits, shape (orders, lams, highest order + 1), however few distinct values x has.

    Points that share an input count as one, at their mean target, with a larger say.
    """
    levels, level_of, counts = np.unique(x, return_inverse=True, return_counts=True)
    say = np.sqrt(counts)
    Phi = say[:, None] * np.transpose(powers(levels, max(orders)))
    means = np.bincount(level_of, t) / say

    weights = np.zeros((len(orders), len(lams), max(orders) + 1))
    K = max((M + 1 for M in orders if len(levels) > M), default=0)
    if K:
        nested = ridge(triangle(np.column_stack([Phi[:, :K], means])), lams).weights
    for i, M in enumerate(orders):
        weights[i, :, : M + 1] = (
            nested[:, : M + 1, M] if M < K else minimum_norm(Phi[:, : M + 1], means, lams)
        )
    return weights


def library_for(x: Floats) -> ModuleType:
    """The library for one pass over the points x. docs/performance.md has the threshold."""
    return library(large=x.size >= 300_000)


def row_blocks(x: Array, width: int, cells: int = 2**15) -> list[slice]:
    """Cut x's last axis into blocks whose `width` columns fit a CPU's cache or fill a GPU."""
    cells = cells if library_of(x) is np else 2**26
    step = max(cells // (width * math.prod(x.shape[:-1]) * SHORT), 1) * SHORT
    return [slice(i, min(i + step, x.shape[-1])) for i in range(0, x.shape[-1], step)]


def finite(result: Array) -> Floats:
    """`result` as a NumPy array, unless it overflowed."""
    array = to_numpy(result)
    if not np.isfinite(array).all():
        raise PrecisionError
    return array
