"""The rules of k in a row, on states: boards packed into integers, as `bitboard` explains.

`line_starts` and `playable` use only the operators that numpy has too, so they also take an array of many boards.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import islice
from math import comb
from random import Random
from typing import Any

from ..bitboard import Plane, squares_of
from ..size_estimate import Size, probe, ways_to_share

SMALL = 9  # so few empty squares cannot make a tree that troubles anything
PROBES = 64  # random games behind a forecast


class Grid(Plane):
    """A board, and the length of line that wins on it. On an `upright` one marks fall, and a move is a column."""

    def __init__(self, columns: int, rows: int, k: int, upright: bool) -> None:
        super().__init__(columns, rows, upright)
        self.k = k
        self._floor = self.full ^ self.reach(1, 0)
        self._directions = [
            ([(down * columns + across) * along for along in range(k)], starts)
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
            if (starts := self.reach(down * (k - 1), across * (k - 1)))
        ]
        # One side's marks come up again and again, whatever the other side holds.
        remember = lru_cache(maxsize=2**22 // self.size)
        self.has_line, self.threats = remember(self.line_starts), remember(self._threats)
        self.open_to, self._options = remember(self._open_to), remember(self._options_around)

    def __reduce__(self) -> tuple[Any, ...]:
        return grid, (self.columns, self.rows, self.k, self.upright)

    def line_starts(self, marks: Any) -> Any:
        """The squares at which a whole line of these marks begins."""
        found = marks & 0
        for steps, starts in self._directions:
            for step in steps:
                starts = starts & marks >> step
            found |= starts
        return found

    def count_open(self, blockers: int) -> int:
        """How many lines have none of these marks in them."""
        count, free = 0, ~blockers
        for steps, starts in self._directions[: 1 if self.k == 1 else None]:  # a line of one runs every way at once
            for step in steps:
                starts &= free >> step
            count += starts.bit_count()
        return count

    def playable(self, taken: Any) -> Any:
        """The squares that can be filled next."""
        empty = self.full ^ taken
        return empty & (taken >> self.columns | self._floor) if self.upright else empty

    def outcome(self, state: int) -> int | None:
        """+1 if X has a line, -1 if O has, 0 if the board is full without one, and otherwise None."""
        crosses, noughts = state & self.full, state >> self.size
        if self.has_line(crosses):
            return 1
        if self.has_line(noughts):
            return -1
        return 0 if crosses | noughts == self.full else None

    def options(self, state: int) -> dict[int, int]:
        """Each move, with the bit that it would set."""
        return self._options((state | state >> self.size) & self.full)

    def children(self, state: int) -> list[int]:
        """The states one move on."""
        return [state | mark for mark in self.options(state).values()]

    def move_to(self, square: int) -> int:
        """The move that fills a square."""
        return (square - 1) % self.columns + 1 if self.upright else square

    def promising(self, mine: int, theirs: int) -> list[int]:
        """A win if there is one, else a block if one is forced, else the moves that threaten most first."""
        taken = mine | theirs
        playable, empty, dangers = self.playable(taken), self.full ^ taken, self.threats(theirs)
        if forced := self.threats(mine) & playable or dangers & playable:
            return [min(map(self.move_to, squares_of(forced)))]
        # Filling the square under their winning one loses at once, and one that lies on no open line does nothing.
        worthwhile = ~(dangers << self.columns) if self.upright else self.open_to(mine) | self.open_to(theirs)
        playable = playable & worthwhile or playable
        squares = [square for square in self.centre_first if playable >> square - 1 & 1]
        squares.sort(key=lambda square: -(self.threats(mine | 1 << square - 1) & empty).bit_count())
        return list(map(self.move_to, squares))

    def essence(self, state: int) -> int:
        """A state less what cannot matter any more: which way it faces, and whose the marks on no open line are."""
        crosses, noughts = state & self.full, state >> self.size
        dead = crosses & ~self.open_to(noughts) | noughts & ~self.open_to(crosses)
        return self.canonical(state | dead | dead << self.size)

    @cached_property
    def lines(self) -> list[tuple[int, ...]]:
        """The squares of each line that would win."""
        found = (
            tuple(square + step for step in steps)
            for steps, starts in self._directions
            for square in squares_of(starts)
        )
        return list(dict.fromkeys(found))

    def play_out(self, state: int, rng: Random) -> tuple[int, list[int]]:
        """The outcome and the moves of a random game. Only the lines through the last mark can be new."""
        mine, theirs, sign = state & self.full, state >> self.size, 1
        if state.bit_count() % 2:
            mine, theirs, sign = theirs, mine, -1
        table, random, line = self._playout_table, rng.random, []
        free = [table[square] for square in squares_of(self.playable(mine | theirs))]
        while free:
            bit, move, lines, above = free[place := int(random() * len(free))]
            line.append(move)
            mine |= bit
            for whole in lines:
                if mine & whole == whole:
                    return sign, line
            if above:
                free[place] = above
            else:
                del free[place]
            mine, theirs, sign = theirs, mine, -sign
        return 0, line

    @cached_property
    def _playout_table(self) -> dict[int, Any]:
        """For each square: its bit, its move, the lines through it as bits, and the entry that filling it frees."""
        table: dict[int, Any] = {}
        for square in range(1, self.size + 1):
            lines = [sum(1 << each - 1 for each in line) for line in self.lines if square in line]
            above = table.get(square - self.columns) if self.upright else None
            table[square] = 1 << square - 1, self.move_to(square), lines, above
        return table

    @property
    def fits_numpy(self) -> bool:
        """Whether a state fits in 63 bits."""
        return self.size < 32

    def count_in_bulk(self, row: Any, goes_on: bool, room: int, report: Callable[[], None]) -> tuple[list[int], Any]:
        """One iteration of a census, on numpy arrays."""
        from .numpy_census import count_in_bulk  # numpy is slow to load

        return count_in_bulk(row, self, goes_on, room, report)

    def forecast(self, state: int) -> Iterator[Size]:
        """The rough size of each iteration to come.

        That is every way to place so many marks, scaled down by the share of some random games that last so long.
        """
        empty = squares_of(self.full & ~(state | state >> self.size))
        if len(empty) <= SMALL:
            return
        shapes = ways_to_share(Counter(map(self.move_to, empty)).values())  # sets of squares that can be filled
        games = probe(state, lambda here: self.children(here) if self.outcome(here) is None else (), PROBES)
        for played, paths in enumerate(islice(games, 1, None), 1):
            positions = shapes[played] * comb(played, played // 2) * len(paths) // PROBES
            nodes = sum(weight for _, weight in paths) // PROBES
            yield Size(nodes, min(nodes, positions))

    def _threats(self, marks: int) -> int:
        """The squares, taken or not, that would complete a line."""
        found = 0
        for steps, starts in self._directions:
            whole, gapped = starts, 0  # lines with no gap so far, and with at most one
            for step in steps:
                here = marks >> step
                whole, gapped = whole & here, gapped & here | whole
            for step in steps if gapped else ():
                found |= gapped << step
        return found & ~marks

    def _open_to(self, blockers: int) -> int:
        """The squares of all the lines that have none of these marks in them."""
        found, free = 0, self.full ^ blockers
        for steps, starts in self._directions:
            for step in steps:
                starts &= free >> step
            for step in steps if starts else ():
                found |= starts << step
        return found

    def _options_around(self, taken: int) -> dict[int, int]:
        shift = self.size * (taken.bit_count() % 2)
        return dict(sorted((self.move_to(s), 1 << s - 1 + shift) for s in squares_of(self.playable(taken))))


@cache
def grid(columns: int, rows: int, k: int, upright: bool) -> Grid:
    """The one Grid that all positions of this game share."""
    return Grid(columns, rows, k, upright)
