"""What an exercise is, and the one list of them behind `check`, `progress` and `grade`."""

import re
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from ...support.errors import GameTreeError, quote
from .. import chapters as package
from .code_question import Code
from .question_types import Question


@dataclass(frozen=True, eq=False)
class Exercise:
    """A question as it is set. A notebook gives the answer to `variable`, and calls `check(number, variable)`."""

    number: str
    variable: str
    points: int
    question: Question | Code
    terms: str = ""  # a pattern for the question's own words and units, which may stand anywhere in an answer
    chapter: int = -1  # unless it is given, the one that the number starts with
    extra: bool = False  # then no total, and no star, depends on it

    @property
    def needs_code(self) -> bool:
        """Whether the answer is a function or a class."""
        return isinstance(self.question, Code)


MODULES = {int(found.name[2:4]): found.name for found in iter_modules(package.__path__) if found.name[2:4].isdigit()}
_added: dict[str, Exercise] = {}


def register(exercise: Exercise) -> None:
    """Add an exercise to the course's own. It replaces any that was added with its number."""
    number = _plain(exercise.number)
    if exercise.chapter < 0:
        if not (start := re.match(r"(\d+)\.", number)):
            raise GameTreeError(f"Exercise {quote(number)} needs a chapter, or a number that starts with one, as 6.20.")
        exercise = replace(exercise, chapter=int(start[1]))
    if any(number == own.number for chapter in MODULES for own in _course(chapter)):
        raise GameTreeError(f"The course has an exercise {number} already. Choose another number.")
    others = exercises(exercise.chapter) if exercise.chapter in chapters() else []
    if not exercise.variable.isidentifier() or any(
        o.variable == exercise.variable and o.number != number for o in others
    ):
        raise GameTreeError(f"Exercise {number} needs a variable's name that is not yet used in its chapter.")
    _added[number] = replace(exercise, number=number)


def chapters() -> list[int]:
    """Those that have exercises. The first page, with its practice question, is 0."""
    return sorted({*MODULES, *(exercise.chapter for exercise in _added.values())})


def exercises(chapter: int) -> list[Exercise]:
    """A chapter's, in order."""
    if chapter not in chapters():
        raise GameTreeError(f"Chapter {chapter!r} has no exercises. These have: {', '.join(map(str, chapters()))}.")
    return [*_course(chapter), *(exercise for exercise in _added.values() if exercise.chapter == chapter)]


def find(number: object) -> Exercise:
    """The exercise with a number, such as "12.2a" or "Exercise 12.2 (a)"."""
    plain = _plain(number)
    for chapter in sorted(chapters(), key=lambda chapter: not plain.startswith(f"{chapter}.")):
        for exercise in exercises(chapter):
            if exercise.number == plain:
                return exercise
    known = [exercise.number for chapter in chapters() for exercise in exercises(chapter)]
    parts = [each for each in known if each.startswith(plain)] or known
    raise GameTreeError(f"There is no exercise {quote(number)}. Try one of {', '.join(parts)}.")


def _plain(number: object) -> str:
    return re.sub(r"exercise|[\s()]", "", str(number).casefold())


@cache
def _course(chapter: int) -> list[Exercise]:
    """A chapter is loaded only when it is asked for, because chess is slow to load."""
    own = import_module(f"{package.__name__}.{MODULES[chapter]}").exercises() if chapter in MODULES else ()
    return [replace(exercise, chapter=chapter) for exercise in own]
