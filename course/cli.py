"""Read the command line. Each command imports its own tools, so that --help is instant."""

import argparse
import gc
import sys
from importlib.util import find_spec
from pathlib import Path

from course import CourseError


def main(argv: list[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    gc.set_threshold(200_000)  # Sphinx and Jupyter make many objects, and little garbage
    try:
        if arguments.command != "copy" and find_spec("jupyter_book") is None:
            raise CourseError('The book tools are missing. In a clone, run: pip install ".[book]"')
        run(arguments)
    except (CourseError, OSError) as error:
        print(f"course: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ncourse: stopped. Run the same command to carry on.", file=sys.stderr)
        return 130
    return 0


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="course", description="Tools for Deep Learning by Experiment."
    )
    commands = top.add_subparsers(dest="command", required=True)

    build = commands.add_parser("build", help="run the notebooks and write the website")
    build.add_argument(
        "book", nargs="?", default=".", type=Path, metavar="DIR",
        help="the folder that holds _config.yml (default: this one)",
    )  # fmt: skip

    refresh = commands.add_parser("refresh", help="re-run notebooks and store their outputs")
    refresh.add_argument(
        "notebooks", nargs="*", type=Path, metavar="NOTEBOOK",
        help="default: every notebook in this folder's _toc.yml",
    )  # fmt: skip

    copy = commands.add_parser("copy", help="write the book, without solutions/, to a new folder")
    copy.add_argument("target", type=Path, metavar="DIR")

    commands.add_parser("deploy", help="build the website and push it to GitHub Pages")

    release = commands.add_parser("release", help="make the exercises from solutions/")
    release.add_argument("names", nargs="*", metavar="NAME", help="such as hw1 (default: all)")

    grade = commands.add_parser("grade", help="mark the notebooks that students handed in")
    option = grade.add_argument
    option("source", type=Path, metavar="PATH", help="Canvas's zip, a folder or one notebook")
    option("--exercise", required=True, metavar="NAME", help="such as hw1 or ex05")
    option("--out", required=True, type=Path, metavar="DIR", help="new, or from an earlier run")
    option("--gradebook", type=Path, metavar="CSV", help="your export from Canvas, to fill in")
    option("--column", metavar="TITLE", help="its assignment, if not named like the exercise")
    option("--unconfined", action="store_true", help="run students' code as you, with no sandbox")
    return top


def run(given: argparse.Namespace) -> None:
    match given.command:
        case "build":
            from course.build import build_site

            print(f"\nThe book is built. Open {build_site(given.book.resolve()).as_uri()}")
        case "refresh":
            from course.contents import notebooks_of
            from course.refresh import refresh_all

            refresh_all(given.notebooks or notebooks_of(Path()))
        case "copy":
            from course.copy import copy_book

            copy_book(given.target)
        case "deploy":
            from course.deploy import deploy

            deploy(Path().resolve())
        case "release":
            from course.release import release

            release(Path().resolve(), given.names)
        case "grade":
            from course.grading.batch import grade

            grade(
                given.source, given.exercise, given.out, given.gradebook, given.column,
                confined=not given.unconfined,
            )  # fmt: skip
