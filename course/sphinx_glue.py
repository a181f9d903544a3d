"""All that the book adds to Sphinx. _config.yml loads it, so `jupyter-book build` works too."""

import shutil
from pathlib import Path
from typing import Any

import yaml
from sphinx.application import Sphinx
from sphinx.config import Config

from course import worked
from course.build import empty_output
from course.files import mathjax
from course.pages import Pages
from course.runnable import write_runnable

STATIC = Path(__file__).parent / "static"


def setup(app: Sphinx) -> dict[str, Any]:
    book = Path(app.srcdir)
    pages = Pages(book, Path(app.outdir))
    outputs = pages.outputs
    # Plain `jupyter-book build` keeps old pages, and a withdrawn solution must not be one.
    built = {page.stem for page in book.glob(f"_build/html/{worked.FOLDER}/*.html")}
    if built - {page.stem for page in outputs.worked}:
        empty_output(book)

    def list_solutions(app: Sphinx, config: Config) -> None:
        toc = yaml.safe_load((book / "_toc.yml").read_bytes())
        listed = [{"file": f"{worked.FOLDER}/{page.stem}"} for page in outputs.worked]
        parts = toc.get("parts") or [{"chapters": toc.pop("chapters")}]
        toc["parts"] = [*parts, {"caption": "Worked solutions", "chapters": listed}]
        config.external_toc_path = (book / "_build" / "_toc.yml").as_posix()
        Path(config.external_toc_path).write_bytes(yaml.safe_dump(toc).encode())

    def fill_page(app: Sphinx, page: str, source: list[str]) -> None:
        path = Path(app.env.doc2path(page))
        is_notebook = path.suffix == ".ipynb"
        source[0] = pages.notebook(path, page) if is_notebook else pages.markdown(source[0], page)

    def add_runnable(app: Sphinx, error: Exception | None) -> None:
        write_runnable(book, Path(app.outdir), list(outputs.files), pages.address)

    app.connect("config-inited", configure, priority=100)
    if outputs.worked:
        app.connect("config-inited", list_solutions, priority=100)
    app.connect("source-read", fill_page)
    # A page can be out of date although its file is not, as when `helpers` has changed.
    app.connect("env-get-outdated", lambda app, env, *_: env.found_docs)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("build-finished", copy_mathjax)
    app.connect("build-finished", add_runnable)
    app.add_css_file("book.css", priority=900)
    app.add_js_file("figures.js", loading_method="defer")
    # From file:// a page may not fetch the others, which search does for its excerpts.
    excerpts = 'DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:";'
    app.add_js_file(None, body=excerpts)
    return {"parallel_read_safe": True}


def configure(app: Sphinx, config: Config) -> None:
    """Settings that the book depends on, and an instructor should not have to see."""
    config.nb_execution_mode = "off"  # `Outputs` runs the notebooks
    config.nb_merge_streams = True
    config.nb_render_markdown_format = "myst"
    config.nb_code_prompt_show = "Show the code for this figure"
    config.nb_code_prompt_hide = "Hide the code for this figure"
    config.myst_heading_anchors = 3
    config.myst_enable_extensions = [*config.myst_enable_extensions, "deflist"]
    config.mathjax_path = "mathjax/tex-chtml-full.js"
    config.html_static_path = [*config.html_static_path, str(STATIC)]
    config.html_favicon = str(STATIC / "logo.svg")
    config.html_logo = str(STATIC / "logo.svg")
    config.html_context |= {"default_mode": "auto"}
    config.html_theme_options |= {
        "navbar_persistent": [],  # or the phone's menu is dead, and the search bar shows twice
        "logo": {"text": config.html_title, "alt_text": "Front page"},
        "launch_buttons": {},  # `run_links` puts ours where a reader will see them
    }


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    """Thebe, which the book does not use, throws an error on every page."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes.get('body')}"
    ]


def copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    """Serve the parts of MathJax that pages use, so that the site asks no other host for them."""
    source, target = mathjax(), Path(app.outdir) / "_static" / "mathjax"
    shutil.copytree(source / "output" / "chtml", target / "output" / "chtml", dirs_exist_ok=True)
    shutil.copy(source / "tex-chtml-full.js", target)
