"""Marks that the instructor enters reach the totals, and are never lost."""

import shutil

import book
import pytest
from handed_in import (
    answering,
    cell,
    feedback,
    grade,
    marks,
    place_of,
    run,
    save_marks,
    solved,
    stripped,
    untouched,
    zipped,
)

from course.exercise import exercises_of
from course.grading.sheet import FORMAT, Row, Sheet

(EXERCISE,) = exercises_of(book.ROOT, ["ex01"])
PROOFS = [question.name for question in EXERCISE.written]
CODE = sum(EXERCISE.points[name] for name in EXERCISE.functions)
FILE = "zoë_1_91_ex01.ipynb"


def regrade(folder, files=None):
    return grade(folder, files or {FILE: solved("ex01")}, exercise="ex01")


def test_written_marks_survive_a_regrade_and_a_late_batch(tmp_path):
    rows = regrade(tmp_path)
    assert (rows[FILE]["total"], rows[FILE]["final"]) == (f"{CODE:g}", "")
    rows[FILE] |= dict.fromkeys(PROOFS, "0.5") | {"comment": "- neat", "tutor": "B"}
    save_marks(tmp_path, rows)
    final = f"{CODE + len(PROOFS) / 2:g}"

    assert regrade(tmp_path)[FILE]["final"] == final
    for stored in (tmp_path / "out" / ".results").iterdir():
        stored.unlink()
    rows = regrade(tmp_path, {"b_LATE_2_92_ex01.ipynb": untouched("ex01")})
    assert len(rows) == 2
    assert (rows[FILE]["final"], rows[FILE]["tutor"]) == (final, "B")
    (tmp_path / "out" / "marks.csv").unlink()
    assert regrade(tmp_path) == rows
    top = feedback(tmp_path)[FILE]["cells"][0]["source"]
    assert f"Your mark is {final} of" in top
    assert "    - neat" in top

    rows[FILE][PROOFS[0]] = ""
    save_marks(tmp_path, rows)
    assert regrade(tmp_path)[FILE]["final"] == ""


@pytest.mark.parametrize(
    ("half", "dialect"),
    [
        ("0,5", {"delimiter": ";", "encoding": "utf-8-sig"}),
        (" 0.50 ", {"delimiter": "\t", "lineterminator": "\n"}),
        ("0,5", {"quoting": 1}),
    ],
)
def test_the_sheet_as_spreadsheets_save_it(tmp_path, half, dialect):
    row = regrade(tmp_path)[FILE] | dict.fromkeys(PROOFS, half) | {"total": f"{CODE:.2f}"}
    save_marks(tmp_path, {FILE: dict(reversed(row.items())), "blank": {}}, **dialect)
    assert regrade(tmp_path)[FILE]["final"] == f"{CODE + len(PROOFS) / 2:g}"


@pytest.mark.parametrize(
    ("change", "encoding", "message"),
    [
        ({PROOFS[0]: "99"}, "utf-8", "Enter a mark from 0 to"),
        ({PROOFS[0]: "02-Jan"}, "utf-8", "line 2"),
        ({"final": "3"}, "utf-8", "override"),
        ({"notes": "ask"}, "utf-8", "comment"),
        ({"file": "other.ipynb"}, "utf-8", "not a file that was graded"),
        ({}, "cp1252", "CSV UTF-8"),
    ],
)
def test_a_bad_entry_is_named_and_the_sheet_left_alone(tmp_path, capsys, change, encoding, message):
    save_marks(tmp_path, {FILE: regrade(tmp_path)[FILE] | change}, encoding)
    before = (tmp_path / "out" / "marks.csv").read_bytes()
    assert run(tmp_path / "in.zip", tmp_path / "out", exercise="ex01") == 1
    assert message in capsys.readouterr().err
    assert (tmp_path / "out" / "marks.csv").read_bytes() == before


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_folder_of_any_released_format_keeps_its_marks(tmp_path, version):
    """Each stored folder was written by a released grader, and is never edited."""
    shutil.copytree(book.ROOT / f"tests/grading/stored/format-{version}", tmp_path / "out")
    before = marks(tmp_path)
    (tmp_path / "out" / "marks.csv").unlink()  # so that they must come from the record
    after = regrade(tmp_path)
    assert after.keys() == {*before, FILE}
    for file, row in before.items():
        for column in (*PROOFS, "override", "comment", "tutor"):
            assert after[file][column] == row[column]


def test_a_mark_for_a_flagged_question_clears_the_flag(tmp_path):
    files = {"a.ipynb": answering("classify", "")}
    row = grade(tmp_path, files)["a.ipynb"]
    assert (row["classify"], row["update"], row["total"]) == ("", "2", "")
    save_marks(tmp_path, {"a.ipynb": row | {"classify": "0", "update": "1"}})
    row = grade(tmp_path, files)["a.ipynb"]
    assert (row["status"], row["total"]) == ("graded", "18")


def test_a_sheet_left_open_does_not_undo_a_regrade(tmp_path):
    left_open = grade(tmp_path, {"a.ipynb": untouched()})
    grade(tmp_path, {"a.ipynb": solved()})
    left_open["a.ipynb"]["comment"] = "Well done"
    save_marks(tmp_path, left_open)
    row = grade(tmp_path, {"a.ipynb": solved()})["a.ipynb"]
    assert (row["total"], row["comment"]) == ("20", "Well done")


def test_a_mark_is_flagged_when_its_question_is_worth_less(tmp_path):
    save_marks(tmp_path, {FILE: regrade(tmp_path)[FILE] | {PROOFS[0]: "2"}})
    regrade(tmp_path)
    (changed,) = exercises_of(book.ROOT, ["ex01"])
    changed.points[PROOFS[0]] = 1
    row = Row(FILE, "", {}, [])
    Sheet(tmp_path / "out", changed).settle([row])
    assert "more than it is now worth" in row.status


def test_marked_work_and_other_folders_are_not_overwritten(tmp_path, capsys):
    save_marks(tmp_path, {FILE: regrade(tmp_path)[FILE] | {PROOFS[0]: "1"}})
    other = zipped(tmp_path / "other.zip", {FILE: untouched("ex01")})
    assert run(other, tmp_path / "out", exercise="ex01") == 0
    assert marks(tmp_path)[FILE]["status"].startswith("2 files from one student")
    assert run(other, tmp_path / "out", exercise="hw1") == 1
    assert "holds ex01" in capsys.readouterr().err
    (tmp_path / "out" / ".record.json").unlink()
    assert run(other, tmp_path / "out", exercise="ex01") == 1
    assert marks(tmp_path)[FILE][PROOFS[0]] == "1"


def test_answers_are_found_and_stay_text(tmp_path, browser):
    text = "<script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">"
    work = answering(PROOFS[0], rf"{text} $x^2$ $\href{{javascript:0}}{{y}}$", untouched("ex01"))
    work[place_of(work, PROOFS[1]) - 1]["source"] += "\n\nTyped into the question."
    work.insert(place_of(work, PROOFS[1]) + 1, cell("In a new cell.", "markdown"))
    work.append(cell("# An answer in a comment."))
    rows = regrade(tmp_path, {"=1+1<b>.ipynb": stripped(work)})
    assert [(row["student"], row["file"]) for row in rows.values()] == [
        ("'=1+1<b>", "'=1+1<b>.ipynb")
    ]

    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "out" / "report.html").as_uri())
    first, second = page.locator("article").all()[:2]
    first.scroll_into_view_if_needed()
    first.locator("mjx-container").first.wait_for()
    assert text in first.inner_text()
    assert "=1+1<b>" in first.inner_text()
    assert "Typed into the question.\n\nIn a new cell." in second.inner_text()
    assert "An answer in a comment." in page.locator("article").last.inner_text()
    assert page.locator("article a").count() == 0
    assert page.title() != "ran"
    assert asked == [page.url]
