"""The exercise notebooks as they are handed out."""

import json
from functools import cache
from typing import Any, NamedTuple

from ...course.launch import course_files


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
    file = course_files() / "exercises" / f"{file_name(chapter)}.ipynb"
    return read_cells(json.loads(file.read_bytes())) if file.exists() else []


@cache
def file_name(chapter: int) -> str:
    """Without its ending. A chapter of an instructor's own has none."""
    return next((path.stem for path in (course_files() / "exercises").glob(f"{chapter:02}-*.ipynb")), "")
