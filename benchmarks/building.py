"""Time a clean build, a rebuild, and Jupyter Book running the notebooks one by one.

Run it as: python -m benchmarks.building
"""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import timed
from course.copy import copy_book
from helpers import print_table

# Jupyter Book alone draws no live figures. For the same site it needs our extension, on one core.
ONE_BY_ONE = """
import course.running; course.running.cores = lambda: 1
from jupyter_book.cli.main import main; main(["build", "."])
"""
TYPICAL = "chapters/02-tutorial/06-model-selection.ipynb"


def figures(book: Path) -> set[str]:
    """Frames are named by their content. Those of L11, which shows timings, are few."""
    return {path.name for path in book.glob("_build/html/_images/figures/*")}


def rebuild(book: Path, text: bytes) -> float:
    """The median seconds for a build after `text` has been edited in one lesson."""
    lesson, times = book / TYPICAL, []
    for _ in range(5):
        assert text in lesson.read_bytes()
        lesson.write_bytes(lesson.read_bytes().replace(text, text + b" "))
        times.append(timed("course", "build", folder=book)[0])
    return statistics.median(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours"), Path(folder, "theirs")
        copy_book(ours)
        copy_book(theirs)
        clean, _ = timed("course", "build", folder=ours)
        peer, _ = timed(sys.executable, "-c", ONE_BY_ONE, folder=theirs)
        assert len(figures(ours) ^ figures(theirs)) <= 4 < len(figures(ours))
        prose, code = rebuild(ours, b"Predict first.**"), rebuild(ours, b"import numpy as np")
    rows = [
        ("clean build", "jupyter-book build", clean, peer, peer / clean),
        ("rebuild, prose edited", "a clean build", prose, clean, clean / prose),
        ("rebuild, code edited", "a clean build", code, clean, clean / code),
    ]
    print_table(["work", "peer", "ours s", "peer s", "ratio"], rows, 1)


if __name__ == "__main__":
    main()
