"""Find the code to run and the written answers in a notebook, whatever has been done to it.

Cells are recognized by their text, since copying, retyping and Colab all lose their metadata.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from course.exercise import Exercise, nbgrader
from course.grading import CELLS, FILE_BYTES, MB, Unmarkable

PASTED_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")


@dataclass
class Cell:
    number: int  # from 1, or 0 for one that the student removed
    is_code: bool
    source: str
    grade_id: str = ""
    pictures: tuple[str, ...] = ()  # as data: addresses
    printed: str = ""
    is_own: bool = False  # whether the student wrote or changed it
    question: str = ""  # the written question that it stands under

    @property
    def has_scratch(self) -> bool:
        """Whether its code is more than one function's definition."""
        return len(re.findall(r"^[^\s#)]", self.source, re.M)) > 1 or "def " not in self.source

    @property
    def may_be_an_answer(self) -> bool:
        """Whether its code draws a plot, or is nothing but comments."""
        return bool(self.pictures) or not re.search(r"^\s*[^\s#]", self.source, re.M)

    @property
    def is_stub(self) -> bool:
        has_gap = "raise NotImplementedError" in self.source and "return" not in self.source
        return has_gap or not self.is_own


def parse(content: bytes) -> tuple[dict[str, Any], list[Cell]]:
    """The notebook as it was saved, and its cells."""
    if len(content) > FILE_BYTES:
        raise Unmarkable(f"the file is over {FILE_BYTES // MB} MB")
    if not content.strip():
        raise Unmarkable("the file is empty or damaged")
    try:
        notebook: dict[str, Any] = json.loads(content)
        if len(notebook["cells"]) > CELLS:
            raise Unmarkable(f"the notebook has over {CELLS} cells")
        return notebook, list(_cells(notebook["cells"]))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        kind = "a PDF" if content.startswith(b"%PDF") else "another kind of file, or a damaged one"
        raise Unmarkable(f"not a notebook, but {kind}") from None


def defines(source: str, function: str) -> bool:
    return bool(re.search(rf"^([ \t]*def[ \t]+{function}\b|{function} *= *lambda)", source, re.M))


def arrange(cells: list[Cell], exercise: Exercise) -> list[Cell]:
    """The notebook's cells, set right as far as the student's meaning is plain."""
    starter = exercise.starter()
    _require_this_exercise(cells, exercise)
    written = {question.name for question in exercise.written}
    given = {_squeezed(cell["source"]): cell for cell in starter}
    leads_to, upcoming = {}, ""  # from a given cell's first line to the answer that follows it
    for original in reversed(starter):
        if nbgrader(original).get("solution"):
            upcoming = nbgrader(original)["grade_id"]
        elif original["cell_type"] == "code" or original["source"].startswith("#"):
            leads_to[_landmark(original["source"], original["cell_type"] == "code")] = upcoming

    under = ""
    for cell in cells:
        known = given.get(_squeezed(cell.source))
        cell.is_own = known is None and bool(cell.source.strip() or cell.pictures)
        cell.is_code = known["cell_type"] == "code" if known else cell.is_code
        under = leads_to.get(_landmark(cell.source, cell.is_code), under)
        under = cell.grade_id if cell.grade_id in exercise.points else under
        cell.question = under if under in written else ""

    cells = list(_with_code_from_markdown(cells))
    for function in exercise.functions:
        having = [cell for cell in cells if cell.is_code and defines(cell.source, function)]
        if not all(cell.is_stub for cell in having):  # a spare stub must not undo the answer
            cells = [cell for cell in cells if not (cell.is_stub and cell in having)]

    present = {_squeezed(cell.source) for cell in cells}
    removed = [
        Cell(0, True, cell["source"])
        for text, cell in given.items()
        if cell["cell_type"] == "code" and not nbgrader(cell) and text not in present
    ]
    return removed + cells


def _with_code_from_markdown(cells: list[Cell]) -> Iterator[Cell]:
    """Add a code cell for any function that the student defines only in Markdown."""
    code = "\n".join(cell.source for cell in cells if cell.is_code and not cell.is_stub)
    for cell in cells:
        yield cell
        if cell.is_own and not cell.is_code:
            source = "\n".join(re.findall(r"(?ms)^```\w*\n(.*?)^```", cell.source)) or cell.source
            if not all(defines(code, name) for name in re.findall(r"(?m)^def (\w+)", source)):
                yield Cell(cell.number, True, source, is_own=True)


def _require_this_exercise(cells: list[Cell], exercise: Exercise) -> None:
    text = "\n".join(cell.source for cell in cells)
    named = set(re.findall(r"""\b(?:check|summary)\(\s*["'](\w+)""", text))
    if named and exercise.name not in named:
        raise Unmarkable(f"the notebook is {min(named):.20}, not {exercise.name}")
    if not (named or exercise.title in text or any(defines(text, f) for f in exercise.functions)):
        raise Unmarkable(f"the notebook does not look like {exercise.name}")


def _cells(raw: list[dict[str, Any]]) -> Iterator[Cell]:
    for number, cell in enumerate(raw, 1):
        source, outputs = "".join(cell.get("source") or ""), cell.get("outputs") or []
        bundles = [*(cell.get("attachments") or {}).values(), *(o.get("data", {}) for o in outputs)]
        addresses = [
            f"data:{kind};base64,{''.join(''.join(data).split())}"
            for bundle in bundles
            for kind, data in bundle.items()
            if kind.startswith("image/")
        ]
        yield Cell(
            number,
            cell["cell_type"] == "code",
            source.replace("\r\n", "\n"),
            str(((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id", "")),
            tuple(PASTED_PICTURE.findall(" ".join([source, *addresses]))),
            "".join("".join(output.get("text", "")) for output in outputs),
        )


def _squeezed(source: str) -> str:
    """Without blank lines, or the targets of links to our pages, which the site rewrites."""
    source = re.sub(r"\]\([^()\s]*\.(ipynb|md|html)[^()\s]*\)", "]", source)
    return "\n".join(line.rstrip() for line in source.splitlines() if line.strip())


def _landmark(source: str, is_code: bool) -> str:
    """Code is known by all its text. A question is known by its heading, even if typed into."""
    return _squeezed(source) if is_code else _squeezed(source).partition("\n")[0]
