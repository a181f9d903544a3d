"""Time functions beside each other, and commands as a user would run them."""

import os
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent


class Timing(NamedTuple):
    result: Any
    milliseconds: float


def in_turns(*jobs: Callable[[], Any], turns: int = 5) -> list[Timing]:
    """Each job's best time. They take turns of 0.2 s, so that a busy spell slows them alike."""
    results, times = [job() for job in jobs], [float("inf")] * len(jobs)
    for _ in range(turns):
        for i, job in enumerate(jobs):
            end = time.perf_counter() + 0.2
            while time.perf_counter() < end:
                times[i] = min(times[i], timeit.timeit(job, number=1))
    return [Timing(result, 1000 * best) for result, best in zip(results, times, strict=True)]


def timed(*command: str | Path, folder: Path) -> tuple[float, float]:
    """The seconds that a command takes, and the most memory that one of its processes holds."""
    # One BLAS thread, as in our own workers, is the peers' faster setting too.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(ROOT)}
    environment["PATH"] = f"{BIN}{os.pathsep}{environment['PATH']}"
    start = time.perf_counter()
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "log").read_text())
    return time.perf_counter() - start, usage.ru_maxrss / 1024
