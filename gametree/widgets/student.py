"""All that this kernel knows of its student, in one object."""

from collections.abc import Callable
from typing import Any


class Student:
    """The stars, the results of the checks and the half-done work."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        """Be as in a new kernel."""
        self.stars: set[str] = set()  # earned in this kernel, and kept in case the file cannot be written
        self.results: dict[str, bool | None] = {}  # the latest for each exercise
        self.watchers: list[Callable[[], object]] = []  # the summaries on show, to refresh
        self.grader: Callable[[object, object], None] | None = None  # if set, it is given each check in place of us
        self._work: dict[str, Any] = {}

    def keep(self, key: str, work: Any) -> None:
        """Keep a widget's half-done work, which is anything that JSON can hold. None forgets it."""
        self._work[key] = work

    def recall(self, key: str) -> Any:
        """What was kept under a key, or None."""
        return self._work.get(key)


student = Student()
