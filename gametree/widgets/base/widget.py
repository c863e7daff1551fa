"""The base of the widgets that talk to the kernel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import anywidget
import traitlets

from ...support.errors import GameTreeError
from ...support.limits import IN_BROWSER
from ..stars.store import award
from .still import WithStill

Method = TypeVar("Method", bound=Callable[..., None])
HOW_TO_STOP = "" if IN_BROWSER else " The ■ button above stops it."  # in the browser it does not


def action(method: Method) -> Method:
    """Let the browser call a method."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


class Live(WithStill, anywidget.AnyWidget):  # type: ignore[misc]
    """A widget whose controls call its actions. What goes wrong in one becomes its `problem`."""

    star = traitlets.Unicode().tag(sync=True)
    problem = traitlets.Unicode().tag(sync=True)
    extra_style = traitlets.Unicode().tag(sync=True)
    stage = traitlets.Int().tag(sync=True)  # counts the positions or sheets that have been on show
    staged: tuple[str, ...] = ()  # the actions that are meant only for the stage on which they were pressed

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.typed: dict[str, str] = {}  # what the text boxes held at the last press
        self._reporting = False
        self.extra_style = self.hide_standby
        self.on_msg(lambda _widget, message, _buffers: self.press(**message))

    def press(
        self, action: str, arguments: list[Any], typed: dict[str, str] | None = None, stage: int | None = None
    ) -> None:
        """Do what a control asks. A notebook would show an exception here to nobody, so none escapes."""
        method = getattr(self, action)
        assert method.is_action
        if action in self.staged and stage not in (None, self.stage):
            return
        self.typed = typed or {}
        self.perform(method, *arguments)

    def perform(self, job: Callable[..., object], *arguments: object) -> None:
        """Do a job and show its result, or its `problem`."""
        with self.hold_sync():
            self.problem = self.star = ""
            with self.catching():
                job(*arguments)
            self.after_press()
        if self._reporting:
            self.report("")

    def report(self, text: str) -> None:
        """Show how a long job is getting on. This goes out at once, while changes are being held back."""
        self._reporting = bool(text)
        self.send({"progress": text and f"{text}.{HOW_TO_STOP}"})

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Turn an exception into the widget's `problem`."""
        try:
            yield
        except GameTreeError as problem:
            self.problem = str(problem)
        except KeyboardInterrupt:
            self.problem = "Stopped. This is how things stood before."
        except Exception as error:  # from a student's own game, rule or heuristic
            self.problem = f"That raised {type(error).__name__}: {error}"

    def after_press(self) -> None:
        """Show the result."""

    def earn(self, star: str) -> None:
        """Give a star and, if it is new, announce it."""
        self.star = award(star) or self.star
