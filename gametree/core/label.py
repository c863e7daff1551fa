"""Labelling a tree from the last iteration up, and reading a strategy off the labels."""

from dataclasses import replace
from math import isnan
from numbers import Real

from ..support.errors import GameTreeError, quote
from .extras import estimate
from .position import MAX, MIN, Heuristic, Player
from .tree import Row, Tree
from .values import Value, average


def label(tree: Tree, heuristic: Heuristic | None = None) -> Tree:
    """A copy of the tree with a value at every node. At the horizon of a grown tree, that is the heuristic's guess."""
    *upper, last = tree.rows
    rows = [_judge_horizon(last, heuristic)]
    for row in reversed(upper):
        rows.append(label_row(row, below=rows[-1]))
    return Tree(rows[::-1], tree.sides, tree.winners)


def label_row(row: Row, below: Row) -> Row:
    """White takes the highest of a node's children, and Black the lowest."""
    values, children = list(row.values), below.values
    for index, turn in enumerate(row.turns):
        start, stop = row.starts[index], row.starts[index + 1]
        if start == stop:
            continue
        if turn is MAX:
            values[index] = max(children[start:stop])
        elif turn is MIN:
            values[index] = min(children[start:stop])
        else:
            values[index] = average(children[start:stop], (below.odds or [])[start:stop])
    return replace(row, values=values)


def _judge_horizon(row: Row, heuristic: Heuristic | None) -> Row:
    if row.positions is None:
        return row
    values = [
        judge(position, heuristic) if value is None or (heuristic and position.outcome() is None) else value
        for position, value in zip(row.positions, row.values, strict=True)
    ]
    return replace(row, values=values)


def judge(position: object, heuristic: Heuristic | None) -> Value:
    """A guess at the value of an unfinished position. With no heuristic it is the game's `estimate`, or else 0."""
    value: Value = heuristic(position) if heuristic else estimate(position)
    if not isinstance(value, Real) or isnan(value):
        raise GameTreeError(f"The heuristic must return a number, but gave {quote(value)} for {position!r}.")
    return value


def strategy(labelled: Tree, owner: Player) -> Tree:
    """A player's best strategy as a subtree: one move at each of their turns, and every reply."""
    return labelled.subtree(lambda node: [node.move] if node.turn is owner and node.moves() else node.moves())
