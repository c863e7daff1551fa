"""Setting up Python inside the browser. python.js runs this file before anything else."""

import os
import site
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from itertools import count
from types import ModuleType

STARTUP = "/tmp/startup.py"
NO_PIP = "This site cannot install packages. It already has all that the course needs."


class WheelFinder:
    """The last finder that an import tries. It fetches the site's wheel for a module that is not here yet."""

    def __init__(self, has_wheel: Callable[[str], bool], unpack_wheel: Callable[[str, str], bool]) -> None:
        self._has_wheel, self._unpack_wheel = has_wheel, unpack_wheel
        self._folders = (f"{site.getsitepackages()[0]}/wheel-{number}" for number in count())

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None or not self._has_wheel(name):
            return None
        # A new folder joins the path only when it is whole, so an import that is cut short can be tried again.
        folder = next(self._folders)
        if not self._unpack_wheel(name, folder):
            raise ImportError(f"{name} could not be fetched. Check your connection, and try again.", name=name)
        sys.path.append(folder)
        return PathFinder.find_spec(name, [folder])


def set_up(has_wheel: Callable[[str], bool], unpack_wheel: Callable[[str, str], bool]) -> None:
    """Make imports fetch what they need, survive endless recursion, and make JupyterLite's kernel start sooner."""
    sys.meta_path.append(WheelFinder(has_wheel, unpack_wheel))
    from gametree.workers.browser import guard_recursion

    guard_recursion()
    sys.path.sort(key=lambda folder: folder == "")  # last, since each look at the student's folder waits for the page
    _replace_piplite()
    with open(STARTUP, "w", encoding="utf-8") as file:  # noqa: PTH123 (pathlib is slow to load)
        file.write("get_ipython().Completer.use_jedi = False")  # the kernel asks for jedi, which is not on the site
    os.environ["PYTHONSTARTUP"] = STARTUP


def _replace_piplite() -> None:
    """The kernel imports its installer as it starts. The real one takes a second to load, and has no index here."""

    async def get_transformed_code(_arguments: list[str]) -> str:
        return f"print({NO_PIP!r})\n"

    piplite = ModuleType("piplite")
    vars(piplite).update(piplite=piplite, cli=piplite, get_transformed_code=get_transformed_code)
    sys.modules.update(dict.fromkeys(["piplite", "piplite.piplite", "piplite.cli"], piplite))
