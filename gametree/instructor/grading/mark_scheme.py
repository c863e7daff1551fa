"""The mark scheme, read from the test cells of the worked solutions: each answer's name, and its points."""

import json
import re
from functools import cache
from typing import Any, NamedTuple

from ...course.launch import course_files

TEST = re.compile(r'assert gt\.check\("([\w.]+)", (\w+)\)')


class Item(NamedTuple):
    """One thing to be marked."""

    exercise: str
    variable: str
    points: int


@cache
def scheme() -> dict[int, list[Item]]:
    """Each chapter's items, in order."""
    chapters = {}
    for path in sorted((course_files() / "solutions").glob("[0-9][0-9]-*.ipynb")):
        tests = ((TEST.match("".join(cell["source"])), cell) for cell in json.loads(path.read_bytes())["cells"])
        chapters[int(path.name[:2])] = [
            Item(test[1], test[2], cell["metadata"]["nbgrader"]["points"]) for test, cell in tests if test
        ]
    return chapters


class Cell(NamedTuple):
    """Of a notebook."""

    id: str
    is_code: bool
    source: str


def read_cells(notebook: Any) -> list[Cell]:
    """From its JSON."""
    cells = notebook["cells"]
    return [Cell(str(cell.get("id")), cell["cell_type"] == "code", "".join(cell["source"])) for cell in cells]


@cache
def handed_out(chapter: int) -> list[Cell]:
    """A chapter's exercises, before anyone has worked on them."""
    return read_cells(json.loads((course_files() / "exercises" / f"{file_name(chapter)}.ipynb").read_bytes()))


@cache
def file_name(chapter: int) -> str:
    """Without its ending."""
    [path] = (course_files() / "exercises").glob(f"{chapter:02}-*.ipynb")
    return path.stem
