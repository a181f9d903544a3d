"""The zip for Canvas's "Re-Upload Submissions": each notebook, with its marks at the top."""

import json
import textwrap
import zipfile
from pathlib import Path

from course.exercise import Exercise
from course.grading import Unmarkable
from course.grading.sheet import Row
from course.grading.submission import parse


def write_feedback(path: Path, rows: list[Row], files: dict[str, Path], exercise: Exercise) -> None:
    """Work that a person has yet to look at is left out."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for row in rows:
            if row.total is None and row.final is None:
                continue
            try:
                notebook, _ = parse(files[row.file].read_bytes())
            except Unmarkable:
                print(f"{row.file} is no notebook, so give its feedback in Canvas.")
                continue
            cell = {"cell_type": "markdown", "metadata": {}, "source": _text(row, exercise)}
            if any("id" in other for other in notebook["cells"]):
                cell["id"] = "feedback-from-grading"
            notebook["cells"].insert(0, cell)
            # Canvas finds the student by the numbers in the name.
            archive.writestr(row.file, json.dumps(notebook, indent=1))


def _text(row: Row, exercise: Exercise) -> str:
    lines = ["# Feedback", "", "| Question | Marks | Result |", "|---|---|---|"]
    details = []
    for name, most in exercise.points.items():
        points, mark = row.points[name], row.marks.get(name)
        result = mark["result"] if mark else "not marked yet"
        if name in row.entered:
            result = "marked by your instructor"
        elif mark and mark["feedback"]:
            details += ["", f"**`{name}`**", "", _verbatim(mark["feedback"])]
        lines.append(
            f"| `{name}` | {'–' if points is None else f'{points:g}'} of {most:g} | {result} |"
        )
    if row.final is not None:
        lines += ["", f"**Your mark is {row.final:g} of {exercise.worth:g}.**"]
    if comment := "\n".join(map(textwrap.fill, row.entered.get("comment", "").splitlines())):
        lines += ["", "From your instructor:", "", _verbatim(comment)]
    return "\n".join([*lines, *details, "", "---"])


def _verbatim(text: str) -> str:
    return textwrap.indent(text, "    ", lambda line: True)
