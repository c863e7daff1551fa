"""Labelling a tree from the last iteration up, and reading a strategy off the labels."""

from dataclasses import replace
from math import isnan
from numbers import Real

from ..notation import as_tree
from ..support.errors import GameTreeError, quote
from .position import MAX, MIN, Heuristic, Player, read_player
from .tree import Row, Tree
from .values import Value, average


def label(
    tree: object, first: str | None = None, *, heuristic: Heuristic | None = None, winners: bool | None = None
) -> Tree:
    """A copy of the tree with a value at every node, given best play by both sides.

    `first` says who moves first in a typed tree. Nodes at the horizon of a grown tree are worth
    `heuristic(position)`, or 0 without one. `winners` chooses between showing winners and numbers.
    """
    tree = as_tree(tree, first)
    *upper, last = tree.rows
    rows = [_judge_horizon(last, heuristic)]
    for row in reversed(upper):
        rows.append(label_row(row, below=rows[-1]))
    return Tree(rows[::-1], tree.sides, tree.winners if winners is None else winners)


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
    value: Value = heuristic(position) if heuristic else position.estimate() if hasattr(position, "estimate") else 0
    if not isinstance(value, Real) or isnan(value):
        raise GameTreeError(f"The heuristic must return a number, but gave {quote(value)} for {position!r}.")
    return value


def strategy(tree: object, player: str | None = None) -> Tree:
    """A player's best strategy as a subtree: one move at each of their turns, and every reply.

    The player is the one who can force a win, or else the one who moves first.
    """
    labelled = label(tree)
    owner = strategist(labelled, player)
    return labelled.subtree(lambda node: [node.move] if node.turn is owner and node.moves() else node.moves())


def strategist(labelled: Tree, player: str | None = None) -> Player:
    """Whose strategy is meant. Typed numbers have no winner, so there it is the first player's."""
    if player is not None:
        return read_player(player)
    if labelled.value and (labelled.winners or labelled.position is not None):
        return MAX if labelled.value > 0 else MIN
    return labelled.first
