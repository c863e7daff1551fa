"""Telling whoever is waiting how a long job is getting on."""

import sys
from collections.abc import Callable
from time import perf_counter
from typing import Self

Progress = Callable[[str], object]
PATIENCE = 1  # seconds before the first report, and between reports
BAR = 20  # characters
STOPPED = "Stopped before it had finished. Run the cell again to start afresh."


class ProgressReporter:
    """Passes on a report now and then. With no `progress` to call, it rewrites one line of a notebook or a terminal."""

    logs = False  # whether to write a line to standard error even if that is no terminal, as the command does

    def __init__(self, progress: Progress | None) -> None:
        self._progress, self._printed = progress or self._print, False
        self.due = perf_counter() + PATIENCE

    def tick(self, text: str) -> None:
        """Report this, if it is time to."""
        if (now := perf_counter()) >= self.due:
            self.due = now + PATIENCE
            self._progress(text)

    def _print(self, text: str) -> None:
        in_notebook = "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")
        if in_notebook or sys.stderr.isatty():
            self._printed = True
            print(f"\r{text:<78}\r", end="", file=sys.stdout if in_notebook else sys.stderr, flush=True)
        elif self.logs:
            self.due += 4 * PATIENCE
            print(text, file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self._printed:
            self._print("")
        if isinstance(error, KeyboardInterrupt):  # a notebook shows these lines in place of our frames
            vars(error)["_render_traceback_"] = lambda: [STOPPED]


def bar(done: int, total: int, things: str) -> str:
    """A progress bar as text."""
    return f"{('█' * (BAR * done // total)).ljust(BAR, '░')} {done:,} of {total:,} {things}"
