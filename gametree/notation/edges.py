"""Trees given edge by edge: a networkx graph, or a dict in which nodes list their children by name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from ..errors import GameTreeError, quote
from ..limits import MAX_DEPTH, too_deep
from ..position import Player
from ..tree import Tree
from .leaves import is_winner
from .nested import Named


def from_graph(graph: Any) -> Named:
    """The tree in a networkx DiGraph whose terminal nodes have a `value`."""
    if not graph.is_directed():
        raise GameTreeError("The graph must be a DiGraph, with each edge running from a parent to a child.")
    values = {node: facts.get("winner", facts["value"]) for node, facts in graph.nodes(data=True) if "value" in facts}
    odds = {child: chance for _, child, chance in graph.edges(data="odds") if chance is not None}
    return from_edges(graph.edges(), values, odds, dict(graph.nodes(data="name")))


def with_turns(tree: Tree, graph: Any) -> Tree:
    """The tree with the turns that `to_networkx` noted in its graph, since they need not alternate."""
    turns = [turn for _, turn in graph.nodes(data="turn")]
    if [child for _, child in graph.edges] != list(range(1, tree.nodes)) or not all(t in [*Player] for t in turns):
        return tree
    noted = map(Player, turns)
    return Tree(
        [replace(row, turns=list(islice(noted, len(row.turns)))) for row in tree.rows], tree.sides, tree.winners
    )


def from_children(data: Mapping[Any, Any]) -> object:
    """Follow a dict in which nodes list their children by name: {"A": ["B", "C"], "B": [3, 12], ...}.

    Any other dict is handed back as it is.
    """
    nodes = {str(name): node for name, node in data.items()}
    lists = {name: node for name, node in nodes.items() if isinstance(node, list | tuple)}
    children = [child for node in lists.values() for child in node]
    mentions = [child for child in children if isinstance(child, str | int) and str(child) in nodes]
    all_named = len(mentions) == len(children)
    if not any(isinstance(child, str) for child in mentions):
        # Numbers are leaves, unless they look like the numbers of all the other nodes.
        if not mentions or len(set(mentions)) != len(nodes) - 1:
            return data
        if not all_named:
            raise GameTreeError(f"{mentions[0]} could be a leaf, or the node of that number. Name nodes with letters.")
    edges, values, names = [], {name: node for name, node in nodes.items() if name not in lists}, {}
    for name, node in lists.items():
        for child in node:
            if all_named or (isinstance(child, str) and child in nodes):
                edges.append((name, str(child)))
            else:
                leaf: Any = object()
                values[leaf], names[leaf] = child, ""
                edges.append((name, leaf))
    if clash := [name for name in nodes if is_winner(name) and mentions.count(name) > 1]:
        raise GameTreeError(f"{quote(clash[0])} is both a node's name and a winner. Write the winners in full: black.")
    return from_edges(edges, values, names=dict.fromkeys(nodes) | names)


def from_edges(
    edges: Iterable[tuple[Any, Any]],
    values: Mapping[Any, object],
    odds: Mapping[Any, object] | None = None,
    names: Mapping[Any, str | None] | None = None,
) -> Named:
    """Nest the edges, once it is clear that they form one tree. Children keep the order of their edges."""
    children: dict[Any, list[Any]] = defaultdict(list)
    parents: dict[Any, Any] = {}
    for parent, child in edges:
        if child in parents:
            _refuse_cycle(parents | {child: parent}, [child])
            both = "twice under" if parents[child] == parent else f"under both {quote(parents[child])} and"
            raise GameTreeError(f"{quote(child)} is listed {both} {quote(parent)}. In a tree a node has one parent.")
        parents[child] = parent
        children[parent].append(child)
    names = names or {}
    roots = [node for node in dict.fromkeys(chain(names, children)) if node not in parents]
    rows = [roots]
    while row := [child for node in rows[-1] for child in children.get(node, ())]:
        rows.append(row)
        if len(rows) > MAX_DEPTH + 1:
            raise too_deep()
    if sum(map(len, rows[1:])) < len(parents):  # what no root leads to hangs from a cycle
        _refuse_cycle(parents, parents)
    if not roots:
        raise GameTreeError("There are no edges, so there is no tree.")
    if len(roots) > 1:
        raise GameTreeError(f"Neither {quote(roots[0])} nor {quote(roots[1])} has a parent, but a tree has one root.")

    nested: list[Named] = []  # the row below
    for row in reversed(rows):
        waiting, nested = iter(nested), []
        for node in row:
            content: object
            if below := children.get(node):
                content = family = list(islice(waiting, len(below)))
                if odds and any(child in odds for child in below):
                    content = {"chance": [[odds.get(child), its] for child, its in zip(below, family, strict=True)]}
            elif node in values:
                content = values[node]
            else:
                raise GameTreeError(f"{quote(node)} has neither children nor a value.")
            nested.append(Named(node if (name := names.get(node)) is None else name, content))
    return nested[0]


def _refuse_cycle(parents: Mapping[Any, Any], nodes: Iterable[Any]) -> None:
    """Climb from each node towards the root, and stop with an error on coming round again."""
    cleared: set[Any] = set()
    for node in nodes:
        climbed: dict[Any, None] = {}
        while node in parents and node not in cleared:
            if node in climbed:
                way = list(climbed)
                cycle = [quote(step) for step in [node, *reversed(way[way.index(node) :])]]
                shown = cycle if len(cycle) < 10 else [*cycle[:4], "...", cycle[-1]]
                raise GameTreeError(f"The edges form a cycle, {' -> '.join(shown)}, so they are not a tree.")
            climbed[node] = None
            node = parents[node]
        cleared.update(climbed)
