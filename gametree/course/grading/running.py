"""Running one student's notebook in a sealed worker, and collecting its answers."""

from ast import literal_eval
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

from ...errors import GameTreeError, describe
from ...notation import write_tree
from ...processes.supervisor import FULL, Supervisor
from ...processes.worker import Overtime, Tell, limit_memory, time_limit
from ...tree import Tree
from ..answers import is_blank
from ..catalogue import questions
from ..checking import Feedback, pack_code
from ..code_questions import Code
from ..questions import Verdict
from ..trying import try_code
from .scheme import Item, scheme
from .submissions import Notebook

STARTING = 60  # seconds for IPython to load
GRACE = 2  # seconds for a cell to stop when it is told to
RESTARTS, CELLS_OF_TIME = 5, 12  # for one notebook: fresh starts, and its time in all as so many cells'
SPARE = 50 * 2**20  # bytes that a cell must leave free
LONGEST = 20_000  # characters of an answer


class Limits(NamedTuple):
    """What a cell may take, and what a notebook may."""

    seconds: float
    megabytes: int


class Outcome(NamedTuple):
    """The values given to each answer, newest first: plain data or, for code, Verdicts. None if it could not be run."""

    answers: dict[str, list[Any]] | None
    notes: list[str]


def run_notebook(limits: Limits, supervisor: Supervisor, notebook: Notebook) -> Outcome:
    """Run the cells in order. One that brings Python down is left out, and the rest are run again."""
    cells = list(notebook.cells)
    notes: list[str] = []
    for _ in range(RESTARTS + 1):
        with supervisor.sealed():
            allowed = STARTING + CELLS_OF_TIME * limits.seconds
            messages, fault = supervisor.run(_job, cells, notebook.chapter, limits, seconds=allowed)
        if messages[-1:] == [FULL]:
            fault = messages.pop()
        if not fault:
            break
        if not messages or not isinstance(number := messages[-1], int) or number not in range(len(cells)):
            return Outcome(None, [*notes, f"It {fault}, outside its cells."])
        notes.append(f"{_cell(notebook, number)} {fault}, and was left out.")
        cells[number] = ""
    else:
        return Outcome(None, [*notes, "Too many cells had to be stopped."])

    answers, errors, unnamed = messages[-1]
    notes += [f"{_cell(notebook, number)} {error}." for number, error in errors]
    notes += [f"Exercise {name} was checked with an answer that its name does not hold." for name in unnamed]
    with supervisor.sealed():  # a new worker, which the notebook has had no chance to change
        for exercise, versions in answers.items():
            if isinstance(questions(notebook.chapter)[exercise], Code):
                verdicts = answers[exercise] = []
                for code in versions:
                    tried = isinstance(code, bytes) and try_code(
                        supervisor, notebook.chapter, exercise, code, limits.megabytes
                    )
                    verdicts.append(tried or Verdict(False, str(code)))
                    if verdicts[-1].right:
                        break
    return Outcome(answers, notes)


def _cell(notebook: Notebook, number: int) -> str:
    return f"The cell that starts `{notebook.cells[number].strip().partition(chr(10))[0]:.60}`"


def _job(tell: Tell, cells: list[str], chapter: int, limits: Limits) -> None:
    tell(None, STARTING)
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    shell: Any = InteractiveShell.instance(
        config=Config(HistoryManager={"enabled": False}), ast_node_interactivity="none"
    )
    shell.showtraceback = shell.showsyntaxerror = shell.enable_gui = lambda *_, **__: None
    answers = Answers(chapter, shell.user_ns)
    package: Any = import_module("...", __package__)
    package.check = package.progress = answers.check
    shell.user_ns["gt"] = package  # in case the cell that imports it fails for some other reason
    run_statement = shell.run_code

    async def run_and_look(*arguments: Any, **options: Any) -> Any:
        try:
            return await run_statement(*arguments, **options)
        finally:
            answers.look()

    shell.run_code = run_and_look
    limit_memory(limits.megabytes)
    errors = []
    for number, cell in enumerate(cells):
        tell(number, limits.seconds + GRACE)
        error: BaseException | None = Overtime()
        try:
            with suppress(Overtime), time_limit(limits.seconds):
                result = shell.run_cell(cell)
                error = result.error_before_exec or result.error_in_exec
            bytes(SPARE)
        except MemoryError:  # what this cell holds would starve the others
            shell.user_ns.clear()
            return tell(FULL)
        answers.end_cell()
        if isinstance(error, Overtime):
            errors.append((number, f"was stopped after {limits.seconds:g} seconds"))
        elif error and not isinstance(error, NotImplementedError):
            errors.append((number, f"raised {describe(error)}"))
    tell(None, STARTING)
    return tell((answers.versions(), errors, answers.unnamed()))


class Answers:
    """Watches the names of a chapter's answers. A scratch cell may use one again, so the first value is kept too."""

    def __init__(self, chapter: int, names: dict[str, Any]) -> None:
        self._names = names
        self._is_code = {item: isinstance(questions(chapter)[item.exercise], Code) for item in scheme()[chapter]}
        self._objects: dict[Item, Any] = {}
        self._copies: dict[Item, list[Any]] = {}  # one for each cell that has set it
        self._fresh: set[Item] = set()  # set by the cell that is running
        self._checked: set[str] = set()

    def check(self, exercise: object, answer: object = None) -> Feedback:
        """Stands in for the notebook's own checks, which count for nothing."""
        self._checked |= set() if is_blank(answer) else {str(exercise)}
        return Feedback("Being graded.", True, "")

    def look(self) -> None:
        """After a statement, copy any answer that has changed."""
        for item, is_code in self._is_code.items():
            answer = self._names.get(item.variable)
            if answer is not self._objects.get(item) and (callable(answer) if is_code else not is_blank(answer)):
                copies, self._objects[item] = self._copies.setdefault(item, []), answer
                copies[len(copies) - (item in self._fresh) :] = [self._copy(item)]
                self._fresh.add(item)

    def end_cell(self) -> None:
        """Copy again what this cell has set, since a function's helpers may come after it."""
        self.look()
        for item in self._fresh:
            if self._names.get(item.variable) is self._objects[item]:
                self._copies[item][-1] = self._copy(item)
        self._fresh.clear()

    def versions(self) -> dict[str, list[Any]]:
        """For each exercise: its last value, that as it stands at the end, and its first value."""
        found = {}
        for item, copies in self._copies.items():
            versions = {repr(copy): copy for copy in (copies[-1], self._copy(item), copies[0])}
            found[item.exercise] = list(versions.values())
        return found

    def unnamed(self) -> list[str]:
        """The exercises that were checked, though their names were never given a value."""
        return [item.exercise for item in self._is_code if item.exercise in self._checked and item not in self._copies]

    def _copy(self, item: Item) -> Any:
        return (_packed if self._is_code[item] else _plain)(self._objects[item])


def _packed(code: object) -> bytes | str:
    try:
        return pack_code(code)
    except GameTreeError as problem:
        return str(problem)


def _plain(answer: Any) -> Any:
    """The answer as numbers, texts and lists of them."""
    with suppress(ValueError, SyntaxError):
        plain = literal_eval(repr(answer)[:LONGEST])
        return list(plain) if isinstance(plain, set) else str(plain) if isinstance(plain, complex) else plain
    with suppress(Exception):
        return (write_tree if isinstance(answer, Tree) else str)(answer)[:LONGEST]
    return "something that cannot be written down"
