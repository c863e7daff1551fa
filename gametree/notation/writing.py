"""A tree back to nested lists, or to text that `read_tree` reads. Names and labels are left out."""

from collections.abc import Callable
from typing import Any

from ..errors import GameTreeError
from ..position import CHANCE
from ..values import Value, write_value
from .reading import as_tree


def to_lists(tree: object) -> Any:
    """The tree as nested lists, with numbers or winners as leaves."""
    return _assemble(tree, lambda value: value, list, lambda pairs: {"chance": pairs})


def write_tree(tree: object) -> str:
    """The tree in brackets: [[3, 12], [2, 4]]."""
    return str(_assemble(tree, write_value, lambda parts: f"[{', '.join(parts)}]", "{{chance: {}}}".format))


def _assemble(
    source: object, number: Callable[[Value], Any], group: Callable[[list[Any]], Any], chance: Callable[[Any], Any]
) -> Any:
    """Put the tree together from the last iteration up, given how to write each kind of node."""
    tree = as_tree(source)
    below: list[Any] = []
    odds: list[Any] = []
    for row in reversed(tree.rows):
        nodes = []
        for value, turn, start, stop in zip(row.values, row.turns, row.starts, row.starts[1:], strict=False):
            if turn is CHANCE and start < stop:
                nodes.append(chance(group([group([number(odds[i]), below[i]]) for i in range(start, stop)])))
            elif start < stop:
                nodes.append(group(below[start:stop]))
            elif value is None:
                raise GameTreeError("The tree stops at a horizon where the nodes have no values yet. Label it first.")
            else:
                nodes.append(write_value(value, tree.sides) if tree.winners else number(value))
        below, odds = nodes, row.odds or []
    return below[0]
