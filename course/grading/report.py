"""One HTML file for the instructor, which needs no network."""

import base64
import hashlib
import re
import statistics
from collections import Counter
from collections.abc import Callable
from html import escape
from pathlib import Path

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course.exercise import Exercise
from course.files import mathjax
from course.grading.marking import Result
from course.grading.sheet import Row

HERE = Path(__file__).parent


def write_report(
    path: Path, rows: list[Row], result_of: Callable[[str], Result], exercise: Exercise
) -> None:
    """Answers are read one at a time as the page is written, so its size costs no memory."""
    is_final = all(row.final is not None for row in rows if row.total is not None)
    marks = [m for row in rows if (m := row.final if is_final else row.total) is not None]
    out_of = exercise.worth if is_final else exercise.code_worth
    script = ""
    if exercise.written:
        scripts = HERE / "report.js", mathjax() / "tex-svg-full.js"
        script = "\n".join(file.read_text(encoding="utf-8") for file in scripts)

    def results(name: str) -> list[tuple[str, int]]:
        return Counter(row.marks[name]["result"] for row in rows if name in row.marks).most_common()

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.filters["markdown"] = _markdown
    template = environment.from_string((HERE / "report.html").read_text(encoding="utf-8"))
    page = template.stream(
        exercise=exercise,
        rows=rows,
        result_of=result_of,
        is_final=is_final,
        out_of=out_of,
        marks=marks,
        median=statistics.median(marks or [0]),
        spread=Counter(int(mark) for mark in marks),
        results=results,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    page.dump(str(path), "utf-8", "replace")


def _markdown(text: str) -> Markup:
    """For the course's own text only. A student's is shown as it was typed."""
    parser = MarkdownIt("js-default").use(
        dollarmath_plugin,
        renderer=lambda tex, how: escape(f"$${tex}$$" if how["display_mode"] else f"${tex}$"),
    )
    return Markup(parser.render(re.sub(r"\[([^][]*)\]\(\.\./[^)]*\)", r"\1", text)))
