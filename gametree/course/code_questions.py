"""A function to write, judged by what it does: find a case that it gets wrong, shrink that, and name the mistake."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import eq
from typing import Any, Protocol

from .questions import Verdict
from .shrinking import shrink

Case = tuple[Any, ...]
Figures = Sequence[tuple[str, Any]]  # pictures, each with a heading
ALIKE = 0.6  # of the cases that either gets wrong, the share on which a student must agree with a known mistake
KEEPS_STATE = (
    "is right on its own, but not after other calls. Does it keep something, such as a global or a default argument, "
    "that should start afresh each time?"
)


@dataclass(frozen=True)
class Mishap:
    """What came of a call that gave no result. Those of one `kind` are taken for the same fault."""

    kind: str
    text: str
    advice: str = ""  # for when nothing better is known


class Trial(Protocol):
    """Calls the student's function, safely."""

    def ask(self, case: Case, *, afresh: bool = True) -> Any:
        """Its result or a Mishap. If `afresh`, it is as if the function had never been called before."""

    def call(self, case: Case) -> str:
        """The call, as it would be written."""


def arguments_of(*case: Any) -> str:
    """A case as the arguments of a call."""
    return ", ".join(getattr(part, "__name__", None) or repr(part) for part in case)


@dataclass(frozen=True)
class Code:
    """The `cases` come smallest first. `observe` makes the call, and may report more than the result.

    `mistakes` are wrong programs: the one whose results are most like the student's is named. `probe` may know
    better from one case. `fits` says whether a result agrees with what such a program, or the `reference`, gives.
    """

    cases: Callable[[], Iterable[Case]]
    reference: Callable[..., Any]
    mistakes: Mapping[Callable[..., Any], str]
    praise: str
    exhibit: Callable[..., Figures] = lambda *_: ()  # given the student's function, the reference, and a case
    observe: Callable[..., Any] = lambda function, *case: function(*case)
    hint: str = "Follow your function by hand on this case."
    probe: Callable[..., str] = lambda *_: ""  # given the student's function, its result, and a case
    fits: Callable[[Any, Any], bool] = eq
    arguments: Callable[..., str] = arguments_of

    def judge(self, trial: Trial) -> Verdict:
        """Try every case."""
        results = []
        for case in self.cases():
            results.append((case, got := trial.ask(case)))
            if isinstance(got, Mishap) and got.kind in ("unwritten", "endless"):
                return Verdict(None) if got.kind == "unwritten" else self._explain(trial, case, None)
        if failures := [(case, got) for case, got in results if not self._agrees(self.reference, case, got)]:
            mistake = self._likeliest(results)
            examples = (case for case, got in failures if not mistake or self._agrees(mistake, case, got))
            return self._explain(trial, next(examples), mistake)
        for case, _ in results:
            if not self._agrees(self.reference, case, trial.ask(case, afresh=False)):
                return Verdict(False, f"{trial.call(case)} {KEEPS_STATE}")
        return Verdict(True, f"It passed all {len(results)} cases. {self.praise}")

    def _agrees(self, program: Callable[..., Any], case: Case, got: Any) -> bool:
        try:
            return not isinstance(got, Mishap) and bool(self.fits(got, program(*case)))
        except (TypeError, ValueError):  # the result is not even the right kind of thing
            return False

    def _likeliest(self, results: list[tuple[Case, Any]]) -> Callable[..., Any] | None:
        marked = [(case, got, self._agrees(self.reference, case, got)) for case, got in results]

        def likeness(mistake: Callable[..., Any]) -> float:
            telling = [
                (self._agrees(mistake, c, got), right) for c, got, right in marked if not isinstance(got, Mishap)
            ]
            shared = telling.count((True, False))
            return shared / (len(telling) - telling.count((True, True)) or 1)

        scores = {mistake: likeness(mistake) for mistake in self.mistakes}
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] >= ALIKE else None

    def _explain(self, trial: Trial, case: Case, mistake: Callable[..., Any] | None) -> Verdict:
        def yours(*other: Any) -> Any:
            return trial.ask(other)

        def fault(other: Case) -> tuple[str, str] | None:
            got = trial.ask(other)
            if self._agrees(self.reference, other, got) or (mistake and not self._agrees(mistake, other, got)):
                return None
            return got.kind if isinstance(got, Mishap) else "", "" if mistake else self.probe(yours, got, *other)

        got = trial.ask(case)
        if not (isinstance(got, Mishap) and got.kind == "endless"):
            first = fault(case)
            got = trial.ask(case := shrink(case, lambda other: fault(other) == first))
        advice = self.mistakes[mistake] if mistake else self.probe(yours, got, *case)
        if isinstance(got, Mishap):
            return Verdict(False, f"{trial.call(case)} {got.text} {advice or got.advice}".strip(), case=case)
        if callable(got):
            return Verdict(False, f"{trial.call(case)} returned a function. Call it, with brackets.", case=case)
        right = repr(self.reference(*case))
        message = (
            f"{trial.call(case)} returned {got!r:.120}{f', not {right}' * (right != repr(got))}. {advice or self.hint}"
        )
        return Verdict(False, message, self.exhibit(yours, self.reference, *case), case)
