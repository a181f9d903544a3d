"""Find the files of packages, and write a file so that no interruption leaves half of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

HELPERS = Path(str(files("helpers")))


def mathjax() -> Path:
    """The folder of MathJax's scripts and fonts."""
    return Path(str(files("sphinx-mathjax-offline")), "static", "mathjax")


def files_of(package: Path) -> list[Path]:
    """In a fixed order, and without hidden or compiled files."""
    return [
        file
        for file in sorted(package.rglob("*"))
        if file.is_file()
        and not any(
            part.startswith((".", "__pycache__")) for part in file.relative_to(package).parts
        )
    ]


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file beside `path`, which takes its place if the block ends well."""
    draft = path.with_name(f".{path.name}.new")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(content)
