"""Making `exercises/` from `solutions/`. Run `python -m gametree.course.student_copies` in the checkout."""

import json
import re
from pathlib import Path
from typing import Any

from ..support.errors import GameTreeError
from ..support.safe_write import write_file

REGION = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION$\n?", re.MULTILINE | re.DOTALL)
SUSPECT = re.compile(r"#.*(?:sol\w*t\w*n|begin\b)|##", re.IGNORECASE)


def student_copy(solution: str) -> str:
    """A notebook's text, less its cells tagged `solution` and with blanks where the answers were."""
    notebook = json.loads(solution)
    notebook["cells"] = [
        _blank(cell) for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", [])
    ]
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _blank(cell: dict[str, Any]) -> dict[str, Any]:
    cell["metadata"].pop("nbgrader", None)
    if cell["cell_type"] != "code":
        return cell
    original = "".join(cell["source"])
    source = REGION.sub(_placeholder, original)
    # A slip in a marker would otherwise hand the students the answer.
    if SUSPECT.search(source) or ("gt.check(" in source and source == original):
        raise GameTreeError(f"Cell {cell['id']} has a misspelt or missing BEGIN SOLUTION or END SOLUTION marker.")
    return cell | {"source": source.splitlines(keepends=True)}


def _placeholder(region: re.Match[str]) -> str:
    """In a function, a line to replace. Elsewhere nothing, since the line above gives the name an empty answer."""
    return region[1] and f"{region[1]}raise NotImplementedError  # replace this line with your code\n"


if __name__ == "__main__":
    for path in sorted(Path("solutions").glob("*.ipynb")):
        copy = Path("exercises", path.name)
        write_file(copy, student_copy(path.read_text(encoding="utf-8")).encode())
        print(copy)
