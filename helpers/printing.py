"""Text for a notebook to show: tables of results, and the source of a function."""

import inspect
from collections.abc import Callable, Iterable, Sequence, Sized
from typing import Any

import numpy as np


def print_table(
    header: Sequence[str], rows: Iterable[Iterable[Any]], digits: int | Sequence[int] = 4
) -> None:
    """Print rows in aligned columns.

    `digits` is the number of decimal places for floats: one for all columns, or one for each.
    Integers and text are printed as they are.
    """
    places = digits if isinstance(digits, Sized) else [digits] * len(header)
    lines = [list(map(str, header))]
    for row in map(list, rows):
        if not len(row) == len(header) == len(places):
            raise ValueError(f"Each row, and a list of digits, needs {len(header)} entries.")
        lines.append([_text(value, n) for value, n in zip(row, places, strict=True)])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print("\n".join("  ".join(map(str.rjust, line, widths)).rstrip() for line in lines))


def show_source(*definitions: Callable[..., Any]) -> None:
    """Show functions or classes as they are written in their files, highlighted."""
    from IPython.display import display

    source = "\n\n".join(map(inspect.getsource, definitions))
    display({"text/markdown": f"```python\n{source}```", "text/plain": source}, raw=True)


def _text(value: Any, places: int) -> str:
    # "z" drops the sign of a rounded zero, which differs from one machine to the next.
    return f"{value:z.{places}f}" if isinstance(value, float | np.floating) else str(value)
