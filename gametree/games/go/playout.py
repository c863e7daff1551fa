"""A random game of Go, played quickly: each group knows the points beside it, so no move needs a flood fill."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

from ..base import PASS
from ..bitboard import squares_of
from .groups import Groups


class Chain:
    """A group: its points, and as bits its stones and all that lies beside them."""

    __slots__ = ("around", "points", "stones")

    def __init__(self, points: list[int], stones: int, around: int) -> None:
        self.points, self.stones, self.around = points, stones, around


@cache
def _neighbours(rules: Groups) -> list[tuple[int, int, list[int]]]:
    """For each point from 1: its bit, and the points beside it as bits and as a list."""
    bits = [0, *(1 << index for index in range(rules.size))]
    return [(bit, rules.beside(bit), squares_of(rules.beside(bit))) for bit in bits]


def _chains(rules: Groups, sides: Iterable[int]) -> list[Any]:
    """For each point from 1, the chain that stands on it."""
    chains: list[Any] = [None] * (rules.size + 1)
    for stones in sides:
        while stones:
            group = rules.joined(stones & -stones, stones)
            chain, stones = Chain(squares_of(group), group, rules.beside(group)), stones ^ group
            for point in chain.points:
                chains[point] = chain
    return chains


def play_out(
    rules: Groups, boards: tuple[int, ...], is_black: bool, passes: int, rng: Random
) -> tuple[int, list[int | str]]:
    """The last board and the moves of a game in which each is chosen as by `Go.random_move`."""
    size, table, random, seen = rules.size, _neighbours(rules), rng.random, set(boards)
    state, line = boards[-1], list[int | str]()
    mine, theirs = (state & rules.full, state >> size)[:: 1 if is_black else -1]
    chains, empty = _chains(rules, (mine, theirs)), rules.empty(state)
    free = squares_of(empty)
    while passes < 2:
        left = len(free)
        while left:  # a point that will not do is put at the end, past those that are left
            point = free[place := int(random() * left)]
            left -= 1
            free[place], free[left] = free[left], point
            stone, around, beside = table[point]
            if around & mine == around:
                continue  # an eye
            air, taken, joined = empty ^ stone, 0, around
            for other in beside:
                if chain := chains[other]:
                    if chain.stones & mine:
                        joined |= chain.around
                    elif not chain.around & air:
                        taken |= chain.stones
            if not taken and not joined & air:
                continue  # suicide
            after = mine | stone | (theirs ^ taken) << size if is_black else theirs ^ taken | (mine | stone) << size
            if after not in seen:
                break
        else:
            line.append(PASS)
            mine, theirs, is_black, passes = theirs, mine, not is_black, passes + 1
            continue
        seen.add(state := after)
        line.append(point)
        del free[left]
        chains[point] = own = Chain([point], stone, joined)
        for other in beside:
            if (chain := chains[other]) and chain is not own and chain.stones & mine:
                if len(chain.points) > len(own.points):
                    own, chain = chain, own
                own.points += chain.points
                own.stones, own.around = own.stones | chain.stones, joined
                for member in chain.points:
                    chains[member] = own
        for member in squares_of(taken) if taken else ():
            chains[member] = None
            free.append(member)
        mine, theirs, empty, is_black, passes = theirs ^ taken, mine | stone, air | taken, not is_black, 0
    return state, line
