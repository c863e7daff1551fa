"""The rules of k in a row, on a board packed into one integer.

Square s (from 1, in reading order) is bit s - 1 when X holds it, and that bit moved up by the size of the
board when O does. Such an integer is called a state. Integers hash and compare much faster than objects,
which is what lets the census go through millions of them.
"""

import random
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from math import dist, factorial
from operator import or_
from typing import Any, NamedTuple

SMALL = 9  # so few empty squares cannot make a tree that troubles anything
SCOUTS = 64  # random games behind a forecast


class Size(NamedTuple):
    """About how large one iteration is."""

    nodes: int
    positions: int


class Grid:
    """A board of some size, and the length of line that wins on it."""

    def __init__(self, columns: int, rows: int, k: int) -> None:
        self.columns, self.rows, self.k = columns, rows, k
        self.size = columns * rows
        self.full = (1 << self.size) - 1
        self._cells = [divmod(index, columns) for index in range(self.size)]
        self._directions = [
            (down * columns + across, self._line_starts(down, across))
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        ]
        self._symmetries = self._turns_and_flips()
        off_centre = [dist(cell, ((rows - 1) / 2, (columns - 1) / 2)) for cell in self._cells]
        self.centre_first = sorted(range(1, self.size + 1), key=lambda square: off_centre[square - 1])
        # One side's marks come up again and again, whatever the other side holds.
        remember = lru_cache(maxsize=2**21 // self.size)
        self.has_line = remember(self._has_line)
        self._free = remember(self._free_squares)
        self._images = remember(self._images_of)

    def __reduce__(self) -> tuple[Any, ...]:
        return grid, (self.columns, self.rows, self.k)

    def outcome(self, state: int) -> int | None:
        """+1 if X has a line, -1 if O has, 0 if the board is full without one, and otherwise None."""
        crosses, noughts = state & self.full, state >> self.size
        if self.has_line(crosses):
            return 1
        if self.has_line(noughts):
            return -1
        return 0 if crosses | noughts == self.full else None

    def options(self, state: int) -> dict[int, int]:
        """Each empty square, with the bit that the player to move would set there."""
        return self._free((state | state >> self.size) & self.full)

    def children(self, state: int) -> list[int]:
        """The states one move on."""
        return [state | mark for mark in self.options(state).values()]

    def canonical(self, state: int) -> int:
        """One state that stands for this one and all its turns and flips."""
        crosses = state & self.full
        return int(min(map(or_, self._images(crosses), self._images(state ^ crosses))))

    @cached_property
    def lines(self) -> list[tuple[int, ...]]:
        """The squares of each line that would win."""
        found = (
            tuple(index + 1 + step * along for along in range(self.k))
            for step, starts in self._directions
            for index in range(self.size)
            if starts >> index & 1
        )
        return list(dict.fromkeys(found))

    def forecast(self, state: int) -> Iterator[Size]:
        """The rough size of each iteration to come.

        That is every order of moves, scaled down by the share of some random games that last so long.
        """
        empty = self.size - state.bit_count()
        if empty <= SMALL:
            return
        dice = random.Random(0)
        scouts, orders = [state] * SCOUTS, 1
        for played in range(1, empty + 1):
            scouts = [dice.choice(self.children(s)) for s in scouts if self.outcome(s) is None]
            orders *= empty - played + 1
            nodes = orders * len(scouts) // SCOUTS
            yield Size(nodes, nodes // factorial(played // 2) // factorial(played - played // 2))

    def _line_starts(self, down: int, across: int) -> int:
        """The squares from which a line in this direction stays on the board."""
        reach = self.k - 1
        return sum(
            1 << index
            for index, (row, column) in enumerate(self._cells)
            if row + down * reach < self.rows and 0 <= column + across * reach < self.columns
        )

    def _has_line(self, marks: int) -> bool:
        if marks.bit_count() < self.k:
            return False
        for step, starts in self._directions:
            for along in range(self.k):
                starts &= marks >> step * along
            if starts:
                return True
        return False

    def _free_squares(self, taken: int) -> dict[int, int]:
        shift = self.size * (taken.bit_count() % 2)
        return {index + 1: 1 << index + shift for index in range(self.size) if not taken >> index & 1}

    def _turns_and_flips(self) -> list[list[int]]:
        """For each symmetry of the board, where it sends each bit of a state."""
        views = [self._cells]
        views += [[(self.rows - 1 - row, column) for row, column in view] for view in views]
        views += [[(row, self.columns - 1 - column) for row, column in view] for view in views]
        if self.rows == self.columns:
            views += [[(column, row) for row, column in view] for view in views]
        return [
            [1 << shift + row * self.columns + column for shift in (0, self.size) for row, column in view]
            for view in views
        ]

    def _images_of(self, marks: int) -> list[int]:
        bits = [index for index in range(marks.bit_length()) if marks >> index & 1]
        return [sum(sends[index] for index in bits) for sends in self._symmetries]


@cache
def grid(columns: int, rows: int, k: int) -> Grid:
    """The one Grid that all positions of this game share."""
    return Grid(columns, rows, k)
