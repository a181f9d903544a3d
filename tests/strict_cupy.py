"""A stand-in for CuPy, on array-api-strict's second device.

Like CuPy's, its arrays refuse to turn into NumPy's or to mix with them. It adds only the
few spellings in which CuPy follows NumPy and not the array API standard.
"""

from functools import partial
from types import ModuleType, SimpleNamespace

import array_api_strict as strict
import numpy as np

DEVICE = strict.Device("device1")
Array = type(strict.asarray(0))


def take(array, indices, axis=None):
    taken = strict.take(array, strict.reshape(indices, (-1,)), axis=axis)
    return strict.reshape(taken, indices.shape) if axis is None else taken


def qr(A, mode):
    assert mode == "r"
    return strict.linalg.qr(A).R


def deferring(operator):
    def method(self, other):
        return NotImplemented if hasattr(other, "inputs") else operator(self, other)

    return method


def counting_truth(operator):
    def method(self, other):
        is_mask = isinstance(other, Array) and other.dtype == strict.bool
        return operator(self, strict.astype(other, self.dtype) if is_mask else other)

    return method


def make(monkeypatch):
    cupy = ModuleType("cupy")
    vars(cupy).update({name: getattr(strict, name) for name in strict.__all__ if name[0] != "_"})
    vars(cupy).update(
        asarray=partial(strict.asarray, device=DEVICE),
        zeros=partial(strict.zeros, device=DEVICE),
        asnumpy=lambda array: np.asarray(array.to_device(strict.Device("CPU_DEVICE"))),
        concatenate=strict.concat,
        take=take,
        linalg=SimpleNamespace(qr=qr, solve=strict.linalg.solve),
    )
    monkeypatch.setattr(Array, "__cuda_array_interface__", {}, raising=False)
    monkeypatch.setattr(Array, "__mul__", counting_truth(Array.__mul__))
    # CuPy lets an autodiff Node, whose __array_ufunc__ is None, handle `array * node`.
    for name in ("__add__", "__sub__", "__mul__", "__truediv__", "__matmul__"):
        monkeypatch.setattr(Array, name, deferring(getattr(Array, name)))
    return cupy
