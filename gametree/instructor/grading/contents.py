"""What a notebook holds, beside the one that was handed out."""

import json
import re
from collections import defaultdict
from typing import NamedTuple

from ...course.checks.registry import chapters, exercises
from .handouts import Cell, handed_out, read_cells

MAX_CODE = 200_000  # characters of a notebook's code


class Notebook(NamedTuple):
    """An exercise notebook, less all but its code, and what may explain a mark."""

    file: str
    chapter: int
    cells: list[str]
    in_markdown: list[str]  # the exercises that are answered in a cell which does not run
    edited: list[str]  # those whose question, tree or board is not the course's
    attempt: str = ""  # when it was handed in, if that is known

    @property
    def is_solutions(self) -> bool:
        """Whether it is a copy of the worked solutions."""
        return any("### BEGIN SOLUTION" in cell for cell in self.cells)

    @property
    def is_worked_on(self) -> bool:
        """Whether a line has been added that names an answer, or lies in a function."""
        blank = [cell.source for cell in handed_out(self.chapter) if cell.is_code]
        names = "|".join(item.variable for item in exercises(self.chapter))
        added = _lines(self.cells) - _lines(blank)
        return bool(self.in_markdown) or any(re.search(rf"^\s|\b(?:{names})\b", line) for line in added)


def read_notebook(name: str, data: bytes) -> Notebook | None:
    """The notebook, if it is a chapter's exercises. That is told by what is in it, whatever it is called."""
    cells = read_cells(json.loads(data))
    code = [cell.source for cell in cells if cell.is_code]
    if sum(map(len, code)) > MAX_CODE:
        raise ValueError
    numbers = {*re.findall(r"(?:## Exercise |check\(\s*[\"'])(\d+\.\d+)", "\n".join(cell.source for cell in cells))}
    names = {*re.findall(r"^(?:def |class )?(\w+) ?[=(:]", "\n".join(code), re.MULTILINE)}
    shares = {
        chapter: sum(item.variable in names or item.number.rstrip("abcde") in numbers for item in items)
        / max(1, sum(not item.extra for item in items))
        for chapter in chapters()
        if chapter and (items := exercises(chapter))
    }
    best = max(shares, key=shares.__getitem__)
    is_named = name.rpartition("/")[2].startswith(f"{best:02}") and "exercises" in name
    has_number = any(item.number.rstrip("abcde") in numbers for item in exercises(best))
    if shares[best] >= 0.5 or (shares[best] and (has_number or is_named)):
        return Notebook(name, best, code, _in_markdown(best, cells), _edited(best, cells))
    return None


def _lines(cells: list[str]) -> set[str]:
    """Without comments, or what an editor may change."""
    lines = (line.partition("#")[0].rstrip().replace("'", '"') for cell in cells for line in cell.splitlines())
    return {" " * line[0].isspace() + " ".join(line.split()) for line in lines if line}


def _in_markdown(chapter: int, cells: list[Cell]) -> list[str]:
    """Jupyter puts a # before the first line when a key turns the cell into a heading."""
    text = _lines([cell.source.lstrip("# ") for cell in cells if not cell.is_code])
    added = text - _lines([cell.source for cell in handed_out(chapter)])
    found = (re.match(r"[ `]*(?:(?:def|class) (\w+)|(\w+) ?=)", line) for line in added)
    names = {name[1] or name[2] for name in found if name}
    for cell in cells:  # a function whose first line is as it was handed out
        if not cell.is_code and _lines([cell.source]) & added:
            names |= {*re.findall(r"^(?:#+ )?(?:def|class) (\w+)", cell.source, re.MULTILINE)}
    return [item.number for item in exercises(chapter) if item.variable in names]


def _edited(chapter: int, cells: list[Cell]) -> list[str]:
    """The exercises in which a question or its tree is still there, but says something else."""
    theirs, edited = _sections(cells), []
    everywhere = {_facts(cell) for cell in cells if cell.is_code}
    for exercise, ours in _sections(handed_out(chapter)).items():
        prose = [cell for cell in theirs[exercise] if not cell.is_code and "\n" in cell.source.strip()]
        shown = [cell for cell in theirs[exercise] if cell.is_code and re.search(r"\bgt\.(?!check|prog)", cell.source)]
        for cell in ours:
            is_redrawn = cell.id.startswith(("tree", "board")) and shown and _facts(cell) not in everywhere
            if is_redrawn or (cell.id.startswith("q") and prose and _facts(cell) not in map(_facts, theirs[exercise])):
                edited.append(exercise)
    return [exercise or exercises(chapter)[0].number for exercise in dict.fromkeys(edited)]


def _sections(cells: list[Cell]) -> dict[str, list[Cell]]:
    sections, exercise = defaultdict(list), ""
    for cell in cells:
        if not cell.is_code and (title := re.search(r"## Exercise (\d+\.\d+)", cell.source)):
            exercise = title[1]
        sections[exercise].append(cell)
    return sections


def _facts(cell: Cell) -> tuple[str, ...]:
    """What a question turns on: its numbers and players or, in code, its texts."""
    if not cell.is_code:
        return tuple(re.findall(r"[-−]?\d+|\b(?:White|Black|MAX|MIN|X|O)\b", cell.source))
    code = "\n".join(line.partition("#")[0] for line in cell.source.splitlines()).replace("'", '"')
    return tuple(re.findall(r'"[^"]*"|-?\d+|[][]', "".join(code.split())))
