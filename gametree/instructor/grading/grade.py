"""`grade`: from a folder of submissions to a mark for every exercise."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from ...course.checks import registry
from ...course.checks.check import Feedback, judge
from ...support.errors import GameTreeError, describe, quote
from ...support.limits import check_seconds
from ...support.progress import Progress, ProgressReporter, bar
from ...workers.pool import spread
from .contents import Notebook
from .gradebook import Gradebook, Paper, make_ready
from .run_submission import Limits, Outcome, run_notebook
from .submissions import Student, find_students
from .watching import final

SECONDS, MEGABYTES = 10, 1_000


def grade(
    submissions: str | PathLike[str],
    output: str | PathLike[str],
    chapters: int | Iterable[int] = (),
    *,
    seconds: float = SECONDS,
    megabytes: int = MEGABYTES,
    workers: int | None = None,
    client: Any = None,
    progress: Progress | None = None,
) -> Gradebook:
    """Grade a folder, a zip or one notebook, and write the marks to a CSV file, with a folder of feedback beside it.

    This runs the students' code. A cell gets so many `seconds`, and a notebook so many `megabytes`.
    Without `chapters`, it grades those that the class has worked on. `workers` and `client` are as in a tournament.
    """
    source, file = Path(submissions), Path(output)
    wanted = sorted({chapters} if isinstance(chapters, int) else {*chapters})
    if unknown := [chapter for chapter in wanted if not chapter or chapter not in registry.chapters()]:
        raise GameTreeError(f"There is no chapter {quote(unknown[0])}. They go from 1 to {max(registry.MODULES)}.")
    check_seconds(seconds)
    if seconds > 3_600 or not isinstance(megabytes, int) or not 300 <= megabytes <= 10**6:
        raise GameTreeError("A cell may have up to 3,600 seconds, and a notebook from 300 to 1,000,000 megabytes.")
    students, strays = find_students(source)
    wanted = wanted or _set_chapters(students)
    if not students or not wanted:
        notes = [f" {student.name}: {note}" for student in students for note in student.notes + student.others]
        raise GameTreeError(f"No exercise notebook was found in '{source}'.{''.join(notes[:10])}")
    make_ready(file, source)

    jobs = [(student, notebook) for student in students for notebook in student.notebooks if notebook.chapter in wanted]
    papers: dict[tuple[str, int], list[Paper]] = defaultdict(list)
    run = partial(run_notebook, Limits(seconds, megabytes), {each: registry.exercises(each) for each in wanted})
    running = spread(run, [notebook for _, notebook in jobs], workers, client)
    with ProgressReporter(progress) as reporter, closing(running):
        for done, (number, outcome) in enumerate(running, 1):
            student, notebook = jobs[number]
            papers[student.name, notebook.chapter].append(_mark(notebook, outcome))
            reporter.tick(bar(done, len(jobs), "notebooks"))
    chosen = {s.name: [_choose(s, chapter, papers[s.name, chapter]) for chapter in wanted] for s in students}
    book = Gradebook(file, wanted, chosen, {student.name: student.notes for student in students}, strays)
    book.write()
    return book


def _set_chapters(students: list[Student]) -> list[int]:
    """The chapters that the class was set: all that over a third as many have worked on as on the commonest."""
    worked = [{n.chapter for n in student.notebooks if n.is_worked_on and not n.is_solutions} for student in students]
    counts = Counter(chapter for chapters in worked for chapter in chapters)
    counts = counts or Counter(n.chapter for student in students for n in student.notebooks if n.is_worked_on)
    counts = counts or Counter(n.chapter for student in students for n in student.notebooks)
    wanted = sorted(chapter for chapter, count in counts.items() if 3 * count > max(counts.values()))
    for student, chapters in zip(students, worked, strict=True):
        for chapter in sorted(chapters - {*wanted}):
            student.notes.append(
                f"Not counted: chapter {chapter}, which few have worked on. --chapter says what counts."
            )
    return wanted


def _mark(notebook: Notebook, outcome: Outcome) -> Paper:
    if outcome.answers is None:
        return Paper(notebook, None, outcome.notes, [])
    feedback, doubts = {}, []
    for item in registry.exercises(notebook.chapter):
        name, read = item.number, partial(_judge, item)
        versions = outcome.answers.get(name, [])
        said = [*map(read, outcome.verdicts.get(name, ()))] or final(versions, read)
        blank = Feedback(f"Exercise {name} has no answer.", None, f"It is looked for under the name {item.variable}.")
        feedback[item] = next(filter(None, said), said[-1] if said else blank)
        if feedback[item] and not all(said):
            doubts.append(f"{item.variable} is set more than once. Its right value is taken as the answer to {name}.")
        elif not feedback[item] and name in notebook.in_markdown:
            doubts.append(f"the answer to {name} is in a Markdown or raw cell. That does not run, so it earns nothing.")
        elif not feedback[item] and any(read(copies[0]) for _, copies in versions):
            doubts.append(f"{item.variable} held the right answer to {name}, but the final one counts.")
    if edited := ", ".join(notebook.edited):
        doubts.append(f"the question or tree of {edited} has been edited, but the course's own answer is expected.")
    return Paper(notebook, feedback, outcome.notes, doubts)


def _judge(item: registry.Exercise, answer: Any) -> Feedback:
    try:
        return judge(item, answer, lambda _, verdict: verdict)  # type: ignore[arg-type, return-value]
    except Exception as error:  # one strange answer must not stop the class
        return Feedback(f"Exercise {item.number} could not be read.", None, f"It raised {describe(error)}.")


def _choose(student: Student, chapter: int, papers: list[Paper]) -> Paper | None:
    """The paper that counts, with a note of anything that the instructor should look into."""
    if not papers:
        others = f" These are not exercise notebooks: {', '.join(student.others[:5])}." * bool(student.others)
        student.notes.append(f"Missing: chapter {chapter}.{others}")
        return None
    papers.sort(key=lambda paper: (-paper.total, paper.notebook.file))
    papers.sort(key=lambda paper: (paper.notebook.is_worked_on, paper.notebook.attempt), reverse=True)
    papers.sort(key=lambda paper: (paper.feedback is None, paper.notebook.is_solutions))
    best, file = papers[0], papers[0].notebook.file
    if len(papers) > 1:
        others = ", ".join(f"{paper.notebook.file} (scoring {paper.total})" for paper in papers[1:])
        student.notes.append(f"Doubled: chapter {chapter}. {file} counts, and not {others}.")
    if best.feedback is None:
        student.notes.append(f"Not graded: {file} could not be run. {best.notes[-1]}")
    elif best.notebook.is_solutions:
        student.notes.append(f"Look at {file}: it is a copy of the worked solutions.")
    elif best.notes and not all(best.feedback.values()):
        student.notes.append(f"Trouble in {file}: {best.notes[0]}" + " Its page has more." * (len(best.notes) > 1))
    student.notes += [f"Look at {file}: {doubt}" for doubt in best.doubts]
    return best
