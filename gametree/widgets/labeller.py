"""The labelling widget: step through it, toss the coin, flip a leaf, play against the strategy."""

from dataclasses import replace
from typing import Any

import anywidget
import traitlets

from ..errors import GameTreeError, quote
from ..labelling import label
from ..notation import as_tree
from ..render.picture import draw
from ..tree import Tree
from .replay import SCRIPT, STYLE, fragment, record_runs
from .still import WithStill

STARTS = ("blank", "labelled", "play")


class Labeller(WithStill, anywidget.AnyWidget):  # type: ignore[misc]
    """Label a tree step by step. `start` is "blank", "labelled" or "play".

    `tree` and `first` follow what is clicked.
    """

    _esm = SCRIPT
    _css = STYLE
    runs: Any = traitlets.Dict().tag(sync=True)
    first: Any = traitlets.Enum(["max", "min"]).tag(sync=True)
    start: Any = traitlets.Enum(STARTS).tag(sync=True)
    flippable = traitlets.Bool().tag(sync=True)
    flipped = traitlets.Bool().tag(sync=True)
    extra_style = traitlets.Unicode().tag(sync=True)

    def __init__(self, tree: object, first: str | None = None, *, start: str = "blank") -> None:
        if start not in STARTS:
            raise GameTreeError(f"start must be 'blank', 'labelled' or 'play', not {quote(start)}.")
        self._original = self._tree = tree = as_tree(tree, first)
        flippable = tree.winners and tree.position is None
        super().__init__(runs=record_runs(tree), first=tree.first.value, start=start, flippable=flippable)
        self.extra_style = self.hide_standby
        self.on_msg(lambda _widget, leaf, _buffers: self.flip(**leaf) if leaf else self.restore())

    @property
    def tree(self) -> Tree:
        """The tree as it stands, labelled."""
        return label(self._tree, self.first)

    def flip(self, iteration: int, index: int) -> None:
        """Hand a leaf to the other player, or a drawn one to White. `index` counts along the row from 0."""
        rows = list(self._tree.rows)
        values = list(rows[iteration].values)
        values[index] = -values[index] or 1
        rows[iteration] = replace(rows[iteration], values=values)
        self._show(Tree(rows, self._tree.sides, self._tree.winners))

    def restore(self) -> None:
        """Undo every flip."""
        self._show(self._original)

    def _show(self, tree: Tree) -> None:
        self._tree = tree
        with self.hold_sync():
            self.flipped = list(tree.leaves()) != list(self._original.leaves())
            self.runs = record_runs(tree)

    def still(self) -> str:
        """The labelled tree."""
        return draw(self.tree).html

    def offline(self) -> str:
        """The same widget, less the flipping, which needs Python."""
        return fragment({"runs": self.runs, "first": self.first, "start": self.start}, self.still())

    def __repr__(self) -> str:
        return f"<Labeller: {self.runs[self.first]['verdict']}>"
