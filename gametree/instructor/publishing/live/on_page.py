"""What the site's plain pages ask of Python. worker.js runs this file, with a copy of the saved files in FOLDER."""

import os
from collections.abc import Callable
from pathlib import Path

import gametree as gt
from gametree.course.saved_work import load_work

FOLDER = Path("/course")


def start() -> None:
    """Work in a course folder, so that stars and progress are written there."""
    for part in ("notebooks", "exercises"):
        (FOLDER / part).mkdir(parents=True, exist_ok=True)
    os.chdir(FOLDER / "exercises")


def check(exercise: str, answer: str) -> list[object]:
    """Whether the answer is right, and the feedback as HTML."""
    feedback = gt.check(exercise, answer)
    return [feedback.right, feedback.html()]


def progress(chapter: int) -> str:
    """As HTML."""
    return gt.progress(chapter).html()


def load(name: str, original: Callable[[str], str]) -> str:
    """Load the work in a file that is in /tmp, and report."""
    try:
        return load_work(Path("/tmp", name), FOLDER, lambda path: original(path).encode())
    except gt.GameTreeError as problem:
        return str(problem)
