"""The parts of the site that run: each notebook ready to open alone, `helpers`, Binder's files."""

import re
import sys
import zipfile
from html import escape
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote, urljoin

import nbformat

from course.address import Address
from course.files import files_of
from course.running import helpers_for, read

# Students keep their notebooks, and those ask for this name. It must never change.
ARCHIVE = "helpers.zip"
LINK_TO_A_PAGE = re.compile(r"\]\((?!\w+:)([^)#\s]+)\.(?:ipynb|md)(#[^)]*)?\)")


def run_links(page: str, address: Address) -> str:
    """The row of links under a notebook's title."""
    file = f"_sources/{page}.ipynb"
    links = [
        f'<a href="{escape(link)}">Open in {service}</a>'
        for service, link in address.launch_links(file).items()
    ]
    links.append(f'<a href="{"../" * page.count("/")}{quote(file)}" download>Download notebook</a>')
    return f'<p class="run-links">{" ".join(links)}</p>'


def write_runnable(book: Path, site: Path, notebooks: list[Path], address: Address) -> None:
    for path in notebooks:
        name = path.relative_to(book).as_posix()
        text = nbformat.writes(_ready_to_run(path, name, address)) + "\n"
        (site / "_sources" / name).parent.mkdir(parents=True, exist_ok=True)
        (site / "_sources" / name).write_bytes(text.encode())

    helpers = helpers_for(book / "_toc.yml")
    with zipfile.ZipFile(site / ARCHIVE, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as out:
        for file in files_of(helpers):
            out.write(file, file.relative_to(helpers.parent))

    libraries = [f"{name}=={version(name)}" for name in ("numpy", "matplotlib", "ipywidgets")]
    packages = "$(python -c 'import site; print(site.getsitepackages()[0])')"
    (site / "binder").mkdir(exist_ok=True)
    for name, text in {
        ".nojekyll": "",  # or GitHub Pages drops the folders whose names start with _
        "binder/runtime.txt": f"python-{sys.version_info.major}.{sys.version_info.minor}",
        "binder/requirements.txt": "\n".join(libraries),
        "binder/postBuild": f'#!/bin/sh\npython -m zipfile -e {ARCHIVE} "{packages}"',
    }.items():
        (site / name).write_bytes(f"{text}\n".encode())


def _ready_to_run(path: Path, name: str, address: Address) -> nbformat.NotebookNode:
    def on_the_site(link: re.Match[str]) -> str:
        return f"]({urljoin(address.site + quote(name), link[1])}.html{link[2] or ''})"

    notebook = read(path)
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and address.site:  # on Colab it has no neighbours
            cell.source = LINK_TO_A_PAGE.sub(on_the_site, cell.source)
    source = Path(__file__).with_name("setup_cell.py").read_text(encoding="utf-8")
    source += f'\n\nget_helpers("{address.site and address.site + ARCHIVE}")'
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    notebook.cells.insert(0, nbformat.v4.new_code_cell(source, id="set-up", metadata=folded))
    notebook.nbformat_minor = 5
    return notebook
