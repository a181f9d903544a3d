"""Keep the outputs that the website shows, for as long as what made them is unchanged."""

import hashlib
import json
import os
import sys
from importlib.metadata import version
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course.contents import notebooks_of
from course.files import files_of, write_whole
from course.running import code_cells, for_each, helpers_for, read, run
from course.worked import worked_solutions


class Outputs:
    """The outputs of a book's notebooks. Making one runs those that are not cached."""

    def __init__(self, book: Path) -> None:
        self.worked = worked_solutions(book)
        notebooks, folder = notebooks_of(book) + self.worked, book / "_build" / "outputs"
        folder.mkdir(parents=True, exist_ok=True)
        shared = _surroundings(book)
        self.files = {path: folder / f"{_fingerprint(path, shared)}.json" for path in notebooks}
        for outdated in set(folder.iterdir()) - set(self.files.values()):
            outdated.unlink()
        for_each(self._run, [path for path, file in self.files.items() if not file.exists()])

    def notebook(self, path: Path) -> NotebookNode:
        """The notebook at `path`, with these outputs in place of its stored ones."""
        notebook = read(path)
        kept = json.loads(self.files[path].read_bytes())
        for cell, outputs in zip(code_cells(notebook), kept, strict=True):
            cell.outputs = nbformat.from_dict(outputs)
        return notebook

    def _run(self, path: Path) -> None:
        outputs = [cell.outputs for cell in code_cells(run(path, frames=True))]
        write_whole(self.files[path], json.dumps(outputs).encode())
        print(f"ran {path.name}", flush=True)


def _fingerprint(path: Path, surroundings: str) -> str:
    code = [cell.source for cell in code_cells(read(path))]
    return hashlib.sha256(json.dumps([path.parts[-2:], code, surroundings]).encode()).hexdigest()


def _surroundings(book: Path) -> str:
    """A hash of every file in `helpers`, and of what runs them."""
    libraries = [version(name) for name in ("numpy", "matplotlib", "pillow")]
    setting = [sys.version, os.environ.get("HELPERS_DEVICE"), libraries]
    digest = hashlib.sha256(json.dumps(setting).encode())
    for file in files_of(helpers_for(book / "_toc.yml")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()
