"""Following the values that a notebook gives to its answers' names, and telling which of them is the answer."""

import ast
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from types import FunctionType
from typing import Any, NamedTuple, Protocol, TypeVar

from ...core.tree import Tree
from ...course.checks.answer_parsing import is_blank
from ...course.checks.check import TO_DO, pack_code
from ...notation import write_tree
from ...support.errors import GameTreeError

LONGEST = 20_000  # characters of an answer
KEPT = 12  # of the latest values of one name
# How sure it is that a value is meant as the answer: a loop's variable, perhaps scratch work, written out, checked.
LOOP, DOUBTFUL, WRITTEN, CHECKED = range(4)
Version = tuple[int, list[Any]]  # that, and copies of the value at different times


class Said(Protocol):
    """A Verdict or a Feedback."""

    @property
    def right(self) -> bool | None: ...
    @property
    def message(self) -> str: ...


S = TypeVar("S", bound=Said)


def final(versions: Iterable[Version], judge: Callable[[Any], S]) -> list[S]:
    """What is said of the values that may be the final answer, newest first. As a rule there is one."""
    doubtful: list[S] = []
    for standing, copies in versions:
        for copy in copies:
            if (said := judge(copy)).right:
                break
        if said.right is None and said.message in ("", TO_DO):
            continue
        if standing == CHECKED or (standing == WRITTEN and said.right is not None):
            return [*_ends([other for other in doubtful if other.right is not None]), said]
        doubtful.append(said)
    return _ends([other for other in doubtful if other.right is not None]) or doubtful[:1]


def _ends(values: list[S]) -> list[S]:
    return values[:1] + values[1:][-1:]


class Slot(NamedTuple):
    """All that a running notebook is told of an exercise, so that its question and answer are never there."""

    exercise: str
    variable: str
    needs_code: bool


@dataclass
class Value:
    """One thing that a name has held."""

    held: Any
    standing: int
    copy: Any
    statement: int


class Answers:
    """Watches the names of a chapter's answers."""

    def __init__(self, slots: list[Slot], names: dict[str, Any]) -> None:
        self._names = names
        self._slots = slots
        self._values: dict[Slot, list[Value]] = {}
        self._checked: set[str] = set()
        self._statement = self._cell_start = 0

    def check(self, exercise: object, answer: object) -> None:
        """Note one of the notebook's own checks, which say what is meant as an answer but earn nothing."""
        self._checked |= set() if is_blank(answer) else {str(exercise)}
        for item in self._slots:
            if item.exercise == str(exercise) and answer is self._names.get(item.variable):
                self._record(item, CHECKED)

    def look(self, statement: ast.stmt, later: list[ast.stmt]) -> None:
        """After a statement, copy any answer that it has set. The `later` ones are the rest of its cell."""
        bound = {n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for item in self._slots:
            values, is_set = self._values.get(item), isinstance(statement, ast.Assign) and item.variable in bound
            if item.variable in self._names and (is_set or not values or values[-1].held is not self._held(item)):
                self._record(item, self._standing(item, statement, later))
        self._statement += 1

    def end_cell(self) -> None:
        """Copy again what this cell has set, since a function's helpers may come after it."""
        for item, (*_, last) in self._values.items():
            if last.statement >= self._cell_start and last.held is self._held(item):
                last.copy = self._copy(item, last.held)
        self._cell_start = self._statement

    def versions(self) -> dict[str, list[Version]]:
        """For each exercise, newest first. The newest is also copied as it stands at the end."""
        found = {}
        for item, values in self._values.items():
            values = [value for value in values if value.standing != LOOP] or values
            found[item.exercise] = versions = [(value.standing, [value.copy]) for value in reversed(values)]
            if (copy := self._copy(item, values[-1].held)) != values[-1].copy:
                versions[0][1].insert(0, copy)
        return found

    def unnamed(self) -> list[str]:
        """The exercises that were checked, though their names were never given a value."""
        return [item.exercise for item in self._slots if item.exercise in self._checked and item not in self._values]

    def _held(self, item: Slot) -> Any:
        return self._names.get(item.variable)

    def _record(self, item: Slot, standing: int) -> None:
        held = self._held(item)
        if not callable(held) if item.needs_code else is_blank(held):
            return
        values = self._values.setdefault(item, [])
        if values and standing == CHECKED and values[-1].held is held:
            values[-1].standing, values[-1].statement = CHECKED, self._statement
            return
        if values and values[-1].statement == self._statement:
            values.pop()
        values.append(Value(held, standing, self._copy(item, held), self._statement))
        if len(values) > KEPT:
            values.pop(min(range(len(values) - 1), key=lambda number: (values[number].standing, number == 0)))

    def _standing(self, item: Slot, statement: ast.stmt, later: list[ast.stmt]) -> int:
        """A name may be in use for something else if it is worked out, worked with, or now holds another kind."""
        held, name = self._held(item), item.variable
        if any(isinstance(node, ast.For) and _mentions(node.target, name) for node in ast.walk(statement)):
            return LOOP
        earlier = [value.held for value in self._values.get(item, ()) if value.standing >= WRITTEN]
        if earlier and _kind(earlier[-1]) != _kind(held):
            return DOUBTFUL
        if item.needs_code:
            return WRITTEN
        is_written = isinstance(statement, ast.Assign | ast.AnnAssign) and not any(
            isinstance(node, ast.Name) for node in ast.walk(statement.value or statement)
        )
        return WRITTEN if (is_written or isinstance(held, str | bool)) and not _is_used(name, later) else DOUBTFUL

    def _copy(self, item: Slot, held: Any) -> Any:
        return (_packed if item.needs_code else _plain)(held)


def _mentions(node: ast.AST, name: str, how: type = ast.Store) -> bool:
    return any(isinstance(part, ast.Name) and part.id == name and isinstance(part.ctx, how) for part in ast.walk(node))


def _is_used(name: str, statements: list[ast.stmt]) -> bool:
    """Whether these do more with a value than show it, before they set its name anew."""
    for statement in statements:
        match statement:
            case ast.Expr(ast.Name() | ast.Call(ast.Name("print" | "display"))):
                continue
        if _mentions(statement, name):
            return False
        if _mentions(statement, name, ast.Load):
            return True
    return False


def _kind(held: Any) -> object:
    """A function is known by its first parameter, and a short answer by whether it is in words."""
    return held.__code__.co_varnames[:1] if isinstance(held, FunctionType) else isinstance(held, str | bool)


def _packed(code: object) -> bytes | str:
    try:
        return pack_code(code)
    except GameTreeError as problem:
        return str(problem)


def _plain(answer: Any) -> Any:
    """The answer as numbers, texts and lists of them."""
    with suppress(ValueError, SyntaxError):
        plain = ast.literal_eval(repr(answer)[:LONGEST])
        return list(plain) if isinstance(plain, set) else str(plain) if isinstance(plain, complex) else plain
    with suppress(Exception):
        return (write_tree if isinstance(answer, Tree) else str)(answer)[:LONGEST]
    return "something that cannot be written down"
