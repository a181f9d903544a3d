"""Grade a batch: take its files in, mark those not yet marked, and write everything out."""

import hashlib
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from course import CourseError
from course.exercise import Exercise, name_of
from course.files import HELPERS, draft_of, files_of, write_whole
from course.grading import FILE_BYTES
from course.grading.feedback import write_feedback
from course.grading.gradebook import Gradebook
from course.grading.intake import kept_files, take_in
from course.grading.marking import Result, mark
from course.grading.report import write_report
from course.grading.sandbox import Sandbox
from course.grading.sheet import RECORD, Row, Sheet
from helpers.devices import cores

OUTPUTS = ("marks.csv", "feedback.zip", "report.html", "gradebook.csv", "submissions")


def grade(
    source: Path,
    name: str,
    out: Path,
    export: Path | None = None,
    column: str | None = None,
    confined: bool = True,
) -> None:
    # Everything that could be refused is tried before any time is spent on marking.
    exercise = find_exercise(name)
    gradebook = Gradebook(export, exercise.name, column) if export else None
    if export and export.resolve() == (out / "gradebook.csv").resolve():
        raise CourseError(f"{export} is where the filled gradebook goes. Pass Canvas's own export.")
    if not source.exists():
        raise CourseError(f"There is no zip, folder or notebook at {source}.")
    sandbox = Sandbox(confined, private=[exercise.path, source, out])
    _claim(out, exercise)
    take_in(source, out / "submissions", marked=Sheet(out, exercise).entered)

    files = kept_files(out / "submissions")
    stored = _mark_all(files, out / ".results", exercise, sandbox)

    def result_of(file: str) -> Result:
        result: Result = json.loads(stored[file].read_bytes())
        return result

    results = ((file, result_of(file)) for file in files)
    rows = [Row(file, r["flag"], r["marks"], r["notes"]) for file, r in results]
    sheet = Sheet(out, exercise)  # read again, in case it was saved meanwhile
    sheet.settle(rows)
    sheet.write(rows)
    with draft_of(out / "feedback.zip") as draft:
        write_feedback(draft, rows, files, exercise)
    with draft_of(out / "report.html") as draft:
        write_report(draft, rows, result_of, exercise)

    flagged = sum(not row.is_settled for row in rows)
    unmarked = sum(row.total is not None and row.final is None for row in rows)
    print(
        f"{len(rows)} files. Flagged for you: {flagged}. With written answers to mark: {unmarked}."
    )
    if gradebook:
        text, notes = gradebook.filled(rows, exercise.worth)
        write_whole(out / "gradebook.csv", text.encode())
        print("Gradebook:", *notes, sep="\n  ")
    elif (out / "gradebook.csv").exists():
        print("gradebook.csv is from an earlier run. Pass --gradebook to bring it up to date.")
    print(f"Open {(out / 'report.html').resolve().as_uri()}")


def find_exercise(name: str) -> Exercise:
    """From solutions/ in this folder, or else in the clone that `course` runs from."""
    paths = sorted(Path().glob("solutions/*.ipynb")) or sorted(
        HELPERS.parent.glob("solutions/*.ipynb")
    )
    if not paths:
        raise CourseError("There is no solutions/ here. Grade from the course's own folder.")
    for path in paths:
        short = name_of(path)
        spellings = [path.stem, short, re.sub(r"(?<=\D)0+", "", short)]
        if name.lower() in spellings + [s.removeprefix("ex") for s in spellings]:
            return Exercise(path)
    raise CourseError(
        f"There is no exercise {name!r}. Use one of {', '.join(map(name_of, paths))}."
    )


def _claim(out: Path, exercise: Exercise) -> None:
    """Start a folder of marks, unless that would overwrite something."""
    if (out / RECORD).exists():
        return
    if taken := [name for name in OUTPUTS if (out / name).exists()]:
        raise CourseError(f"{out} already has a {taken[0]} of its own. Choose another --out.")
    if not out.exists():
        out.mkdir(parents=True)
        (out / ".gitignore").write_bytes(b"# Students' work and marks are never committed.\n*\n")
    Sheet(out, exercise).write([])


def _mark_all(
    files: dict[str, Path], folder: Path, exercise: Exercise, sandbox: Sandbox
) -> dict[str, Path]:
    """Each file's stored result. It stands until the file, the exercise or the grader changes."""
    rules = hashlib.sha256()
    code = [*files_of(HELPERS), *Path(__file__).parent.parent.rglob("*.py")]
    for path in sorted([*exercise.path.parent.glob(f"{exercise.path.stem}.*"), *code]):
        rules.update(path.read_bytes())

    def content(file: str) -> bytes:
        with files[file].open("rb") as opened:
            return opened.read(FILE_BYTES + 1)

    stored = {
        file: folder / f"{hashlib.sha256(rules.digest() + content(file)).hexdigest()}.json"
        for file in files
    }
    folder.mkdir(exist_ok=True)
    for outdated in set(folder.iterdir()) - set(stored.values()):
        outdated.unlink()
    todo = {path: file for file, path in stored.items() if not path.exists()}
    keys = list(zip(exercise.keys(), exercise.keys(hidden=True), strict=True)) if todo else []

    def mark_one(path: Path) -> None:
        write_whole(path, json.dumps(mark(content(todo[path]), exercise, keys, sandbox)).encode())

    with ThreadPoolExecutor(cores()) as pool:
        for done, _ in enumerate(pool.map(mark_one, todo), 1):
            end = "\r" if sys.stdout.isatty() and done < len(todo) else "\n"
            print(f"marked {done} of {len(todo)}", end=end, flush=True)
    return stored
