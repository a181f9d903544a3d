"""Choose between NumPy on the CPU and CuPy on a GPU.

The two libraries have the same functions, so a routine is written once, against a
module that it calls `xp`. It moves its inputs with `xp.asarray` and brings its
result back with `to_numpy`.
"""

import os
import sys
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from types import ModuleType
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Array: TypeAlias = Any  # an array of either library


def device() -> Literal["cpu", "gpu"]:
    """Where large jobs run: "gpu" if CuPy and a GPU work, and "cpu" if not.

    Setting the environment variable HELPERS_DEVICE to cpu or gpu sends every job there.
    """
    return "cpu" if library(large=True) is np else "gpu"


def library(large: bool) -> ModuleType:
    """NumPy or CuPy, for a job that is or is not `large` enough to gain from a GPU."""
    wanted = os.environ.get("HELPERS_DEVICE", "").strip().lower()
    if wanted not in ("", "cpu", "gpu"):
        raise ValueError(f"HELPERS_DEVICE is {wanted!r}. Set it to cpu or gpu, or unset it.")
    if wanted == "cpu" or not (large or wanted):
        return np
    found = _cupy()
    if not isinstance(found, Exception):
        return found
    if wanted == "gpu":
        raise RuntimeError(
            f"HELPERS_DEVICE=gpu, but no GPU works here ({type(found).__name__}: {found}). "
            "Install cupy-cuda12x or cupy-cuda13x to match your NVIDIA driver, "
            "or unset HELPERS_DEVICE to use the CPU."
        )
    return np


def library_of(array: Array) -> ModuleType:
    """The library that `array` belongs to. Numbers and lists count as NumPy's."""
    on_gpu = type(array) is not np.ndarray and hasattr(array, "__cuda_array_interface__")
    return sys.modules["cupy"] if on_gpu else np


def to_numpy(array: Array) -> NDArray[Any]:
    """`array` in the computer's main memory, wherever it was."""
    xp = library_of(array)
    return np.asarray(array if xp is np else xp.asnumpy(array))


def cores() -> int:
    """How many of the CPU's cores to keep busy at once."""
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, 8)


def side_by_side(job: Callable[[Any], Array], parts: Sequence[Any], xp: ModuleType) -> list[Array]:
    """`job` of each part. NumPy does one on each core, and a GPU is filled by one alone."""
    if xp is not np or len(parts) == 1:
        return [job(part) for part in parts]
    with ThreadPoolExecutor(min(cores(), 4)) as pool:  # each holds a part in memory
        return list(pool.map(job, parts))


@cache
def _cupy() -> ModuleType | Exception:
    """CuPy if it can compute, or else what went wrong."""
    # CuPy imports happily with no driver, and loads its compiler, cuBLAS and cuSOLVER
    # on first use. Only a calculation that needs all three shows that it works.
    try:
        with warnings.catch_warnings(action="ignore"):
            import cupy

            A = cupy.asarray([[2.0, 1.0], [1.0, 3.0]])
            answer = cupy.asnumpy(cupy.linalg.solve(A, A @ (A + 1.0)))
        if not np.allclose(answer, [[3, 2], [2, 4]]):
            return ArithmeticError("CuPy got a test calculation wrong")
    except Exception as error:  # a broken installation can raise anything
        return error
    module: ModuleType = cupy
    return module
