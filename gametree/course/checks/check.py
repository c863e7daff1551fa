"""`check` an answer, and see the `progress` of a chapter."""

import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from html import escape

from ...support.errors import GameTreeError, quote
from ...support.html import html_notice, html_words, img
from ...widgets.stars.store import STARS, award
from ..chapters.terms import TERMS
from .answer_parsing import is_blank
from .code_question import Code
from .phrasing import readings
from .question_types import Question, Verdict
from .registry import CHAPTERS, questions

TO_DO = "Fill in the cell and run it again."
SIGNS = {True: "✓", False: "✗", None: "○"}

_results: dict[str, bool | None] = {}  # the latest for each exercise, for as long as the kernel runs


@dataclass(frozen=True, repr=False)
class Feedback:
    """What a check says. It counts as true only if the answer is right."""

    title: str
    right: bool | None
    message: str
    exhibit: object = None
    printed: str = ""

    def __bool__(self) -> bool:
        return bool(self.right)

    def __repr__(self) -> str:
        return f"{self.title} {self.message}"

    def _repr_html_(self) -> str:
        return self.html()

    def html(self, pictures: bool = True) -> str:
        """The message, with whatever shows it."""
        html = html_notice(f"<b>{SIGNS[self.right]} {escape(self.title)}</b> {html_words(self.message)}", self.right)
        if not pictures:
            return html
        if isinstance(self.exhibit, list):  # from code, which ran elsewhere: as images, its pictures can do no harm
            figures = (
                f'<div style="min-width: 0"><p><b>{escape(title)}</b></p>'
                f"{img(svg.encode(), 'image/svg+xml', title, 'max-width: 100%')}</div>"
                for title, svg in self.exhibit
            )
            html += f'<div style="display: flex; flex-wrap: wrap; gap: 0 24px">{"".join(figures)}</div>'
        elif self.exhibit is not None:
            from ...render.picture import Picture, draw

            html += (self.exhibit if isinstance(self.exhibit, Picture) else draw(self.exhibit)).html
        return html + f"<p>On that case it printed:</p><pre>{escape(self.printed)}</pre>" * bool(self.printed)


def judge(chapter: int, name: str, answer: object, run: Callable[[object], Verdict]) -> Feedback:
    """The feedback on any answer. If the exercise asks for code, `run` tries it."""
    question = questions(chapter)[name]
    try:
        if is_blank(answer):
            verdict = Verdict(None)
        else:
            verdict = run(answer) if isinstance(question, Code) else _ask(question, answer, TERMS.get(name, ""))
        title = {True: "is right.", False: "is not right yet.", None: "is still to do."}[verdict.right]
    except GameTreeError as problem:
        verdict, title = Verdict(None, str(problem)), "could not be read."
    message = verdict.message or TO_DO
    return Feedback(f"Exercise {name} {title}", verdict.right, message, verdict.exhibit, verdict.printed)


def _ask(question: Question, answer: object, terms: str) -> Verdict:
    """The verdict on the barest reading of the answer that can be understood."""
    problems = []
    for reading in readings(answer, terms):
        try:
            return question(reading)
        except GameTreeError as problem:
            problems.append(problem)
    raise problems[0]


def pack_code(answer: object) -> bytes:
    """A student's function or class, ready to be tried."""
    from ...workers.pickling import pack

    if not callable(answer):
        raise GameTreeError(f"Pass the function itself, with no brackets after its name, not {quote(answer)}.")
    return pack("Your code", answer)


def check(exercise: object, answer: object = None) -> Feedback:
    """Check one answer, as in `check("12.2a", 7)`. A wrong one is told its likely mistake, but not the answer."""
    name = re.sub(r"exercise|[\s()]", "", str(exercise).casefold())
    likely_first = sorted(CHAPTERS, key=lambda chapter: not name.startswith(f"{chapter}."))
    chapter = next((chapter for chapter in likely_first if name in questions(chapter)), None)
    if chapter is None:
        names = [known for chapter in CHAPTERS for known in questions(chapter)]
        parts = [known for known in names if known.startswith(name)] or names
        raise GameTreeError(f"There is no exercise {quote(exercise)}. Try one of {', '.join(parts)}.")

    def run(code: object) -> Verdict:
        from ...workers.subprocess_runner import Supervisor
        from .run_student_code import try_code

        with closing(Supervisor()) as supervisor:
            return try_code(supervisor, chapter, name, pack_code(code))

    feedback = judge(chapter, name, answer, run)
    _results[name] = feedback.right
    no_code = (known for known, question in questions(chapter).items() if not isinstance(question, Code))
    if chapter in STARS and all(map(_results.get, no_code)):
        return replace(feedback, message=f"{feedback.message} {award(f'exercises-{chapter}')}".strip())
    return feedback


def progress(chapter: int) -> Feedback:
    """Which of a chapter's exercises have been checked and found right, and which are still to do."""
    names = list(questions(chapter))
    wrong, to_do = ([name for name in names if _results.get(name) is state] for state in (False, None))
    done = len(names) - len(wrong) - len(to_do)
    code = [name for name in to_do if isinstance(questions(chapter)[name], Code)]
    groups = {"To try again": wrong, "Still to do": [n for n in to_do if n not in code], "For programmers": code}
    lists = [f"{title}: {', '.join(some)}." for title, some in groups.items() if some]
    if len(to_do) == len(names):
        lists.append("If you have answered some before, run their cells again.")
    return Feedback(
        f"{done} of {len(names)} right.", None if lists else True, " ".join(lists) or "That is all of them."
    )
