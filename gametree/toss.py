"""How often the coin toss decides a game, over every way to fill in its leaves."""

from collections import Counter
from itertools import product

from .errors import TooLarge
from .samples import check_shape

VERDICTS = {
    (1, -1): "Whoever starts",
    (-1, 1): "Whoever goes second",
    (1, 1): "White either way",
    (-1, -1): "Black either way",
}
MAX_LEAVES = 10_000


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
