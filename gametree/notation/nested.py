"""From nested lists and dicts to a Tree. Every other form is turned into these first."""

from bisect import bisect_right
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import chain, repeat
from numbers import Integral, Real
from typing import Any

from ..errors import GameTreeError, quote
from ..limits import MAX_DEPTH, MAX_NODES, too_deep, too_many_nodes
from ..position import CHANCE, COLORS, MAX, OPPONENT, Player
from ..tree import Row, Tree, starts
from ..values import Value, exact, exact_odds, tidy, write_value
from .leaves import RUN, WINNERS, not_a_leaf, read_leaf, read_number


class Named:
    """A node with a name."""

    __slots__ = ("name", "node")

    def __init__(self, name: object, node: object) -> None:
        self.name, self.node = str(name), node


class Builder:
    """Turns nested data into rows, from the root down, and says where it is when the data is wrong."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.names: dict[int, str] = {}  # of the row being read
        self.chances: dict[int, list[Value]] = {}  # likewise
        self.number: tuple[object, str] | None = None  # the first number met
        self.winners: dict[str, str] = {}  # each winner met, and where

    def build(self, root: object) -> Tree:
        """The tree, with White moving first."""
        nodes, due, total = [root], [MAX], 1
        odds: list[Value | None] | None = None
        while nodes:
            if len(self.rows) > MAX_DEPTH:
                raise too_deep()
            self.names, self.chances = {}, {}
            nodes = self._plain_row(nodes)
            counts = [len(node) if type(node) is list else 0 for node in nodes]
            if (total := total + sum(counts)) > MAX_NODES:
                raise too_many_nodes()
            values = [None if type(node) is list else node for node in nodes] if any(counts) else nodes
            turns = [CHANCE if i in self.chances else turn for i, turn in enumerate(due)] if self.chances else due
            names = [self.names.get(i, "") for i in range(len(nodes))] if self.names else None
            self.rows.append(Row(values, turns, starts(counts), names=names, odds=odds))

            odds = None
            if self.chances:
                odds = [p for i, count in enumerate(counts) for p in self.chances.get(i, [None] * count)]
            due = self._next_turns(due, counts)
            nodes = [child for node in nodes if type(node) is list for child in node] if due else []
        return self._finish()

    def _next_turns(self, due: list[Player], counts: list[int]) -> list[Player]:
        """The players take turns, but a chance node uses up nobody's."""
        if not self.chances and due.count(due[0]) == len(due):
            return [OPPONENT[due[0]]] * sum(counts)
        after = (turn if i in self.chances else OPPONENT[turn] for i, turn in enumerate(due))
        return list(chain.from_iterable(map(repeat, after, counts)))

    def _finish(self) -> Tree:
        if self.winners and self.number:
            word, place = next(iter(self.winners.items()))
            raise GameTreeError(
                f"The leaves mix winners ('{word}' {place}) and numbers ({self.number[0]} {self.number[1]}). "
                "Use one kind or the other."
            )
        marks, colors = ([word for word in self.winners if word[0] in initials] for initials in ("XOxo", "WBwb"))
        if marks and colors:
            raise GameTreeError(
                f"The leaves mix '{colors[0]}' {self.winners[colors[0]]} with '{marks[0]}' {self.winners[marks[0]]}. "
                "Use W and B, or X and O."
            )
        sides = ("X", "O") if marks else COLORS
        return Tree(self.rows, sides, winners=bool(self.winners) and not any(row.odds for row in self.rows))

    def _plain_row(self, nodes: list[Any]) -> list[Any]:
        """The row with each node as a list of children or a number. Most rows are that already."""
        kinds = set(map(type, nodes))
        if kinds == {Named} and (inside := {type(named.node) for named in nodes}) <= {list, int, float}:
            self.names, kinds = {index: named.name for index, named in enumerate(nodes)}, inside
            nodes = [named.node for named in nodes]
        faulty = (list in kinds and [] in nodes) if kinds <= {list, int, float} else True
        if faulty or (float in kinds and any(node != node for node in nodes)):
            return [self._plain(node, index) for index, node in enumerate(nodes)]
        if kinds != {list} and not self.number:
            index = next(i for i, node in enumerate(nodes) if type(node) is not list)
            self.number = nodes[index], self._place(index)
        return nodes

    def _plain(self, node: Any, index: int) -> Any:
        if type(node) is str and node in self.winners:
            return WINNERS[node.casefold()]
        if isinstance(node, Mapping) and len(node) == 1 and not (_is_chance(node) or _is_record(node)):
            node = Named(*next(iter(node.items())))
        if isinstance(node, Named):
            self.names[index], node = node.name, node.node
        if hasattr(node, "tolist"):  # from numpy
            node = node.tolist()
        if isinstance(node, Mapping) and _is_record(node):
            node = self._record(node, index)
        if isinstance(node, Mapping):
            if _is_chance(node):
                return self._chance(next(iter(node.values())), index)
            node = [{key: child} if _is_chance({key: child}) else Named(key, child) for key, child in node.items()]
        if isinstance(node, str) and RUN.fullmatch(node):
            node = list(node)
        if isinstance(node, list | tuple | range):
            if not node:
                raise GameTreeError(f"The node {self._place(index)} is empty. Give it children or a value.")
            return list(node)
        return self._leaf(node, index)

    def _record(self, record: Mapping[Any, Any], index: int) -> Any:
        """A record's children or, if it has none, its value. Any other key of a leaf may hide a branch."""
        self.names[index] = str(record.get("name", self.names.get(index, "")))
        if record.get("children"):
            return record["children"]
        if others := [key for key in record if key not in ("value", "children", "name", "id", "label")]:
            raise GameTreeError(
                f"{quote(others[0])} {self._place(index)} could be a child, or a note about a leaf. "
                "List the children under 'children', or remove it."
            )
        return record.get("value")

    def _leaf(self, node: object, index: int) -> Value:
        leaf = read_leaf(str(node).strip()) if isinstance(node, str | Decimal) else node
        if isinstance(leaf, str):
            if leaf not in self.winners:
                self.winners[leaf] = self._place(index)
            return WINNERS[leaf.casefold()]
        if not isinstance(leaf, Real) or isinstance(leaf, bool) or leaf != leaf:
            raise not_a_leaf(node, self._place(index))
        self.number = self.number or (leaf, self._place(index))
        return int(leaf) if isinstance(leaf, Integral) else tidy(leaf) if isinstance(leaf, Fraction) else float(leaf)

    def _chance(self, pairs: Any, index: int) -> list[Any]:
        """The children of a chance node. Their odds are kept for the next row."""
        try:
            if not isinstance(pairs, list | tuple) or not all(
                isinstance(p, list | tuple) and len(p) == 2 for p in pairs
            ):
                raise GameTreeError("must be written as pairs of odds and outcome: [[0.9, 2], [0.1, 20]]")
            self.chances[index] = _read_odds(*(str(chance) for chance, _ in pairs))
        except GameTreeError as problem:
            raise GameTreeError(f"The chance node {self._place(index)} {problem}.") from None
        return [child for _, child in pairs]

    def _place(self, index: int) -> str:
        """Where a node of the row being read is: its name, or the way down from a named node or the root."""
        steps: list[str] = []
        name = self.names.get(index)
        for row in reversed(self.rows):
            if name:
                break
            parent = bisect_right(row.starts, index) - 1
            steps.append(f"child {index - row.starts[parent] + 1}")
            index, name = parent, row.names[parent] if row.names else None
        if len(steps) > 8:
            steps[4:-4] = ["..."]
        return "at " + " of ".join([*steps, name or "the root"])


@lru_cache(maxsize=256)
def _read_odds(*words: str) -> list[Value]:
    odds = [exact(chance) for chance in map(read_number, words) if chance is not None and 0 <= chance <= 1]
    if len(odds) < len(words):
        raise GameTreeError("has odds that are not numbers from 0 to 1")
    total = sum(odds, Fraction())
    if abs(total - 1) > 1e-12:  # Python's own 1/3 is a little short
        raise GameTreeError(f"has odds that add up to {write_value(tidy(total))}, but they must add up to 1")
    return list(map(tidy, exact_odds(odds)))


def _is_chance(node: Mapping[Any, Any]) -> bool:
    return len(node) == 1 and str(next(iter(node))).casefold().rstrip("0123456789_ ") == "chance"


def _is_record(node: Mapping[Any, Any]) -> bool:
    """Whether a dict describes one node, as programs write them: {"name": "A", "children": [...]}."""
    return "children" in node or "value" in node
