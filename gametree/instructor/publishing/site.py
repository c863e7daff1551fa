"""`gametree site`: the chapters and their exercises as static pages, by myst-nb, and the live course beside them."""

from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from ...course.launch import course_notebooks
from ...support.errors import GameTreeError
from ...support.progress import ProgressReporter, bar
from ...support.safe_write import Folder
from .cell_html import is_still, outputs_html
from .execute import Cell, read_notebook, run_notebook
from .live import Unavailable, live_files, notebook_link
from .live.archives import read_folder, under

WEB = Path(__file__).with_name("web")
STILL = '<p class="gt-still">A still picture. In the notebook, this has buttons that work.</p>'
SETTINGS = {
    "project": "Game trees",
    "author": "",
    "extensions": ["myst_nb", "sphinx.ext.imgmath"],
    "html_math_renderer": "imgmath",  # the chapters hold no TeX, and the usual renderer fetches a script regardless
    "nb_execution_mode": "off",
    "html_theme": "sphinx_book_theme",
    "html_title": "Game trees",
    "html_show_copyright": False,
    "html_copy_source": False,
    "html_static_path": ["static"],
    "html_css_files": ["site.css"],
    "html_theme_options": {"use_download_button": False, "navbar_persistent": [], "secondary_sidebar_items": []},
}


def write_site(folder: Path, *, matplotlib_from: str | None = None) -> str:
    """Build the site, and report. `matplotlib_from` is the address of Pyodide's distribution."""
    place = Folder(folder, "site")
    place.check("index.html")
    pages = course_notebooks("notebooks", "exercises")
    with ProgressReporter(None) as reporter:
        runs = {}
        for done, path in enumerate(pages):
            reporter.tick(f"{bar(done, len(pages), 'pages')}: {path.name}")
            runs[path] = run_notebook(path)
    try:
        live, remark = live_files(runs, matplotlib_from=matplotlib_from)
    except Unavailable as cause:
        live, remark = {}, f"Its pages can be read, but nothing on them can be run or checked: {cause}"
    with TemporaryDirectory() as name:
        source, built = Path(name, "source"), Path(name, "built")
        for part in ("notebooks", "exercises", "static"):
            (source / part).mkdir(parents=True)
        for path, cells in runs.items():
            nbformat.write(_page(path, cells, is_live=bool(live)), source / path.parent.name / path.name)
        (source / "static/site.css").write_bytes((WEB / "site.css").read_bytes())
        (source / "index.md").write_bytes((WEB / "index.md").read_bytes())
        warnings = StringIO()
        with docutils_namespace():
            Sphinx(source, None, built, Path(name, "trees"), "html", dict(SETTINGS), None, warnings).build()
        if warnings.getvalue():
            raise GameTreeError(f"The site cannot be built. Sphinx says: {warnings.getvalue().strip()}")
        files = read_folder(built) | under("run", live)
    files |= {f"{path.parent.name}/{path.name}": path.read_bytes() for path in pages}
    files[".nojekyll"] = b""  # without it, GitHub Pages hides _static
    place.write(files, outdated=lambda _: True)
    return f"Wrote the site. Its first page is {folder / 'index.html'}.\n{remark}".strip()


def _page(path: Path, cells: list[Cell], *, is_live: bool) -> nbformat.NotebookNode:
    """The notebook, with each output as plain HTML."""
    notebook: nbformat.NotebookNode = read_notebook(path)
    for cell, ran in zip(notebook.cells, cells, strict=True):
        if cell.cell_type == "code":
            parts = outputs_html(ran.outputs) + [STILL] * any(map(is_still, ran.outputs))
            cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": part}) for part in parts]
    if is_live:
        link = f'<p><a class="gt-run" href="../run/{notebook_link(path)}">Run this notebook</a></p>'
    else:
        link = f'<p>This site was built without its Python. To run the cells, <a href="{path.name}" download>download this notebook</a>.</p>'  # noqa: E501
    notebook.cells.insert(1, nbformat.v4.new_markdown_cell(link))
    return notebook
