"""A tree back to nested lists or to text that `read_tree` reads."""

import json
from typing import Any

from ..errors import GameTreeError
from ..position import CHANCE
from ..tree import Tree
from ..values import write_value


def to_lists(tree: Tree) -> Any:
    """The tree as nested lists, with numbers or winners as leaves. Names and labels are left out."""
    if tree.turn is CHANCE:
        return {"chance": [[tree.odds(move), to_lists(tree.play(move))] for move in tree.moves()]}
    if children := tree.children():
        return list(map(to_lists, children))
    if tree.value is None:
        raise GameTreeError("The tree stops at a horizon where the nodes have no values yet. Label it first.")
    return write_value(tree.value, tree.sides) if tree.winners else tree.value


def write_tree(tree: Tree) -> str:
    """The tree in brackets: [[3, 12], [2, 4]]."""
    return json.dumps(to_lists(tree), default=str).replace('"', "").replace("Infinity", "inf")
