"""Write the reference page from the docstrings of `helpers`.

The page lists what to describe in comments, such as `<!-- describe: fit_poly data.sample -->`.
"""

import inspect
import pkgutil
import re
import textwrap
from typing import Any, get_args, get_origin


def fill_reference(markdown: str) -> str:
    def entries(comment: re.Match[str]) -> str:
        return "\n\n".join(map(_entry, comment[1].split()))

    return re.sub(r"<!-- describe: (.*?) -->", entries, markdown, flags=re.DOTALL)


def _entry(name: str) -> str:
    thing = pkgutil.resolve_name(f"helpers.{name}")
    signature = inspect.signature(thing)
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in signature.parameters.values()])
    call = re.sub(r"<function (\w+) at \w+>", r"\1", str(bare))
    text = (inspect.getdoc(thing) or "") + _returned(signature.return_annotation)
    return f"**`{name}{call}`**\n:{textwrap.indent(text, '  ')[1:]}"


def _returned(kind: Any) -> str:
    """The fields of a named tuple, or of a list of them, with the comments beside them."""
    (item,) = get_args(kind) if get_origin(kind) is list else (kind,)
    if not hasattr(item, "_fields"):
        return ""
    what = "the named tuple" if item is kind else "a list of named tuples"
    comments = re.findall(r"(?m)^    (\w+): .*?  # (.*)", inspect.getsource(item))
    lines = "".join(f"\n- `{field}`: {comment}" for field, comment in comments)
    return f"\n\nReturns {what} `({', '.join(item._fields)})`.\n{lines}"
