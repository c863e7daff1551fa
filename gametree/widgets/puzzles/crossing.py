"""Three sliders over the state graph of missionaries and cannibals."""

from dataclasses import replace

import ipywidgets

from ...core.pathfinding import breadth_first
from ...games.puzzles import Missionaries
from ...render.picture import Picture, draw
from ..base.controls import say
from ..base.panel import SliderPanel, slider_look

MOST, SEATS = 9, 5


class Crossing(SliderPanel):
    """The graph for any small party and boat, with a shortest solution if there is one."""

    def __init__(self, missionaries: int = 3, cannibals: int = 3, boat: int = 2) -> None:
        Missionaries(missionaries, cannibals, boat)  # to refuse what makes no puzzle
        look = slider_look(8)
        most = max(MOST, missionaries, cannibals)
        self.missionaries = ipywidgets.IntSlider(missionaries, 0, most, description="Missionaries", **look)
        self.cannibals = ipywidgets.IntSlider(cannibals, 0, most, description="Cannibals", **look)
        self.boat = ipywidgets.IntSlider(boat, min(1, boat), max(SEATS, boat), description="Seats", **look)
        super().__init__(self.missionaries, self.cannibals, self.boat)

    @property
    def puzzle(self) -> Missionaries:
        """The start that the sliders stand for."""
        return Missionaries(self.missionaries.value, self.cannibals.value, self.boat.value)

    def update(self) -> None:
        """Draw the graph of the puzzle that the sliders stand for."""
        puzzle = self.puzzle
        self._picture: Picture = draw(puzzle)
        del self._picture.scene.caption[0]  # it is said above the picture
        if puzzle.boat == 4 and breadth_first(puzzle) and not breadth_first(replace(puzzle, boat=3)):
            self._panel.earn("bigger-boat")

    def still(self) -> str:
        """The graph, under what it shows."""
        return say(self._picture.scene.summary) + self._picture.html

    def __repr__(self) -> str:
        return f"<Crossing: {self._picture.scene.summary}>"
