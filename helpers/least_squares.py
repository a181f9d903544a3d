"""Least squares by QR factorization: a right answer, or a refusal.

For any matrix A, the triangle R of A = QR has ‖Rv‖ = ‖Av‖ for every v. So the
triangle of [Φ | t] can stand in for all the data in any sum of squared errors.
"""

from typing import NamedTuple

import numpy as np

from helpers.devices import Array, Floats, library_of

# float64 carries 16 digits. A problem that magnifies rounding errors more than this
# leaves fewer than about four of them.
MAX_MAGNIFICATION = 1e12
SHORT = 512  # a CPU factors many matrices of this many rows faster than one tall one


class PrecisionError(ValueError):
    """The answer exists, but float64 cannot hold it."""

    def __init__(self, *_: object) -> None:
        super().__init__(
            "float64 cannot hold this answer: the powers of x are too alike, too large or too "
            "small. Please rescale x or lower the order. To rescale, subtract the middle of "
            "the range of x and divide by half its width, so that x lies in [-1, 1]."
        )


class Ridge(NamedTuple):
    """Penalized fits with K columns. The leading axes, shown as ..., end with one for λ."""

    weights: Floats  # (..., K, K): column M is the fit that uses columns 0 to M of Φ
    inverse: Floats  # (..., K, K): R⁻¹, where RᵀR = ΦᵀΦ + λI
    z: Floats  # (..., K): the fit that uses every column is R⁻¹z
    condition: Floats  # (...): of R, with its columns scaled to unit length


def triangle(*blocks: Array) -> Array:
    """R, shape (..., K, K), of the rows of all `blocks` together, each (..., rows, K)."""
    xp = library_of(blocks[0])
    A = blocks[0] if len(blocks) == 1 else xp.concatenate(blocks, axis=-2)
    *batch, rows, K = A.shape
    if rows < K:  # rows of zeros change no sum of squares, and make R square
        A = xp.concatenate([A, xp.zeros((*batch, K - rows, K))], axis=-2)
    elif xp is np and rows >= 2 * SHORT >= 8 * K:
        stack, rest = np.split(A, [rows - rows % SHORT], axis=-2)
        triangles = triangle(stack.reshape(*batch, -1, SHORT, K))
        return triangle(triangles.reshape(*batch, -1, K), rest)
    return xp.linalg.qr(A, mode="r")


def ridge(R: Floats, lams: Floats) -> Ridge:
    """Every fit that the triangle R of [Φ | t] holds, for each λ and each number of columns."""
    K = R.shape[-1] - 1
    # The penalty λ‖w‖² is the squared error on K made-up rows, √λ·I with targets 0.
    stacked = np.zeros((*R.shape[:-2], len(lams), 2 * K + 1, K + 1))
    stacked[..., : K + 1, :] = R[..., None, :, :]
    stacked[..., K + 1 :, :] = np.sqrt(lams)[:, None, None] * np.eye(K, K + 1)
    penalized = triangle(stacked)
    inverse, lengths, condition = _invert(penalized[..., :K, :K])
    z = penalized[..., :K, K]
    # A lower order's triangle is a leading block of this one, and so is its inverse.
    weights = (inverse * z[..., None, :]) @ np.tri(K).T  # running sums along each row

    # Rounding is magnified by the condition number, and by its square in proportion to
    # the part of t that the fit leaves over. R[0, 0] is ±√N, as Φ starts with ones.
    left_over = np.abs(penalized[..., K, K] / R[..., None, 0, 0])
    size = _length(lengths * weights[..., K - 1]) + _length(penalized[..., K])
    _require(condition**2 * left_over <= MAX_MAGNIFICATION * size, np.isfinite(size))
    return Ridge(weights, inverse, z, condition)


def minimum_norm(Phi: Floats, t: Floats, lams: Floats) -> Floats:
    """Fits, shape (L, K), for a Φ with fewer rows than columns, and independent rows.

    With λ = 0 many fits are exact, and this is the one with the smallest ‖w‖.
    """
    # The penalized fit is the start of the shortest v that solves [Φ | √λ·I] v = t.
    N, K = Phi.shape
    lengths = _length(Phi.T)
    largest_first = np.argsort(-lengths)  # QR keeps the digits of small rows if they come last
    stacked = np.zeros((len(lams), K + N, N))
    stacked[:, :K] = Phi.T[largest_first]
    stacked[:, K:] = np.sqrt(lams)[:, None, None] * np.eye(N)
    Q, R = np.linalg.qr(stacked)
    inverse, _, _ = _invert(R)
    z = t @ inverse
    weights = (Q[:, :K] @ z[..., None])[:, np.argsort(largest_first), 0]

    # Terms far larger than t would have to cancel to more digits than there are.
    _require(_length(lengths * weights) <= MAX_MAGNIFICATION * _length(t))
    # So would the rows of Φ, if w is a small sum of huge multiples of them.
    multiples = (inverse @ z[..., None])[..., 0]
    size = _length(weights) + _length(t) / lengths.max()
    _require(_length(_length(Phi) * multiples) <= MAX_MAGNIFICATION * size)
    return np.asarray(weights)


def _invert(R: Floats) -> tuple[Floats, Floats, Floats]:
    """R⁻¹, the lengths of R's columns, and a tight upper bound on its condition number."""
    _require(np.isfinite(R), R.diagonal(axis1=-2, axis2=-1) != 0)
    inverse = np.asarray(np.linalg.inv(R))
    lengths = _length(R.mT)
    condition = np.sqrt(R.shape[-1]) * _length(lengths * _length(inverse))
    _require(condition <= MAX_MAGNIFICATION)
    return inverse, lengths, condition


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.vecdot(vectors, vectors)))


def _require(*conditions: Array) -> None:
    if not all(condition.all() for condition in conditions):
        raise PrecisionError
