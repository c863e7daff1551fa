"""Watching the textbook alpha-beta run on a tree, to see what it examined and what it learnt."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from types import FunctionType
from typing import Any

from . import textbook
from .limits import MAX_DEPTH
from .lookahead import prepare
from .notation import as_tree
from .position import MAX, Move
from .tree import Tree
from .values import Value


@dataclass(slots=True, repr=False)
class Visit:
    """One call of alpha-beta. Its children are the calls that it made: any later moves were cut."""

    node: Tree
    value: Value = 0  # what the call returned
    low: Value = -inf  # the leaves examined below show that the true value lies from low to high
    high: Value = inf
    children: list["Visit"] = field(default_factory=list)

    @property
    def move(self) -> Move | None:
        """At the root, the first best move. A later child with the same value may be only a bound."""
        tried = zip(self.node.moves(), self.children, strict=False)
        return next((move for move, child in tried if child.value == self.value), None)

    @property
    def nodes(self) -> int:
        """How many nodes were examined, with this one."""
        return sum(1 for _ in self._walk())

    @property
    def leaves(self) -> list[Value]:
        """The values of the leaves that were examined, in order."""
        return [visit.value for visit in self._walk() if not visit.children]

    def _walk(self) -> Iterator["Visit"]:
        stack = [self]
        while stack:
            yield (visit := stack.pop())
            stack += reversed(visit.children)

    def __repr__(self) -> str:
        return f"<Visit: value {self.value}, {self.nodes:,} of {self.node.nodes:,} nodes examined>"


def record(tree: object, *, strict: bool = False) -> Visit:
    """Run alpha-beta on a tree, and return its call at the root."""
    root, depth, heuristic = prepare(as_tree(tree), None, None)
    calls: list[list[Visit]] = [[]]

    def watch(node: Tree, *arguments: Any) -> Value:
        visit = Visit(node)
        calls[-1].append(visit)
        calls.append(visit.children)
        value: Value = search(node, *arguments)
        visit.value = visit.low = visit.high = value
        calls.pop()
        if visit.children:
            choose = max if node.turn is MAX else min
            unseen = [Visit(node)] if len(visit.children) < len(node.moves()) else []
            visit.low = choose(child.low for child in visit.children + unseen)
            visit.high = choose(child.high for child in visit.children + unseen)
        return value

    # The very same code, except that where it calls itself it reaches `watch`.
    search = FunctionType(textbook.alphabeta.__code__, vars(textbook) | {"alphabeta": watch})
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 3 * MAX_DEPTH))  # watching doubles the calls
    watch(root, depth, heuristic, -inf, inf, strict)  # type: ignore[arg-type]
    return calls[0][0]


def pruning_rule(strict: bool) -> str:
    """The rule in words, for every picture and report that used it."""
    return "strictly (α > β)" if strict else "on equality (α ≥ β)"
