"""`read_tree`: tell which form a tree is in, and hand it to the reader for that form."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..errors import GameTreeError
from ..files import read_file
from ..growing import grow
from ..limits import MAX_NODES, check_length, too_many_nodes
from ..position import read_player
from ..tree import Tree
from ..values import plural
from .brackets import read_brackets
from .edges import from_children, from_graph, with_turns
from .leaves import RUN
from .nested import Builder
from .rows import read_lines
from .source import Source
from .starter import recorded_starter, stated_starter
from .tables import from_table


def read_tree(source: Any, *, branching: int | None = None, first: str | None = None, horizon: bool = False) -> Tree:
    """A tree from text, a Path, nested lists, a dict or a networkx DiGraph.

    With `branching`, a row of leaves is gathered that many at a time, up to one root.
    White moves first unless `first`, or the title of the text, says otherwise.
    With `horizon`, the last iteration holds guesses, not endings.
    """
    if hasattr(source, "is_goal"):
        raise GameTreeError("That is a puzzle, which has no opponent. Search it with breadth_first or best_first.")
    if isinstance(source, os.PathLike):
        source = read_file(os.fspath(source))
    if isinstance(source, str):
        first = first or stated_starter(source)
        source = _parse(source, flat=branching is not None)
    elif hasattr(source, "is_directed"):
        first = first or source.graph.get("first")
        source = with_turns(read_tree(from_graph(source), branching=branching), source)
        branching = None
    if isinstance(source, Mapping):
        first = first or recorded_starter(source)
        source = from_children(source)
    if branching is not None:
        source = _gather(source, branching)
    tree = source if isinstance(source, Tree) else Builder().build(source)
    if horizon:
        *upper, last = tree.rows
        tree = Tree([*upper, replace(last, guessed=[True] * len(last.values))], tree.sides, tree.winners)
    return tree if first is None else tree.with_first(read_player(first))


def as_tree(source: Any, first: str | None = None) -> Tree:
    """A Tree from whatever a user passes: a Tree, a game to grow, or anything that `read_tree` reads."""
    if isinstance(source, Tree) or not hasattr(source, "outcome"):
        return read_tree(source, first=first)
    return read_tree(grow(source), first=first)


def _parse(text: str, flat: bool) -> object:
    check_length(text)
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").replace("\u200b", "")
    if (table := from_table(text)) is not None:
        return table
    source = Source(text, flat)
    if len(text) > MAX_NODES and sum(map(text.count, "[({")) + len(text.replace(",", " ").split()) > MAX_NODES:
        raise too_many_nodes()
    if any(bracket in source.text for bracket in "[({})]"):
        return read_brackets(source)
    lines = read_lines(source)
    return _flatten(lines) if flat else lines


def _flatten(node: object) -> list[object]:
    if isinstance(node, list) or (isinstance(node, str) and RUN.fullmatch(node)):
        return [leaf for child in node for leaf in _flatten(child)]
    return [node]


def _gather(row: Any, branching: int) -> object:
    """Group a row `branching` at a time, and then the groups, until one root is left."""
    if not isinstance(branching, int) or branching < 2:
        raise GameTreeError(f"The branching must be a whole number, 2 or more, not {branching!r}.")
    row = row.tolist() if hasattr(row, "tolist") else row
    if not isinstance(row, list | tuple | range):
        raise GameTreeError("The branching is for a row of leaves, but this tree has a shape of its own.")
    groups = [node for node in row if isinstance(node, list | tuple) or (isinstance(node, str) and RUN.fullmatch(node))]
    if groups and (len(groups) < len(row) or any(len(group) != branching for group in groups)):
        raise GameTreeError(f"The tree's own groups do not all have {branching} children. Leave the branching out.")
    size = 1
    while size < len(row):
        size *= branching
    if size != len(row):
        found = plural(len(row), "group") if groups else plural(len(row), "leaf", "leaves")
        raise GameTreeError(
            f"{found} do not fill a tree of branching {branching}, which needs "
            f"{max(size // branching, 1):,} or {max(size, branching):,}."
        )
    while len(row) > 1:
        row = [list(row[start : start + branching]) for start in range(0, len(row), branching)]
    return row[0]
