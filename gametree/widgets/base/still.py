"""Making a widget show something where no kernel runs.

A static viewer takes the HTML that comes with the widget's view. JupyterLab does not: in a reopened
notebook it only reports that the widget is gone. So a still picture follows as a second output, which both
the live widget and the static HTML hide.
"""

import os
from typing import Any

from IPython.display import display

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
EXPORTING = "GAMETREE_EXPORT" in os.environ  # the notebook is being run for its slides or its web page


class WithStill:
    """A base for widgets. They supply `still`, and put `hide_standby` in their own markup."""

    model_id: str

    def still(self) -> str:
        """HTML that needs no script."""
        raise NotImplementedError

    def offline(self) -> str:
        """HTML that needs no kernel."""
        return self.still()

    @property
    def hide_standby(self) -> str:
        """A CSS rule that hides this widget's second output."""
        return f".gt-standby-{self.model_id} {{ display: none }}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {
            WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
            "text/html": f"<style>{self.hide_standby}</style>{self.offline()}",
            "text/plain": repr(self),
        }

    def _ipython_display_(self) -> None:
        display(self._repr_mimebundle_(), raw=True)
        if EXPORTING:
            return
        # The still picture gives answers away, so it waits while the live widget loads.
        standby = (
            "<style>@keyframes gt-wait { from, to { height: 0; overflow: hidden } }</style>"
            f'<div class="gt-standby-{self.model_id}" style="animation: gt-wait 3s">{self.still()}'
            "<p><em>This is a still picture. Run the cell to bring it to life.</em></p></div>"
        )
        display({"text/html": standby}, raw=True)
