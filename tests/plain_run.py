"""Run a lesson's code in plain Python, with no Jupyter."""

import contextlib
import difflib
import io
from unittest import mock

import book

from helpers.figures import Drawing


def skip_figure(*_, **__):
    return lambda draw: draw


def run_cells(path, times=1, figure=skip_figure):
    """Run each code cell `times` times over, and yield it with what it printed each time."""
    namespace = {"__name__": "__main__"}
    for cell in book.load(path)["cells"]:
        for _ in range(times if cell["cell_type"] == "code" else 0):
            with (
                mock.patch("helpers.figures.figure", figure),
                mock.patch("helpers.show_source"),
                contextlib.redirect_stdout(io.StringIO()) as printed,
            ):
                exec("".join(cell["source"]), namespace)
            yield cell, printed.getvalue()


def differences(path, times=1):
    """The lines in which a fresh run differs from the stored one, and figures that go stale.

    A reader who has run every cell moves a slider, and the figure's function runs again.
    It must not then pick up a variable that a later cell has changed.
    """
    drawn = {}

    def figure(alt, rows=1, cols=1, height=3.4, **controls):
        def remember(draw):
            def picture():
                drawing = Drawing(draw, alt, (rows, cols), height, controls)
                return drawing.picture(drawing.start).tobytes()

            drawn[draw.__name__] = bool(controls), picture, picture()
            return draw

        return remember

    lines = [
        line
        for cell, printed in run_cells(path, times, figure)
        if book.is_compared(cell)
        for line in difflib.ndiff(book.printed_by(cell).splitlines(), printed.splitlines())
        if line[0] in "+-"
    ]
    return lines + [
        f"the figure {name} changes once later cells have run"
        for name, (live, again, first) in drawn.items()
        if live and again() != first
    ]
