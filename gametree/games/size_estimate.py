"""Guessing the size of a game's tree, so that a hopeless job can be refused at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from ..core.position import Position

T = TypeVar("T")


class Size(NamedTuple):
    """About how large one iteration is."""

    nodes: int
    positions: int


def probe(start: T, children: Callable[[T], Sequence[T]], probes: int) -> Iterator[list[tuple[T, int]]]:
    """Knuth's estimator: follow random paths, and multiply the branching factors along each.

    For each iteration from 0, it gives where the paths that go on stand, with their products. The products' sum,
    divided by `probes`, estimates the nodes in that iteration.
    """
    rng, paths = Random(0), [(start, 1)] * probes
    while paths:
        yield paths
        paths = [(rng.choice(some), weight * len(some)) for node, weight in paths if (some := children(node))]


def estimate_tree_size(position: Position, probes: int = 8) -> Iterator[int]:
    """The rough number of nodes in each iteration to come. Its paths avoid endings, which hide what lies deeper."""

    def unfinished(parent: Position) -> list[Position]:
        return [child for child in map(parent.play, parent.moves()) if child.outcome() is None]

    for paths in probe(position, unfinished, probes if position.outcome() is None else 0):
        yield max(1, sum(weight * len(node.moves()) for node, weight in paths) // probes)


def ways_to_share(limits: Iterable[int]) -> list[int]:
    """For each total from 0, the ways to make it up from one number a limit, each from 0 to its limit."""
    ways = [1]
    for limit in limits:
        ways = [sum(ways[max(0, total - limit) : total + 1]) for total in range(len(ways) + limit)]
    return ways
