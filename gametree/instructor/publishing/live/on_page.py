"""What the site's plain pages ask of Python. worker.js runs this file, with a copy of the saved files in FOLDER."""

import json
import os
from pathlib import Path

from gametree.course.checks import check as checking
from gametree.course.editions import carry_over, given_edition
from gametree.course.saved_work import load_work
from gametree.support.errors import GameTreeError

FOLDER = Path("/course")


def start() -> None:
    """Work in a course folder, so that stars and progress are written there."""
    for part in ("notebooks", "exercises"):
        (FOLDER / part).mkdir(parents=True, exist_ok=True)
    os.chdir(FOLDER / "exercises")


def check(exercise: str, answer: str) -> list[object]:
    """Whether the answer is right, and the feedback as HTML."""
    feedback = checking.check(exercise, answer)
    return [feedback.right, feedback.html()]


def progress(chapter: int) -> str:
    """As HTML."""
    return checking.progress(chapter).html()


def load(name: str) -> str:
    """Load the work in a file that is in /tmp, and report."""
    try:
        return load_work(Path("/tmp", name), FOLDER)
    except GameTreeError as problem:
        return str(problem)


def update(path: str, newer: str) -> None:
    """Carry the work in a saved notebook over to its newer edition."""
    copy = json.loads((FOLDER / path).read_bytes())
    carried = carry_over(copy, given_edition(copy, path), json.loads(newer))
    (FOLDER / path).write_text(json.dumps(carried), encoding="utf-8")
