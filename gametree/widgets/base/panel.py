"""A widget that is written in Python alone: `view` gives its HTML, and its buttons call its actions."""

from collections.abc import Callable
from html import escape

import traitlets

from .assets import script, style
from .widget import Live


class Panel(Live):
    """Shows `view()`, afresh after every press."""

    _esm = script("panel")
    _css = style("panel")
    html = traitlets.Unicode().tag(sync=True)
    _is_busy = False

    def view(self) -> str:
        """The widget as it now stands."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the view. During a press that waits until the end, so that it is drawn only once."""
        if not self._is_busy:
            self.html = self.view()

    def perform(self, job: Callable[..., object], *arguments: object) -> None:
        """Do a job, holding back the refreshes that it asks for."""
        self._is_busy = True
        super().perform(job, *arguments)

    def after_press(self) -> None:
        """Show the result or, if that fails, the reason above the last view."""
        self._is_busy = False
        with self.catching():
            return self.refresh()
        self.html = self.alert() + self.html.removeprefix(self.alert())

    def alert(self) -> str:
        """The place in the view for the `problem`."""
        return f'<p class="gt-problem" role="alert">{escape(self.problem)}</p>'


class Readout(Panel):
    """The part of a widget that stands below its sliders. Its owner sets its `html`."""

    def view(self) -> str:
        """What it was last given."""
        return self.html
