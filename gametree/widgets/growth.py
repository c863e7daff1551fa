"""Sliders that show how a tree grows with its branching and its depth, and how long it takes to look at."""

from fractions import Fraction
from math import log10
from numbers import Real

import ipywidgets

from ..support import palette
from ..support.errors import GameTreeError, TooLarge, quote
from ..support.limits import check_count
from ..support.text import write_size
from .base.panel import SliderPanel, slider_look

SPEED = 10**9  # leaves a second, unless there is a slider for it
UNIVERSE = 13_800_000_000  # its age in years
UNITS = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
MAX_BRANCHING, MAX_DEPTH, MAX_SPEED = 40, 80, 24
FURTHEST = 1_000  # that the first two sliders stretch, if they are asked to start beyond their ends
STAR_LEAVES = 4_096


class Growth(SliderPanel):
    """The leaves of a tree with the same branching everywhere, and the time to look at them all.

    Given a `speed` in leaves a second, it has a slider for that too, which goes by powers of ten.
    """

    def __init__(self, branching: int = 3, depth: int = 3, speed: float | None = None) -> None:
        if speed is not None and not (isinstance(speed, Real) and 1 <= speed <= 10**MAX_SPEED):
            raise GameTreeError(f"The speed must be from 1 to 10**{MAX_SPEED} leaves a second, not {quote(speed)}.")
        check_count("branching", branching, 2)
        check_count("depth", depth)
        if max(branching, depth) > FURTHEST:
            raise TooLarge(f"The sliders go up to {FURTHEST:,}.")
        look = slider_look(9, 34)
        self.branching = ipywidgets.IntSlider(
            branching, 2, max(branching, MAX_BRANCHING), description="Branching, b", **look
        )
        self.depth = ipywidgets.IntSlider(depth, 1, max(depth, MAX_DEPTH), description="Iterations, d", **look)
        self.speed = ipywidgets.IntSlider(
            round(log10(speed or SPEED)), 0, MAX_SPEED, description="Speed, 10 to the", **look
        )
        self._found: set[int] = set()  # branchings that have given STAR_LEAVES
        super().__init__(self.branching, self.depth, *([] if speed is None else [self.speed]))

    def update(self) -> None:
        """Give the stars that the sliders have earned."""
        leaves = self.branching.value**self.depth.value
        if leaves == STAR_LEAVES:
            self._found.add(self.branching.value)
        if len(self._found) >= 3:
            self._panel.earn("same-leaves")
        if leaves == 8**30 and 0.1 < leaves / 10**self.speed.value / UNITS["years"] <= 1:
            self._panel.earn("within-a-year")

    def still(self) -> str:
        """The sum, its time, and a bar as long as the number has digits."""
        b, d = self.branching.value, self.depth.value
        speed = 10**self.speed.value
        pace = "a billion leaves" if speed == SPEED else f"{write_size(speed)} {'leaves' if speed > 1 else 'leaf'}"
        times = round(Fraction(b**d, speed * UNITS["years"] * UNIVERSE))
        ages = f" That is about {write_size(times)} times the age of the universe." if times > 1 else ""
        share = 100 * log10(b**d) / log10(self.branching.max**self.depth.max)
        return (
            f'<div role="status" style="font-size: 15px; line-height: 1.8">{b}<sup>{d}</sup> = '
            f"<b>{write_size(b**d)}</b> leaves. At {pace} a second, looking at them all takes "
            f"<b>{_duration(b**d, speed)}</b>.{ages}</div>"
            f'<div style="max-width: 34em; border: 1px solid {palette.LINE}">'
            f'<div style="width: {share:.1f}%; height: 12px; background-color: {palette.MAX_INK}"></div></div>'
            "<div>The bar grows with the number of digits.</div>"
        )

    def __repr__(self) -> str:
        b, d = self.branching.value, self.depth.value
        return f"<Growth: branching {b}, depth {d}, {_duration(b**d, 10**self.speed.value)}>"


def _duration(leaves: int, speed: int) -> str:
    for unit, seconds in UNITS.items():
        if leaves >= 2 * seconds * speed:
            return f"{write_size(round(Fraction(leaves, seconds * speed)))} {unit}"
    return "under two seconds"
