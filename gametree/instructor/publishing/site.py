"""`gametree site`: the chapters and their exercises as static pages, by myst-nb, and the live course beside them."""

import json
import re
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from ...course.launch import course_notebooks
from ...support.errors import GameTreeError
from ...support.progress import ProgressReporter, bar
from ...support.safe_write import Folder
from .execute import run_notebook
from .live import Unavailable, live_files
from .live.archives import read_folder, under
from .pages import NOT_LIVE, page

WEB = Path(__file__).with_name("web")
INSTALL = "To run the notebooks, install `gametree` as its README tells you, and type `gametree lab`."
SETTINGS = {
    "project": "Game trees",
    "author": "",
    "extensions": ["myst_nb", "sphinx.ext.imgmath", f"{__package__}.reading"],
    "html_math_renderer": "imgmath",  # the chapters hold no TeX, and the usual renderer fetches a script regardless
    "nb_execution_mode": "off",
    "html_theme": "sphinx_book_theme",
    "html_title": "Game trees",
    "html_show_copyright": False,
    "html_copy_source": False,
    "html_static_path": ["static"],
    "html_css_files": ["site.css"],
    "html_theme_options": {
        "use_download_button": False,
        "navbar_persistent": [],
        "secondary_sidebar_items": ["page-toc"],
        "back_to_top_button": False,
    },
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
            notebook = json.dumps(page(path, cells, is_live=bool(live)))
            (source / path.parent.name / path.name).write_text(notebook, encoding="utf-8")
        (source / "static/site.css").write_bytes((WEB / "site.css").read_bytes())
        index = (WEB / "index.md").read_text(encoding="utf-8")
        if not live:
            index = re.sub(r"% live\n.*?% end\n", "", index, flags=re.DOTALL) + f"\n{NOT_LIVE} {INSTALL}\n"
        (source / "index.md").write_text(index, encoding="utf-8")
        warnings = StringIO()
        with docutils_namespace():
            sphinx = Sphinx(source, None, built, Path(name, "trees"), "html", dict(SETTINGS), None, warnings)
            if live:  # these are counted from _static
                sphinx.add_css_file("../run/extensions/gametree/work.css")
                sphinx.add_js_file("../run/extensions/gametree/site.js", type="module")
            sphinx.build()
        if warnings.getvalue():
            raise GameTreeError(f"The site cannot be built. Sphinx says: {warnings.getvalue().strip()}")
        files = read_folder(built) | under("run", live)
    files |= {f"{path.parent.name}/{path.name}": path.read_bytes() for path in pages}
    files[".nojekyll"] = b""  # without it, GitHub Pages hides _static
    place.write(files, outdated=lambda _: True)
    return f"Wrote the site. Its first page is {folder / 'index.html'}.\n{remark}".strip()
