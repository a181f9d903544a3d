"""The lessons share one bibliography and one glossary, and neither may fall behind them."""

import re

import book
import pytest

import helpers
from course.reference import fill_reference

BIBLIOGRAPHY = book.ROOT / "chapters" / "04-closing" / "further-reading.md"
GLOSSARY = book.ROOT / "lecture02" / "03-jargon.md"
PAGES = sorted([*book.ROOT.glob("chapters/*/*.md"), *book.ROOT.glob("lecture02/*.md")])

NAME = r"[A-Z](?:[^\W\d]|-)+"
YEAR = r"(?:1[6-9]|20)\d\d"
AUTHORS = rf"\b({NAME})(?: et al\.|(?:, {NAME})* and {NAME})?"
YEARS = rf"({YEAR}(?:, {YEAR})*)(?=[);,])"
CITATIONS = [rf"{AUTHORS}(?:'s)? \({YEARS}", rf"(?:\(|; ){AUTHORS}, {YEARS}"]
BOLD = r"\*\*(.+?)\*\*"


def markdown(path):
    """What a reader sees of a lesson or page, apart from its code."""
    if path.suffix == ".ipynb":
        text = "\n\n".join(book.sources(book.load(path), "markdown"))
    else:
        text = path.read_text(encoding="utf-8")
    return re.sub(r"<!--.*?-->|(`+).*?\1", "", text, flags=re.DOTALL)


def citations(text):
    """The first author and the year of each work that the text cites."""
    found = [match for pattern in CITATIONS for match in re.findall(pattern, text)]
    return {(author, year) for author, years in found for year in years.split(", ")}


def bold_terms(text):
    """The bold phrases, except run-in headings, which end in punctuation."""
    return [phrase for phrase in re.findall(BOLD, text) if phrase[-1] not in ".,:?!"]


def spellings(term):
    """The term and its possible plurals, in lower case and without a bracketed abbreviation."""
    term = re.sub(r" \(\w+\)", "", term).lower()
    return {term, term + "s", term + "es", term.removesuffix("y") + "ies"}


@pytest.mark.parametrize(
    "path", [*book.LESSONS, *PAGES, book.ROOT / "index.md"], ids=lambda path: path.stem
)
def test_cited_works_are_in_the_bibliography(path):
    listed = re.findall(rf"^- ({NAME})[^(\n]* \(({YEAR})\)\. ", markdown(BIBLIOGRAPHY), re.M)
    missing = citations(markdown(path)) - set(listed)
    assert not missing, f"Add to {BIBLIOGRAPHY.name}: {sorted(missing)}"


@pytest.mark.parametrize("path", [*book.LESSONS, *PAGES], ids=lambda path: path.stem)
def test_bold_terms_are_in_the_glossary(path):
    heads = re.findall(r"^\*\*[^*]+\*\*(?: \(also [^)]+\))?(?=\. )", markdown(GLOSSARY), re.M)
    known = {word for term in bold_terms("\n".join(heads)) for word in spellings(term)}
    missing = [term for term in bold_terms(markdown(path)) if not spellings(term) & known]
    assert not missing, f"Define in {GLOSSARY.name}, or use italics for emphasis: {missing}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The perceptron of Rosenblatt (1958)", {("Rosenblatt", "1958")}),
        ("Rumelhart, Hinton and Williams (1986)", {("Rumelhart", "1986")}),
        ("Radford et al. (2018, 2019)", {("Radford", "2018"), ("Radford", "2019")}),
        ("(Fix and Hodges, 1951; LeCun et al., 1998)", {("Fix", "1951"), ("LeCun", "1998")}),
        ("In Hawaii, 1958 was the first year. GPT-1 (2018) came later.", set()),
    ],
)
def test_citations_are_recognized(text, expected):
    assert citations(text) == expected


def test_terms_are_told_from_headings():
    assert bold_terms("**1.** A **unit**. **Task:** add **biases**") == ["unit", "biases"]


@pytest.mark.parametrize("exercise", book.EXERCISES, ids=lambda path: path.stem)
def test_lessons_and_their_exercises_link_to_each_other(exercise):
    lessons = [path for path in book.LESSONS if f"/{exercise.name})" in markdown(path)]
    assert lessons
    assert [path.name for path in lessons if f"/{path.name})" not in markdown(exercise)] == []


def test_the_reference_gives_defaults_and_what_is_returned():
    text = fill_reference("<!-- describe: networks.forward neurons.perceptron_updates train -->")
    assert "`networks.forward(weights, X, h=tanh)`" in text
    assert "a list of named tuples `(pass_number, n, w)`" in text
    assert "- `weights`: after the last step" in text


def test_the_reference_has_everything_that_helpers_offers():
    page = (BIBLIOGRAPHY.parent / "helpers.md").read_text(encoding="utf-8")
    listed = " ".join(re.findall(r"describe: (.*?) -->", page, re.DOTALL)).split()
    assert set(helpers.__all__) <= {name.partition(".")[0] for name in listed}
