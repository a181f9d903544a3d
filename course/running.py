"""Run notebooks side by side, each in a fresh kernel and an empty folder."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# On a new machine the first import builds a font cache and says so on stderr. Importing
# it here keeps that message out of whichever notebook happens to run first.
import matplotlib.font_manager  # noqa: F401
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from course import KERNEL, CourseError
from course.files import HELPERS
from helpers.devices import cores
from helpers.figures import FRAMES_SWITCH

CELL_SECONDS = 600


def read(path: Path) -> NotebookNode:
    """The notebook at `path`, without the metadata that depend on where it was last run."""
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), 4)
        nbformat.validate(notebook)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} cannot be read as a notebook: {error}") from None
    notebook.metadata.pop("widgets", None)
    notebook.metadata.kernelspec = KERNEL
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    return notebook


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def helpers_for(path: Path) -> Path:
    """The `helpers` that a notebook imports: its book's own, or else the installed one."""
    for folder in path.resolve().parents:
        if (folder / "_toc.yml").is_file() and (folder / "helpers").is_dir():
            return folder / "helpers"
    return HELPERS


def run(path: Path, frames: bool = False) -> NotebookNode:
    """The notebook at `path` with fresh outputs. With `frames`, figures draw for the website."""
    notebook = read(path)
    # Only the code goes to the kernel, so that no tag can skip a cell or excuse its error.
    bare = nbformat.v4.new_notebook()
    bare.cells = [nbformat.v4.new_code_cell(cell.source) for cell in code_cells(notebook)]
    environment = os.environ | {
        "PYTHONPATH": str(helpers_for(path).parent),
        "OPENBLAS_NUM_THREADS": "1",  # every core has a notebook of its own
        FRAMES_SWITCH: "1" if frames else "",
    }
    client = NotebookClient(
        bare, kernel_name="python3", timeout=CELL_SECONDS, coalesce_streams=True,
        store_widget_state=False, extra_arguments=["--log-level=ERROR"],
    )  # fmt: skip
    try:
        with tempfile.TemporaryDirectory() as folder:
            client.execute(env=environment, cwd=folder)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        plain = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        raise CourseError(f"{path} failed.\n{plain}") from None

    for cell, ran in zip(code_cells(notebook), bare.cells, strict=True):
        cell.outputs, cell.execution_count = ran.outputs, ran.execution_count
        for output in cell.outputs:
            if output.get("name") == "stderr":
                raise CourseError(f"{path} printed a warning.\n{cell.source}\n\n{output.text}")
            # A widget lives only as long as its kernel, and has a new id each time.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


def for_each(job: Callable[[Path], None], paths: Iterable[Path]) -> None:
    """Do `job` for all paths, one for each core at a time, then report every failure."""

    def attempt(path: Path) -> str | None:
        try:
            job(path)
        except CourseError as error:
            return str(error)
        return None

    with ThreadPoolExecutor(cores()) as pool:
        failures = [failure for failure in pool.map(attempt, paths) if failure]
    if failures:
        raise CourseError("\n\n".join(failures))
