"""Guessing the size of a game's tree, so that a hopeless job can be refused at once."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from ..core.position import Position


class Size(NamedTuple):
    """About how large one iteration is."""

    nodes: int
    positions: int


def estimate_tree_size(position: Position, scouts: int = 8) -> Iterator[int]:
    """The rough number of nodes in each iteration to come.

    Each scout goes down one branch, and stands for all the branches that it might have taken instead.
    It keeps clear of moves that end the game, since they tell nothing of what lies deeper.
    """
    rng = Random(0)
    party = [(position, 1)] * scouts if position.outcome() is None else []
    while party:
        yield max(1, sum(weight * len(scout.moves()) for scout, weight in party) // scouts)
        before, party = party, []
        for scout, weight in before:
            if going := [child for child in map(scout.play, scout.moves()) if child.outcome() is None]:
                party.append((rng.choice(going), weight * len(going)))


def ways_to_share(limits: Iterable[int]) -> list[int]:
    """For each total from 0, the ways to make it up from one number a limit, each from 0 to its limit."""
    ways = [1]
    for limit in limits:
        ways = [sum(ways[max(0, total - limit) : total + 1]) for total in range(len(ways) + limit)]
    return ways
