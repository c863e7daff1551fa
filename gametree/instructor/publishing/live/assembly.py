"""Putting the live course together."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ....render.plot import KEPT, kept_plots
from ..execute import Cell
from .application import application_files
from .archives import Files, read_folder, read_npm, read_zip, under
from .contents import contents_files, served_path
from .fetching import Unavailable, fetch_pinned
from .runtime import matplotlib_wheels, package_name, runtime_files
from .wheels import installed_wheel, wheel_of

HERE = Path(__file__).parent
EXTENSIONS = ("jupyterlite-pyodide-kernel", "jupyterlab-widgets", "anywidget")
NOT_FOR_PYTHON = ("jupyterlite-core", "jupyterlite-pyodide-kernel", "jupyterlab-widgets")
KERNEL_WHEEL = re.compile(r".*/pypi/((?:ipykernel|pyodide_kernel)-.*\.whl)")
LICENCE = re.compile(r"[^/]*\.dist-info/(?:licenses/|(?=LICEN[CS]E|COPYING))(.*[^/])")


class LiveCourse(NamedTuple):
    """The files of the site's `run` folder, and a sentence on anything optional that they lack."""

    files: Files
    remark: str


def live_files(runs: Mapping[Path, list[Cell]], *, matplotlib_from: str | None) -> LiveCourse:
    """Build the live course, or raise `Unavailable`. `matplotlib_from` is the address of Pyodide's distribution."""
    pinned = fetch_pinned()
    npm = {pin.rpartition("@")[0]: data for pin, data in pinned.items() if "@" in pin}
    fetched = {name: data for name, data in pinned.items() if name.endswith(".whl")}
    pypi = {package_name(name): data for name, data in fetched.items()}
    pyodide = read_npm(npm["pyodide"])
    files = application_files(pypi["jupyterlite-core"], [pypi[name] for name in EXTENSIONS])

    fflate = read_npm(npm["fflate"])
    files |= {"extensions/gametree/fflate.js": fflate["esm/browser.js"], "licences/fflate/LICENSE": fflate["LICENSE"]}

    wheels = {name: data for name, data in fetched.items() if package_name(name) not in NOT_FOR_PYTHON}
    wheels |= {found[1]: data for name, data in files.items() if (found := KERNEL_WHEEL.fullmatch(name))}
    wheels |= installed_wheel("chess")
    wheels |= installed_wheel("gametree", without=(HERE.parents[1], HERE.parents[2] / "course/files"))  # no solutions
    outputs = (output for cells in runs.values() for cell in cells for output in cell.outputs)
    wheels |= wheel_of(KEPT, "1", kept_plots(output.get("data", {}).get("text/html", "") for output in outputs))
    remark = ""
    try:
        wheels |= matplotlib_wheels(pyodide, wheels, matplotlib_from) if matplotlib_from else {}
    except Unavailable as cause:
        remark = f"The live course has no matplotlib, because {cause}"

    files |= under("python", runtime_files(pyodide, npm["@viz-js/viz"], wheels))
    files |= under("licences", _licences(fetched | wheels))
    return LiveCourse(files | contents_files(runs), remark)


def notebook_link(notebook: Path, cell: str = "") -> str:
    """The address that opens a notebook, from the `run` folder. Given a cell's id, it also runs as far as that."""
    return f"notebooks/index.html?path={quote(served_path(notebook))}" + f"&cell={quote(cell)}" * bool(cell)


def _licences(wheels: Files) -> Files:
    files = read_folder(HERE / "licences")
    for name, wheel in wheels.items():
        texts = {LICENCE.sub(r"\1", path): data for path, data in read_zip(wheel, LICENCE).items()}
        files |= under(package_name(name), texts)
    return files
