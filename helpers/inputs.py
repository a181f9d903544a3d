"""Turn what a caller passes into float64 arrays, or say what is wrong with it."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from helpers.devices import Floats

MAX_ORDER = 1000


def numbers(values: ArrayLike, name: str) -> Floats:
    """Finite real numbers, in any shape. May be the caller's own array: never write to it."""
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"it holds {array.dtype.name}")
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} must be an array of real numbers ({error}). "
            "Convert text and dates to numbers, and drop rows with missing values."
        ) from None
    if np.ma.is_masked(values) or not np.isfinite(array).all():
        raise ValueError(
            f"{name} has missing (NaN) or infinite values. Drop those rows or fill them in."
        )
    return array


def vector(values: ArrayLike, name: str) -> Floats:
    """One or more numbers, shape (N,)."""
    array = numbers(values, name)
    if array.ndim != 1:
        raise ValueError(
            f"{name} must be one-dimensional, but its shape is {array.shape}. "
            f"Pass a flat list or a single column, such as np.ravel({name})."
        )
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one value.")
    return array


def targets(t: ArrayLike, count: int) -> Floats:
    """One target for each of `count` inputs, shape (count,)."""
    array = vector(t, "t")
    if len(array) != count:
        raise ValueError(
            f"There are {count} inputs but {len(array)} targets. Pass one target for each input."
        )
    return array


def points(x: ArrayLike, t: ArrayLike) -> tuple[Floats, Floats]:
    """Inputs and their targets, both of shape (N,)."""
    array = vector(x, "x")
    return array, targets(t, len(array))


def whole(value: object, name: str, least: int, most: int | None = None) -> int:
    """An integer from `least` to `most`."""
    if isinstance(value, int | Integral) and not isinstance(value, bool):  # int is the quick test
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    allowed = f"of {least} or more" if most is None else f"from {least} to {most}"
    raise ValueError(f"{name} is {value!r}. Pass an integer {allowed}.")


def order(value: object) -> int:
    """The order of a polynomial."""
    return whole(value, "order", 0, MAX_ORDER)


def penalties(values: ArrayLike, name: str) -> Floats:
    """Values of λ, shape (L,)."""
    lams = vector(values, name)
    if lams.min() < 0:
        raise ValueError(
            f"λ cannot be negative, but {name} has {lams.min():g}. "
            "If that is ln λ, pass np.exp of it."
        )
    return lams


def penalty(lam: float) -> Floats:
    """One value of λ, shape (1,)."""
    if np.ndim(lam) != 0:
        raise ValueError("lam must be one number. To compare several, loop or use cv_grid.")
    return penalties([lam], "lam")
