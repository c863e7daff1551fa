"""The labelling widget: step through it, toss the coin, flip a leaf, play against the strategy."""

from typing import Any

import traitlets

from ..analysis.checked import label
from ..analysis.sample_trees import simple_game
from ..core.position import MIN
from ..core.tree import Tree
from ..notation import as_tree
from ..render.picture import Picture
from ..render.scenes.trees import TreeScene
from ..support.errors import GameTreeError, quote
from .base.assets import fragment
from .base.widget import Live, action
from .labeller_page import SCRIPT, STYLE, record_runs
from .stars.store import earned

STARTS = ("blank", "labelled", "play")


class Labeller(Live):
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

    def __init__(self, tree: object, first: str | None = None, *, start: str = "blank") -> None:
        if start not in STARTS:
            raise GameTreeError(f"start must be 'blank', 'labelled' or 'play', not {quote(start)}.")
        self._original = self._tree = tree = as_tree(tree, first)
        flippable = tree.winners and tree.position is None
        super().__init__(runs=record_runs(tree), first=tree.first.value, start=start, flippable=flippable)
        self._tried: set[tuple[int, int]] = set()  # leaves that have been flipped

    @property
    def tree(self) -> Tree:
        """The tree as it stands, labelled."""
        return label(self._tree, self.first)

    @action
    def flip(self, iteration: int, index: int) -> None:
        """Hand a leaf to the other player, or a drawn one to White. `index` counts along the row from 0."""
        self._tried.add((iteration, index))
        self._show(self._tree.with_leaf(iteration, index, -self._tree.rows[iteration].values[index] or 1))
        flips = sum(a != b for a, b in zip(self._tree.leaves(), self._original.leaves(), strict=True))
        changed = self.tree.value != label(self._original, self.first).value
        if flips == 1 and changed and len(self._tried) <= 3 and self._tree.depth >= 3:
            self.earn("one-flip")

    @action
    def played(self, player: str, node: int, helped: bool = False) -> None:
        """Hear of a game that was played to this node. It was `helped` by an undo, or by labels in either mode."""
        simple = list(self._tree.leaves()) == list(simple_game().leaves())
        if simple and player == MIN and self.runs[self.first]["nodes"][node]["label"] == "B":
            if not helped:
                self.earn("win-as-black")
            elif "win-as-black" not in earned():
                self.star = (
                    "☆ For the star, clear any labels under Label. Then win a new game with no labels and no undo."
                )

    @action
    def restore(self) -> None:
        """Undo every flip."""
        self._show(self._original)

    def _show(self, tree: Tree) -> None:
        self._tree = tree
        with self.hold_sync():
            self.flipped = list(tree.leaves()) != list(self._original.leaves())
            self.runs = record_runs(tree)

    def still(self) -> str:
        """The tree, with labels only if it opens with them."""
        return Picture(TreeScene(self.tree, blank=self.start != "labelled")).html

    def offline(self) -> str:
        """The same widget, less the flipping, which needs Python."""
        return fragment(SCRIPT, STYLE, {"runs": self.runs, "first": self.first, "start": self.start}, self.still())

    def __repr__(self) -> str:
        return f"<Labeller: {self.runs[self.first]['verdict']}>"
