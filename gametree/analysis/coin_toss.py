"""The coin toss for who starts: as a chance node, and how often it decides over every way to fill in the leaves."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, product
from numbers import Real
from typing import Any

from ..core.position import CHANCE, MAX, MIN
from ..core.tree import Row, Tree, starts
from ..core.values import Value
from ..notation import read_tree
from ..support.errors import GameTreeError, TooLarge, quote
from ..support.exact import exact_odds, tidy
from .sample_trees import check_shape

VERDICTS = {
    (1, -1): "Whoever starts",
    (-1, 1): "Whoever goes second",
    (1, 1): "White either way",
    (-1, -1): "Black either way",
}
MAX_LEAVES = 10_000


def coin_toss(tree: object, odds: Value = 0.5) -> Tree:
    """A tree under a chance node: with these odds White moves first in it, and otherwise Black does."""
    heads, tails = map(read_tree(tree).with_first, (MAX, MIN))
    if not isinstance(odds, Real) or not 0 <= odds <= 1:
        raise GameTreeError(f"The odds must be a number from 0 to 1, not {quote(odds)}.")
    rows = [Row([None], [CHANCE], starts([2]))]
    for left, right in zip(heads.rows, tails.rows, strict=True):
        columns: dict[str, Any] = {
            name: column and [*column, *vars(right)[name]] for name, column in vars(left).items()
        }
        columns["starts"] = starts([stop - start for start, stop in pairwise(left.starts)] * 2)
        columns["values"] = [
            v if a == b else None for v, (a, b) in zip(columns["values"], pairwise(columns["starts"]), strict=True)
        ]
        rows.append(Row(**columns))
    chances: list[Value | None] = [tidy(chance) for chance in exact_odds([odds, 1 - odds])]
    rows[1] = replace(rows[1], moves=None, odds=chances, names=["White starts", "Black starts"])
    return Tree(rows, heads.sides)


def toss_counts(branching: int = 3, depth: int = 3) -> dict[str, int]:
    """Of all the games of this shape, how many are won by the first mover, by the second, and by each colour.

    No game is built. A subtree is one of four kinds, by who wins it with White to move and who wins it
    with Black to move, and it is enough to count the subtrees of each kind, one iteration after another.
    """
    check_shape(branching, depth)
    if branching > MAX_LEAVES or branching**depth > MAX_LEAVES:
        raise TooLarge(f"The tree may have up to {MAX_LEAVES:,} leaves. Try a smaller branching or depth.")
    kinds = Counter({(1, 1): 1, (-1, -1): 1})  # a leaf is White's or Black's, whoever is to move
    for _ in range(depth):
        parents = Counter({(-1, 1): 1})  # with no children yet, whoever is to move has nothing good
        for _ in range(branching):
            before, parents = parents, Counter()
            for (white, black), (white_below, black_below) in product(before, kinds):
                ways = before[white, black] * kinds[white_below, black_below]
                parents[max(white, black_below), min(black, white_below)] += ways
        kinds = parents
    return {verdict: kinds[kind] for kind, verdict in VERDICTS.items()}
