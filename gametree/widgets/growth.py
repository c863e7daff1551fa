"""Two sliders that show how a tree grows with its branching and its depth."""

from math import log10

import ipywidgets

from ..render import palette
from ..values import write_size
from .panel import Readout
from .still import WithStill

SPEED = 10**9  # leaves a second
UNITS = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
MAX_BRANCHING, MAX_DEPTH = 40, 80
STAR_LEAVES = 4_096


class Growth(WithStill, ipywidgets.VBox):  # type: ignore[misc]
    """The leaves of a tree with the same branching everywhere, and the time to look at them all."""

    def __init__(self, branching: int = 3, depth: int = 3) -> None:
        look = {"style": {"description_width": "9em"}, "layout": {"width": "34em", "max_width": "98%"}}
        self.branching = ipywidgets.IntSlider(branching, 2, MAX_BRANCHING, description="Branching, b", **look)
        self.depth = ipywidgets.IntSlider(depth, 1, MAX_DEPTH, description="Iterations, d", **look)
        self._readout = Readout()
        self._found: set[int] = set()  # branchings that have given STAR_LEAVES
        super().__init__([self.branching, self.depth, self._readout])
        for slider in (self.branching, self.depth):
            slider.observe(lambda _: self._refresh(), "value")
        self._refresh()

    def _refresh(self) -> None:
        self._readout.html = f"<style>{self.hide_standby}</style>{self.still()}"
        if self.branching.value**self.depth.value == STAR_LEAVES:
            self._found.add(self.branching.value)
        if len(self._found) >= 3:
            self._readout.earn("same-leaves")

    def still(self) -> str:
        """The sum, its time, and a bar as long as the number has digits."""
        b, d = self.branching.value, self.depth.value
        share = 100 * log10(b**d) / log10(MAX_BRANCHING**MAX_DEPTH)
        return (
            f'<div role="status" style="font-size: 15px; line-height: 1.8">{b}<sup>{d}</sup> = '
            f"<b>{write_size(b**d)}</b> leaves. At a billion leaves a second, looking at them all takes "
            f'<b>{_duration(b**d)}</b>.</div><div style="max-width: 34em; border: 1px solid {palette.LINE}">'
            f'<div style="width: {share:.1f}%; height: 12px; background-color: {palette.MAX_INK}"></div></div>'
            "<div>The bar grows with the number of digits.</div>"
        )

    def __repr__(self) -> str:
        return f"<Growth: branching {self.branching.value}, depth {self.depth.value}>"


def _duration(leaves: int) -> str:
    for unit, seconds in UNITS.items():
        if leaves >= 2 * seconds * SPEED:
            return f"{write_size(round(leaves / (seconds * SPEED)))} {unit}"
    return "under two seconds"
