"""The question on alpha-beta pruning."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from string import ascii_uppercase
from typing import Any, Self

from ....analysis.trace import Visit, pruning_rule, record
from ....core.position import MIN
from ....core.tree import Tree
from ....course.checks import wrong_answers
from ....render.scenes.model import shorten
from ....render.scenes.trees import TreeScene
from ....support.errors import GameTreeError
from .base import Answer, Dice, Options
from .labelling import BEST, OnTree, Shape

DEEP = 4  # the least depth that has room for a deep cut-off


class Leaf(int):
    """A value that is an object of its own, so that the values a search examined show which leaves it did."""


class AlphaBeta(OnTree):
    """The telling answer is which leaves are never examined."""

    title, telling = "Alpha-beta pruning", "Leaves that are cut"
    usual = 3, 2, 2, 2  # with two moves at the root, nearly everyone would have the same cuts
    typing = "Type the names of the leaves that are never examined, from left to right with spaces, or else: none."

    @classmethod
    def shape(cls, options: Options) -> Shape:
        if options.deep_cut and options.depth is not None and options.depth < DEEP:
            raise GameTreeError(
                f"A deep cut-off cannot happen in a tree of depth {options.depth}. It uses a bound from three "
                f"iterations further up, so it needs a depth of {DEEP} or more."
            )
        return super().shape(replace(options, depth=DEEP) if options.deep_cut and options.depth is None else options)

    @classmethod
    def random(cls, rng: Dice, options: Options) -> Self:
        least = rng.pick(range(1, 12))
        return cls(cls.filled(options, lambda: least + rng.pick(range(9))), options)  # few, so that ties test the rule

    def __init__(self, tree: Tree, options: Options) -> None:
        super().__init__(Tree(tree.rows, tree.sides), options)

    @property
    def task(self) -> str:
        return (
            f"Run alpha-beta from left to right, cutting {pruning_rule(self.strict)}. Start with α = −∞ and β = ∞, "
            "and pass both all the way down. Cross each branch that is cut. In each node that is examined, write the "
            f"best of its examined children, with ≤ or ≥ if that is only a bound. {self.conventions}"
        )

    @property
    def difficulty(self) -> Hashable:
        """How many leaves are cut, and how many of the cut-offs are deep."""
        cut = len(self._names) - len(self._run.leaves)
        return (cut, self.deep_cuts) if self.deep_cuts or self.tree.depth < DEEP else None

    @cached_property
    def deep_cuts(self) -> int:
        """How many cut-offs need a bound from further up than the node's parent."""
        return sum(is_deep for _, is_deep in self._run.cuts(self.strict))

    @property
    def causes(self) -> dict[str, str]:
        """A shallow tree leaves no room for some."""
        causes = dict(wrong_answers.OF_PRUNING)
        if self.strict:
            causes["strict"] = "You may have cut on equality. This sheet cuts only when α > β."
        if self.tree.first is MIN:
            causes["root"] = causes["root"].replace("raised α", "lowered β")
        needs = {"shallow": DEEP if self.tree.alternates else 3, "own bound": 3}
        return {fault: cause for fault, cause in causes.items() if self.tree.depth >= needs.get(fault, 0)}

    @cached_property
    def right(self) -> Answer:
        return self._skipped(self._run.leaves)

    def answer(self, fault: str) -> Answer:
        return self._skipped(wrong_answers.alphabeta(fault, self._ranked, self.strict).leaves)

    def lines(self) -> dict[str, str]:
        move = str(self._run.moves.index(self._run.move) + 1)  # the first to reach the value: later ones are bounds
        return {self.telling: " ".join(self.right)} | super().lines() | {BEST: move}

    def mark(self, scene: TreeScene) -> None:
        names = dict(zip(_leaves(self.tree), self._names, strict=True))
        for node, shown in zip(scene.nodes, scene.shown, strict=True):
            node.name = names.get(shown, node.name)
        if not scene.blank:
            scene.mark_pruning(record(self.tree, strict=self.strict), self.strict)

    def __str__(self) -> str:
        return f"{super().__str__()}. From the left, its leaves are called {', '.join(self._names)}"

    def _skipped(self, examined: Sequence[Any]) -> Answer:
        seen = set(map(id, examined))
        return tuple(name for name, leaf in self._named_leaves if id(leaf) not in seen) or ("none",)

    @cached_property
    def _named_leaves(self) -> list[tuple[str, Any]]:
        return list(zip(self._names, self._ranked.leaves(), strict=True))

    @cached_property
    def _names(self) -> list[str]:
        """The leaves' own names, or else letters. Where those run out, it is A1, A2, B1..."""
        leaves = list(_leaves(self.tree))
        if len(own := {shorten(leaf.name): 0 for leaf in leaves if leaf.name}) == len(leaves):
            return list(own)
        if len(leaves) <= len(ascii_uppercase):
            return list(ascii_uppercase[: len(leaves)])
        family = max(2, len(self.tree.moves()))
        return [f"{ascii_uppercase[place // family]}{place % family + 1}" for place in range(len(leaves))]

    @cached_property
    def _ranked(self) -> Tree:
        """The tree with ranks for values, which alpha-beta treats alike."""
        rank = partial(bisect_left, sorted(self.tree.leaves()))
        return Tree([replace(row, values=[Leaf(rank(value)) for value in row.values]) for row in self.tree.rows])

    @cached_property
    def _run(self) -> Visit:
        return record(self._ranked, strict=self.strict)


def _leaves(tree: Tree) -> Iterator[Tree]:
    if not (children := tree.children()):
        yield tree
    for child in children:
        yield from _leaves(child)
