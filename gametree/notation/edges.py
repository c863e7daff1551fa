"""Trees given edge by edge: a parent,child,value table, a dict of children, or a networkx graph."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..errors import GameTreeError, quote
from .leaves import read_cell
from .nested import Named

HEADINGS = {
    "from": "parent",
    "source": "parent",
    "to": "child",
    "target": "child",
    "score": "value",
    "utility": "value",
}
HEADINGS |= {"winner": "value", "parent": "parent", "child": "child", "value": "value"}
HEADER_HINT = re.compile(r"\b(?:parent|from|source)\b", re.IGNORECASE)


def read_cells(lines: list[str], delimiter: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    """The rows of a table that have anything in them, each with its line number."""
    if delimiter == " ":
        lines = [line.strip() for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield first_line + reader.line_num - 1, cells
    except csv.Error as error:
        raise GameTreeError(f"Line {first_line + reader.line_num - 1} is not a row of a table: {error}.") from None


def from_table(text: str) -> Named | None:
    """The tree in an edge list, or None if the text has no header with a parent and a child column."""
    lines = text.split("\n")
    for number, line in enumerate(lines[:100], 1):
        if len(line) > 1000 or not HEADER_HINT.search(line):
            continue
        for delimiter in "\t;,| ":
            [(_, cells)] = read_cells([line], delimiter, number)
            header = [HEADINGS.get(cell.casefold(), "") for cell in cells]
            if "parent" in header and "child" in header and (delimiter != " " or all(header)):
                return _from_rows(header, read_cells(lines[number:], delimiter, number + 1))
    return None


def _from_rows(header: list[str], rows: Iterable[tuple[int, list[str]]]) -> Named:
    if any(header.count(heading) != 1 for heading in ("parent", "child", "value")):
        raise GameTreeError("The header of an edge list must name one column each for parent, child and value.")
    edges, values = [], {}
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise GameTreeError(f"Line {line} has more cells than the header. For a decimal, write 3.5, not 3,5.")
        row = dict(zip(header, cells + [""] * len(header), strict=False))
        if all(HEADINGS.get(row[column].casefold()) == column for column in ("parent", "child")):
            continue  # the header again, as on a second page
        if not any(cell.strip("-:") for cell in cells):
            continue  # a rule under the header
        if not row["child"]:
            raise GameTreeError(f"Line {line} names no child.")
        if row["parent"]:
            edges.append((row["parent"], row["child"]))
        if row["value"] not in ("", "-"):
            values[row["child"]] = read_cell(row["value"], f"on line {line}")
    return from_edges(edges, values)


def from_graph(graph: Any) -> Named:
    """The tree in a networkx DiGraph whose terminal nodes have a `value`."""
    if not graph.is_directed():
        raise GameTreeError("The graph must be a DiGraph, with each edge running from a parent to a child.")
    values = {node: facts.get("winner", facts["value"]) for node, facts in graph.nodes(data=True) if "value" in facts}
    odds = {child: chance for _, child, chance in graph.edges(data="odds") if chance is not None}
    return from_edges(graph.edges(), values, odds, dict(graph.nodes(data="name")))


def from_children(data: Mapping[Any, Any]) -> object:
    """Follow a dict in which nodes list their children by name: {"A": ["B", "C"], "B": [3, 12], ...}.

    Any other dict is handed back as it is.
    """
    lists = {name: node for name, node in data.items() if isinstance(node, list | tuple)}
    if not any(isinstance(child, str) and child in data for node in lists.values() for child in node):
        return data
    edges, values, names = [], {name: node for name, node in data.items() if name not in lists}, {}
    for name, node in lists.items():
        for child in node:
            if not (isinstance(child, str) and child in data):
                values[key := object()], names[key] = child, ""
                child = key
            edges.append((name, child))
    return from_edges(edges, values, names=dict.fromkeys(data) | names)


def from_edges(
    edges: Iterable[tuple[Any, Any]],
    values: Mapping[Any, object],
    odds: Mapping[Any, object] | None = None,
    names: Mapping[Any, str | None] | None = None,
) -> Named:
    """Nest the edges, once it is clear that they form one tree. Children keep the order of their edges."""
    children: dict[Any, list[Any]] = {node: [] for node in names or ()}
    parents: dict[Any, Any] = {}
    for parent, child in edges:
        if child in parents:
            _refuse_cycle(parents | {child: parent}, [child])
            both = "twice under" if parents[child] == parent else f"under both {quote(parents[child])} and"
            raise GameTreeError(f"{quote(child)} is listed {both} {quote(parent)}. In a tree a node has one parent.")
        parents[child] = parent
        children.setdefault(parent, []).append(child)
        children.setdefault(child, [])
    _refuse_cycle(parents, parents)
    roots = [node for node in children if node not in parents]
    if not roots:
        raise GameTreeError("There are no edges, so there is no tree.")
    if len(roots) > 1:
        raise GameTreeError(f"Neither {quote(roots[0])} nor {quote(roots[1])} has a parent, but a tree has one root.")

    nested = {node: Named(node if (name := (names or {}).get(node)) is None else name, None) for node in children}
    for node, below in children.items():
        if not below and node not in values:
            raise GameTreeError(f"{quote(node)} has neither children nor a value.")
        if odds and any(child in odds for child in below):
            nested[node].node = {"chance": [[odds.get(child), nested[child]] for child in below]}
        else:
            nested[node].node = [nested[child] for child in below] or values[node]
    return nested[roots[0]]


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
