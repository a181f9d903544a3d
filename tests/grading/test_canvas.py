"""Canvas's file names going in, and its gradebook going out."""

import csv
import io

import pytest
from handed_in import answering, feedback, grade, marks, run, save_marks, saved, solved, zipped
from hypothesis import given
from hypothesis import strategies as st

from course import CourseError
from course.grading import intake
from course.grading.gradebook import Gradebook
from course.grading.intake import sender_of
from course.grading.sheet import Row

NINETEEN = answering("classify", "def classify(w, X): pass")


@pytest.mark.parametrize(
    ("file", "sender"),
    [
        ("one_11_901_hw1.ipynb", ("one_11", "11", False)),
        ("twö_LATE_12_902_Copy of hw1-1.ipynb", ("twö_12", "12", True)),
        ("three_13_903_hw_1_2_final.ipynb", ("three_13", "13", False)),
        ("team_a_14_904_hw1.ipynb", ("team_a_14", "14", False)),
        ("five_15_text.html", ("five_15", "15", False)),
        ("anon_Xy7zQ_906_hw1.ipynb", ("anon_Xy7zQ", "", False)),
        ("LATE_anon_12345_907_hw1.ipynb", ("anon_12345", "", True)),
        ("hw1_2027_01_04.ipynb", ("hw1_2027_01_04", "", False)),
        ("a/hw1_2027_11_14.ipynb", ("a/hw1_2027_11_14", "", False)),
        ("folder/hw1.ipynb", ("folder/hw1", "", False)),
    ],
)
def test_names(file, sender):
    assert sender_of(file) == sender


def export(cells, delimiter=",", decimal=".", bom="", split=False, extra="", end="\n", worth="20"):
    """A gradebook with these cells for Homework 1, for the IDs from 1."""
    names = ["LastName", "FirstName"] if split else ["Student"]
    blank = [""] * (len(names) - 1)
    rows = [
        [*names, "ID", "SIS User ID", "Section", "Homework 10 (7)", "Homework 1 (8)", "Final Score"]
    ]
    rows += [["", *blank, "", "", "", "", extra, ""]] * bool(extra)
    rows += [
        [
            "    Points Possible",
            *blank,
            "",
            "",
            "",
            f"5{decimal}00",
            f"{worth}{decimal}00",
            "(read only)",
        ]
    ]
    for i, text in enumerate(cells, 1):
        name = f'Nümber; "{i}",\nof {len(cells)}'
        rows.append([name, *blank, i, f"00{i}", "A", "3", text.replace(".", decimal), ""])
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator=end).writerows(rows)
    return bom + file.getvalue().replace(f"{delimiter}A{delimiter}", f'{delimiter}"A"{delimiter}')


@given(
    st.fixed_dictionaries(
        {
            "delimiter": st.sampled_from(",;\t"),
            "decimal": st.sampled_from(".,"),
            "bom": st.sampled_from(["", "\ufeff"]),
            "split": st.booleans(),
            "extra": st.sampled_from(["", "Manual Posting", "Muted"]),
            "end": st.sampled_from(["\n", "\r\n"]),
        }
    )
)
def test_only_the_marks_change_in_any_dialect(tmp_path, dialect):
    path = tmp_path / "export.csv"
    path.write_bytes(export(["", "EX", "N/A", "4.00", "5.00", ""], **dialect).encode())
    finals = {1: 17.5, 2: 20, 3: 20, 4: 0, 5: None}
    rows = [Row(f"s_{i}_9_hw1.ipynb", "", {}, [], final=final) for i, final in finals.items()]
    text, _ = Gradebook(path, "hw1", None).filled(rows, 20)
    assert text == export(["17.50", "EX", "N/A", "0.00", "5.00", ""], **dialect)


def test_an_unclear_column_or_another_file_is_refused(tmp_path):
    path = tmp_path / "export.csv"
    path.write_bytes(export([""]).encode())
    with pytest.raises(CourseError, match=r"--column(.|\n)*Homework 1 \(8\)"):
        Gradebook(path, "ex01", None)
    assert Gradebook(path, "ex01", "homework 10").title == "Homework 10 (7)"
    path.write_bytes(b"student,file\n")
    with pytest.raises(CourseError, match="not a Canvas gradebook"):
        Gradebook(path, "hw1", None)


def test_from_the_zip_to_the_gradebook(tmp_path, capsys):
    path = tmp_path / "export.csv"
    path.write_bytes(export([""] * 5, worth="100").encode())
    files = {
        "zoë_1_91_hw1.ipynb": NINETEEN,
        "b_LATE_2_92_hw1.ipynb": solved(),
        "b_LATE_2_93_hw1.pdf": b"%PDF",
        "c_3_94_hw1.ipynb": solved(),
        "c_3_95_hw1-1.ipynb": NINETEEN,
        "d_4_96_hw1.py": b"pass",
        "anon_Ab3dE_97_hw1.ipynb": solved(),
    }
    rows = grade(tmp_path, files | {"__MACOSX/._x": b"", ".DS_Store": b""}, "--gradebook", path)
    assert set(rows) == set(files)
    assert rows["b_LATE_2_92_hw1.ipynb"]["notes"] == "late"
    assert rows["c_3_94_hw1.ipynb"]["status"].startswith("2 files from one student")
    filled = tmp_path / "out" / "gradebook.csv"
    assert filled.read_bytes().decode() == export(["95.00", "100.00", "", "", ""], worth="100")
    assert "anon_Ab3dE_97_hw1.ipynb matches no ID" in capsys.readouterr().out

    rows["c_3_94_hw1.ipynb"]["override"] = "Skip"
    rows["d_4_96_hw1.py"]["override"] = "10"
    save_marks(tmp_path, rows)
    rows = grade(tmp_path, files, "--gradebook", path)
    assert rows["c_3_94_hw1.ipynb"]["status"].startswith("not counted")
    expected = export(["95.00", "100.00", "95.00", "50.00", ""], worth="100")
    assert filled.read_bytes().decode() == expected
    assert {"zoë_1_91_hw1.ipynb", "c_3_95_hw1-1.ipynb"} <= set(feedback(tmp_path))

    rows = grade(tmp_path, {"again/d_LATE_4_98_hw1.ipynb": solved()})
    assert rows["d_LATE_4_98_hw1.ipynb"]["status"].startswith("2 files from one student")


def test_a_folder_and_a_single_notebook(tmp_path):
    for student in ("a", "b"):
        (tmp_path / student).mkdir()
        (tmp_path / student / "hw1.ipynb").write_bytes(saved(solved()))
    for _ in range(2):  # the output lies inside the folder, and is not taken for more work
        assert run(tmp_path, tmp_path / "out") == 0
    (tmp_path / "b" / "hw1.ipynb").write_bytes(saved(NINETEEN))
    for student in "abb":
        assert run(tmp_path / student / "hw1.ipynb", tmp_path / "out") == 0
    assert [(row["student"], row["total"]) for row in marks(tmp_path).values()] == [
        ("a/hw1", "20"), ("b/hw1", "20"), ("hw1 (2)", "19"), ("hw1", "20"),
    ]  # fmt: skip


def test_a_damaged_download_does_not_replace_a_students_work(tmp_path):
    file = "a_1_91_hw1.ipynb"
    before = grade(tmp_path, {file: solved()})[file]
    archive = bytearray((tmp_path / "in.zip").read_bytes())
    archive[200:220] = bytes(20)
    (tmp_path / "in.zip").write_bytes(archive)
    assert run(tmp_path / "in.zip", tmp_path / "out") == 0
    assert marks(tmp_path)[file] == before
    assert marks(tmp_path)["a_1_91_hw1 (2).ipynb"]["status"].startswith("not counted")


def test_no_name_in_a_zip_leaves_the_output_folder(tmp_path):
    names = ["../../up.ipynb", f"{tmp_path}/absolute.ipynb", "é" * 300, "Same.ipynb", "same.ipynb"]
    assert len(grade(tmp_path, {name: name.encode() for name in names})) == len(names)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.zip", "out"]


@pytest.mark.parametrize("limit", ["BATCH_FILES", "BATCH_BYTES"])
def test_too_large_an_archive_is_refused_unread(tmp_path, monkeypatch, capsys, limit):
    monkeypatch.setattr(intake, limit, 1)
    assert run(zipped(tmp_path / "in.zip", {"a": b"a", "b": b"b"}), tmp_path / "out") == 1
    assert "Split it" in capsys.readouterr().err
    assert not (tmp_path / "out" / "submissions").exists()
