"""Giving a student their own copy of the course, and opening it in JupyterLab."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..support.errors import GameTreeError
from ..support.safe_write import write_file
from ..support.text import plural

DEFAULT_FOLDER = "gametree-course"
FIRST_PAGE = "notebooks/00-start-here.ipynb"


def course_files() -> Path:
    """The folder with the course in it: inside the package if that came as a wheel, or else the checkout."""
    packaged = Path(__file__).with_name("files")
    return packaged if packaged.is_dir() else Path(__file__).parents[2]


def course_notebooks(*parts: str) -> list[Path]:
    """Those in these folders of the course, in order."""
    return [path for part in parts for path in sorted((course_files() / part).glob("*.ipynb"))]


def copy_course(folder: Path, *, solutions: bool = False) -> str:
    """Copy whatever the folder lacks, overwrite nothing, and report."""
    copied, kept = 0, []
    try:
        for part in ("notebooks", "exercises", "solutions")[: 3 if solutions else 2]:
            for original in course_notebooks(part):
                copy = folder / part / original.name
                if not os.path.lexists(copy):
                    write_file(copy, original.read_bytes())
                    copied += 1
                elif not copy.is_file() or copy.read_bytes() != original.read_bytes():
                    kept.append(f"  {part}/{copy.name}")
    except OSError as error:
        raise GameTreeError(f"The course cannot be copied to '{folder}': {error.strerror}.") from None
    report = [f"Copied {plural(copied, 'notebook')} to {folder}." if copied else f"The course is already in {folder}."]
    if kept:
        report += ["Left alone, because they differ from the originals (rename one to get a fresh copy):", *kept]
    return "\n".join(report)


def split_lab_arguments(arguments: Sequence[str]) -> tuple[Path, list[str]]:
    """The course folder, which is the first word that is no option or option's value, and the rest."""
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    flags = {*serverapp.flags, *LabApp.flags}
    for index, (before, word) in enumerate(zip(["", *arguments], arguments, strict=False)):
        is_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        if not word.startswith("-") and not is_value:
            return Path(word), [*arguments[:index], *arguments[index + 1 :]]
    return Path(DEFAULT_FOLDER), list(arguments)


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab on the first page until it is stopped. Jupyter's own options win over ours."""
    from jupyterlab.labapp import LabApp

    defaults = {
        ("ServerApp.root_dir", "notebook-dir"): str(folder.resolve()),
        ("ServerApp.ip", "ip"): "127.0.0.1",
        ("ServerApp.allow_root", "allow-root"): "True",  # containers often have no other user
        ("LabApp.default_url", "ServerApp.default_url"): f"/lab/tree/{FIRST_PAGE}",
    }
    given = {option.lstrip("-").partition("=")[0] for option in options}
    ours = [f"--{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)]
    LabApp.launch_instance([*ours, *options])
