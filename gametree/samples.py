"""Trees to practise on."""

import random

from .errors import GameTreeError, TooLarge
from .limits import MAX_DEPTH, MAX_NODES, check_depth
from .notation import read_tree
from .tree import Tree

SIMPLE_GAME = "WWW BBB WWW   BWB WWW BBW   BWW WBB BBB"


def simple_game() -> Tree:
    """The course's 27-leaf game. The leaves are chosen so that whoever moves first can win, in one way only."""
    return read_tree(SIMPLE_GAME, branching=3)


def random_tree(branching: int = 3, depth: int = 3, *, seed: int | None = None, winners: bool = True) -> Tree:
    """A tree whose leaves are tossed for: W or B, or else numbers from -9 to 9. A seed repeats the tosses."""
    check_shape(branching, depth)
    if branching**depth > MAX_NODES:
        raise TooLarge(f"That tree has more than {MAX_NODES:,} nodes. Try a smaller branching or depth.")
    leaves = random.Random(seed).choices("WB" if winners else range(-9, 10), k=branching**depth)
    return read_tree(leaves, branching=branching)


def check_shape(branching: int, depth: int) -> None:
    """Refuse a branching and a depth that make no tree."""
    check_depth(depth)
    if not isinstance(branching, int) or branching < 2 or depth > MAX_DEPTH:
        raise GameTreeError(f"Give a whole branching from 2 and a depth up to {MAX_DEPTH}, not {branching}, {depth}.")
