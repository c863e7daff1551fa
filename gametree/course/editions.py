"""Telling what a student has changed in a notebook, and carrying that over to a newer one.

An edition lists a notebook's cells as they were given out, as "id:checksum id:checksum". Each copy holds its own in its
metadata, so no list of past versions is needed. Only the first release's copies hold none: theirs are in a file here.
"""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

KEY = "gametree_edition"
YOURS = "*The next cell is as you changed it. The course has since corrected it, and the new one comes after yours.*"
Notebook = dict[str, Any]
Cell = dict[str, Any]


def edition(notebook: Notebook) -> str:
    """Of its cells as they now stand."""
    return " ".join(f"{cell.get('id')}:{_checksum(cell)}" for cell in _cells(notebook))


def stamped(notebook: Notebook) -> Notebook:
    """The notebook as it is given out, holding its edition."""
    return notebook | {"metadata": notebook["metadata"] | {KEY: edition(notebook)}}


def given_edition(copy: Notebook, path: str) -> str:
    """The edition that a student's copy started from. `path` is as in "exercises/02-a-simple-game.ipynb"."""
    first_release = Path(__file__).with_name("first_editions.json")
    return str(copy.get("metadata", {}).get(KEY) or json.loads(first_release.read_bytes()).get(path, ""))


def is_same(one: str, other: str) -> bool:
    """Whether two editions have the same cells. Some editors give the cells new ids, so those do not count."""
    return re.findall(r":(\w+)", one) == re.findall(r":(\w+)", other)


def carry_over(copy: Notebook, given: str, new: Notebook) -> Notebook:
    """The new notebook, with every cell that the student has changed or added since the `given` edition."""
    old = dict(re.findall(r"(\S+):(\w+)", given))
    fresh = {cell["id"]: cell for cell in new["cells"]}
    slots: dict[str, list[Cell]] = {"": []} | {name: [cell] for name, cell in fresh.items()}
    # A cell whose id has been changed is known by its checksum, or by the exercise that it answers.
    ids = {cell.get("id") for cell in copy["cells"]}
    was = {checksum: name for name, checksum in old.items() if name not in ids}
    now = {key: name for name in fresh if name not in ids for key in (_checksum(fresh[name]), _checks(fresh[name]))}
    place, seen = "", set()
    for cell in _cells(copy):
        checksum = _checksum(cell)
        origin = cell["id"] if cell.get("id") in old | fresh else was.get(checksum, "")
        name = origin if origin in fresh else now.get(_checks(cell) or checksum, "")
        is_added = name not in fresh or name in seen
        seen.add(name)
        place = place if is_added else name
        if checksum == old.get(origin) or (name in fresh and checksum == _checksum(fresh[name])):
            continue
        if is_added:
            slots[place].append(_afresh(cell))
        elif _checks(cell) == _checks(fresh[name]) != () or _checksum(fresh[name])[:12] == old.get(name, "")[:12]:
            slots[name] = [_afresh(cell) | {"id": name}]
        else:
            slots[name][:0] = map(_afresh, ({"cell_type": "markdown", "metadata": {}, "source": YOURS}, cell))
    return stamped(new) | {"cells": [cell for cells in slots.values() for cell in cells]}


def _cells(notebook: Notebook) -> list[Cell]:
    """Shift+Enter in the last cell adds an empty one, which is no change."""
    return [cell for cell in notebook["cells"] if "".join(cell["source"]).strip()]


def _checksum(cell: Cell) -> str:
    """Twelve digits for its type and text, as in the site's storage.js, and four more if it has a part in a lecture."""
    metadata = cell.get("metadata", {})
    lecture = [metadata.get("tags"), metadata.get("lecture"), metadata.get("slideshow", {}).get("slide_type")]
    text = f"{cell['cell_type']}\0{''.join(cell['source'])}"
    script = json.dumps([part or None for part in lecture], sort_keys=True)
    return _digest(text)[:12] + (_digest(script)[:4] if any(lecture) else "")


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _checks(cell: Cell) -> tuple[str, ...]:
    """The exercises that it answers."""
    code = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
    return tuple(re.findall(r"\bcheck\(\s*[\"']([\w.]+)", code))


def _afresh(cell: Cell) -> Cell:
    """With an id that nothing else has, and no output from the older notebook."""
    return cell | {"id": uuid4().hex[:8]} | ({"outputs": [], "execution_count": None} if "outputs" in cell else {})
