"""The marks of a class: a CSV for the gradebook, and a page of feedback for each student."""

import os
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote as url_quote

from ...course.checks.check import Feedback
from ...course.checks.registry import Exercise, exercises
from ...support.errors import GameTreeError
from ...support.html import html_table, html_words, page
from ...support.palette import SIGNATURE
from ...support.safe_write import Folder, is_untouched, sealed
from ...support.text import plural
from ..spreadsheets import as_text, csv_bytes, file_stem
from .contents import Notebook
from .submissions import COPY

STYLE = (
    "<style>body { font: 16px/1.5 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em } "
    "table { display: block; overflow-x: auto; white-space: nowrap }</style>"
)


class Paper(NamedTuple):
    """One notebook, marked. It has no `feedback` if it could not be run."""

    notebook: Notebook
    feedback: dict[Exercise, Feedback] | None
    notes: list[str]
    doubts: list[str]  # on its marks, for the instructor

    @property
    def total(self) -> int:
        """The points for the exercises that are right, apart from the extra ones."""
        return sum(item.points for item, feedback in (self.feedback or {}).items() if feedback and not item.extra)


def feedback_folder(file: Path) -> Path:
    """Where the pages go."""
    return file.with_name(f"{file.stem}-feedback")


def make_ready(file: Path, source: Path) -> None:
    """Before the work starts, refuse to write among a student's files, or over marks that someone has edited."""
    if file.suffix.lower() != ".csv":
        raise GameTreeError(f"'{file}' must end in .csv.")
    if source.resolve() in file.resolve().parents[1:]:
        raise GameTreeError(f"'{file}' lies among the submissions, which are never changed. Choose another place.")
    folder = _open_folder(file)
    if not os.access(
        next(place for place in (folder.path, *folder.path.absolute().parents) if place.exists()), os.W_OK
    ):
        raise GameTreeError(f"'{file}' cannot be written: Permission denied.")


def _open_folder(file: Path) -> Folder:
    """The pages carry their own checksums, and the marks are known by a hidden copy, wherever they have been moved."""
    folder = Folder(feedback_folder(file), "grade", beside=f"../{file.name}")
    copy = folder.path / COPY
    try:
        if file.exists() and (old := file.read_bytes()) and not (copy.is_file() and copy.read_bytes() == old):
            raise GameTreeError(f"'{file}' exists, and is not as gametree wrote it. Choose another name, or delete it.")
        for name, path in ((f"../{file.name}", file), (COPY, copy)):
            if path.exists():
                folder.path.mkdir(exist_ok=True)
                folder.adopt(name)
        for page_file in folder.path.glob("*.html"):
            if is_untouched(page_file):
                folder.adopt(page_file.name)
            elif SIGNATURE.encode() in page_file.read_bytes():
                raise GameTreeError(
                    f"'{page_file}' has been changed since gametree wrote it. Move it, or choose another name."
                )
    except OSError as error:
        raise GameTreeError(f"'{file}' cannot be written: {error.strerror}.") from None
    return folder


@dataclass(frozen=True, repr=False)
class Gradebook:
    """Each student's paper for each of the `chapters`, and the `notes` on what they handed in."""

    file: Path
    chapters: list[int]
    papers: dict[str, list[Paper | None]]
    notes: dict[str, list[str]]
    strays: list[str]  # files that seem to be nobody's

    @property
    def items(self) -> list[Exercise]:
        """All that is marked."""
        return [item for chapter in self.chapters for item in exercises(chapter)]

    def marks(self, student: str) -> dict[str, int | None]:
        """A student's row. What was not graded is None, and not 0. Extra exercises come after the total."""
        given = {
            i: i.points * bool(f) for paper in self.papers[student] if paper for i, f in (paper.feedback or {}).items()
        }
        counted = [item for item in self.items if not item.extra]
        return {
            **{item.number: given.get(item) for item in counted},
            "total": sum(given.get(item, 0) for item in counted) if given else None,
            "out_of": sum(item.points for item in counted),
            **{item.number: given.get(item) for item in self.items if item.extra},
        }

    def write(self) -> None:
        """The CSV and the pages."""
        rows = [{"student": as_text(name)} | self.marks(name) for name in self.papers]
        table = csv_bytes([rows[0], *(row.values() for row in rows)])
        files = _file_names(list(self.papers))
        pages = {file: page(STYLE + self._page(name), f"Feedback for {name}") for name, file in files.items()}
        links = "".join(
            f'<li><a href="{url_quote(file, errors="replace")}">{escape(name)}</a>: '
            f"{self._score(name)}{_list(self.notes[name])}</li>"
            for name, file in files.items()
        )
        pages["index.html"] = page(f"{STYLE}<h1>The class</h1><ul>{links}</ul>", "The class")
        written = {file: sealed(file, data) for file, data in pages.items()}
        written |= {COPY: table, f"../{self.file.name}": table}
        _open_folder(self.file).write(written, outdated=lambda _: True)

    def _score(self, student: str) -> str:
        marks = self.marks(student)
        return "not graded" if marks["total"] is None else f"{marks['total']} of {marks['out_of']} points"

    def _page(self, student: str) -> str:
        html = f"<h1>{escape(student)}: {self._score(student)}</h1>{_list(self.notes[student])}"
        for paper in filter(None, self.papers[student]):
            html += f"<h2>Chapter {paper.notebook.chapter}</h2><p>From {escape(paper.notebook.file)}.</p>"
            if marked := paper.feedback:
                points = (f"{item.points * bool(feedback)}/{item.points}" for item, feedback in marked.items())
                numbers = (f"{item.number} (extra)" if item.extra else item.number for item in marked)
                html += html_table([["Exercise", *numbers], ["Points", *points]])
            html += _list(paper.notes)
            for feedback in (paper.feedback or {}).values():
                html += f"<div style='margin: 1em 0'>{feedback.html(pictures=not feedback)}</div>"
        return html

    def __repr__(self) -> str:
        chapters = f"chapter{'s' * (len(self.chapters) > 1)} {', '.join(map(str, self.chapters))}"
        notes = [f"  {name}: {note}" for name, notes in self.notes.items() for note in notes]
        notes += [f"  Nobody's: {', '.join(self.strays[:20])}."] * bool(self.strays)
        lines = [f"Graded {plural(len(self.papers), 'student')} on {chapters}."]
        lines += [f"The marks are in {self.file}, and the feedback is in {feedback_folder(self.file)}."]
        lines += ["To look into (what could not be graded is left blank):", *notes] if notes else []
        return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def _file_names(names: list[str]) -> dict[str, str]:
    """A different file for each, even where letter case does not count."""
    files, taken = {}, {"index"}
    for number, name in enumerate(names, 1):
        stem = file_stem(name)
        while stem.casefold() in taken:
            stem += f" {number}"
        taken.add(stem.casefold())
        files[name] = f"{stem}.html"
    return files


def _list(lines: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{html_words(line)}</li>' for line in lines)}</ul>" if lines else ""
