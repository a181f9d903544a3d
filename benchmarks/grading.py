"""Time `course grade` beside nbgrader's `autograde`, on the same submissions.

Needs Linux, bubblewrap and the extra [bench]. Run it as: python -m benchmarks.grading
"""

import copy
import csv
import tempfile
from pathlib import Path

from benchmarks.timing import ROOT, timed
from course.exercise import Cell, Exercise, exercises_of, nbgrader, write_cells
from helpers import print_table


def submission(exercise: Exercise, student: int) -> list[Cell]:
    """Every third student leaves the last function undone. No two files are the same."""
    worked = {cell["id"]: cell for cell in exercise.worked()}
    cells = exercise.starter()
    for cell in cells:
        is_undone = student % 3 == 0 and nbgrader(cell).get("grade_id") == exercise.functions[-1]
        if nbgrader(cell).get("solution") and not is_undone:
            cell["source"] = f"{worked[cell['id']]['source']}\n# student {student}"
    return cells


def with_asserts(cells: list[Cell], exercise: Exercise) -> list[Cell]:
    """nbgrader gives marks for cells that raise nothing. It gets only the public cases."""
    cells = copy.deepcopy(cells)
    for cell in cells:
        if (name := nbgrader(cell).get("grade_id", "")).startswith("check_"):
            name = name.removeprefix("check_")
            cell["source"] = (
                "from helpers.checks import _key, try_out\n"
                f"assert try_out(_key('{exercise.name}.{name}'), {name}).state == 'passed'"
            )
    return cells


def column(path: Path, key: str, value: str) -> dict[str, float]:
    with path.open() as file:
        return {row[key]: float(row[value]) for row in csv.DictReader(file)}


def ours(exercise: Exercise, count: int, folder: Path) -> tuple[float, float, dict[str, float]]:
    (folder / "in").mkdir()
    for student in range(count):
        write_cells(folder / "in" / f"s{student}.ipynb", submission(exercise, student))
    command = "course", "grade", "in", "--exercise", exercise.name, "--out", "out"
    return *timed(*command, folder=folder), column(folder / "out/marks.csv", "student", "total")


def peer(exercise: Exercise, count: int, folder: Path) -> tuple[float, dict[str, float]]:
    files = {"source": with_asserts(exercise.cells, exercise)}
    files |= {f"submitted/s{i}": submission(exercise, i) for i in range(count)}
    for place, cells in files.items():
        (folder / place / "a").mkdir(parents=True)
        write_cells(folder / place / "a" / "a.ipynb", cells)
    (folder / "nbgrader_config.py").write_text(
        "c.CourseDirectory.course_id = 'c'\nc.ClearMarkScheme.enabled = False\n"
    )
    timed("nbgrader", "generate_assignment", "a", folder=folder)
    seconds, _ = timed("nbgrader", "autograde", "a", folder=folder)
    timed("nbgrader", "export", folder=folder)
    return seconds, column(folder / "grades.csv", "student_id", "score")


def main() -> None:
    rows = []
    for name, count in [("hw1", 20), ("ex05", 20), ("hw1", 300)]:
        (exercise,) = exercises_of(ROOT, [name])
        with tempfile.TemporaryDirectory() as a, tempfile.TemporaryDirectory() as b:
            seconds, memory, marks = ours(exercise, count, Path(a))
            compared: tuple[float | str, ...] = "", ""
            if count <= 20:
                theirs, their_marks = peer(exercise, count, Path(b))
                assert marks == their_marks, (marks, their_marks)
                compared = theirs, theirs / seconds
        rows.append((name, count, seconds, round(memory), *compared))
    print_table(["exercise", "submissions", "seconds", "MB", "nbgrader s", "ratio"], rows, 1)


if __name__ == "__main__":
    main()
