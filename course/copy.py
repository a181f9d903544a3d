"""Write the book, without its solutions, from a clone or from an installed package."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from course import CourseError

PARTS = ("_config.yml", "_toc.yml", "index.md", "chapters", "lecture02", "exercises")
PACKAGE = Path(__file__).parent


def copy_book(target: Path) -> None:
    if target.exists() and any(target.iterdir()):
        raise CourseError(f"{target} is not empty. Name a new folder, so that no work is lost.")
    # A wheel carries the book inside this package. A clone has it beside the package.
    book = PACKAGE / "book" if (PACKAGE / "book").is_dir() else PACKAGE.parent
    target.mkdir(parents=True, exist_ok=True)
    for name in PARTS:
        if (book / name).is_dir():
            shutil.copytree(book / name, target / name, ignore=shutil.ignore_patterns(".*"))
        else:
            shutil.copy(book / name, target)
    if (book / "solutions").is_dir() and find_spec("yaml"):  # the list of released ones is YAML
        from course.worked import worked_solutions

        worked_solutions(target, source=book)
    print(f"The book is in {target}. Open it in JupyterLab, or run: course build {target}")
