"""Slow and obvious versions of what the package computes. They share no code with it."""

from collections import Counter
from itertools import product
from math import inf

from hypothesis import strategies as st

numbers = st.integers(-4, 4) | st.sampled_from([0.5, -2.25, 0.1, inf, -inf])
trees = st.recursive(numbers, lambda children: st.lists(children, min_size=1, max_size=4), max_leaves=30)


def value(tree, sign=1):
    """Negamax on nested lists."""
    return sign * max(sign * value(child, -sign) for child in tree) if isinstance(tree, list) else tree


def leaves(tree):
    return [leaf for child in tree for leaf in leaves(child)] if isinstance(tree, list) else [tree]


def examined(tree, strict, sign=1, alpha=-inf, beta=inf):
    """The leaves that fail-hard negamax with pruning looks at."""
    if not isinstance(tree, list):
        return [tree]
    seen = []
    for child in tree:
        seen += examined(child, strict, -sign, -beta, -alpha)
        alpha = max(alpha, sign * value(child, -sign))
        if alpha > beta or (alpha == beta and not strict):
            break
    return seen


def mirrored(tree):
    return [mirrored(child) for child in tree[::-1]] if isinstance(tree, list) else tree


def ordered(tree, best, sign=1):
    """The tree with every node's best child first, or its worst."""
    if not isinstance(tree, list):
        return tree
    children = sorted(tree, key=lambda child: sign * value(child, -sign), reverse=best)
    return [ordered(child, best, -sign) for child in children]


def outcome(board, columns, k):
    rows = len(board) // columns
    for row, column, (down, across) in product(range(rows), range(columns), [(0, 1), (1, 0), (1, 1), (1, -1)]):
        cells = [(row + down * i, column + across * i) for i in range(k)]
        if all(0 <= r < rows and 0 <= c < columns for r, c in cells):
            line = {board[r * columns + c] for r, c in cells}
            if line in ({"X"}, {"O"}):
                return 1 if line == {"X"} else -1
    return None if "." in board else 0


def walk(board, columns, k):
    """Every node below a board, as (board, outcome)."""
    yield board, (result := outcome(board, columns, k))
    if result is None:
        mark = "XO"[Counter(board)["X"] > Counter(board)["O"]]
        for square, cell in enumerate(board):
            if cell == ".":
                yield from walk(board[:square] + mark + board[square + 1 :], columns, k)
