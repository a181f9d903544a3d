"""Run one submission, and judge what its functions return."""

import contextlib
import re
from typing import Any, TypedDict

from course.exercise import BLANK_ANSWER, Exercise
from course.grading import Unmarkable
from course.grading.sandbox import Sandbox
from course.grading.session import STOPPED, Session
from course.grading.submission import PASTED_PICTURE, Cell, arrange, defines, parse
from helpers.checks.calling import Outcome
from helpers.checks.judging import Key, judge

# Errors of code that may well work on the student's own machine.
LOCAL_ERRORS = {"ImportError", "ModuleNotFoundError", "EOFError", "FileNotFoundError", "OSError"}
LOCAL_ERRORS |= {"URLError", "PermissionError"}
OLDER_NUMPY = re.compile("can be converted to Python scalars|module 'numpy' has no attribute")
UNTRIED, TOO_MUCH = "not attempted", "too slow, too large or a crash"
SYNTAX_ERRORS = {"SyntaxError", "IndentationError", "TabError"}
FAILS_UNSEEN = (
    "It passes the cases that check() tries, but not other inputs of the same kind. Does it rely "
    "on particular sizes or values, or on a variable from outside the function?"
)


class Mark(TypedDict):
    points: float | None  # None if a person must decide
    result: str  # in a few words: "passed", a mistake's name, or why a person must decide
    feedback: str  # for the student, so nothing of the hidden cases


class Answer(TypedDict):
    text: str
    pictures: list[str]


class Result(TypedDict):
    flag: str  # why there are no marks at all
    marks: dict[str, Mark]
    answers: dict[str, Answer]  # by written question, with "" for any other text
    notes: list[str]


def mark(
    content: bytes, exercise: Exercise, keys: list[tuple[Key, Key]], sandbox: Sandbox
) -> Result:
    """`keys` has each function's public and hidden cases."""
    result: Result = {"flag": "", "marks": {}, "answers": {}, "notes": []}
    cells: list[Cell] = []
    try:
        cells = arrange(parse(content)[1], exercise)
        with contextlib.closing(Session(sandbox)) as session:
            is_run = keys or any(question.is_plot for question in exercise.written)
            errors = _run(cells, session, draw=bool(exercise.written)) if is_run else []
            # Every public call comes first, so that no feedback can show a trace of a hidden one.
            tried = [_calls(public, session) for public, _ in keys]
            for (public, hidden), outcomes in zip(keys, tried, strict=True):
                found = _mark(public, hidden, outcomes, session, cells, errors)
                if not found["points"] and _was_right_earlier(
                    public, hidden, found, cells, sandbox
                ):
                    found = _passed(public)
                result["marks"][public["name"]] = found
        result["notes"] = [
            f"cell {cell.number} was stopped: {error['message']}"
            for cell, error in errors
            if error["error"] == STOPPED
        ][:3]
    except Unmarkable as reason:
        result["flag"], result["marks"] = str(reason), {}
    for name in ["", *(question.name for question in exercise.written)]:
        own = [cell for cell in cells if cell.is_own and cell.question == name]
        own = [c for c in own if name or not c.is_code or (exercise.written and c.may_be_an_answer)]
        text = "\n\n".join(cell.source.replace(BLANK_ANSWER, "").strip() for cell in own)
        pictures = [picture for cell in own for picture in cell.pictures]
        result["answers"][name] = {"text": PASTED_PICTURE.sub("…", text), "pictures": pictures}
    return result


def _run(cells: list[Cell], session: Session, draw: bool = False) -> list[tuple[Cell, Outcome]]:
    """Run every statement, and return the errors. With `draw`, the student's plots are kept."""
    errors = []
    last = max((i for i, cell in enumerate(cells) if cell.is_own and cell.is_code), default=0)
    for i, cell in enumerate(cells):
        # An experiment of ours, below all of the student's code, cannot change a mark.
        if not cell.is_code or (i > last and cell.source.startswith("with once_answered")):
            continue
        replies = [session.ask(load=cell.source, name=f"<cell {cell.number}>")]
        count = replies[0].get("statements")
        replies += [session.ask(run=j) for j in range(count if isinstance(count, int) else 0)]
        errors += [(cell, _outcome(reply)) for reply in replies if "error" in reply]
        drawn = session.ask(figures=6 if draw and cell.is_own else 0).get("figures")
        if drawn and isinstance(drawn, list):
            addresses = " ".join(f"data:image/png;base64,{png}" for png in drawn)
            cell.pictures = tuple(PASTED_PICTURE.findall(addresses))
    return errors


def _mark(
    public: Key,
    hidden: Key,
    outcomes: list[Outcome],
    session: Session,
    cells: list[Cell],
    errors: list[tuple[Cell, Outcome]],
) -> Mark:
    name = public["name"]
    # An error here, in code that passed for the student, may come of another Python or NumPy.
    passed_for_them = any(f"Passed: {name} is right" in cell.printed for cell in cells)
    if outcomes[0].get("error") == "Undefined":
        for cell, error in [] if passed_for_them else errors:
            if defines(cell.source, name) and error["error"] in SYNTAX_ERRORS:
                return _zero("a syntax error", f"{error['error']}: {error['message']}")
        return _undecided(f"{name} is missing, or its cell fails")

    verdict = judge(public, outcomes)
    if verdict.state == "not attempted":
        return _zero(UNTRIED)
    if verdict.state == "passed":
        outcomes = _calls(hidden, session)
        if judge(hidden, outcomes).state == "passed":
            return _passed(public)

    raised = {outcome["error"] for outcome in outcomes if "error" in outcome}
    missing = {error["error"] for cell, error in errors if cell.is_own and "NameError" in raised}
    if local := (raised | missing) & LOCAL_ERRORS:
        return _undecided(f"{name} needs a package, file or input that is not here ({min(local)})")
    feedback = verdict.explanation or FAILS_UNSEEN
    if STOPPED in raised:
        return _zero(TOO_MUCH, feedback)
    if verdict.state == "passed":
        return _zero("right only on the public cases", feedback)
    if raised and not verdict.mistake and (passed_for_them or OLDER_NUMPY.search(feedback)):
        return _undecided(f"{name} may work for the student, but raises {min(raised)} here")
    return _zero(verdict.mistake or ("an error" if raised else "a wrong result"), feedback)


def _was_right_earlier(
    public: Key, hidden: Key, found: Mark, cells: list[Cell], sandbox: Sandbox
) -> bool:
    """Whether the function is right at its own check, before later cells reuse a name it needs."""
    name = public["name"]
    places = [
        i
        for i, cell in enumerate(cells, 1)
        if cell.is_code and (defines(cell.source, name) or f'.{name}"' in cell.source)
    ]
    if not places or found["result"] in (UNTRIED, TOO_MUCH):
        return False
    if not any(cell.is_own and cell.is_code and cell.has_scratch for cell in cells[places[-1] :]):
        return False
    with contextlib.closing(Session(sandbox)) as session:
        _run(cells[: places[-1]], session)
        return all(judge(key, _calls(key, session)).state == "passed" for key in (public, hidden))


def _passed(key: Key) -> Mark:
    return {"points": key["points"], "result": "passed", "feedback": ""}


def _zero(result: str, feedback: str = "") -> Mark:
    return {"points": 0, "result": result, "feedback": feedback}


def _undecided(reason: str) -> Mark:
    return {"points": None, "result": reason, "feedback": ""}


def _calls(key: Key, session: Session) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for case in key["cases"]:
        outcomes.append(_outcome(session.ask(call=key["name"], case=case, barred=key["barred"])))
        if outcomes[-1].get("error") == STOPPED:
            break
    return outcomes


def _outcome(reply: dict[str, Any]) -> Outcome:
    """The student's code can write anything in a reply, so only these shapes get through."""
    match reply:
        case {"error": str(error), "message": str(message)}:
            return {"error": error[:60], "message": message[:500]}
        case {"value": value, "changed": bool(changed)}:
            return {"value": value, "changed": changed}
    return {"error": "Undefined", "message": "there is no such function"}
